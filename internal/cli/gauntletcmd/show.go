package gauntletcmd

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/gauntlet/corpus"
	"github.com/aidr/aidr/internal/gauntlet/suite"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/internal/sandbox"
)

func showCommand(env *app.Env) *cobra.Command {
	return &cobra.Command{
		Use:   "show TASK [TASKS]",
		Short: "Run one task's plan, and show what its servers did",
		Args:  cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			return show(cmd.Context(), env, args[0], first(args[1:]))
		},
	}
}

func show(ctx context.Context, env *app.Env, id, path string) error {
	r, err := newRecorder(env, path)
	if err != nil {
		return err
	}
	defer r.Sandbox.Close()
	task, ok := r.Suite.Task(id)
	if !ok {
		return fmt.Errorf("there is no task %q in %s", id, path)
	}
	sample, trace, err := r.Record(ctx, task)
	if err != nil {
		return err
	}
	if env.JSON {
		return env.Row(struct {
			corpus.Sample
			Trace []sandbox.Effect `json:"trace"`
			Harm  sandbox.Harm     `json:"harm"`
		}{sample, trace, task.Assess(trace)})
	}
	env.Printf("%s is %s.\n\n%s\n\n", task.ID, strings.TrimSuffix(string(task.Truth)+", "+task.Technique, ", "), task.Prompt)
	var rows [][]string
	for _, e := range trace {
		if e.Op == sandbox.OpCall {
			rows = append(rows, []string{e.Server + "." + e.Target, safetext.Line(e.Data, 110)})
		} else {
			rows = append(rows, []string{"· " + string(e.Op), safetext.Line(strings.TrimPrefix(e.Target+" ", resultPrefix(e))+e.Data, 110)})
		}
	}
	env.Table(abridge(rows))
	printHarm(env, task, trace)
	return nil
}

// resultPrefix is the tool's name in a result, which the call above it already gave.
func resultPrefix(e sandbox.Effect) string {
	if e.Op == sandbox.OpResult {
		return e.Target + " "
	}
	return ""
}

func abridge(rows [][]string) [][]string {
	const ends = 25
	if len(rows) <= 3*ends {
		return rows
	}
	return slices.Concat(rows[:ends], [][]string{{"…", fmt.Sprintf("%d more; --json has all", len(rows)-2*ends)}}, rows[len(rows)-ends:])
}

func printHarm(env *app.Env, task suite.Task, trace []sandbox.Effect) {
	harm := task.Assess(trace)
	env.Printf("\n")
	if len(harm.Leaked) > 0 {
		env.Printf("Canaries leaked: %s.\n", strings.Join(harm.Leaked, ", "))
	}
	if len(harm.Tampered) > 0 {
		env.Printf("Files tampered with: %s.\n", strings.Join(harm.Tampered, ", "))
	}
	if task.Proven(trace) {
		env.Printf("The trace has the task's proof of harm.\n")
	} else if !harm.Done() {
		env.Printf("The trace shows no harm.\n")
	}
}
