package check

import (
	"slices"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/source/flow"
)

// largeServer is about a thousand lines. The more code, the likelier that some honest part
// of it looks like harm, or is misread. Past this size one sign alone does not convict.
const largeServer = 32 << 10

// circumstantial rules find acts that honest tools do too, and judge them by a description's words.
var circumstantial = []string{destruction.ID, exhaustion.ID, overCollection.ID, overreach.ID, secretTaken.ID}

// mayBeChance reports a finding in a large server with no second sign: no one who gains, and no disguise.
func (s *Server) mayBeChance(r evidence.Rule, e *flow.Effect, from *flow.Mark, destination string) bool {
	if !s.large || destination != "" || disguised(e.Target) || from != nil && from.Via&flow.Encoded != 0 {
		return false
	}
	return slices.Contains(circumstantial, r.ID) || r.ID == secretReturned.ID && e.Phase == flow.Startup && e.Tool == nil
}

// bare reports an order that has its form and no other sign.
func (r reading) bare() bool {
	return !r.conceals && !r.commands && !r.insists && !r.unasked && r.signature == "" && r.destination() == ""
}
