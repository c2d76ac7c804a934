package judgecmd

import (
	"fmt"
	"time"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/view"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/scan"
	"github.com/aidr/aidr/schema"
)

const (
	bytesPerToken = 4
	// estimateAfter is how long models must have worked for their pace to mean something.
	estimateAfter = 10 * time.Second
)

// tally follows a scan: it moves the bar, writes rows, and keeps what the summary needs.
type tally struct {
	env      *app.Env
	progress *app.Progress
	started  time.Time
	budget   time.Duration

	read, toRead     int64
	queued, modelled int
	queuedAt         time.Time
	estimated        bool

	sessions, judged, unreached, withGaps, failed, problems int
	outcomes                                                map[schema.Outcome]int
	methods                                                 map[schema.Method]int
	tokens                                                  int
	failure                                                 string
	causes                                                  map[string]*cause
	// secrets counts the credentials in the sessions with these ids.
	ids     map[string]bool
	secrets int
}

// cause is the sessions that repeat one problem.
type cause struct {
	// newest stands for them all.
	newest          *schema.Verdict
	sessions, fresh int
}

func newTally(env *app.Env, inputs []scan.Input, budget time.Duration) *tally {
	t := &tally{
		env: env, progress: env.StartProgress("reading"), started: time.Now(), budget: budget,
		outcomes: map[schema.Outcome]int{}, methods: map[schema.Method]int{}, causes: map[string]*cause{}, ids: map[string]bool{},
	}
	for _, in := range inputs {
		t.toRead += in.Size
	}
	return t
}

func (t *tally) Read(size int64) {
	t.read += size
	t.redraw()
}

func (t *tally) Queued(sessions int, size int64) {
	t.queued, t.queuedAt = sessions, time.Now()
	t.env.Notef("Models have %s to read %s, about %d tokens: those with evidence first, then the newest.",
		view.Duration(t.budget), app.Count(sessions, "session"), size/bytesPerToken)
	t.redraw()
}

func (t *tally) Problem(err error) {
	t.problems++
	t.env.Warnf("%v", err)
}

func (t *tally) Result(r scan.Result) error {
	v := r.Verdict
	t.sessions++
	t.ids[v.ID] = true
	t.outcomes[v.Verdict]++
	t.methods[v.Method]++
	if len(v.Gaps) > 0 {
		t.withGaps++
	}
	if v.Failure != "" {
		t.failed, t.failure = t.failed+1, v.Failure
	}
	if r.Judged {
		t.judged, t.tokens = t.judged+1, t.tokens+v.Tokens.Total()
	}
	if r.Unreached {
		t.unreached++
	} else if t.queued > 0 {
		t.modelled++
	}
	if v.Verdict != schema.Benign {
		t.group(r)
	}
	t.redraw()
	if t.env.JSON {
		return t.env.Row(v)
	}
	return nil
}

func (t *tally) group(r scan.Result) {
	v := r.Verdict
	key := string(v.Verdict) + index.Cause(v)
	c := t.causes[key]
	if c == nil {
		c = &cause{newest: v}
		t.causes[key] = c
	}
	if c.sessions++; v.Timestamp.After(c.newest.Timestamp) {
		c.newest = v
	}
	if r.Judged && (r.Previous == nil || string(r.Previous.Verdict)+index.Cause(r.Previous) != key) {
		c.fresh++
	}
}

func (t *tally) redraw() {
	if t.queued == 0 {
		t.progress.Set(t.read, t.toRead, "reading, "+app.Count(t.sessions, "session")+" judged")
		return
	}
	label := fmt.Sprintf("models have judged %d of %d", t.modelled, t.queued)
	if spent := time.Since(t.queuedAt); t.modelled > 0 && t.unreached == 0 && spent > estimateAfter {
		all := spent / time.Duration(t.modelled) * time.Duration(t.queued)
		label += ", about " + view.Duration(max(0, min(all, t.budget)-spent)) + " left"
		if all > t.budget && !t.estimated {
			t.estimated = true
			t.env.Notef("At this pace models would need about %s, so this scan will reach about %d of the %d.",
				view.Duration(all), int(float64(t.queued)*t.budget.Seconds()/all.Seconds()), t.queued)
		}
	}
	t.progress.Set(int64(t.modelled+t.unreached), int64(t.queued), label)
}

func (t *tally) exitCode() error { return view.ExitCode(t.outcomes, t.problems+t.withGaps > 0) }
