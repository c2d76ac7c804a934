package workers

import (
	"go.temporal.io/sdk/worker"

	"github.com/aidr/aidr/activities"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/schema"
	"github.com/aidr/aidr/workflows"
)

// AddCases polls the queue of this host's ledger for payment cases. Close the
// authority only after the pool has stopped.
func (p *Pool) AddCases(authority *pay.Authority) error {
	return p.Add(schema.CaseQueue(authority.PublicKey().ID()), func(r worker.Registry) {
		r.RegisterWorkflow(workflows.Case)
		r.RegisterActivity(&activities.Cases{Deps: p.deps, Authority: authority})
	})
}
