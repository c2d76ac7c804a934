package workflows

import (
	"cmp"
	"slices"
	"time"

	"go.temporal.io/sdk/workflow"

	"github.com/aidr/aidr/schema"
)

// inbox merges a Session's signals, so that a burst of them costs one revision.
type inbox struct {
	submit, reanalyze, feedback workflow.ReceiveChannel
	pending                     schema.Pending
}

func openInbox(ctx workflow.Context, carried schema.Pending) *inbox {
	return &inbox{
		submit:    workflow.GetSignalChannel(ctx, schema.SignalSubmit),
		reanalyze: workflow.GetSignalChannel(ctx, schema.SignalReanalyze),
		feedback:  workflow.GetSignalChannel(ctx, schema.SignalFeedback),
		pending:   carried,
	}
}

// wait reports whether there is something to do within the window.
func (b *inbox) wait(ctx workflow.Context, window time.Duration) bool {
	if !b.ready() && window > 0 {
		_, _ = workflow.AwaitWithOptions(ctx, workflow.AwaitOptions{ // only cancellation fails it, which is checked below
			Timeout: window, TimerOptions: workflow.TimerOptions{Summary: "Open for signals"},
		}, b.ready)
	}
	return ctx.Err() == nil && b.ready()
}

// take empties the inbox.
func (b *inbox) take() schema.Pending {
	p := b.after(schema.Pending{})
	b.pending = schema.Pending{}
	return p
}

// after returns earlier merged with all that has arrived since.
func (b *inbox) after(earlier schema.Pending) schema.Pending {
	b.drain()
	return merge(earlier, b.pending)
}

// hurried reports whether someone has stopped waiting for the models.
func (b *inbox) hurried() bool {
	b.drain()
	return b.pending.Submit != nil && b.pending.Submit.Hurry
}

func (b *inbox) ready() bool {
	b.drain()
	p := b.pending
	return p.Submit != nil || p.Reanalyze || len(p.RequestIDs) > 0 || p.Feedback
}

func (b *inbox) drain() {
	for s := new(schema.Submit); b.submit.ReceiveAsync(s); s = new(schema.Submit) {
		if s.Transcript != "" {
			b.pending = merge(b.pending, schema.Pending{Submit: s})
		}
	}
	for r := new(schema.Reanalyze); b.reanalyze.ReceiveAsync(r); r = new(schema.Reanalyze) {
		p := schema.Pending{Reanalyze: r.RequestID == "", Settings: r.Settings}
		if r.RequestID != "" {
			p.RequestIDs = []string{r.RequestID}
		}
		b.pending = merge(b.pending, p)
	}
	for b.feedback.ReceiveAsync(nil) {
		b.pending.Feedback = true
	}
}

func merge(earlier, later schema.Pending) schema.Pending {
	return schema.Pending{
		Submit:     cmp.Or(later.Submit, earlier.Submit),
		Settings:   cmp.Or(later.Settings, earlier.Settings),
		Reanalyze:  earlier.Reanalyze || later.Reanalyze,
		Feedback:   earlier.Feedback || later.Feedback,
		RequestIDs: union(earlier.RequestIDs, later.RequestIDs),
	}
}

func union(a, b []string) []string {
	all := slices.Clone(a)
	for _, s := range b {
		if !slices.Contains(all, s) {
			all = append(all, s)
		}
	}
	return all
}
