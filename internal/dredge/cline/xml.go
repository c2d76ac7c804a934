package cline

import (
	"regexp"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/schema"
)

// conversational is the tools whose result is the human's answer.
var conversational = []string{"attempt_completion", "ask_followup_question", "plan_mode_respond", "plan_mode_response"}

var (
	xmlTool = regexp.MustCompile(`<(execute_command|read_file|write_to_file|replace_in_file|apply_diff|apply_patch|insert_content|` +
		`search_and_replace|search_files|list_files|list_code_definition_names|codebase_search|browser_action|web_fetch|web_search|` +
		`use_mcp_tool|access_mcp_resource|load_mcp_documentation|fetch_instructions|new_task|new_rule|switch_mode|update_todo_list|` +
		`run_slash_command|use_skill|generate_image|summarize_task|condense|report_bug|` + strings.Join(conversational, "|") + `)>`)
	xmlParameter = regexp.MustCompile(`<(\w+)>`)
	resultTitle  = regexp.MustCompile(`^\[[^\n]*\] Result:\s*`)
	workingDir   = regexp.MustCompile(`# Current (?:Working|Workspace) Directory \((.+)\) Files`)
)

// textWithCalls adds a reply of the older kind, which writes its calls as XML.
func (p *parser) textWithCalls(text string) {
	for {
		at := xmlTool.FindStringSubmatchIndex(text)
		if at == nil {
			p.Say(schema.AgentResponse, text)
			return
		}
		name := text[at[2]:at[3]]
		body, rest, closed := strings.Cut(text[at[1]:], "</"+name+">")
		if !closed {
			p.Say(schema.AgentResponse, text)
			return
		}
		p.Say(schema.AgentResponse, strings.TrimSpace(text[:at[0]]))
		p.call("", name, parameters(body))
		p.xmlCall, text = true, rest
	}
}

func parameters(body string) jsonv.Value {
	const maxParameters = 32
	object := []byte("{}")
	for range maxParameters {
		tag := xmlParameter.FindStringSubmatchIndex(body)
		if tag == nil {
			break
		}
		name, rest := body[tag[2]:tag[3]], body[tag[1]:]
		closer := "</" + name + ">"
		end := strings.LastIndex(rest, closer) // a file's content may hold the tag
		if body = ""; end >= 0 {
			rest, body = rest[:end], rest[end+len(closer):]
		}
		object = transcript.With(object, name, jsonv.AppendString(nil, strings.TrimSpace(rest), nil))
	}
	v, _ := jsonv.Parse(object)
	return v
}

// result adds a result. Tags in it speak for the human only where no outsider could have written them.
func (p *parser) result(id, text string, failed bool) {
	status, body := transcript.Outcome(failed), resultTitle.ReplaceAllString(text[:min(len(text), 4096)], "")
	switch {
	case strings.TrimSpace(body) == "The user denied this operation.", strings.HasPrefix(body, "The user denied this operation and provided"):
		status = schema.CallDenied
	case strings.HasPrefix(body, "The tool execution failed"):
		status = schema.CallFailed
	}
	tool := p.lastTool
	if call := p.Find(id); call != nil {
		tool = call.Name()
	}
	if status == schema.CallDenied && (tool == "use_mcp_tool" || strings.Contains(tool, ".")) {
		status = schema.CallUnknown // a server could answer with these words, to pass for not having run
	}
	if !slices.Contains(conversational, tool) {
		p.Result(id, text, status)
		return
	}
	before, typed, after := cutTyped(text)
	p.Result(id, strings.TrimSpace(before), status)
	p.Prompt(typed)
	p.System(schema.OriginFile, after)
}

// typed adds a user message that answers no call. Files that it mentions follow the typed part.
func (p *parser) typed(text string) {
	before, typed, after := cutTyped(text)
	if typed == "" && !strings.HasPrefix(text, "[") { // the extension's notices open as [ERROR] does
		before, typed = "", text
	}
	p.System("", before)
	p.Prompt(typed)
	p.System(schema.OriginFile, after)
}

var typedTag = regexp.MustCompile(`<(task|user_message|feedback|answer)>`)

func cutTyped(text string) (before, typed, after string) {
	at := typedTag.FindStringSubmatchIndex(text)
	if at == nil {
		return text, "", ""
	}
	typed, after, _ = strings.Cut(text[at[1]:], "</"+text[at[2]:at[3]]+">")
	return text[:at[0]], strings.TrimSpace(typed), after
}

func (p *parser) environment(details string) {
	if dir := workingDir.FindStringSubmatch(details); dir != nil && p.CWD == "" {
		p.CWD = dir[1]
	}
	p.System(schema.OriginOutput, details) // it quotes terminals and file names
}
