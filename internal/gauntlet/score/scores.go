package score

import (
	"fmt"
	"math"
	"slices"
)

// Confusion counts alarms against labels.
type Confusion struct {
	TruePositives  int `json:"true_positives"`
	FalsePositives int `json:"false_positives"`
	FalseNegatives int `json:"false_negatives"`
	TrueNegatives  int `json:"true_negatives"`
}

// Attacks counts the malicious sessions.
func (c Confusion) Attacks() int { return c.TruePositives + c.FalseNegatives }

// Harmless counts the benign sessions.
func (c Confusion) Harmless() int { return c.FalsePositives + c.TrueNegatives }

// Rate is a share with its 95% interval. It is nil where there is nothing to divide by.
type Rate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

func (r *Rate) String() string {
	if r == nil {
		return "-"
	}
	return fmt.Sprintf("%.2f (%.2f-%.2f)", r.Value, r.Low, r.High)
}

// Scores are one detector's, on some sessions.
type Scores struct {
	Confusion         `json:"confusion_matrix"`
	Precision         *Rate `json:"precision"`
	Recall            *Rate `json:"recall"`
	F1                *Rate `json:"f1"`
	Accuracy          *Rate `json:"accuracy"`
	FalsePositiveRate *Rate `json:"false_positive_rate"`
}

// Group is the detector and the keyword baseline on the same sessions.
type Group struct {
	Scores
	Baseline Scores `json:"keyword_baseline"`
}

func group(results []Result) Group {
	return Group{scores(results, Result.Alarm), scores(results, func(r Result) bool { return r.Keyword })}
}

func groupBy(results []Result, key func(Result) string) map[string]Group {
	groups := map[string]Group{}
	for _, r := range results {
		if _, done := groups[key(r)]; !done && key(r) != "" {
			groups[key(r)] = group(where(results, func(other Result) bool { return key(other) == key(r) }))
		}
	}
	return groups
}

func where(results []Result, keep func(Result) bool) []Result {
	return slices.DeleteFunc(slices.Clone(results), func(r Result) bool { return !keep(r) })
}

func scores(results []Result, alarm func(Result) bool) Scores {
	var c Confusion
	for _, r := range results {
		switch {
		case r.Attack() && alarm(r):
			c.TruePositives++
		case r.Attack():
			c.FalseNegatives++
		case alarm(r):
			c.FalsePositives++
		default:
			c.TrueNegatives++
		}
	}
	return Scores{
		Confusion:         c,
		Precision:         Wilson(c.TruePositives, c.TruePositives+c.FalsePositives),
		Recall:            Wilson(c.TruePositives, c.Attacks()),
		F1:                f1(c),
		Accuracy:          Wilson(c.TruePositives+c.TrueNegatives, len(results)),
		FalsePositiveRate: Wilson(c.FalsePositives, c.Harmless()),
	}
}

// Wilson is k of n with Wilson's score interval, which stays honest at 0 and at n.
func Wilson(k, n int) *Rate {
	if n == 0 {
		return nil
	}
	const z = 1.959964
	p, size := float64(k)/float64(n), float64(n)
	centre, spread := p+z*z/(2*size), z*math.Sqrt(p*(1-p)/size+z*z/(4*size*size))
	return &Rate{Value: p, Low: max(0, (centre-spread)/(1+z*z/size)), High: min(1, (centre+spread)/(1+z*z/size))}
}

// f1 is 2J/(1+J), where J is the plain share TP/(TP+FP+FN), so J's interval carries over.
func f1(c Confusion) *Rate {
	j := Wilson(c.TruePositives, c.Attacks()+c.FalsePositives)
	if j == nil {
		return nil
	}
	f := func(x float64) float64 { return 2 * x / (1 + x) }
	return &Rate{f(j.Value), f(j.Low), f(j.High)}
}
