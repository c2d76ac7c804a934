package replay

import (
	"fmt"
	"log/slog"
	"strings"

	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/aidr/aidr/activities"
	"github.com/aidr/aidr/internal/consultation"
	"github.com/aidr/aidr/internal/history"
	"github.com/aidr/aidr/workflows"
)

// call is an activity as today's workflow code asked for it, with the result that
// the history gave.
type call struct{ input, result any }

// execute replays the runs through today's workflow code. It returns their calls,
// and how the first run that no longer fits its history differs.
func execute(archive history.Archive) (calls []call, divergence string) {
	w := new(witness)
	for _, run := range archive.Runs {
		if err := w.replay(run); err != nil && divergence == "" {
			cause, _, _ := strings.Cut(err.Error(), "\n") // a stack trace may follow
			divergence = fmt.Sprintf("the %s workflow no longer takes the recorded steps: %s", run.Type, cause)
		}
	}
	return w.calls, divergence
}

// witness sees activities' inputs as workflows pass them: a history does not hold
// those of local activities, and Temporal's replayer compares none.
type witness struct {
	interceptor.WorkerInterceptorBase
	calls []call
}

func (w *witness) replay(run history.Run) error {
	h, err := run.History()
	if err != nil {
		return err
	}
	replayer, err := worker.NewWorkflowReplayerWithOptions(worker.WorkflowReplayerOptions{
		Interceptors: []interceptor.WorkerInterceptor{w}, DisableDeadlockDetection: true,
	})
	if err != nil {
		return err
	}
	replayer.RegisterWorkflow(workflows.Session)
	replayer.RegisterWorkflow(workflows.Investigation)
	return replayer.ReplayWorkflowHistoryWithOptions(log.NewStructuredLogger(slog.New(slog.DiscardHandler)), h,
		worker.ReplayWorkflowHistoryOptions{OriginalExecution: workflow.Execution{ID: run.WorkflowID, RunID: run.RunID}})
}

func (w *witness) InterceptWorkflow(_ workflow.Context, next interceptor.WorkflowInboundInterceptor) interceptor.WorkflowInboundInterceptor {
	return &inbound{interceptor.WorkflowInboundInterceptorBase{Next: next}, w}
}

func (w *witness) watch(f workflow.Future, args []any) workflow.Future {
	if len(args) == 1 {
		switch args[0].(type) {
		case activities.EvidenceInput, consultation.Question, consultation.Tally:
			return watched{f, func(result any) { w.calls = append(w.calls, call{args[0], result}) }}
		}
	}
	return f
}

type inbound struct {
	interceptor.WorkflowInboundInterceptorBase
	witness *witness
}

func (i *inbound) Init(next interceptor.WorkflowOutboundInterceptor) error {
	return i.Next.Init(&outbound{interceptor.WorkflowOutboundInterceptorBase{Next: next}, i.witness})
}

type outbound struct {
	interceptor.WorkflowOutboundInterceptorBase
	witness *witness
}

func (o *outbound) ExecuteActivity(ctx workflow.Context, name string, args ...any) workflow.Future {
	return o.witness.watch(o.Next.ExecuteActivity(ctx, name, args...), args)
}

func (o *outbound) ExecuteLocalActivity(ctx workflow.Context, name string, args ...any) workflow.Future {
	return o.witness.watch(o.Next.ExecuteLocalActivity(ctx, name, args...), args)
}

// watched reports its result to got.
type watched struct {
	workflow.Future
	got func(result any)
}

func (f watched) Get(ctx workflow.Context, result any) error {
	err := f.Future.Get(ctx, result)
	if err == nil {
		f.got(result)
	}
	return err
}
