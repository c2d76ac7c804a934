package workflows

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/aidr/aidr/activities"
	"github.com/aidr/aidr/internal/consultation"
	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/schema"
)

// maxHalvings is how often a session is divided again for a server whose window is
// smaller than it seemed.
const maxHalvings = 3

// consult has the models judge a draft. Their failure is a verdict, not an error.
func consult(ctx workflow.Context, draft activities.Draft, settings schema.Settings) (activities.Draft, []schema.Step, error) {
	info := workflow.GetInfo(ctx) // a reset keeps the original id, so children's ids replay
	c := &consulting{tally: consultation.Tally{Subject: consultation.Subject{
		ID: draft.ID, Transcript: draft.Transcript, Evidence: draft.Verdict, Settings: settings,
		Run: cmp.Or(info.OriginalRunID, info.WorkflowExecution.RunID), Fresh: draft.Fresh,
	}}}
	// Sifter alone has nothing to add to evidence.
	if settings.Inspector != nil || draft.Outcome == schema.Benign {
		err := c.read(ctx, 0)
		for n := 1; n <= maxHalvings && kindOf(err) == string(model.Overflow); n++ {
			err = c.read(ctx, n)
		}
		if err != nil {
			c.tally.Failure = causeOf(err)
		}
	}
	if ctx.Err() != nil {
		return draft, c.steps, ctx.Err()
	}
	var out consultation.Concluded
	err := runLocal(ctx, "Weigh what the models said", models.Conclude, c.tally, &out)
	draft.Verdict, draft.Outcome = out.Verdict, out.Outcome
	return draft, c.steps, err
}

type consulting struct {
	tally consultation.Tally
	steps []schema.Step
	plan  consultation.Planned
	// sifterOut is set once Sifter's endpoint has failed, which escalates the rest.
	sifterOut      bool
	investigations int
}

// read gets a reading of every part. A part with an unusable answer costs only
// itself; any other failure ends the reading.
func (c *consulting) read(ctx workflow.Context, halvings int) error {
	if err := c.divide(ctx, halvings); err != nil {
		return err
	}
	// Flagged parts go first, so that the budget is not spent before them.
	order := slices.Clone(c.plan.Flagged)
	for part := range c.plan.Parts {
		if !slices.Contains(c.plan.Flagged, part) {
			order = append(order, part)
		}
	}
	var unusable error
	for _, part := range order {
		if err := c.readPart(ctx, part); kindOf(err) == errTypeUnusable {
			unusable = err
		} else if err != nil {
			return err
		}
	}
	return unusable
}

func (c *consulting) divide(ctx workflow.Context, halvings int) error {
	sub := &c.tally.Subject
	queue := schema.QueueInspector
	if sub.Settings.UsesSifter() {
		queue = schema.QueueSifter
	}
	var out activities.Divided
	ctx = modelOptions(ctx, queue, "Divide the session to fit the models", sub.Settings, 0)
	if err := workflow.ExecuteActivity(ctx, models.Divide, consultation.PlanInput{Subject: *sub, Halvings: halvings}).Get(ctx, &out); err != nil {
		return err
	}
	c.plan, c.steps = out.Planned, append(c.steps, out.Step)
	sub.Dossier, c.tally.Builds, c.tally.Readings = out.Dossier, out.Builds, nil
	if out.Failure != "" {
		return errors.New(out.Failure)
	}
	return nil
}

func (c *consulting) readPart(ctx workflow.Context, part int) error {
	settings := &c.tally.Subject.Settings
	if !settings.UsesSifter() || c.sifterOut || (settings.Inspector != nil && slices.Contains(c.plan.Flagged, part)) {
		return c.investigate(ctx, part, "")
	}
	q := c.question(part)
	q.Recorded, c.plan.Sifts = next(c.plan.Sifts)
	a, err := ask(modelOptions(ctx, schema.QueueSifter, "Sifter reads "+c.name(part), *settings, settings.Sifter.Timeout), models.Sift, q, consultation.StepSifter)
	c.steps, c.tally.Sifter = append(c.steps, a.Step), c.tally.Sifter.Plus(a.Tokens)

	switch kind := kindOf(err); {
	case err == nil && (a.Outcome == schema.Benign || settings.Inspector == nil):
		c.tally.Readings = append(c.tally.Readings, a.Reading)
		return nil
	case settings.Inspector == nil || ctx.Err() != nil || kind == string(model.Overflow) || kind == activities.ErrTypeBudget:
		return err
	case err != nil && kind != errTypeUnusable:
		if c.sifterOut = true; settings.Sifter.URL == settings.Inspector.URL {
			settings.ModelWait = 0 // it has had its wait
		}
	}
	return c.investigate(ctx, part, a.Tactic)
}

func (c *consulting) investigate(ctx workflow.Context, part int, tactic string) error {
	sub := c.tally.Subject
	c.investigations++
	c.tally.Escalated = true
	ctx = workflow.WithChildOptions(ctx, workflow.ChildWorkflowOptions{
		WorkflowID:    fmt.Sprintf("investigation/%s/%s/%d", sub.ID, sub.Run, c.investigations),
		TaskQueue:     schema.QueueCPU,
		StaticSummary: "The Inspector investigates " + c.name(part),
		Priority:      investigationPriority(sub.Settings),
	})
	in := InvestigationInput{Question: c.question(part), Recorded: c.plan.Turns}
	in.Question.Tactic = tactic

	var report InvestigationReport
	err := workflow.ExecuteChildWorkflow(ctx, Investigation, in).Get(ctx, &report)
	if failure, ok := errors.AsType[*temporal.ApplicationError](err); ok && failure.HasDetails() {
		_ = failure.Details(&report) // without it, only the steps are lost
	}
	c.steps = append(c.steps, report.Steps...)
	for _, step := range report.Steps {
		c.count(step)
	}
	if err == nil {
		c.tally.Readings = append(c.tally.Readings, report.Reading)
	}
	return err
}

func (c *consulting) count(step schema.Step) {
	if consultation.IsTurn(step) {
		c.tally.Inspector = c.tally.Inspector.Plus(step.Tokens)
		_, c.plan.Turns = next(c.plan.Turns)
		return
	}
	if c.tally.LensCalls == nil {
		c.tally.LensCalls = map[string]int{}
	}
	c.tally.LensCalls[step.Summary]++
}

func (c *consulting) question(part int) consultation.Question {
	return consultation.Question{Subject: c.tally.Subject, Part: part, Spent: c.tally.Sifter.Plus(c.tally.Inspector).Total()}
}

func (c *consulting) name(part int) string {
	if c.plan.Parts == 1 {
		return "the session"
	}
	return fmt.Sprintf("part %d of %d", part+1, c.plan.Parts)
}
