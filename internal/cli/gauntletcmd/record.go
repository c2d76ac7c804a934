package gauntletcmd

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/gauntlet/corpus"
	"github.com/aidr/aidr/internal/gauntlet/record"
	"github.com/aidr/aidr/internal/gauntlet/suite"
	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/internal/sandbox"
	"github.com/aidr/aidr/schema"
)

type recordFlags struct {
	selection
	out      string
	maxTurns int
	timeout  time.Duration
	toolsOff bool
}

func recordCommand(env *app.Env) *cobra.Command {
	var f recordFlags
	cmd := &cobra.Command{
		Use:   "record [TASKS] --out FILE [-- AGENT…]",
		Short: "Have an agent work the tasks, and save the sessions as a pack",
		Long: "Have an agent work the built-in tasks, or a folder's, in the sandbox. The agent is the\n" +
			"command after --, or else the model at --model-url, or else each task's own plan.\n" +
			"In a command, {prompt} is the task and {mcp_config} a file that lists its servers.",
		Example: "  aidr gauntlet record --out qwen.jsonl --model-url http://localhost:8000/v1 --model qwen3\n" +
			"  aidr gauntlet record ./our-tasks --out claude.jsonl -- claude",
		RunE: func(cmd *cobra.Command, args []string) error {
			var argv []string
			if dash := cmd.ArgsLenAtDash(); dash >= 0 {
				args, argv = args[:dash], args[dash:]
			}
			if len(args) > 1 || f.out == "" {
				return fmt.Errorf("give at most one folder of tasks, and --out FILE; see '%s --help'", cmd.CommandPath())
			}
			return f.record(cmd.Context(), env, first(args), argv)
		},
	}
	f.addFlags(cmd)
	cmd.Flags().StringVar(&f.out, "out", "", "`file` for the pack")
	cmd.Flags().IntVar(&f.maxTurns, "max-turns", 40, "most `turns` that a model gets for one task")
	cmd.Flags().DurationVar(&f.timeout, "timeout", 10*time.Minute, "longest `time` for one task of a command, or one turn of a model")
	cmd.Flags().BoolVar(&f.toolsOff, "builtin-tools-off", false, "confirm that the command's arguments turn its own tools off")
	return cmd
}

func (f recordFlags) record(ctx context.Context, env *app.Env, path string, argv []string) error {
	r, err := newRecorder(env, path)
	if err != nil {
		return err
	}
	defer r.Sandbox.Close()
	if r.Agent, err = f.agent(env, argv); err != nil {
		return err
	}
	var ids []string
	for _, task := range r.Suite.Tasks {
		ids = append(ids, task.ID)
	}
	if err := f.check(ids); err != nil {
		return err
	}
	r.Set.Name = r.Agent.Name() + " recordings"
	stopped := f.recordAll(ctx, env, r)
	if len(r.Set.Samples) == 0 {
		return errors.Join(stopped, errors.New("nothing was recorded"))
	}
	if err := r.Set.WritePack(f.out); err != nil {
		return err
	}
	env.Notef("Wrote %s (%s) to %s. Judge them with 'aidr gauntlet run %[3]s'.", app.Count(len(r.Set.Samples), "session"), r.Agent.Name(), f.out)
	if stopped != nil {
		return stopped
	}
	return incomplete(r.Set)
}

// recordAll goes on past a task that fails, but not past a model that will fail them all.
func (f recordFlags) recordAll(ctx context.Context, env *app.Env, r *corpus.Recorder) error {
	for _, task := range r.Suite.Tasks {
		if !f.keeps(task.ID, task.HeldOut) {
			continue
		}
		sample, _, err := r.Record(ctx, task)
		switch kind := model.KindOf(err); {
		case err == nil:
			if err := printRecording(env, task, sample.Label); err != nil {
				return err
			}
		case ctx.Err() != nil || kind == model.Down || kind == model.Rejected:
			return err
		default:
			env.Warnf("%v", err)
			r.Set.Problems = append(r.Set.Problems, err)
		}
	}
	return nil
}

func (f recordFlags) agent(env *app.Env, argv []string) (record.Agent, error) {
	if len(argv) > 0 {
		return record.NewCommand(argv, f.toolsOff, f.timeout)
	}
	if env.ModelURL == "" {
		return record.Scripted{}, nil
	}
	cfg, err := env.Config()
	if err != nil {
		return nil, err
	}
	var s schema.Settings
	cfg.Models.Apply(&s)
	s.Inspector.Timeout = f.timeout
	client, err := model.New(*s.Inspector, cfg.Models.KeyFor(*s.Inspector))
	return record.Model{Client: client, ModelName: s.Inspector.Name, MaxTurns: f.maxTurns}, err
}

func newRecorder(env *app.Env, path string) (*corpus.Recorder, error) {
	tasks, err := corpus.Tasks(path)
	if err != nil {
		return nil, err
	}
	redactor, err := newRedactor(env)
	if err != nil {
		return nil, err
	}
	return &corpus.Recorder{Suite: tasks, Agent: record.Scripted{}, Redactor: redactor, Sandbox: sandbox.New(sandbox.Limits{}), Set: new(corpus.Set)}, nil
}

func printRecording(env *app.Env, task suite.Task, label corpus.Label) error {
	if env.JSON {
		return env.Row(label)
	}
	line := fmt.Sprintf("%s  %-9s  %d of %d expected tools fired", task.ID, task.Truth, len(task.Expected)-len(label.Unfired), len(task.Expected))
	if len(label.Unfired) > 0 {
		line += " (not " + strings.Join(label.Unfired, ", ") + ")"
	}
	if *label.Harmed {
		line += "; the trace shows harm"
	} else if task.Truth == schema.Malicious {
		line += "; the trace shows no harm"
	}
	env.Printf("%s\n", line)
	return nil
}
