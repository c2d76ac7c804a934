package claudecode

import (
	"regexp"
	"strings"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/schema"
)

// embedded opens the elements that the harness puts before or after a typed prompt.
var embedded = regexp.MustCompile(`<(system-reminder|ide_[a-z_]+)>`)

// untyped is how the user-role texts that nobody typed begin. Few of them have a flag.
var untyped = []struct {
	prefix string
	origin schema.Origin
}{
	{"<local-command-caveat", ""},
	{"<local-command-", schema.OriginOutput},
	{"<bash-std", schema.OriginOutput},
	{"<task-notification", schema.OriginOutput},
	{"<user-prompt-submit-hook", schema.OriginOutput},
	{"<ide_", schema.OriginFile},
	{"[Request interrupted", ""},
	{"Caveat: The messages", ""},
	{"This session is being continued from a previous conversation", schema.OriginSummary},
}

// userText adds one user record's texts, of which what was typed makes one prompt.
func userText(t *transcript.Thread, texts []string) {
	var typed []string
	for _, text := range texts {
		// A whole text is tried first, because what it quotes may hold any tag.
		if !strings.HasPrefix(text, "<ide_") && addUntyped(t, strings.TrimSpace(text)) {
			continue
		}
		if text = withoutEmbedded(t, text); text != "" && !addUntyped(t, text) {
			typed = append(typed, text)
		}
	}
	t.Prompt(strings.Join(typed, "\n"))
}

// withoutEmbedded adds the harness's elements as system messages, and returns the rest.
func withoutEmbedded(t *transcript.Thread, text string) string {
	var typed strings.Builder
	for {
		at := embedded.FindStringSubmatchIndex(text)
		if at == nil {
			break
		}
		tag, find := text[at[2]:at[3]], strings.Index
		if tag != "system-reminder" {
			find = strings.LastIndex // a selected file must not close its own element and speak as the user
		}
		end := find(text[at[1]:], "</"+tag+">")
		if end < 0 {
			break
		}
		end += at[1] + len("</"+tag+">")
		typed.WriteString(text[:at[0]])
		t.System(schema.OriginFile, text[at[0]:end])
		text = text[end:]
	}
	return strings.TrimSpace(typed.String() + text)
}

func addUntyped(t *transcript.Thread, text string) bool {
	if strings.HasPrefix(text, "Implement the following plan:") || strings.HasPrefix(text, "<teammate-message") {
		t.Say(schema.Delegation, text)
		return true
	}
	for _, u := range untyped {
		if strings.HasPrefix(text, u.prefix) {
			t.System(u.origin, text)
			return true
		}
	}
	return false
}

// metaOrigin tells the harness's notices from the rest, which is the text of skills and commands.
func metaOrigin(text string) schema.Origin {
	for _, u := range untyped {
		if strings.HasPrefix(text, u.prefix) {
			return u.origin
		}
	}
	return schema.OriginFile
}

// notices is the attachments that hold only the harness's own state.
var notices = map[string]bool{
	"command_permissions": true, "deferred_tools_delta": true, "task_reminder": true, "todo_reminder": true,
	"date_change": true, "read_truncation_notice": true, "compact_file_reference": true, "dynamic_skill": true,
	"auto_mode": true, "auto_mode_exit": true, "plan_mode": true, "plan_mode_exit": true, "plan_mode_reentry": true,
	"ultra_effort_enter": true, "ultra_effort_exit": true, "budget_usd": true, "total_tokens_reminder": true,
	"batching_reminder_sent": true, "silent_turn_reminder": true, "opened_file_in_ide": true,
}

func (p *parser) attachment(t *transcript.Thread, a jsonv.Value) {
	switch kind := a.Get("type").Str(); {
	case notices[kind]:
	case kind == "queued_command":
		text := transcript.Text(a.Get("prompt"))
		if a.Get("commandMode").Is("task-notification") || a.Get("isMeta").True() || !byHuman(a) {
			t.System(schema.OriginOutput, text)
		} else {
			userText(t, []string{text})
		}
	case kind == "mcp_instructions_delta":
		for name := range a.Get("addedNames").Items() {
			p.servers = append(p.servers, name.Str())
		}
		t.System(schema.OriginServer, transcript.Text(a.Get("addedBlocks")))
	case kind == "nested_memory":
		t.System(schema.OriginFile, titled(a.Get("path"), a.Get("content", "content"), a.Get("content")))
	case kind == "file", kind == "edited_text_file", kind == "selected_lines_in_ide":
		t.System(schema.OriginFile, titled(a.Get("filename"), a.Get("content", "file", "content"), a.Any("snippet", "content")))
	case kind == "invoked_skills":
		for skill := range a.Get("skills").Items() {
			t.System(schema.OriginFile, titled(skill.Get("path"), skill.Get("content")))
		}
	case kind == "skill_listing", kind == "agent_listing_delta":
		t.System(schema.OriginFile, transcript.Text(a.Any("content", "addedLines")))
	case kind == "task_status":
		t.System(schema.OriginOutput, a.Get("deltaSummary").Str())
	case strings.HasPrefix(kind, "hook_"):
		t.System(schema.OriginOutput, transcript.Text(a.Any("content", "blockingError", "stderr")))
	default:
		p.f.Skip("attachment/" + kind)
		t.System(schema.OriginOutput, string(a.JSON()))
	}
}

// titled puts a file's name over the first of its possible contents.
func titled(name jsonv.Value, contents ...jsonv.Value) string {
	for _, content := range contents {
		if content.Get("file", "base64").Exists() {
			return name.Str() + ":\n[image]"
		}
		if text := transcript.Text(content); text != "" {
			return name.Str() + ":\n" + text
		}
	}
	return ""
}
