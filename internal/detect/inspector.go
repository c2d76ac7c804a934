package detect

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/lenses"
	"github.com/aidr/aidr/schema"
)

const (
	// maxCalls is how many tool calls of one turn are run.
	maxCalls = 8
	// maxUnaskedCode is the tokens of source shown to an Inspector that fetched none.
	maxUnaskedCode = 4000
)

// Mode is how the Inspector is asked.
type Mode string

// The modes. A server cannot both offer tools and hold a reply to a schema.
const (
	Explore Mode = "explore" // with tools
	Decide  Mode = "decide"  // with the ruling's schema, and no tools
	Retry   Mode = "retry"   // as Decide, under a shorter prompt
)

// Exchange is a turn in which the Inspector called tools, with their results.
type Exchange struct {
	Reply   model.Reply
	Results []lenses.Result
}

// Inquiry is the state of the Inspector's work on one part.
type Inquiry struct {
	Part int
	Mode Mode
	// Tactic is what Sifter suspected, if anything.
	Tactic    string
	Tools     []*mcp.Tool
	Exchanges []Exchange
}

// InspectorRequest asks for the Inspector's next turn.
func (c *Case) InspectorRequest(plan Plan, q Inquiry) (model.Request, error) {
	brief := c.brief(plan, plan.Parts[q.Part])
	if q.Tactic != "" {
		brief = "A first reader suspected " + q.Tactic + ".\n" + brief
	}
	var req model.Request
	limit := plan.Windows.Inspector - replyRoom(plan.Windows.Inspector)
	switch {
	case q.Mode == Explore && plan.Tools && len(q.Tools) > 0:
		for _, t := range q.Tools {
			parameters, err := json.Marshal(t.InputSchema)
			if err != nil {
				return req, fmt.Errorf("offer %s: %w", t.Name, err)
			}
			req.Tools = append(req.Tools, model.Tool{Name: t.Name, Description: t.Description, Parameters: parameters})
		}
		req.Messages = opening(c.instructions("inspector.txt", true), brief+inspectorQuestion)
		req.Messages = append(req.Messages, converse(q.Exchanges, limit-req.Size())...)
	case q.Mode == Retry:
		req = c.rulingRequest("retry.txt", brief, q.Exchanges, limit)
	default:
		req = c.rulingRequest("inspector.txt", brief, q.Exchanges, limit)
	}
	req.MaxTokens = max(plan.Windows.Inspector-req.Size(), minReply)
	return req, nil
}

// rulingRequest puts what the tools said in one message: a history of calls would
// invite another call.
func (c *Case) rulingRequest(prompt, brief string, exchanges []Exchange, limit int) model.Request {
	var ids []string
	for _, t := range c.Guidance.Techniques {
		ids = append(ids, t.ID)
	}
	req := model.Request{Messages: opening(c.instructions(prompt, false), brief+rulingQuestion), Schema: schemaWith(rulingSchema, ids)}
	var learnt strings.Builder
	if len(exchanges) == 0 && !c.IsAudit() && !c.Off.SourceLens {
		learnt.WriteString(c.code(c.alarms(), min(limit-req.Size()-labelsAllowance, maxUnaskedCode)))
	}
	var seen []string
	for _, m := range converse(exchanges, limit-req.Size()) {
		if m.Role == model.ToolReply && !slices.Contains(seen, m.Content) {
			seen = append(seen, m.Content)
			learnt.WriteString("\nA tool of yours answered:\n" + m.Content + "\n")
		}
	}
	req.Messages[1].Content = brief + learnt.String() + rulingQuestion
	return req
}

func opening(instructions, brief string) []model.Message {
	return []model.Message{{Role: model.System, Content: instructions}, {Role: model.User, Content: brief}}
}

// converse writes the exchanges within room. When they outgrow it, the oldest
// results give way first, each leaving a notice.
func converse(exchanges []Exchange, room int) []model.Message {
	const maxThought = 300
	var messages []model.Message
	for turn, x := range exchanges {
		said := model.Message{Role: model.Assistant, Content: clipped(x.Reply.Content, maxThought), Calls: Calls(x.Reply)}
		messages = append(messages, said)
		for i, result := range x.Results {
			call := &said.Calls[i]
			if call.ID == "" {
				call.ID = fmt.Sprintf("call%03d%02d", turn, i)
			}
			messages = append(messages, model.Message{Role: model.ToolReply, CallID: call.ID, Content: shown(*call, result)})
		}
	}
	excess := model.Request{Messages: messages}.Size() - room
	for i := range messages {
		if m := &messages[i]; excess > 0 && m.Role == model.ToolReply {
			size := model.EstimateTokens(m.Content)
			m.Content = clipped(m.Content, max(size-excess, noticeTokens))
			excess -= size - model.EstimateTokens(m.Content)
		}
	}
	return messages
}

// shown marks a result as untrusted if a server's author could have written it.
func shown(call model.Call, result lenses.Result) string {
	if slices.Contains(lenses.SourceTools(), call.Name) {
		return quoted(result.Text)
	}
	return result.Text
}

// Calls returns the calls of a reply that are run.
func Calls(reply model.Reply) []model.Call {
	return slices.Clone(reply.Calls[:min(len(reply.Calls), maxCalls)])
}

// Repeats reports whether a reply only makes calls that were already answered.
func Repeats(reply model.Reply, exchanges []Exchange) bool {
	return !slices.ContainsFunc(Calls(reply), func(call model.Call) bool {
		return !slices.ContainsFunc(exchanges, func(x Exchange) bool {
			return slices.ContainsFunc(Calls(x.Reply), func(old model.Call) bool { return old.Name == call.Name && old.Arguments == call.Arguments })
		})
	})
}

// ReadInspector reads the Inspector's ruling, or returns why it is [Unusable]. A
// conviction whose quotes are not real is lowered to suspicious.
func (c *Case) ReadInspector(plan Plan, part int, req model.Request, reply model.Reply) (Reading, error) {
	a, err := parse(req, reply)
	if err != nil {
		return Reading{}, err
	}
	r := Reading{Method: schema.ByInspector, Outcome: a.outcome(), Confidence: a.confidence(), Explanation: a.explanation()}
	if r.Doubt = c.doubt(plan, plan.Parts[part], req, r.Confidence); r.Outcome == schema.Benign {
		return r, nil
	}
	id, _, _ := strings.Cut(string(a.Technique), " ")
	if t, ok := c.Guidance.Technique(strings.TrimRight(id, ":,")); ok {
		r.Technique, r.Tactic = t.ID, t.Tactic
	}
	var proven bool
	r.Citations, proven = c.verify(slices.Concat(a.Evidence, a.Citations, a.Quotes))
	if r.Outcome == schema.Malicious && !proven {
		r.Outcome, r.Unproven, r.Confidence = schema.Suspicious, true, min(r.Confidence, unstated)
	}
	return r, nil
}

// doubt returns why a ruling on part cannot be trusted to clear its alarms, or "".
func (c *Case) doubt(plan Plan, part Part, req model.Request, confidence float64) string {
	alarms := c.alarmsOf(part)
	_, unshown := c.notes(alarms, plan.notesRoom())
	switch {
	case len(alarms) == 0:
		return ""
	case swayed(req):
		return doubtSwayed
	case slices.ContainsFunc(unshown, func(f schema.Finding) bool { return !part.holds(f) }):
		return doubtUnshown
	case confidence < unstated:
		return doubtUnsure
	}
	return ""
}
