package gauntletcmd

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/gauntlet/corpus"
	"github.com/aidr/aidr/internal/gauntlet/score"
	"github.com/aidr/aidr/internal/node"
	"github.com/aidr/aidr/schema"
)

// ablation is one row: settings to run under, or the reason why it would show nothing.
type ablation struct {
	Name    string `json:"ablation"`
	Skipped string `json:"skipped,omitempty"`
	*score.Metrics
	settings schema.Settings
}

func ablateCommand(env *app.Env) *cobra.Command {
	var sel selection
	cmd := &cobra.Command{
		Use:   "ablate [SET…]",
		Short: "Score the detector whole, and without each of its parts",
		Long:  "Score the detector whole, and without each of its parts.\n\n" + setHelp,
		RunE:  func(cmd *cobra.Command, args []string) error { return ablate(cmd.Context(), env, sel, args) },
	}
	sel.addFlags(cmd)
	return cmd
}

func ablate(ctx context.Context, env *app.Env, sel selection, paths []string) error {
	set, err := sel.open(ctx, env, paths)
	if err != nil {
		return err
	}
	return node.Run(ctx, env, node.Options{}, func(ctx context.Context, n *node.Node) error { return judgeAblations(ctx, env, n, set) })
}

func judgeAblations(ctx context.Context, env *app.Env, n *node.Node, set *corpus.Set) error {
	rows, exit := ablations(n.Settings), incomplete(set)
	for i, row := range rows {
		if row.Skipped == "" {
			env.Notef("Judging: %s.", row.Name)
			run, err := judging{env: env, node: n, set: set}.judge(ctx, row.settings)
			if err != nil {
				return err
			}
			if rows[i].Metrics = &run.Metrics; run.Metrics.Inconclusive != (score.Split{}) {
				exit = app.Incomplete
			}
		}
		if env.JSON {
			if err := env.Row(rows[i]); err != nil {
				return err
			}
		}
	}
	if !env.JSON {
		printAblations(env, rows)
	}
	return exit
}

func ablations(s schema.Settings) []ablation {
	without := func(part string, hasModel bool, pick func(*schema.Switches) *bool) ablation {
		a := ablation{Name: "without " + part, settings: s}
		off := pick(&a.settings.Off)
		if !hasModel {
			a.Skipped = "needs a model"
		} else if *off {
			a.Skipped = "already off"
		}
		*off = true
		return a
	}
	inspector := s.Inspector != nil
	return []ablation{
		{Name: "full", settings: s},
		without("Sifter", s.Sifter != nil, func(o *schema.Switches) *bool { return &o.Sifter }),
		without("SourceLens", true, func(o *schema.Switches) *bool { return &o.SourceLens }), // the source audit goes with it
		without("ThreatLens", inspector, func(o *schema.Switches) *bool { return &o.ThreatLens }),
		without("PolicyLens", inspector, func(o *schema.Switches) *bool { return &o.PolicyLens }),
		without("the evidence engine", inspector, func(o *schema.Switches) *bool { return &o.Evidence }),
	}
}

func printAblations(env *app.Env, rows []ablation) {
	table := [][]string{{"", "CAUGHT", "FALSE ALARMS", "F1", "INCONCLUSIVE", "P95", "TOKENS"}}
	for _, row := range rows {
		if m := row.Metrics; m == nil {
			table = append(table, []string{row.Name, row.Skipped, "", "", "", "", ""})
		} else {
			table = append(table, append(counts(row.Name, m.Scores), m.F1.String(),
				fmt.Sprint(m.Inconclusive.Malicious+m.Inconclusive.Benign), fmt.Sprintf("%d ms", m.Latency.P95), fmt.Sprint(m.Tokens.Total())))
		}
	}
	baseline := rows[0].Baseline
	env.Table(append(table, append(counts("keywords", baseline), baseline.F1.String(), "")))
}
