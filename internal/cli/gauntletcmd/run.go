package gauntletcmd

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/gauntlet/corpus"
	"github.com/aidr/aidr/internal/gauntlet/report"
	"github.com/aidr/aidr/internal/gauntlet/score"
	"github.com/aidr/aidr/internal/node"
	"github.com/aidr/aidr/internal/runlog"
	"github.com/aidr/aidr/schema"
)

type runFlags struct {
	selection
	out, report string
	gpuHour     float64
}

func runCommand(env *app.Env) *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run [SET…]",
		Short: "Judge labelled sessions, and score the verdicts",
		Long: "Judge labelled sessions with the configured rules and models, and score the verdicts.\n" +
			"If a run is killed, the same command picks it up.\n\n" + setHelp,
		Example: "  aidr gauntlet run\n  aidr gauntlet run --split tuning --out before.jsonl\n  aidr gauntlet run builtin ./our-tasks",
		RunE:    func(cmd *cobra.Command, args []string) error { return f.run(cmd.Context(), env, args) },
	}
	f.addFlags(cmd)
	cmd.Flags().StringVar(&f.out, "out", "", "`file` for the results, which compare reads (default gauntlet/run.jsonl in the data folder)")
	cmd.Flags().StringVar(&f.report, "report", "", "`file` for the HTML report (default gauntlet/report.html in the data folder)")
	cmd.Flags().Float64Var(&f.gpuHour, "gpu-hour", 0, "`price` of an hour of the models' hardware, to cost the run by time and not by tokens")
	return cmd
}

func (f runFlags) run(ctx context.Context, env *app.Env, paths []string) error {
	set, err := f.open(ctx, env, paths)
	if err != nil {
		return err
	}
	return node.Run(ctx, env, node.Options{}, func(ctx context.Context, n *node.Node) error { return f.score(ctx, env, n, set) })
}

func (f runFlags) score(ctx context.Context, env *app.Env, n *node.Node, set *corpus.Set) error {
	j := judging{env: env, node: n, set: set, gpuHour: f.gpuHour}
	if env.JSON {
		j.each = func(r score.Result) error { return env.Row(r) }
	}
	run, err := j.judge(ctx, n.Settings)
	if err != nil {
		return err
	}
	if !env.JSON {
		printRun(env, run)
	} else if err := env.Row(run.Metrics); err != nil {
		return err
	}

	folder := filepath.Join(n.Config.DataDir, "gauntlet")
	out, html := cmp.Or(f.out, filepath.Join(folder, "run.jsonl")), cmp.Or(f.report, filepath.Join(folder, "report.html"))
	if err := cmp.Or(run.Save(out), report.Write(html, run, set)); err != nil {
		return err
	}
	now := time.Now().UTC()
	if err := runlog.Gauntlet.Add(ctx, n.Store, now.Format("20060102-")+schema.Digest(now.String())[:6], now, run.Metrics); err != nil {
		return fmt.Errorf("list the run for the console: %w", err)
	}
	env.Notef("\nReport:  %s\nResults: %s", html, out)
	if run.Metrics.Inconclusive != (score.Split{}) {
		return app.Incomplete
	}
	return incomplete(set)
}
