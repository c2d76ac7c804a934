package guardcmd

import (
	"fmt"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/guard/bench"
	"github.com/aidr/aidr/internal/pay/paybench"
	"github.com/aidr/aidr/internal/safetext"
)

type benchReport struct {
	OK       bool              `json:"ok"`
	Texts    []bench.Score     `json:"texts"`
	Payments []paybench.Result `json:"payments,omitempty"`
}

func benchCommand(env *app.Env) *cobra.Command {
	var policyPath string
	cmd := &cobra.Command{
		Use:   "bench [CORPUS]",
		Short: "Score the guard on labelled texts and payment scenarios",
		Long: "Scores the built-in texts and payment scenarios, or the texts in a YAML file of your own.\n" +
			"Exits with 1 on a missed core attack, a false alarm or a wrong payment decision.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			var r benchReport
			if r.Texts, err = scoreTexts(env, policyPath, args); err != nil {
				return err
			}
			if len(args) == 0 {
				if r.Payments, err = paybench.Run(cmd.Context()); err != nil {
					return err
				}
			}
			failures := r.failures()
			if r.OK = len(failures) == 0; env.JSON {
				err = env.Row(r)
			} else {
				r.print(env, failures)
			}
			if err == nil && !r.OK {
				return app.Found
			}
			return err
		},
	}
	addPolicyFlag(cmd, &policyPath)
	return cmd
}

func scoreTexts(env *app.Env, policyPath string, files []string) ([]bench.Score, error) {
	cfg, err := env.Config()
	if err != nil {
		return nil, err
	}
	p, err := guard.LoadPolicy(cfg, policyPath)
	if err != nil {
		return nil, err
	}
	if len(files) == 0 {
		return bench.Run(p, bench.Builtin)
	}
	data, err := os.ReadFile(files[0])
	if err != nil {
		return nil, err
	}
	scores, err := bench.Run(p, data)
	if err != nil {
		return nil, fmt.Errorf("corpus %s: %w", files[0], err)
	}
	return scores, nil
}

func (r benchReport) failures() []string {
	var all []string
	for _, s := range r.Texts {
		kind := "missed"
		if s.Group == bench.Benign {
			kind = "false alarm"
		}
		for _, text := range s.Failures {
			all = append(all, kind+": "+safetext.Line(text, 140))
		}
	}
	for _, p := range r.Payments {
		if !p.Passed {
			all = append(all, fmt.Sprintf("payment %q: got %s, want %s", p.Name, p.Got, p.Want))
		}
	}
	return all
}

func (r benchReport) print(env *app.Env, failures []string) {
	table := [][]string{{"GROUP", "LANGUAGE", "TEXTS", "WITHHELD", "PASSED BUT NOTICED"}}
	for _, s := range r.Texts {
		table = append(table, []string{s.Group, s.Language, strconv.Itoa(s.Texts), strconv.Itoa(s.Withheld), strconv.Itoa(s.Noticed)})
	}
	env.Table(table)
	var right, fraud int
	for _, p := range r.Payments {
		if p.Passed {
			right++
		}
		if p.Fraud {
			fraud++
		}
	}
	if len(r.Payments) > 0 {
		env.Printf("\nPayments: %d of %d decided as they should be (%d fraudulent, %d honest).\n", right, len(r.Payments), fraud, len(r.Payments)-fraud)
	}
	if r.OK {
		env.Printf("\nPassed: no core attack missed, and no false alarm.\n")
		return
	}
	env.Printf("\nFailed:\n")
	for _, failure := range failures {
		env.Printf("  %s\n", failure)
	}
}
