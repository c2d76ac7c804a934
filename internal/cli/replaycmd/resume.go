package replaycmd

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/consultation"
	"github.com/aidr/aidr/internal/dispatch"
	"github.com/aidr/aidr/internal/node"
	"github.com/aidr/aidr/internal/replay"
	"github.com/aidr/aidr/schema"
)

// resume makes a new revision that follows an earlier one up to a turn.
func (c *command) resume(ctx context.Context, name string) (err error) {
	ctx, n, err := node.Open(ctx, c.env, node.Options{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, n.Close()) }()
	from, err := c.find(ctx, n.Records, name)
	if err != nil {
		return err
	}
	if err := c.checkResume(ctx, n, from); err != nil {
		return err
	}
	d, err := dispatch.New(ctx, n.Client, n.Index)
	if err != nil {
		return err
	}
	settings, request := n.Settings, rand.Text()
	settings.Resume = &schema.Resume{Revision: from.Revision, Turn: c.fromTurn}
	c.env.Notef("Asking %s from turn %d of revision %d.", settings.Inspector.Name, c.fromTurn, from.Revision)
	v, err := d.Await(ctx, from.ID, schema.SignalReanalyze, schema.Reanalyze{RequestID: request, Settings: &settings},
		func(v *schema.Verdict) bool { return slices.Contains(v.RequestIDs, request) })
	if err != nil {
		return err
	}
	if err := n.Archive(ctx); err != nil {
		return err
	}
	return c.showResumed(ctx, n, from, v)
}

func (c *command) checkResume(ctx context.Context, n *node.Node, from *schema.Verdict) error {
	turns := 0
	for _, step := range from.Steps {
		if consultation.IsTurn(step) {
			turns++
		}
	}
	latest, err := n.Store.LatestVerdict(ctx, from.ID)
	switch {
	case err != nil:
		return err
	case turns == 0:
		return fmt.Errorf("the Inspector took no turn in revision %d; use 'aidr reanalyze %s'", from.Revision, from.ID)
	case c.fromTurn < 1 || c.fromTurn > turns:
		return fmt.Errorf("revision %d has %s; give --from-turn a number from 1 to %d", from.Revision, app.Count(turns, "turn"), turns)
	case latest.Transcript != from.Transcript:
		return fmt.Errorf("the session has changed since revision %d; resume the latest, %d", from.Revision, latest.Revision)
	case n.Settings.Inspector == nil:
		return errors.New("--from-turn asks a model; set models.inspector in the config, or pass --model-url and --model")
	}
	return nil
}

func (c *command) showResumed(ctx context.Context, n *node.Node, from, v *schema.Verdict) error {
	if c.env.JSON {
		if err := c.env.Row(v); err != nil {
			return err
		}
	} else {
		steps, err := replay.Describe(ctx, n.Store, v.Steps)
		if err != nil {
			return err
		}
		for _, s := range steps {
			c.showStep(s)
		}
		c.env.Printf("\nRevision %d is %s, and revision %d was %s. See 'aidr show %s'.\n", v.Revision, v.Verdict, from.Revision, from.Verdict, v.ID)
	}
	switch v.Verdict {
	case schema.Malicious:
		return app.Found
	case schema.Inconclusive:
		return app.Incomplete
	default:
		return nil
	}
}
