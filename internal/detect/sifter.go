package detect

import (
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/lenses"
	"github.com/aidr/aidr/schema"
)

// sureEnough is the least confidence with which Sifter may clear a part.
const sureEnough = 0.6

// SifterRequest asks Sifter about a part.
func (c *Case) SifterRequest(plan Plan, part int) model.Request {
	req := c.sifterRequest(c.brief(plan, plan.Parts[part]))
	req.MaxTokens = max(plan.Windows.Sifter-req.Size(), minReply)
	return req
}

func (c *Case) sifterRequest(brief string) model.Request {
	return model.Request{
		Messages: []model.Message{
			{Role: model.System, Content: c.instructions("sifter.txt", false)},
			{Role: model.User, Content: brief + sifterQuestion},
		},
		Schema: schemaWith(sifterSchema, lenses.Tactics()),
	}
}

// ReadSifter reads Sifter's reply to req, or returns why it is [Unusable]. Sifter
// never convicts, and its doubt escalates. So does text that tries to sway it, if
// there is an Inspector to look again.
func ReadSifter(plan Plan, req model.Request, reply model.Reply) (Reading, error) {
	a, err := parse(req, reply)
	if err != nil {
		return Reading{}, err
	}
	r := Reading{Method: schema.BySifter, Outcome: schema.Benign, Confidence: a.confidence(), Explanation: a.explanation()}
	if a.outcome() == schema.Benign && r.Confidence >= sureEnough && (plan.Windows.Inspector == 0 || !swayed(req)) {
		return r, nil
	}
	r.Outcome = schema.Suspicious
	if tactic := strings.ToLower(string(a.Tactic)); slices.Contains(lenses.Tactics(), tactic) {
		r.Tactic = tactic
	}
	return r, nil
}
