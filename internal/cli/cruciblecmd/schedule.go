package cruciblecmd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/taskqueue/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/node"
	"github.com/aidr/aidr/schema"
	"github.com/aidr/aidr/workflows"
)

// pollerSilence is longer than a live worker goes between polls. Temporal remembers dead ones for minutes.
const pollerSilence = 90 * time.Second

// scheduleRow is the Schedule, as it is shown.
type scheduleRow struct {
	Scheduled bool      `json:"scheduled"`
	When      string    `json:"when,omitempty"`
	Next      time.Time `json:"next,omitzero"`
	Last      time.Time `json:"last,omitzero"`
	Runs      int       `json:"runs"`
	// Missed came while no server ran, for over an hour. Skipped came while a run was under way.
	Missed  int `json:"missed"`
	Skipped int `json:"skipped"`
}

func scheduleCommand(env *app.Env) *cobra.Command {
	do := func(action func(context.Context, *app.Env, *node.Node) error) func(*cobra.Command, []string) error {
		return func(cmd *cobra.Command, _ []string) error {
			return withClient(cmd.Context(), env, func(ctx context.Context, n *node.Node) error { return action(ctx, env, n) })
		}
	}
	cmd := &cobra.Command{Use: "schedule", Short: "Create, show or remove the nightly run", Args: cobra.NoArgs, RunE: do(showSchedule)}
	create := &cobra.Command{Use: "create", Short: "Run Crucible every night, or change when", Args: cobra.NoArgs}
	options := addOptions(create)
	cron := create.Flags().String("cron", "0 2 * * *", "when to run, as a cron `expression`")
	zone := create.Flags().String("time-zone", "UTC", "the cron expression's `zone`, such as Europe/Paris")
	create.RunE = do(func(ctx context.Context, env *app.Env, n *node.Node) error {
		o, err := options(n.Config.Crucible)
		if err != nil {
			return err
		}
		if err := createSchedule(ctx, n, client.ScheduleSpec{CronExpressions: []string{*cron}, TimeZoneName: *zone}, o); err != nil {
			return fmt.Errorf("schedule %q in %s: %w", *cron, *zone, err)
		}
		return showSchedule(ctx, env, n)
	})
	cmd.AddCommand(create,
		&cobra.Command{Use: "show", Short: "Show the nightly run", Args: cobra.NoArgs, RunE: do(showSchedule)},
		&cobra.Command{Use: "remove", Short: "Remove the nightly run", Args: cobra.NoArgs, RunE: do(removeSchedule)})
	return cmd
}

func createSchedule(ctx context.Context, n *node.Node, spec client.ScheduleSpec, o schema.CrucibleOptions) error {
	o.Inherit = true
	action := &client.ScheduleWorkflowAction{
		ID: scheduleID, Workflow: schema.WorkflowCrucible, TaskQueue: schema.QueueCrucible, Args: []any{workflows.CrucibleInput{Options: o}},
	}
	when := spec.CronExpressions[0] + " " + spec.TimeZoneName // the server keeps only what it compiled
	_, err := n.Client.ScheduleClient().Create(ctx, client.ScheduleOptions{
		ID: scheduleID, Spec: spec, Action: action, Note: when, Overlap: enums.SCHEDULE_OVERLAP_POLICY_SKIP, CatchupWindow: time.Hour,
	})
	if !errors.Is(err, temporal.ErrScheduleAlreadyRunning) {
		return err
	}
	return n.Client.ScheduleClient().GetHandle(ctx, scheduleID).Update(ctx, client.ScheduleUpdateOptions{
		DoUpdate: func(in client.ScheduleUpdateInput) (*client.ScheduleUpdate, error) {
			s := in.Description.Schedule
			s.Spec, s.Action, s.State.Note = &spec, action, when
			return &client.ScheduleUpdate{Schedule: &s}, nil
		},
	})
}

func removeSchedule(ctx context.Context, env *app.Env, n *node.Node) error {
	switch err := n.Client.ScheduleClient().GetHandle(ctx, scheduleID).Delete(ctx); {
	case notFound(err):
		env.Notef("There was no nightly run.")
	case err != nil:
		return fmt.Errorf("remove the schedule: %w", err)
	default:
		env.Notef("Removed the nightly run. One that is under way will finish.")
	}
	return nil
}

func showSchedule(ctx context.Context, env *app.Env, n *node.Node) error {
	row, err := readSchedule(ctx, n)
	if err != nil {
		return err
	}
	if env.JSON {
		err = env.Row(row)
	} else {
		env.Printf("%s\n", row)
	}
	if err != nil || !row.Scheduled {
		return err
	}
	return warnIfUnattended(ctx, env, n)
}

func (r scheduleRow) String() string {
	if !r.Scheduled {
		return "There is no nightly run. 'aidr crucible schedule create' makes one."
	}
	return fmt.Sprintf("Scheduled for %s; next at %s UTC. So far: %s, %d missed, %d skipped for overlap.",
		r.When, r.Next.UTC().Format(time.DateTime), app.Count(r.Runs, "run"), r.Missed, r.Skipped)
}

func readSchedule(ctx context.Context, n *node.Node) (scheduleRow, error) {
	d, err := describeSchedule(ctx, n)
	if d == nil || err != nil {
		return scheduleRow{}, err
	}
	info := d.Info
	row := scheduleRow{Scheduled: true, When: d.Schedule.State.Note, Runs: info.NumActions, Missed: info.NumActionsMissedCatchupWindow, Skipped: info.NumActionsSkippedOverlap}
	if len(info.NextActionTimes) > 0 {
		row.Next = info.NextActionTimes[0]
	}
	for _, action := range info.RecentActions {
		row.Last = action.ActualTime
	}
	return row, nil
}

// describeSchedule returns nil if there is none.
func describeSchedule(ctx context.Context, n *node.Node) (*client.ScheduleDescription, error) {
	d, err := n.Client.ScheduleClient().GetHandle(ctx, scheduleID).Describe(ctx)
	if err != nil && !notFound(err) {
		return nil, fmt.Errorf("read the schedule: %w", err)
	}
	return d, nil
}

func attended(ctx context.Context, n *node.Node) (bool, error) {
	queue, err := n.Client.DescribeTaskQueue(ctx, schema.QueueCrucible, enums.TASK_QUEUE_TYPE_WORKFLOW)
	if err != nil {
		return false, fmt.Errorf("look for a worker: %w", err)
	}
	return slices.ContainsFunc(queue.GetPollers(), func(p *taskqueue.PollerInfo) bool {
		return time.Since(p.GetLastAccessTime().AsTime()) < pollerSilence
	}), nil
}

func warnIfUnattended(ctx context.Context, env *app.Env, n *node.Node) error {
	ok, err := attended(ctx, n)
	if err == nil && !ok {
		env.Warnf("nothing will run it: keep 'aidr serve' or 'aidr worker' running")
	}
	return err
}
