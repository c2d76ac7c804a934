// Package view holds the ways of showing and choosing verdicts that commands share.
package view

import (
	"fmt"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/schema"
)

const (
	shortID      = 10
	defaultWidth = 160
	leastRoom    = 30
)

// ID is as much of an id as a person needs to type.
func ID(id string) string { return id[:min(len(id), shortID)] }

// Time is t on the user's clock.
func Time(t time.Time) string {
	if t.IsZero() {
		return "-"
	}
	return t.Local().Format("2006-01-02 15:04")
}

// Duration rounds d to what is worth reading.
func Duration(d time.Duration) string {
	switch {
	case d < time.Second:
		return d.Round(time.Millisecond).String()
	case d < time.Minute:
		return d.Round(100 * time.Millisecond).String()
	case d < 10*time.Minute:
		return strings.Replace(d.Round(time.Second).String(), "m0s", "m", 1)
	}
	return strings.TrimSuffix(d.Round(time.Minute).String(), "0s")
}

// What is a verdict in a few words: the finding, or for a benign session its task.
func What(v *schema.Verdict) string {
	switch {
	case v.Judged != "" && v.Verdict == schema.Benign:
		return "(dismissed) " + v.Explanation
	case v.Verdict == schema.Benign && v.Title != "":
		return v.Title
	}
	return v.Explanation
}

// Tally spells counts of outcomes, worst first.
func Tally(counts map[schema.Outcome]int) string {
	var parts []string
	for _, o := range []schema.Outcome{schema.Malicious, schema.Suspicious, schema.Inconclusive, schema.Benign} {
		if counts[o] > 0 || o != schema.Inconclusive {
			parts = append(parts, fmt.Sprintf("%d %s", counts[o], o))
		}
	}
	return strings.Join(parts, ", ")
}

// ExitCode is what outcomes mean to a script. It is nil when all is well.
func ExitCode(counts map[schema.Outcome]int, incomplete bool) error {
	switch {
	case counts[schema.Malicious] > 0:
		return app.Found
	case incomplete || counts[schema.Inconclusive] > 0:
		return app.Incomplete
	}
	return nil
}

// Table prints rows with the last column cut to fit the terminal.
func Table(env *app.Env, rows [][]string) {
	last, room := len(rows[0])-1, app.Width(env.Stdout)
	if room == 0 {
		room = defaultWidth
	}
	for column := range last {
		widest := 0
		for _, row := range rows {
			widest = max(widest, len([]rune(row[column])))
		}
		room -= widest + 2
	}
	for _, row := range rows {
		row[last] = safetext.Line(row[last], max(room, leastRoom))
	}
	env.Table(rows)
}
