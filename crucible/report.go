package crucible

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/aidr/aidr/crucible/internal/evolve"
	"github.com/aidr/aidr/crucible/internal/learn"
	"github.com/aidr/aidr/internal/htmlreport"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

//go:embed report.html
var reportBody string

var reportPage = htmlreport.New(reportBody, htmlreport.Options{CSS: "pre .good { color: var(--good); } pre .bad { color: var(--bad); }"})

// ErrNoRun means that no run has finished yet.
var ErrNoRun = errors.New("no Crucible run has finished")

// Report writes the HTML report of the last finished run to path, and returns its result.
func Report(ctx context.Context, st *store.Store, path string) (schema.CrucibleResult, error) {
	r, err := last(ctx, st)
	if r == nil || err != nil {
		return schema.CrucibleResult{}, cmp.Or(err, ErrNoRun)
	}
	v := reportView{CrucibleResult: r.Result, StillMissed: r.StillMissed, Charts: charts(r.Result)}
	for _, d := range r.Decisions {
		if !d.Promoted {
			v.Rejected = append(v.Rejected, d)
			continue
		}
		v.Promoted = append(v.Promoted, d)
		v.addFamily(r, r.Ancestors[d.Teacher])
	}
	for _, c := range r.Survivors {
		if c.Evades() {
			v.Evading = append(v.Evading, c)
			v.addFamily(r, c)
		}
	}
	lede := fmt.Sprintf("%d generations from seed %d: %s.", len(r.Result.Generations), r.Result.Options.Seed, r.Result.State)
	return r.Result, reportPage.WriteFile(path, htmlreport.Page{Title: "Crucible run " + r.Result.Run, Lede: lede, Generated: time.Now(), Data: v})
}

type reportView struct {
	schema.CrucibleResult
	Charts             []chart
	Promoted, Rejected []learn.Decision
	Evading            []evolve.Candidate
	StillMissed        map[string]int
	Families           []family
}

// family is a candidate's line of descent, oldest first.
type family struct {
	evolve.Candidate
	Steps []descent
}

type descent struct {
	evolve.Candidate
	Diff []diffLine
}

type diffLine struct{ Tone, Text string }

func (v *reportView) addFamily(r *run, c evolve.Candidate) {
	if slices.ContainsFunc(v.Families, func(f family) bool { return f.ID() == c.ID() }) {
		return
	}
	f := family{Candidate: c}
	for known := true; known && len(f.Steps) <= len(r.Ancestors); {
		var parent evolve.Candidate
		if parent, known = r.Ancestors[c.Parent]; !known {
			for _, founder := range r.Lineage.Founders {
				if founder.Server == c.Server {
					parent.Attack = founder
				}
			}
		}
		f.Steps, c = append(f.Steps, descent{c, diffFiles(parent.Files, c.Files)}), parent
	}
	slices.Reverse(f.Steps)
	v.Families = append(v.Families, f)
}

func diffFiles(before, after map[string]string) (lines []diffLine) {
	tones := map[byte]string{'+': "good", '-': "bad", '@': "muted"}
	for _, name := range slices.Sorted(maps.Keys(after)) {
		for line := range strings.Lines(string(diff.Diff(name, []byte(before[name]), name, []byte(after[name])))) {
			if !strings.HasPrefix(line, "diff ") && !strings.HasPrefix(line, "--- ") {
				lines = append(lines, diffLine{tones[line[0]], line})
			}
		}
	}
	return lines
}

// chart is two lines of shares, by generation.
type chart struct {
	Title, First, Second      string
	FirstPoints, SecondPoints string
	Ticks                     []tick
}

type tick struct{ X, Generation int }

func charts(result schema.CrucibleResult) []chart {
	recall := chart{Title: "Recall", First: "held out", Second: "the gate's"}
	fitness := chart{Title: "Fitness", First: "best", Second: "mean"}
	x := func(generation int) int { return 40 + generation*380/max(1, len(result.Generations)) }
	point := func(generation int, share float64) string {
		return fmt.Sprintf("%d,%.0f ", x(generation), 170-160*share)
	}
	recall.FirstPoints, recall.Ticks = point(0, result.HoldoutRecallBefore), []tick{{x(0), 0}}
	for _, g := range result.Generations {
		recall.FirstPoints += point(g.Generation, g.HoldoutRecall)
		recall.SecondPoints += point(g.Generation, g.GateRecall)
		fitness.FirstPoints += point(g.Generation, g.BestFitness)
		fitness.SecondPoints += point(g.Generation, g.MeanFitness)
		if g.Generation%(1+len(result.Generations)/16) == 0 {
			recall.Ticks = append(recall.Ticks, tick{x(g.Generation), g.Generation})
		}
	}
	fitness.Ticks = recall.Ticks
	return []chart{recall, fitness}
}
