package judgecmd

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/view"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/schema"
)

const summaryRows = 15

func (t *tally) worstFirst() []*cause {
	return slices.SortedFunc(maps.Values(t.causes), func(a, b *cause) int {
		return cmp.Or(b.newest.Verdict.Rank()-a.newest.Verdict.Rank(), min(b.fresh, 1)-min(a.fresh, 1),
			b.newest.Timestamp.Compare(a.newest.Timestamp), cmp.Compare(a.newest.ID, b.newest.ID))
	})
}

// summarize ends a scan. With --json, stdout is the rows, so the words go to stderr.
func (t *tally) summarize(models bool) {
	causes := t.worstFirst()
	words := strings.Join(slices.Concat(t.totals(models), t.caveats()), "\n")
	if t.env.JSON {
		t.env.Notef("%s", words)
		return
	}
	next := "list"
	if len(causes) > 0 {
		t.table(causes)
		next = "show " + view.ID(causes[0].newest.ID)
	}
	t.env.Printf("%s\nNext: %s\n", words, t.env.Hint(next))
}

func (t *tally) table(causes []*cause) {
	rows := [][]string{{"", "VERDICT", "ID", "SESSIONS", "LATEST", "AGENT", "WHAT"}}
	for _, c := range causes[:min(len(causes), summaryRows)] {
		v, mark := c.newest, ""
		if c.fresh > 0 {
			mark = "new"
		}
		rows = append(rows, []string{
			mark, string(v.Verdict), view.ID(v.ID), strconv.Itoa(c.sessions), view.Time(v.Timestamp), safetext.Line(v.Source, 16), view.What(v),
		})
	}
	view.Table(t.env, rows)
	if more := len(causes) - summaryRows; more > 0 {
		t.env.Printf("… and %d more: %s\n", more, t.env.Hint("list --verdict malicious,suspicious,inconclusive"))
	}
	t.env.Printf("\n")
}

func (t *tally) totals(models bool) []string {
	total := fmt.Sprintf("%s in %s", app.Count(t.sessions, "session"), view.Duration(time.Since(t.started)))
	if unchanged := t.sessions - t.judged; unchanged > 0 {
		total += fmt.Sprintf(" (%d unchanged)", unchanged)
	}
	method := "Judged on evidence alone: no model is configured."
	if models || t.methods[schema.ByEvidence] < t.sessions {
		method = fmt.Sprintf("Judged by the Inspector: %d; by Sifter: %d; on evidence alone: %d. This scan used %d tokens.",
			t.methods[schema.ByInspector], t.methods[schema.BySifter], t.methods[schema.ByEvidence], t.tokens)
	}
	return []string{total + ": " + view.Tally(t.outcomes) + ".", method}
}

func (t *tally) caveats() (lines []string) {
	add := func(n int, noun, format string, args ...any) {
		if n > 0 {
			lines = append(lines, fmt.Sprintf(format, append([]any{app.Count(n, noun)}, args...)...))
		}
	}
	add(t.secrets, "credential", "%s reached an agent, and so its model provider: %s", t.env.Hint("secrets"))
	add(t.unreached, "session", "Models did not reach %s in %s, so the evidence verdict stands. The next scan goes on from there; --budget gives it longer.",
		view.Duration(t.budget))
	add(t.failed, "session", "Judging failed for %s, which the next scan tries again: %s", t.failure)
	add(t.withGaps, "session", "Parts of %s could not be read; 'aidr show' lists the gaps.")
	add(t.problems, "problem", "The scan is incomplete: see the %s above.")
	return lines
}
