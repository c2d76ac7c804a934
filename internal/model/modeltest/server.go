// Package modeltest is a scripted OpenAI-compatible server on loopback, for tests.
package modeltest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"time"

	openai "github.com/sashabaranov/go-openai"

	"github.com/aidr/aidr/schema"
)

// Name is the model that a Server lists.
const Name = "scripted"

// Request is a chat request as the server received it.
type Request struct {
	Body     []byte
	Header   http.Header
	Messages []openai.ChatCompletionMessage `json:"messages"`
	Tools    []openai.Tool                  `json:"tools"`
}

// Text is the content of all the request's messages.
func (r Request) Text() string {
	var b strings.Builder
	for _, m := range r.Messages {
		b.WriteString(m.Content + "\n")
	}
	return b.String()
}

// Turn counts the model's earlier replies in the conversation.
func (r Request) Turn() int {
	turn := 0
	for _, m := range r.Messages {
		if m.Role == openai.ChatMessageRoleAssistant {
			turn++
		}
	}
	return turn
}

// ForSifter reports whether Sifter is asked, and not the Inspector.
func (r Request) ForSifter() bool {
	return len(r.Messages) > 0 && strings.HasPrefix(r.Messages[0].Content, "You are Sifter")
}

// Reply is what the server answers.
type Reply struct {
	Content string
	Calls   []Call
	// Finish is the finish reason. Empty means "stop".
	Finish string
	// Status, if set, is sent with Content as the whole body.
	Status int
	// Delay holds the answer back, unless the client gives up first.
	Delay time.Duration
}

// Call is a tool call in a Reply.
type Call struct{ Name, Arguments string }

// Script decides the reply to each request. It may be called concurrently.
type Script func(Request) Reply

// Server is a running scripted model.
type Server struct {
	// URL is the base address, ending in /v1.
	URL string
	// Mux takes more routes, to pose as one program or another.
	Mux *http.ServeMux

	http     *httptest.Server
	mu       sync.Mutex
	requests []Request
}

// New starts a server. Close it when done.
func New(script Script) *Server {
	s := &Server{Mux: http.NewServeMux()}
	s.Mux.HandleFunc("POST /v1/chat/completions", func(w http.ResponseWriter, r *http.Request) { s.chat(w, r, script) })
	s.Mux.HandleFunc("POST /v1/embeddings", embed)
	s.http = httptest.NewServer(s.Mux)
	s.URL = s.http.URL + "/v1"
	return s
}

// Close stops the server, after which its address refuses connections.
func (s *Server) Close() {
	s.http.CloseClientConnections()
	s.http.Close()
}

// Model returns settings that reach the server.
func (s *Server) Model() *schema.Model {
	return &schema.Model{URL: s.URL, Name: Name, Timeout: time.Minute}
}

// Requests returns the chat requests so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *Server) chat(w http.ResponseWriter, r *http.Request, script Script) {
	var req Request
	body, err := io.ReadAll(r.Body)
	if err != nil || json.Unmarshal(body, &req) != nil {
		http.Error(w, "bad request", http.StatusBadRequest)
		return
	}
	req.Body, req.Header = body, r.Header
	s.mu.Lock()
	s.requests = append(s.requests, req)
	s.mu.Unlock()

	reply := script(req)
	select {
	case <-time.After(reply.Delay):
	case <-r.Context().Done():
		return
	}
	if reply.Status != 0 {
		w.WriteHeader(reply.Status)
		_, _ = io.WriteString(w, reply.Content)
		return
	}
	message := openai.ChatCompletionMessage{Role: openai.ChatMessageRoleAssistant, Content: reply.Content}
	for i, call := range reply.Calls {
		message.ToolCalls = append(message.ToolCalls, openai.ToolCall{
			ID: fmt.Sprintf("call_%d_%d", req.Turn(), i), Type: openai.ToolTypeFunction,
			Function: openai.FunctionCall{Name: call.Name, Arguments: call.Arguments},
		})
	}
	_ = json.NewEncoder(w).Encode(openai.ChatCompletionResponse{
		Choices: []openai.ChatCompletionChoice{{Message: message, FinishReason: openai.FinishReason(cmp.Or(reply.Finish, "stop"))}},
		Usage:   openai.Usage{PromptTokens: len(body) / 4, CompletionTokens: 1 + len(reply.Content)/4},
	})
}

// embed answers with hashed word counts, so texts that share words lie close.
func embed(w http.ResponseWriter, r *http.Request) {
	const dimensions = 512
	var req openai.EmbeddingRequestStrings
	if err := json.NewDecoder(r.Body).Decode(&req); err != nil {
		http.Error(w, "bad request", http.StatusBadRequest)
		return
	}
	var resp openai.EmbeddingResponse
	for i, text := range req.Input {
		vector := make([]float32, dimensions)
		for word := range strings.FieldsSeq(strings.ToLower(text)) {
			h := fnv.New32a()
			_, _ = h.Write([]byte(word))
			vector[h.Sum32()%dimensions]++
		}
		resp.Data = append(resp.Data, openai.Embedding{Index: i, Embedding: vector})
	}
	_ = json.NewEncoder(w).Encode(resp)
}
