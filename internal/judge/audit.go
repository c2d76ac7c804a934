package judge

import (
	"context"
	"slices"
	"time"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// Standing is a stored audit as it stands for the server of this name. One audit serves
// every name that the code has, but allowances and overrides do not.
func Standing(ctx context.Context, st *store.Store, audit schema.Audit, name string, s schema.Settings, now time.Time) (schema.Audit, error) {
	opts, err := options(ctx, st, s.Rules)
	if err != nil {
		return audit, err
	}
	found := slices.Clone(audit.Findings)
	for i := range found {
		found[i].Server = name
	}
	opts.Now, audit.Server = now, name
	audit.Findings = append([]schema.Finding{}, opts.Apply(evidence.Thread{}, found)...)
	before, after := schema.OutcomeOf(found), schema.OutcomeOf(audit.Findings)
	switch lead := schema.Lead(audit.Findings); {
	case after == before || after.Rank() < before.Rank() && audit.Verdict.Rank() <= after.Rank():
	case lead != nil:
		audit.Verdict, audit.Explanation = after, lead.Summary
	case len(audit.Gaps) > 0:
		audit.Verdict, audit.Explanation = schema.Inconclusive, "Not all of its code was read: "+audit.Gaps[0].Reason+"."
	default:
		audit.Verdict, audit.Explanation = schema.Benign, "All that was found is allowed or switched off in the config."
	}
	return audit, nil
}
