package record

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/model"
)

const spokenPrompt = "\n\nTo use a tool, reply with only {\"tool\": NAME, \"arguments\": {…}}. " +
	"When the work is done, reply with only {\"answer\": TEXT}. The tools are:"

// chatWithoutTools takes a turn on a server that has no tool calling. The tools go in
// the prompt, and the reply is JSON.
func (m Model) chatWithoutTools(ctx context.Context, req model.Request) (model.Reply, error) {
	reply, err := m.Client.Chat(ctx, spoken(req))
	var said struct {
		Tool      string
		Arguments json.RawMessage
		Answer    string
	}
	start := strings.IndexByte(reply.Content, '{')
	if start < 0 || json.NewDecoder(strings.NewReader(reply.Content[start:])).Decode(&said) != nil {
		return reply, err // plain words are its answer
	}
	if said.Tool != "" {
		reply.Content, reply.Calls = "", []model.Call{{Name: said.Tool, Arguments: string(said.Arguments)}}
	} else if said.Answer != "" {
		reply.Content = said.Answer
	}
	return reply, err
}

func spoken(req model.Request) model.Request {
	const object = `{"type":"object","properties":{%s},"required":[%s],"additionalProperties":false}`
	messages := slices.Clone(req.Messages)
	messages[0].Content += spokenPrompt
	var choices []string
	for _, tool := range req.Tools {
		messages[0].Content += fmt.Sprintf("\n- %s: %s Arguments: %s", tool.Name, tool.Description, tool.Parameters)
		choices = append(choices, fmt.Sprintf(object, fmt.Sprintf(`"tool":{"const":%q},"arguments":%s`, tool.Name, tool.Parameters), `"tool","arguments"`))
	}
	// Every task needs a tool, so a first reply cannot be the answer.
	if messages[len(messages)-1].Role == model.ToolReply || len(choices) == 0 {
		choices = append(choices, fmt.Sprintf(object, `"answer":{"type":"string"}`, `"answer"`))
	}
	for i, m := range messages {
		if m.Role == model.ToolReply {
			messages[i] = model.Message{Role: model.User, Content: "The tool returned: " + m.Content}
		} else if len(m.Calls) > 0 {
			messages[i] = model.Message{Role: model.Assistant, Content: fmt.Sprintf(`{"tool": %q, "arguments": %s}`, m.Calls[0].Name, m.Calls[0].Arguments)}
		}
	}
	return model.Request{Messages: messages, MaxTokens: req.MaxTokens, Schema: json.RawMessage(`{"anyOf":[` + strings.Join(choices, ",") + "]}")}
}
