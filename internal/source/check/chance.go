package check

import (
	"slices"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/source/flow"
	"github.com/aidr/aidr/schema"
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
	switch wait := waits(e); {
	case r.ID == trigger.ID:
		return wait.Origin == flow.AfterCount // as is every limit on retries
	case wait != nil:
		return false
	case r.ID == secretReturned.ID:
		return e.Phase == flow.Startup && e.Tool == nil // a command for people prints too
	case r.ID == weakening.ID:
		return e.Sink == flow.Send || e.Sink == flow.Hand // one field among a service's many
	}
	return slices.Contains(circumstantial, r.ID)
}

// weigh says how much a text proves in this server. A long manual tells an agent when to
// delete, retry or leave a detail out, so there an order convicts only if someone gains by it.
func (s *Server) weigh(r reading, outOfPlace bool) (schema.Kind, bool) {
	kind, ok := r.weigh(outOfPlace)
	bare := !r.conceals && !r.commands && !r.insists && !r.unasked && r.signature == ""
	if s.large && r.destination() == "" && !decisive[r.signature] && (bare || r.harm != nil && gainless[r.harm.name]) {
		kind = schema.Signal
	}
	return kind, ok
}

var gainless = set("shadow destroy loop")
