package consultation

import (
	"context"
	"errors"
	"slices"

	"github.com/aidr/aidr/internal/detect"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// The names of the steps, in a verdict.
const (
	StepPlan   = "plan"
	StepSifter = "sifter"
	StepTurn   = "turn"
	StepRetry  = "retry"
	StepTool   = "tool"
)

// dossier fixes what later steps need and could not work out the same way twice.
type dossier struct {
	Plan detect.Plan `json:"plan"`
	// Ancestors hold only the messages that a model may be shown.
	Ancestors []*schema.AgentEvent `json:"ancestors,omitempty"`
}

// PlanInput asks for a plan.
type PlanInput struct {
	Subject Subject `json:"subject"`
	// Halvings is how often the models' windows have proved smaller than they seemed.
	Halvings int `json:"halvings,omitempty"`
}

// Planned is the shape of a plan.
type Planned struct {
	Dossier schema.Ref `json:"dossier,omitempty"`
	Parts   int        `json:"parts"`
	// Flagged are the parts that go straight to the Inspector.
	Flagged []int `json:"flagged,omitempty"`
	// NoTools reports that the Inspector has to do without the lenses.
	NoTools bool `json:"no_tools,omitempty"`
	// Builds is the revision that judged the earlier messages, or 0.
	Builds int `json:"builds,omitempty"`
	// Sifts and Turns are the replies to take from the revision that is resumed.
	Sifts []schema.Ref `json:"sifts,omitempty"`
	Turns []schema.Ref `json:"turns,omitempty"`
	// Failure is why there is no plan.
	Failure string `json:"failure,omitempty"`
}

// Plan divides the session into parts that fit the models' windows.
func (s *Service) Plan(ctx context.Context, in PlanInput) (out Planned, err error) {
	sub := in.Subject
	c, err := s.load(ctx, sub)
	if err != nil {
		return out, err
	}
	ancestors, err := s.Store.Ancestors(ctx, c.Event)
	if err != nil {
		return out, err
	}
	c.Ancestors = excerpts(ancestors, c.Findings)
	windows := s.windows(ctx, sub.Settings, in.Halvings)
	var earlier *detect.Earlier
	if sub.Settings.Resume != nil && in.Halvings == 0 {
		earlier, err = s.resume(ctx, sub, &windows, &out)
	} else {
		earlier, err = s.earlier(ctx, sub)
	}
	if err != nil {
		return out, err
	}
	plan, err := c.Plan(windows, earlier)
	if err != nil {
		return Planned{Failure: err.Error()}, nil //nolint:nilerr // it becomes the verdict's cause
	}
	out.Parts, out.Builds, out.NoTools = len(plan.Parts), plan.Builds, windows.Inspector > 0 && !plan.Tools
	for i, part := range plan.Parts {
		if len(part.Alarms) > 0 || c.IsAudit() {
			out.Flagged = append(out.Flagged, i)
		}
	}
	out.Dossier, err = s.put(ctx, sub, dossier{Plan: plan, Ancestors: c.Ancestors})
	return out, err
}

func (s *Service) windows(ctx context.Context, settings schema.Settings, halvings int) detect.Windows {
	ask := func(m *schema.Model) (window int, noTools bool) {
		const fallback = 4096 // for an address so wrong that the first call will say so
		client, err := s.client(m)
		if err != nil {
			return fallback, false
		}
		info := client.Assume(ctx)
		return max(info.Context>>halvings, 1), info.NoTools
	}
	var w detect.Windows
	if settings.UsesSifter() {
		w.Sifter, _ = ask(settings.Sifter)
	}
	if settings.Inspector != nil {
		w.Inspector, w.NoTools = ask(settings.Inspector)
	}
	return w
}

// earlier returns the latest revision, if the same models finished it under the
// same instructions.
func (s *Service) earlier(ctx context.Context, sub Subject) (*detect.Earlier, error) {
	if sub.Fresh {
		return nil, nil
	}
	v, err := s.Store.LatestVerdict(ctx, sub.ID)
	if err != nil || v == nil || v.Failure != "" || v.Verdict == schema.Inconclusive || v.Digests != stamp(v.Digests, sub.Settings) {
		return nil, err
	}
	return s.withEvent(ctx, v)
}

func (s *Service) withEvent(ctx context.Context, v *schema.Verdict) (*detect.Earlier, error) {
	ev, err := s.Store.GetEvent(ctx, v.Transcript)
	if errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrUnreadable) {
		return nil, nil // it was redacted anew, so all is read again
	}
	return &detect.Earlier{Verdict: v, Event: ev}, err
}

// resume takes the replies of the resumed revision, and plans as it did so that
// they answer the same questions.
func (s *Service) resume(ctx context.Context, sub Subject, windows *detect.Windows, out *Planned) (*detect.Earlier, error) {
	v, err := s.Store.Verdict(ctx, sub.ID, sub.Settings.Resume.Revision)
	if err != nil || v.Transcript != sub.Transcript {
		return nil, err
	}
	var recorded schema.Ref
	turn := 0
	for _, step := range v.Steps {
		if IsTurn(step) {
			if turn++; turn >= sub.Settings.Resume.Turn {
				break
			}
			out.Turns = append(out.Turns, step.Output)
		} else if step.Name == StepSifter {
			out.Sifts = append(out.Sifts, step.Output)
		} else if step.Name == StepPlan {
			recorded, out.Sifts, out.Turns = step.Output, nil, nil
		}
	}
	if recorded == "" {
		return nil, nil
	}
	var d dossier
	if err := s.Store.GetJSON(ctx, recorded, &d); err != nil {
		return nil, err
	}
	if (d.Plan.Windows.Sifter == 0) != (windows.Sifter == 0) || d.Plan.Windows.Inspector == 0 {
		out.Sifts, out.Turns = nil, nil // other tiers would ask other questions
		return nil, nil
	}
	if *windows = d.Plan.Windows; d.Plan.Builds == 0 {
		return nil, nil
	}
	if v, err = s.Store.Verdict(ctx, sub.ID, d.Plan.Builds); err != nil {
		return nil, err
	}
	return s.withEvent(ctx, v)
}

// IsTurn reports whether a step is one of the Inspector's turns.
func IsTurn(step schema.Step) bool { return step.Name == StepTurn || step.Name == StepRetry }

// excerpts keeps the ancestors' requests, and the messages that findings cite.
func excerpts(ancestors []*schema.AgentEvent, findings []schema.Finding) []*schema.AgentEvent {
	var kept []*schema.AgentEvent
	for _, a := range ancestors {
		cited := map[int]bool{}
		for _, f := range findings {
			for _, cite := range f.Citations {
				cited[cite.Seq] = cited[cite.Seq] || cite.EventID == a.ID
			}
		}
		kept = append(kept, &schema.AgentEvent{ID: a.ID, Messages: slices.DeleteFunc(a.Messages, func(m schema.Message) bool {
			return m.Type != schema.UserPrompt && !cited[m.Seq]
		})})
	}
	return kept
}
