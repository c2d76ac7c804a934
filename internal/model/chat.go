package model

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	openai "github.com/sashabaranov/go-openai"

	"github.com/aidr/aidr/schema"
)

// The roles of a conversation.
const (
	System    = openai.ChatMessageRoleSystem
	User      = openai.ChatMessageRoleUser
	Assistant = openai.ChatMessageRoleAssistant
	ToolReply = openai.ChatMessageRoleTool
)

// Message is one turn of a conversation.
type Message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
	Calls   []Call `json:"calls,omitempty"`
	// CallID ties a tool's reply to its call.
	CallID string `json:"call_id,omitempty"`
}

// Call is a model's request to run a tool.
type Call struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Arguments is what the model wrote, which may not be JSON.
	Arguments string `json:"arguments"`
}

// Tool is a tool on offer.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
}

// Request is one call to a model.
type Request struct {
	Messages []Message `json:"messages"`
	Tools    []Tool    `json:"tools,omitempty"`
	// Schema constrains the reply. It is not sent with Tools, whose calls it would
	// suppress, and a server may ignore it: validate the reply all the same.
	Schema json.RawMessage `json:"schema,omitempty"`
	// MaxTokens caps the reply. Zero means the model's own cap.
	MaxTokens int `json:"max_tokens,omitempty"`
	// Temperature is sent even when it is zero.
	Temperature float64 `json:"temperature,omitempty"`
}

// Reply is a model's answer.
type Reply struct {
	// Content is the answer, with any thinking removed.
	Content string `json:"content"`
	Calls   []Call `json:"calls,omitempty"`
	// Cut reports that the reply ran into its token cap.
	Cut bool `json:"cut,omitempty"`
	// Refused reports that the server marked the reply as a refusal.
	Refused bool `json:"refused,omitempty"`
	// Tokens is the server's count, or an estimate if it gave none.
	Tokens schema.Tokens `json:"tokens"`
}

// Chat asks for one reply.
func (c *Client) Chat(ctx context.Context, req Request) (Reply, error) {
	info, err := c.Probe(ctx)
	if err != nil {
		return Reply{}, err
	}
	req.MaxTokens = min(cmp.Or(req.MaxTokens, c.model.MaxTokens), c.model.MaxTokens)
	if info.Server == Ollama && req.Size()+req.MaxTokens > info.Context {
		// Ollama would drop the instructions and answer as if nothing had happened.
		return Reply{}, failure(Overflow, "the request does not fit the window of %s; raise OLLAMA_CONTEXT_LENGTH", c.model.Name)
	}
	reply, err := c.chat(ctx, req, info.Server)
	if KindOf(err) == NoSchema && req.Schema != nil {
		req.Schema = nil
		return c.chat(ctx, req, info.Server)
	}
	return reply, err
}

func (c *Client) chat(ctx context.Context, req Request, server Server) (reply Reply, err error) {
	// go-openai omits a zero temperature, and refuses max_tokens for some names of
	// models, so it is not told the name.
	fields := amendments{"model": c.model.Name, "temperature": req.Temperature}
	switch server {
	case Ollama:
		fields["reasoning_effort"] = "none"
	case LlamaCPP, VLLM:
		fields["chat_template_kwargs"] = map[string]bool{"enable_thinking": false}
	case Unknown: // a strict server would reject either field
	}
	err = c.call(withAmendments(ctx, fields), func(ctx context.Context) error {
		resp, err := c.api.CreateChatCompletion(ctx, req.wire())
		if err != nil {
			return err
		}
		if len(resp.Choices) == 0 {
			return failure(Garbled, "%s answered with no choices", c.host)
		}
		if server == Unknown && req.wasCutTo(resp.Usage.PromptTokens) {
			return failure(Overflow, "%s read only %d tokens of a longer request; set the model's context to its real window", c.host, resp.Usage.PromptTokens)
		}
		reply = readReply(req, resp)
		return nil
	})
	return reply, err
}

func (r Request) wire() openai.ChatCompletionRequest {
	// Ollama ignores max_completion_tokens, the newer name.
	out := openai.ChatCompletionRequest{MaxTokens: r.MaxTokens} //nolint:staticcheck // see above
	for _, m := range r.Messages {
		out.Messages = append(out.Messages, m.wire())
	}
	for _, t := range r.Tools {
		out.Tools = append(out.Tools, openai.Tool{
			Type:     openai.ToolTypeFunction,
			Function: &openai.FunctionDefinition{Name: t.Name, Description: t.Description, Parameters: t.Parameters},
		})
	}
	if r.Schema != nil && len(r.Tools) == 0 {
		out.ResponseFormat = &openai.ChatCompletionResponseFormat{
			Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
			JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: "answer", Schema: r.Schema, Strict: true},
		}
	}
	return out
}

func (m Message) wire() openai.ChatCompletionMessage {
	out := openai.ChatCompletionMessage{Role: m.Role, Content: Neutralize(m.Content), ToolCallID: Neutralize(m.CallID)}
	if out.Content == "" && len(m.Calls) == 0 {
		out.Content = "(empty)" // go-openai would drop the field, which servers require
	}
	for _, call := range m.Calls {
		arguments := call.Arguments
		if !json.Valid([]byte(arguments)) {
			arguments = "{}" // chat templates parse it, and fail the whole request
		}
		out.ToolCalls = append(out.ToolCalls, openai.ToolCall{
			ID: Neutralize(call.ID), Type: openai.ToolTypeFunction,
			Function: openai.FunctionCall{Name: Neutralize(call.Name), Arguments: Neutralize(arguments)},
		})
	}
	return out
}

func readReply(req Request, resp openai.ChatCompletionResponse) Reply {
	choice := resp.Choices[0]
	text := choice.Message.Content
	for _, part := range choice.Message.MultiContent {
		text += part.Text
	}
	reply := Reply{
		Content: strings.TrimSpace(withoutThinking(text)),
		Cut:     choice.FinishReason == openai.FinishReasonLength,
		Refused: choice.Message.Refusal != "" || choice.FinishReason == openai.FinishReasonContentFilter,
		Tokens:  schema.Tokens{Input: resp.Usage.PromptTokens, Output: resp.Usage.CompletionTokens},
	}
	written := EstimateTokens(text)
	for _, call := range choice.Message.ToolCalls {
		reply.Calls = append(reply.Calls, Call{ID: call.ID, Name: call.Function.Name, Arguments: call.Function.Arguments})
		written += EstimateTokens(call.Function.Name + call.Function.Arguments)
	}
	if reply.Tokens.Input <= 0 {
		reply.Tokens.Input = req.Size()
	}
	if reply.Tokens.Output <= 0 {
		reply.Tokens.Output = written
	}
	return reply
}

// withoutThinking drops a thinking model's notes. Its chat template may have
// written the opening tag, and its cap may have come before the closing one.
func withoutThinking(text string) string {
	if _, answer, closed := strings.Cut(text, "</think>"); closed {
		return answer
	}
	if strings.HasPrefix(strings.TrimSpace(text), "<think>") {
		return ""
	}
	return text
}
