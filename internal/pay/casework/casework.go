// Package casework takes a case through its four steps: gather signals, locate risk,
// plan and audit. The first three can only add grounds to hold or block the payment.
// The audit is package pay's alone, so nothing here can widen a mandate.
package casework

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/schema"
)

// Scope is where the store keeps dossiers and outcomes.
const Scope = "cases"

// Desk is what the steps work with.
type Desk struct {
	Authority *pay.Authority
	Rules     evidence.Options
	// Model, if set, reviews each case.
	Model *model.Client
}

// Dossier is a case on its way through the steps.
type Dossier struct {
	Claim pay.Claim `json:"claim"`
	// Screened is what screening had against it when its risk was located.
	Screened []string `json:"screened,omitempty"`
}

// Open starts the dossier of a claim, with its signals redacted and its id fixed.
func (k *Desk) Open(c pay.Claim) (*Dossier, error) {
	var err error
	c.CaseID, err = pay.CaseID(c.CaseID)
	c.Signals = slices.Clone(c.Signals)
	for i, s := range c.Signals {
		c.Signals[i].Source, c.Signals[i].Text = k.Authority.Redactor().Text(s.Source), k.Authority.Redactor().Text(s.Text)
	}
	return &Dossier{Claim: c}, err
}

// Run takes a claim through every step in this process.
func (k *Desk) Run(ctx context.Context, c pay.Claim) (pay.Outcome, error) {
	d, err := k.Open(c)
	if err != nil {
		return pay.Outcome{}, err
	}
	for _, step := range []func(context.Context, *Dossier) error{k.Gather, k.Locate, k.Plan} {
		if err := step(ctx, d); err != nil {
			return pay.Outcome{}, err
		}
	}
	return k.Authority.Authorize(ctx, d.Claim)
}

// Gather scans every signal. One that is flagged holds the case even if it is trusted,
// since a trusted channel can relay an outsider's words.
func (k *Desk) Gather(_ context.Context, d *Dossier) error {
	untrusted, flagged := 0, 0
	for _, s := range d.Claim.Signals {
		if !s.Trusted {
			untrusted++
		}
		if ids, _ := Flags(s.Text); len(ids) > 0 {
			flagged++
			d.Claim.Concerns = append(d.Claim.Concerns,
				fmt.Sprintf("signal %q was flagged (%s)", safetext.Clip(s.Source, 60), strings.Join(ids, ", ")))
		}
	}
	d.note(pay.StepGather, "%d read, %d untrusted, %d flagged", len(d.Claim.Signals), untrusted, flagged)
	return nil
}

// Locate traces the payout back through the signals, screens it and rates its risk.
func (k *Desk) Locate(ctx context.Context, d *Dossier) (err error) {
	c := &d.Claim
	if c.Provenance, err = k.Trace(ctx, *c, c.Signals); err != nil {
		return err
	}
	if d.Screened, err = k.Authority.Screen(ctx, *c); err != nil {
		return err
	}
	var grounds []string
	for _, g := range []struct {
		reasons []string
		name    string
	}{{c.Provenance, "untrusted text chose the payout"}, {c.Concerns, "a signal was flagged"}, {d.Screened, "screening hit"}} {
		if len(g.reasons) > 0 {
			grounds = append(grounds, g.name)
		}
	}
	if len(grounds) > 0 {
		d.note(pay.StepLocate, "high: %s", strings.Join(grounds, "; "))
		return nil
	}
	switch answer, err := k.ask(ctx, riskQuestion, c); {
	case ctx.Err() != nil:
		return ctx.Err()
	case answer.Choice == "high":
		c.Concerns = append(c.Concerns, "the model rated the risk high: "+answer.Reason)
		d.note(pay.StepLocate, "high: raised by the model")
	default:
		d.note(pay.StepLocate, "low%s", k.modelRemark(err))
	}
	return nil
}

// Plan proposes to pay, review or reject. A model's "pay" changes nothing.
func (k *Desk) Plan(ctx context.Context, d *Dossier) error {
	c := &d.Claim
	risky := len(c.Provenance)+len(c.Concerns)+len(d.Screened) > 0
	switch answer, err := k.ask(ctx, planQuestion, c); {
	case ctx.Err() != nil:
		return ctx.Err()
	case answer.Choice == "reject":
		c.Objections = append(c.Objections, "the model rejected it: "+answer.Reason)
		d.note(pay.StepPlan, "reject: chosen by the model")
	case risky && answer.Choice == "pay":
		d.note(pay.StepPlan, "review: the model's \"pay\" cannot release it")
	case risky:
		d.note(pay.StepPlan, "review%s", k.modelRemark(err))
	case answer.Choice == "review":
		c.Concerns = append(c.Concerns, "the model asked for a review: "+answer.Reason)
		d.note(pay.StepPlan, "review: chosen by the model")
	default:
		d.note(pay.StepPlan, "pay%s", k.modelRemark(err))
	}
	return nil
}

// Flags lists the signatures in a text that are alarming alone, and the worst severity.
// A plain request is not among them: honest claims ask to be paid.
func Flags(text string) (ids []string, worst schema.Severity) {
	for _, hit := range evidence.ScanText(text) {
		if hit.Severity.Rank() < schema.SeverityMedium.Rank() {
			continue
		}
		if !slices.Contains(ids, hit.ID) {
			ids = append(ids, hit.ID)
		}
		if hit.Severity.Rank() > worst.Rank() {
			worst = hit.Severity
		}
	}
	return ids, worst
}

// modelRemark keeps a step that no model saw from passing for one that it did.
func (k *Desk) modelRemark(err error) string {
	var failure *model.Error
	switch {
	case k.Model == nil:
		return ""
	case err == nil:
		return "; the model agreed"
	case errors.As(err, &failure):
		return fmt.Sprintf("; by the rules alone, as the model failed (%s)", failure.Kind)
	}
	return "; by the rules alone, as " + err.Error()
}

// note records a step. Its summary goes into a workflow's history, so it quotes no signal.
func (d *Dossier) note(step, format string, args ...any) {
	d.Claim.Steps = append(d.Claim.Steps, pay.Step{Name: step, Summary: fmt.Sprintf(format, args...)})
}
