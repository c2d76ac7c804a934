package console

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"

	"go.uber.org/zap"

	"github.com/aidr/aidr/internal/htmlreport/proof"
	"github.com/aidr/aidr/internal/story"
	"github.com/aidr/aidr/schema"
)

// These bound a page, however long its session is.
const (
	pageMessages = 100
	messageRoom  = 1600
	wholeRoom    = 2 << 20
	mostJumps    = 24
	mostMatches  = 20
)

// spot is the part of a transcript to show: the page with a message, a page by its
// number, or the messages that hold a text.
type spot struct {
	at, page int
	find     string
}

type transcript struct {
	Messages []message
	Pager    pager
	Find     string
	// Jumps are the cited messages, on any page.
	Jumps []proof.Step
}

type message struct {
	*schema.Message
	Speaker, Tool string
	Text          proof.Text
	Calls         []call
	// Marks are the parts that the message plays in the findings.
	Marks []proof.Step
	Cut   bool
}

type call struct {
	schema.ToolCall
	Fields []proof.Field
}

func newTranscript(told *story.Story, s spot) transcript {
	cited, t := citedMessages(told), transcript{Find: s.find}
	for seq, citations := range cited {
		t.Jumps = append(t.Jumps, proof.Step{Seq: seq, Role: citations[0].Role})
	}
	slices.SortFunc(t.Jumps, func(a, b proof.Step) int { return a.Seq - b.Seq })
	t.Jumps = t.Jumps[:min(len(t.Jumps), mostJumps)]

	listed := told.Event.Messages
	var wanted *regexp.Regexp
	if s.find != "" {
		wanted, _ = regexp.Compile("(?i)" + regexp.QuoteMeta(s.find)) // text that is not UTF-8 is in no message
		listed = slices.DeleteFunc(slices.Clone(listed), func(m schema.Message) bool { return wanted == nil || !holds(m, wanted) })
	} else if s.page == 0 {
		s.page = (cmp.Or(s.at, firstCause(t.Jumps))-1)/pageMessages + 1
	}
	t.Pager = newPager(s.page, pageMessages, len(listed))
	for i := t.Pager.From(); i < t.Pager.To(); i++ {
		t.Messages = append(t.Messages, newMessage(told.Event, &listed[i], cited[listed[i].Seq], wanted, messageRoom))
	}
	return t
}

// firstCause is the first cited message that is not the request, which may be far before it.
func firstCause(jumps []proof.Step) int {
	for _, j := range jumps {
		if j.Role != schema.CiteRequest {
			return j.Seq
		}
	}
	return 1
}

// citedMessages gives the citations of the thread's own messages, by their seq.
func citedMessages(told *story.Story) map[int][]schema.Citation {
	cited := map[int][]schema.Citation{}
	for _, f := range told.Findings() {
		for _, c := range proof.Citations(told.Event, f) {
			if f.Kind != schema.Note && told.Event.Message(c.Seq) != nil && (c.EventID == "" || c.EventID == told.Event.ID) {
				cited[c.Seq] = append(cited[c.Seq], c)
			}
		}
	}
	return cited
}

func holds(m schema.Message, wanted *regexp.Regexp) bool {
	return wanted.MatchString(m.Content) ||
		slices.ContainsFunc(m.ToolCalls, func(c schema.ToolCall) bool { return wanted.MatchString(c.Name()) || wanted.Match(c.Arguments) })
}

func newMessage(ev *schema.AgentEvent, m *schema.Message, citations []schema.Citation, wanted *regexp.Regexp, room int) message {
	spans := func(text, callID string) []proof.Span {
		if wanted == nil {
			return proof.Spans(text, slices.DeleteFunc(slices.Clone(citations), func(c schema.Citation) bool {
				return c.CallID != callID && m.Type != schema.ToolResult
			}))
		}
		var found []proof.Span
		for _, match := range wanted.FindAllStringIndex(text, mostMatches) {
			found = append(found, proof.Span{Start: match[0], End: match[1]})
		}
		return found
	}
	shown := message{Message: m, Speaker: proof.Speaker(m), Text: proof.Mark(m.Content, spans(m.Content, ""), room)}
	shown.Cut = shown.Text.Cut
	if asked := story.FindCall(ev, m.Seq, m.CallID); asked != nil {
		shown.Tool = asked.Name()
	}
	for _, c := range m.ToolCalls {
		fields := proof.Arguments(c.Arguments, spans(string(c.Arguments), c.CallID), room)
		shown.Calls = append(shown.Calls, call{c, fields})
		shown.Cut = shown.Cut || slices.ContainsFunc(fields, func(f proof.Field) bool { return f.Cut })
	}
	for _, c := range citations {
		if !slices.ContainsFunc(shown.Marks, func(s proof.Step) bool { return s.Role == c.Role }) {
			shown.Marks = append(shown.Marks, proof.Step{Role: c.Role})
		}
	}
	return shown
}

type messagePage struct {
	ID      string
	Message message
}

// message shows one message whole.
func (c *console) message(r *request) (http.Handler, error) {
	v, err := c.revision(r, r.URL.Query().Get("revision"))
	if err != nil {
		return nil, err
	}
	told, err := story.Load(r.Context(), c.Store, v)
	if err != nil {
		return nil, err
	}
	seq, _ := strconv.Atoi(r.PathValue("seq"))
	m := told.Event.Message(seq)
	if m == nil {
		return nil, notFound("this session has no such message")
	}
	c.audit(r, "transcript read", zap.String("WorkflowID", schema.SessionWorkflowID(v.ID)))
	shown := newMessage(told.Event, m, citedMessages(told)[seq], nil, wholeRoom)
	return c.page(r, "message", fmt.Sprintf("Message %d", seq), messagePage{v.ID, shown}), nil
}
