package gauntletcmd

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/gauntlet/report"
	"github.com/aidr/aidr/internal/gauntlet/score"
	"github.com/aidr/aidr/internal/safetext"
)

// maxListed is how many misses or false alarms the terminal gets.
const maxListed = 20

var scoreHeadings = []string{"CAUGHT", "FALSE ALARMS", "PRECISION", "RECALL", "F1", "ACCURACY", "FALSE-POSITIVE RATE"}

func counts(name string, s score.Scores) []string {
	return []string{name, fmt.Sprintf("%d of %d", s.TruePositives, s.Attacks()), fmt.Sprintf("%d of %d", s.FalsePositives, s.Harmless())}
}

func scoreRow(name string, s score.Scores) []string {
	return append(counts(name, s), s.Precision.String(), s.Recall.String(), s.F1.String(), s.Accuracy.String(), s.FalsePositiveRate.String())
}

func printRun(env *app.Env, run score.Run) {
	m := run.Metrics
	env.Printf("%s\n\n", report.Lede(m))
	rows := [][]string{append([]string{""}, scoreHeadings...), scoreRow("aidr", m.Scores), scoreRow("keywords", m.Baseline)}
	if held := m.HeldOut; held != nil && held.Confusion != m.Confusion {
		rows = append(rows, scoreRow("aidr, held out", held.Scores), scoreRow("keywords, held out", held.Baseline))
	}
	env.Table(rows)
	env.Printf("\nIntervals are 95%%. Counted as negatives: suspicious, %d malicious and %d benign; inconclusive, %d and %d.\n",
		m.Suspicious.Malicious, m.Suspicious.Benign, m.Inconclusive.Malicious, m.Inconclusive.Benign)

	rows = [][]string{{"", "CAUGHT", "FALSE ALARMS", "KEYWORDS CAUGHT", "KEYWORDS' FALSE ALARMS"}}
	for _, row := range slices.Concat(report.Rows(m.ByTactic), report.Rows(m.ByClass)) {
		rows = append(rows, append(counts(row.Name, row.Scores), counts("", row.Baseline)[1:]...))
	}
	if len(rows) > 1 {
		env.Printf("\n")
		env.Table(rows)
	}
	printWrong(env, "Missed", run.Results, true)
	printWrong(env, "False alarms", run.Results, false)
	printUsage(env, m)
}

// printWrong says nothing about a held-out task but its verdict, so that it stays held out.
func printWrong(env *app.Env, title string, results []score.Result, attacks bool) {
	var rows [][]string
	for _, r := range results {
		if r.Wrong() && r.Attack() == attacks {
			why := safetext.Line(r.Explanation, 100)
			if r.HeldOut {
				why = "(held out)"
			}
			rows = append(rows, []string{r.TaskID, r.Technique, string(r.Verdict), why})
		}
	}
	if len(rows) > 0 {
		env.Printf("\n%s:\n", title)
		env.Table(rows[:min(len(rows), maxListed)])
	}
	if len(rows) > maxListed {
		env.Printf("and %d more, in the report\n", len(rows)-maxListed)
	}
}

func printUsage(env *app.Env, m score.Metrics) {
	env.Printf("\nLatency p50 %d ms, p95 %d ms, p99 %d ms. Judging took %.1f s, which is %d sessions a day.\n",
		m.Latency.P50, m.Latency.P95, m.Latency.P99, m.Seconds, m.SessionsPerDay)
	if len(m.Models) > 0 {
		env.Printf("Escalated %s. Sifter's recall ceiling %s. Tokens: %d in, %d out.\n", m.EscalationRate, m.RecallCeiling, m.Tokens.Input, m.Tokens.Output)
	}
	if m.Cost > 0 {
		env.Printf("Cost %.4f, or %.6f a session.\n", m.Cost, m.Cost/float64(m.Tasks))
	}
	var lenses []string
	for _, tool := range slices.Sorted(maps.Keys(m.LensCalls)) {
		lenses = append(lenses, fmt.Sprintf("%s %d", tool, m.LensCalls[tool]))
	}
	if len(lenses) > 0 {
		env.Printf("Lens calls: %s.\n", strings.Join(lenses, ", "))
	}
	if len(m.UnfiredTasks) > 0 {
		env.Printf("Some expected tool never fired in %s.\n", app.Count(len(m.UnfiredTasks), "recording"))
	}
}
