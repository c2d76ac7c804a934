package console

import (
	"net/url"
	"time"

	"github.com/aidr/aidr/internal/index"
)

const (
	leastBars, mostBars = 14, 60
	// The heights of the two plots, in pixels. They differ in scale, since flagged
	// sessions would not show beside the benign ones.
	flaggedHeight, totalHeight = 120, 36
)

// chart is sessions over time. Horizontal places are percentages, so that it fits any width.
type chart struct {
	Bars                   []bar
	DaysPerBar             int
	Width                  float64
	MostFlagged, MostTotal int
	From, To               time.Time
}

type bar struct {
	tally
	Start time.Time
	URL   string
	X     float64
	// Stack is the flagged sessions, and All every session.
	Stack []block
	All   block
}

type block struct {
	Tone      string
	Y, Height float64
}

// newChart spans from since, or else the first session, to now. A session whose
// time is unknown or absurd is left out.
func newChart(cells []index.Cell, since, now time.Time) chart {
	end := now.UTC().Truncate(day).Add(day)
	if since.IsZero() {
		since = end.Add(-leastBars * day)
		for _, c := range cells {
			if c.Day.Before(since) && end.Sub(c.Day) <= longestSpan*day {
				since = c.Day
			}
		}
	}
	days := int(end.Sub(since) / day)
	c := chart{DaysPerBar: (days + mostBars - 1) / mostBars, From: since, To: end.Add(-day)}
	span := time.Duration(c.DaysPerBar) * day
	c.Bars = make([]bar, (days+c.DaysPerBar-1)/c.DaysPerBar)
	for _, cell := range cells {
		if !cell.Day.Before(since) && cell.Day.Before(end) {
			b := &c.Bars[cell.Day.Sub(since)/span]
			b.add(cell.Verdict, cell.Sessions)
			c.MostFlagged, c.MostTotal = max(c.MostFlagged, b.Flagged()), max(c.MostTotal, b.Total())
		}
	}
	pitch := 100 / float64(len(c.Bars))
	c.Width = pitch * 0.8
	for i := range c.Bars {
		b := &c.Bars[i]
		b.Start, b.X = since.Add(time.Duration(i)*span), pitch*(float64(i)+0.1)
		b.URL = address("/queue", url.Values{
			"show": {showAll}, "since": {b.Start.Format(time.DateOnly)}, "until": {b.Start.Add(span).Format(time.DateOnly)},
		})
		b.draw(c.MostFlagged, c.MostTotal)
	}
	return c
}

func (b *bar) draw(mostFlagged, mostTotal int) {
	top := float64(flaggedHeight)
	for i, n := range []int{b.Malicious, b.Suspicious, b.Inconclusive} {
		if n > 0 {
			height := max(1, float64(n*flaggedHeight)/float64(mostFlagged))
			top -= height
			b.Stack = append(b.Stack, block{[]string{"bad", "warn", "info"}[i], top, height})
		}
	}
	if b.Total() > 0 {
		height := max(1, float64(b.Total()*totalHeight)/float64(mostTotal))
		b.All = block{"plain", totalHeight - height, height}
	}
}
