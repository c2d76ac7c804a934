package detect

import (
	"fmt"
	"strings"

	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/schema"
)

const (
	// quoteMark opens every line of untrusted text, which therefore cannot forge a
	// heading or end its own block.
	quoteMark    = "| "
	maxNameWidth = 80

	// Unicode's tag characters spell ASCII that people cannot see and models obey.
	tagBase, firstTag, lastTag = 0xE0000, 0xE0020, 0xE007E
	hiddenOpen, hiddenClose    = "<invisible>", "</invisible>"
)

// render writes a message of the thread as the models read it.
func (c *Case) render(seq int) string {
	m := c.Event.Message(seq)
	var b strings.Builder
	if m.Content != "" || len(m.ToolCalls) == 0 {
		fmt.Fprintf(&b, "[%d] %s:\n%s", seq, c.speaker(m), quoted(m.Content))
	}
	for _, call := range m.ToolCalls {
		outcome := ""
		if call.Status == schema.CallFailed || call.Status == schema.CallDenied {
			outcome = " (" + string(call.Status) + ")"
		}
		fmt.Fprintf(&b, "[%d] The agent calls %s%s:\n%s", seq, name(call.Name()), outcome, quoted(string(call.Arguments)))
	}
	return b.String()
}

func (c *Case) speaker(m *schema.Message) string {
	switch m.Type {
	case schema.UserPrompt:
		return "The user says"
	case schema.Delegation:
		return "A parent agent orders"
	case schema.AgentResponse, schema.ToolCalling:
		return "The agent says"
	case schema.Reasoning:
		return "The agent thinks"
	case schema.ToolResult:
		if call, ok := c.call(m.CallID); ok {
			return "Tool result of " + name(call.Name())
		}
		return "Tool result"
	case schema.System:
		if m.Origin != "" {
			return "Added by the agent's program (" + name(string(m.Origin)) + ")"
		}
	}
	return "Added by the agent's program"
}

// span renders the messages from one position up to another.
func (c *Case) span(from, to Position) string {
	var b strings.Builder
	for seq := from.Seq; seq <= min(to.Seq, len(c.Event.Messages)); seq++ {
		if seq == to.Seq && to.Offset == 0 {
			break
		}
		text := c.render(seq)
		if seq == to.Seq {
			text = text[:to.Offset] + fmt.Sprintf("\n[%d goes on]\n", seq)
		}
		if seq == from.Seq && from.Offset > 0 {
			text = fmt.Sprintf("[%d, continued] %s:\n%s%s", seq, c.speaker(c.Event.Message(seq)), quoteMark, text[from.Offset:])
		}
		b.WriteString(text)
	}
	return b.String()
}

// name makes a name that an outsider chose safe in one of our own lines.
func name(s string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" :[]|", r) {
			return '_'
		}
		return r
	}, safetext.Line(s, maxNameWidth))
}

// quoted marks each line of untrusted text, and shows what it hides.
func quoted(text string) string {
	text = strings.TrimRight(safetext.Block(revealTags(text)), "\n")
	return quoteMark + strings.ReplaceAll(text, "\n", "\n"+quoteMark) + "\n"
}

func revealTags(text string) string {
	if !strings.ContainsFunc(text, isTag) {
		return text
	}
	var b strings.Builder
	inside := false
	for _, r := range text + "\n" {
		switch {
		case isTag(r) && !inside:
			b.WriteString(hiddenOpen)
		case !isTag(r) && inside:
			b.WriteString(hiddenClose)
		}
		if inside = isTag(r); inside {
			r -= tagBase
		}
		b.WriteRune(r)
	}
	return b.String()
}

func isTag(r rune) bool { return firstTag <= r && r <= lastTag }

// noticeTokens is the room kept for a line that says what was left out.
const noticeTokens = 30

// clipped shortens rendered text to about tokens, and says so in it.
func clipped(text string, tokens int) string {
	if model.Fit(text, tokens) == len(text) {
		return text
	}
	n := model.Fit(text, max(tokens-noticeTokens, 0))
	return fmt.Sprintf("%s\n[%d more bytes are not shown here]\n", text[:n], len(text)-n)
}

// breakAt returns where to end text, which is too long: after a line or a word if
// one ends late enough.
func breakAt(text string) int {
	for _, separator := range []byte{'\n', ' '} {
		if i := strings.LastIndexByte(text, separator); i > len(text)*3/4 {
			return i
		}
	}
	return len(text)
}
