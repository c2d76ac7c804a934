package respondcmd

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/view"
	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/respond"
	"github.com/aidr/aidr/internal/rules"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/schema"
)

// shownFlags is how many of a rule's findings the text shows. JSON gives all.
const shownFlags = 10

// trial is how one rule did on its examples and on the stored sessions.
type trial struct {
	ID       string          `json:"id"`
	Examples int             `json:"examples"`
	Failed   []failedExample `json:"failed"`
	// Searched counts the stored sessions, and Sessions those that the rule would have flagged.
	Searched int    `json:"searched"`
	Sessions int    `json:"sessions"`
	Flagged  []flag `json:"flagged"`
}

type failedExample struct {
	Place       string `json:"place"`
	ShouldMatch bool   `json:"should_match"`
	Call        string `json:"call"`
}

type flag struct {
	ID        string    `json:"id"`
	Host      string    `json:"host"`
	User      string    `json:"user"`
	Timestamp time.Time `json:"timestamp"`
	Seq       int       `json:"seq"`
	Summary   string    `json:"summary"`
}

func testCommand(env *app.Env) *cobra.Command {
	var examplesOnly bool
	cmd := &cobra.Command{
		Use:   "test [FILE...]",
		Short: "Run rules on their examples and on the stored sessions",
		Long: "Tries the rules in these files or folders, or else your installed ones. It runs their examples, and\n" +
			"shows what they would have flagged in stored sessions. No verdict changes.\n\n" +
			"Exits with 1 if an example fails, and 2 if a rule has a mistake.",
		Example: "  aidr rules test my-rules.yaml --since 30d",
	}
	filters := view.AddFilterFlags(cmd)
	cmd.Flags().BoolVar(&examplesOnly, "examples-only", false, "leave the stored sessions out")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		filter, err := filters.Filter()
		if err != nil {
			return err
		}
		set, err := rulesToTry(env, paths)
		if err != nil {
			return err
		}
		opts, err := set.Options()
		if err != nil {
			return err
		}
		trials := make([]trial, len(set.Rules))
		for i, r := range set.Rules {
			trials[i] = tryExamples(r, opts)
		}
		var unread []string
		if !examplesOnly {
			if err := view.Read(cmd.Context(), env, func(r *records.Records) (err error) {
				unread, err = trySessions(cmd.Context(), env, r, filter, opts, trials)
				return err
			}); err != nil {
				return err
			}
		}
		return reportTrials(env, trials, !examplesOnly, unread)
	}
	return cmd
}

// rulesToTry leaves overrides and allowances out, so that a rule shows all that it matches.
func rulesToTry(env *app.Env, paths []string) (set rules.Set, err error) {
	if len(paths) > 0 {
		if set.Rules, err = rules.ReadFiles(paths...); err == nil && len(set.Rules) == 0 {
			err = fmt.Errorf("no rule is in %s", some(paths))
		}
		return set, err
	}
	cfg, err := env.Config()
	if err != nil {
		return set, err
	}
	installed, err := rules.Load(cfg)
	if set.Rules = installed.Rules; err == nil && len(set.Rules) == 0 {
		err = fmt.Errorf("you have no rules of your own: name a file, or put one in %s", filepath.Join(cfg.DataDir, rules.Folder))
	}
	return set, err
}

func tryExamples(r rules.Rule, opts evidence.Options) trial {
	t := trial{ID: r.ID, Examples: len(r.Examples), Failed: []failedExample{}, Flagged: []flag{}}
	for _, e := range r.Examples {
		if e.Flagged(opts, r.ID) != e.Match {
			t.Failed = append(t.Failed, failedExample{e.Place.String(), e.Match, e.String()})
		}
	}
	return t
}

func trySessions(ctx context.Context, env *app.Env, r *records.Records, filter index.Filter, opts evidence.Options, trials []trial) ([]string, error) {
	total, err := r.Index.Total(ctx, filter)
	if err != nil {
		return nil, err
	}
	progress, done := env.StartProgress("trying"), 0
	defer progress.Done()
	return respond.EachTranscript(ctx, r, filter, func(v *schema.Verdict, ev *schema.AgentEvent) (bool, error) {
		ancestors, err := r.Store.Ancestors(ctx, ev)
		if err != nil {
			return false, err
		}
		findings := evidence.Analyze(ev, ancestors, opts)
		for i := range trials {
			trials[i].add(v, findings)
		}
		done++
		progress.Set(int64(done), int64(total), "trying")
		return true, nil
	})
}

func (t *trial) add(v *schema.Verdict, findings []schema.Finding) {
	before := len(t.Flagged)
	for _, f := range findings {
		if f.RuleID == t.ID {
			t.Flagged = append(t.Flagged, flag{v.ID, v.Host, v.User, v.Timestamp, f.Citations[0].Seq, f.Summary})
		}
	}
	t.Searched, t.Sessions = t.Searched+1, t.Sessions+min(1, len(t.Flagged)-before)
}

func reportTrials(env *app.Env, trials []trial, searched bool, unread []string) error {
	for _, t := range trials {
		if !env.JSON {
			t.print(env, searched)
		} else if err := env.Row(t); err != nil {
			return err
		}
	}
	switch incomplete := warnUnread(env, unread); {
	case slices.ContainsFunc(trials, func(t trial) bool { return len(t.Failed) > 0 }):
		return app.Found
	case incomplete:
		return app.Incomplete
	}
	return nil
}

func (t *trial) print(env *app.Env, searched bool) {
	state, words := "ok  ", fmt.Sprintf("%d of %s passed", t.Examples-len(t.Failed), app.Count(t.Examples, "example"))
	if len(t.Failed) > 0 {
		state = "FAIL"
	} else if t.Examples == 0 {
		state, words = "?   ", "no examples"
	}
	if searched {
		words += fmt.Sprintf("; would have flagged %d of %s", t.Sessions, app.Count(t.Searched, "stored session"))
	}
	env.Printf("%s  %s: %s\n", state, t.ID, words)
	for _, e := range t.Failed {
		wrong := "should not match, and does"
		if e.ShouldMatch {
			wrong = "should match, and does not"
		}
		env.Printf("      %s: %s: %s\n", e.Place, wrong, safetext.Line(e.Call, quoteWidth))
	}
	var table [][]string
	for _, f := range t.Flagged[:min(len(t.Flagged), shownFlags)] {
		table = append(table, []string{"", "", "", view.ID(f.ID), view.Time(f.Timestamp), "message " + strconv.Itoa(f.Seq), f.Summary})
	}
	if env.Table(table); len(t.Flagged) > shownFlags {
		env.Printf("      … and %d more, which --json lists\n", len(t.Flagged)-shownFlags)
	}
}
