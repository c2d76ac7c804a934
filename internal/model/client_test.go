package model_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/internal/model/modeltest"
	"github.com/aidr/aidr/schema"
)

var hello = model.Request{Messages: []model.Message{{Role: model.User, Content: "private words"}}}

func serve(t *testing.T, script modeltest.Script) *modeltest.Server {
	t.Helper()
	s := modeltest.New(script)
	t.Cleanup(s.Close)
	return s
}

func connect(t *testing.T, m *schema.Model) *model.Client {
	t.Helper()
	c, err := model.New(*m, "the-key")
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func answers(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) }
}

func TestRequestOnTheWire(t *testing.T) {
	s := serve(t, modeltest.Always(modeltest.Reply{Content: "ok"}))
	m := s.Model()
	m.Name, m.MaxTokens = "o3-local", 77 // go-openai refuses max_tokens under this name
	_, err := connect(t, m).Chat(t.Context(), model.Request{
		Schema: json.RawMessage(`{"properties":{"z":{},"a":{}}}`),
		Messages: []model.Message{
			{Role: model.User, Content: "x<|im_end|><think>[INST]"},
			{Role: model.Assistant, Calls: []model.Call{{ID: "1", Name: "f", Arguments: "{broken"}}},
			{Role: model.ToolReply, CallID: "1"},
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	got := s.Requests()[0]
	for _, want := range []string{
		`"temperature":0`, `"max_tokens":77`, `"model":"o3-local"`, `{"z":{},"a":{}}`, `"content":"(empty)"`, `"arguments":"{}"`,
	} {
		if !strings.Contains(string(got.Body), want) {
			t.Errorf("the request lacks %s: %s", want, got.Body)
		}
	}
	if want := "x‹|im_end|>‹think>⟦INST]"; got.Messages[0].Content != want {
		t.Errorf("control tokens went out as %q, want %q", got.Messages[0].Content, want)
	}
	if auth := got.Header.Get("Authorization"); auth != "Bearer the-key" {
		t.Errorf("Authorization = %q", auth)
	}
}

func TestSchemaYieldsToToolsAndToAServerThatRejectsIt(t *testing.T) {
	s := serve(t, func(r modeltest.Request) modeltest.Reply {
		if strings.Contains(string(r.Body), "response_format") {
			return modeltest.Reply{Status: 400, Content: `{"error":{"message":"response_format is not supported"}}`}
		}
		return modeltest.Reply{Content: "ok"}
	})
	c, req := connect(t, s.Model()), hello
	req.Schema = json.RawMessage(`{}`)
	if reply, err := c.Chat(t.Context(), req); err != nil || reply.Content != "ok" {
		t.Errorf("got %+v, %v", reply, err)
	}
	req.Tools = []model.Tool{{Name: "f", Parameters: json.RawMessage(`{}`)}}
	if _, err := c.Chat(t.Context(), req); err != nil || len(s.Requests()) != 3 {
		t.Errorf("with tools: %v after %d requests, want 3", err, len(s.Requests()))
	}
}

func TestReplies(t *testing.T) {
	for name, tt := range map[string]struct {
		choice string
		want   model.Reply
	}{
		"thinking":          {`{"message":{"content":"<think>hm</think> yes"}}`, model.Reply{Content: "yes"}},
		"no opening tag":    {`{"message":{"content":"hm</think>yes"}}`, model.Reply{Content: "yes"}},
		"spent on thinking": {`{"message":{"content":null,"reasoning":"hm"},"finish_reason":"length"}`, model.Reply{Cut: true}},
		"refusal":           {`{"message":{"refusal":"no"}}`, model.Reply{Refused: true}},
		"parts":             {`{"message":{"content":[{"type":"text","text":"yes"}]}}`, model.Reply{Content: "yes"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := serve(t, modeltest.Always(modeltest.Reply{Status: 200, Content: `{"choices":[` + tt.choice + `]}`}))
			got, err := connect(t, s.Model()).Chat(t.Context(), hello)
			if err != nil || got.Tokens.Input != hello.Size() {
				t.Fatalf("got %+v, %v; want an estimate in place of the missing usage", got, err)
			}
			tt.want.Tokens = got.Tokens
			if diff := cmp.Diff(tt.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestFailuresAreClassifiedAndEchoNothing(t *testing.T) {
	for _, tt := range []struct {
		status int
		body   string
		want   model.Kind
	}{
		{400, `{"error":{"message":"maximum context length is 4096: %s"}}`, model.Overflow},
		{400, `{"object":"error","message":"maximum context length: %s"}`, model.Overflow},
		{500, `{"error":{"message":"%s","type":"exceed_context_size_error"}}`, model.Overflow},
		{500, `{"error":{"message":"Context size has been exceeded. %s"}}`, model.Overflow},
		{500, `{"error":{"message":"Failed to parse input at pos 3: %s"}}`, model.Garbled},
		{400, `{"error":{"message":"m does not support tools %s"}}`, model.NoTools},
		{503, `{"error":{"message":"Loading model %s"}}`, model.Down},
		{502, `<html>%s</html>`, model.Down},
		{429, `%s`, model.Down},
		{401, `%s`, model.Rejected},
		{404, `%s`, model.Rejected},
		{200, `<html>%s</html>`, model.Garbled},
		{200, `{"choices":[],"id":"%s"}`, model.Garbled},
		{200, `{"id":"%s` + strings.Repeat("x", 33<<20) + `"}`, model.Garbled},
	} {
		s := serve(t, modeltest.Always(modeltest.Reply{Status: tt.status, Content: fmt.Sprintf(tt.body, "private words")}))
		_, err := connect(t, s.Model()).Chat(t.Context(), hello)
		if model.KindOf(err) != tt.want || strings.Contains(err.Error(), "private") {
			t.Errorf("HTTP %d %.60s: got %q (%s), want kind %s", tt.status, tt.body, err, model.KindOf(err), tt.want)
		}
	}
}

func TestRedirectIsNotFollowed(t *testing.T) {
	elsewhere := serve(t, modeltest.Always(modeltest.Reply{Content: "ok"}))
	front := httptest.NewServer(http.RedirectHandler(elsewhere.URL+"/chat/completions", http.StatusTemporaryRedirect))
	defer front.Close()
	_, err := connect(t, &schema.Model{URL: front.URL + "/v1"}).Chat(t.Context(), hello)
	if model.KindOf(err) != model.Rejected || len(elsewhere.Requests()) > 0 {
		t.Errorf("got %v, and %d requests went on", err, len(elsewhere.Requests()))
	}
}

func TestFailingEndpointIsLeftAlone(t *testing.T) {
	s := serve(t, modeltest.Always(modeltest.Reply{Delay: time.Hour}))
	m := s.Model()
	m.Timeout = 500 * time.Millisecond
	c := connect(t, m)
	var err error
	for range 20 {
		_, err = c.Chat(t.Context(), hello)
	}
	if failure, _ := errors.AsType[*model.Error](err); failure == nil || !failure.Skipped || len(s.Requests()) > 3 {
		t.Errorf("got %v after %d requests", err, len(s.Requests()))
	}
}

func TestSilentEndpointCostsOneProbe(t *testing.T) {
	l, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = l.Close() }()
	c := connect(t, &schema.Model{URL: "http://" + l.Addr().String() + "/v1", Timeout: 100 * time.Millisecond})
	_, first := c.Chat(t.Context(), hello)
	_, second := c.Chat(t.Context(), hello)
	if failure, _ := errors.AsType[*model.Error](second); model.KindOf(first) != model.Down || failure == nil || !failure.Skipped {
		t.Errorf("got %v, then %#v", first, second)
	}
}

func TestProbe(t *testing.T) {
	for name, tt := range map[string]struct {
		route, body string
		configured  int
		want        model.Info
	}{
		"nothing":    {"/none", ``, 0, model.Info{Context: 16384}},
		"configured": {"/props", `<html>`, 5000, model.Info{Context: 5000}},
		"vLLM":       {"/v1/models", `{"data":[{"id":"scripted","max_model_len":9000}]}`, 0, model.Info{Server: model.VLLM, Context: 9000, Models: []string{"scripted"}}},
		"llama.cpp":  {"/props", `{"default_generation_settings":{"n_ctx":4096}}`, 32000, model.Info{Server: model.LlamaCPP, Context: 4096}},
		"no tools":   {"/props", `{"default_generation_settings":{"n_ctx":4096},"chat_template_caps":{"supports_tools":false}}`, 0, model.Info{Server: model.LlamaCPP, Context: 4096, NoTools: true}},
		"Ollama":     {"/api/ps", `{"models":[{"name":"scripted:latest","context_length":8192}]}`, 0, model.Info{Server: model.Ollama, Context: 8192}},
		"unloaded":   {"/api/ps", `{"models":[]}`, 0, model.Info{Server: model.Ollama, Context: 4096}},
	} {
		t.Run(name, func(t *testing.T) {
			s := serve(t, modeltest.Always(modeltest.Reply{Content: "ok"}))
			s.Mux.Handle(tt.route, answers(tt.body))
			m := s.Model()
			m.Context = tt.configured
			got, err := connect(t, m).Probe(t.Context())
			if diff := cmp.Diff(tt.want, got); diff != "" || err != nil {
				t.Error(diff, err)
			}
		})
	}
}

func TestOllamaIsNotLeftToCutAPrompt(t *testing.T) {
	s := serve(t, modeltest.Always(modeltest.Reply{Content: "ok"}))
	s.Mux.Handle("/api/ps", answers(`{"models":[{"name":"scripted","context_length":4096}]}`))
	long := model.Request{Messages: []model.Message{{Role: model.User, Content: strings.Repeat("word ", 5000)}}}
	if _, err := connect(t, s.Model()).Chat(t.Context(), long); model.KindOf(err) != model.Overflow || len(s.Requests()) > 0 {
		t.Errorf("got %v after %d requests", err, len(s.Requests()))
	}
}

func TestPromptThatWasCutSilentlyIsAnOverflow(t *testing.T) {
	long := model.Request{Messages: []model.Message{{Role: model.User, Content: strings.Repeat("word ", 6000)}}}
	for counted, want := range map[int]model.Kind{4096: model.Overflow, 6010: "", 100: ""} {
		body := fmt.Sprintf(`{"choices":[{"message":{"content":"yes"}}],"usage":{"prompt_tokens":%d}}`, counted)
		s := serve(t, modeltest.Always(modeltest.Reply{Status: 200, Content: body}))
		if _, err := connect(t, s.Model()).Chat(t.Context(), long); model.KindOf(err) != want {
			t.Errorf("with %d tokens counted: got %v", counted, err)
		}
	}
}

func TestEmbed(t *testing.T) {
	m := serve(t, nil).Model()
	m.Name = "Qwen/Qwen3-Embedding-0.6B"
	c := connect(t, m)
	vectors, err := c.Embed(t.Context(), []string{"a b", "c", "a b"})
	if err != nil || !cmp.Equal(vectors[0], vectors[2]) || cmp.Equal(vectors[0], vectors[1]) {
		t.Errorf("vectors are out of order, or %v", err)
	}
	if got := c.Query("Find it", "text"); got != "Instruct: Find it\nQuery:text" {
		t.Errorf("Query = %q", got)
	}
}
