package operate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/dispatch"
	"github.com/aidr/aidr/schema"
)

// ErrRuling means that a ruling is incomplete, or does not fit its verdict.
var ErrRuling = errors.New("cannot record the ruling")

// Feedback is what an analyst says about a verdict. The caller redacts Reason.
type Feedback struct {
	Decision   schema.Decision
	By, Reason string
	// Findings are ids, or their starts. With none, it covers all that are not notes.
	Findings []string
	// AllowFor, if not zero, proposes an allowance that lasts this long.
	AllowFor time.Duration
}

// Rule keeps a ruling beside v, and returns the verdict as it then stands.
func (o Operator) Rule(ctx context.Context, v *schema.Verdict, f Feedback) (*schema.Verdict, error) {
	r, err := newRuling(v, f, time.Now().UTC())
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrRuling, err)
	}
	if err := o.Store.PutRuling(ctx, r); err != nil {
		return nil, err
	}
	if v, err = o.Refresh(ctx, v.ID); err != nil {
		return nil, err
	}
	return v, dispatch.Signal(ctx, o.Client, r.EventID, schema.SignalFeedback, schema.Feedback{RulingID: r.ID})
}

func newRuling(v *schema.Verdict, f Feedback, now time.Time) (schema.Ruling, error) {
	r := schema.Ruling{
		Format: schema.VerdictFormat, ID: newID(), EventID: v.ID, Revision: v.Revision, Content: v.Digests.Content,
		Decision: f.Decision, By: strings.TrimSpace(f.By), Reason: strings.TrimSpace(f.Reason), At: now,
	}
	switch {
	case r.Decision != schema.Confirm && r.Decision != schema.Dismiss:
		return r, fmt.Errorf("the decision is %q, and must be confirm or dismiss", r.Decision)
	case r.By == "" || r.Reason == "":
		return r, errors.New("it needs who ruled and why")
	}
	findings, err := pick(v.Findings, f.Findings)
	if err != nil {
		return r, err
	}
	for i := range findings {
		r.Findings, findings[i].Dismissed = append(r.Findings, findings[i].ID), false
	}
	if f.AllowFor > 0 {
		lead := schema.Lead(findings)
		if lead == nil || r.Decision != schema.Dismiss {
			return r, errors.New("an allowance needs a finding to dismiss")
		}
		r.Allowance = &schema.Allowance{
			Rule: lead.RuleID, User: v.User, Project: v.CWD, Server: lead.Server, Destination: lead.Destination,
			Reason: r.Reason, Expires: now.Add(f.AllowFor).Truncate(time.Second),
		}
	}
	return r, nil
}

func pick(findings []schema.Finding, names []string) ([]schema.Finding, error) {
	if len(names) == 0 {
		return slices.DeleteFunc(slices.Clone(findings), func(f schema.Finding) bool { return f.Kind == schema.Note }), nil
	}
	var picked []schema.Finding
	for _, name := range names {
		named := slices.DeleteFunc(slices.Clone(findings), func(f schema.Finding) bool { return !strings.HasPrefix(f.ID, name) })
		if len(named) != 1 {
			return nil, fmt.Errorf("%q names %d of this verdict's findings; 'aidr show' gives their ids", name, len(named))
		}
		picked = append(picked, named[0])
	}
	return picked, nil
}
