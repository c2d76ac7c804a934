package dredgecmd

import (
	"errors"
	"fmt"
	"strconv"
	"sync"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/dredge"
	"github.com/aidr/aidr/internal/dredge/agentevent"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/schema"
)

// output prints events and counts them. Only prepare may be called concurrently.
type output struct {
	env                                 *app.Env
	rows                                [][]string
	threads, gapped, failed, passedOver int
}

// An item is an event that is ready to print, or an error.
type item struct {
	json *[]byte
	row  []string
	gaps int
	err  error
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

func (o *output) prepare(e *schema.AgentEvent, err error) item {
	switch {
	case err != nil:
		return item{err: err}
	case o.env.JSON:
		buffer, _ := buffers.Get().(*[]byte)
		*buffer = agentevent.Append((*buffer)[:0], e)
		return item{json: buffer, gaps: len(e.Gaps)}
	default:
		return item{row: row(e), gaps: len(e.Gaps)}
	}
}

var header = []string{"ID", "SOURCE", "STARTED", "MESSAGES", "CALLS", "GAPS", "OPENS WITH"}

func row(e *schema.AgentEvent) []string {
	calls, opening := 0, ""
	for _, m := range e.Messages {
		calls += len(m.ToolCalls)
		if opening == "" && (m.Type == schema.UserPrompt || m.Type == schema.Delegation) {
			opening = safetext.Clip(m.Content, 400)
		}
	}
	if e.ParentID != "" {
		opening = "↳ " + opening
	}
	return []string{
		e.ID, e.Source, e.Timestamp.Local().Format("2006-01-02 15:04"),
		strconv.Itoa(len(e.Messages)), strconv.Itoa(calls), strconv.Itoa(len(e.Gaps)), safetext.Line(opening, 40),
	}
}

func (o *output) print(it item) error {
	switch {
	case errors.Is(it.err, dredge.ErrUnrecognised):
		o.passedOver++
		return nil
	case it.err != nil:
		o.failed++
		o.env.Warnf("%v", it.err)
		return nil
	}
	o.threads++
	o.gapped += min(it.gaps, 1)
	if it.json == nil {
		o.rows = append(o.rows, it.row)
		return nil
	}
	defer buffers.Put(it.json)
	if _, err := o.env.Stdout.Write(*it.json); err != nil {
		return fmt.Errorf("write JSON: %w", err)
	}
	return nil
}

func (o *output) finish(found dredge.Found, opts dredge.Options) error {
	switch {
	case o.threads == 0 && o.failed == 0:
		NoSessions(o.env, found, opts)
	case len(o.rows) > 0:
		o.env.Table(append([][]string{header}, o.rows...))
		o.env.Notef("%s. Add --json for the redacted text, or judge with 'aidr scan'.", app.Count(o.threads, "thread"))
	}
	if o.passedOver > 0 {
		o.env.Notef("Passed over %s that held no transcript.", app.Count(o.passedOver, "file"))
	}
	if o.gapped > 0 {
		o.env.Notef(`%s could not be read in full; "gaps" in --json says where and why.`, app.Count(o.gapped, "thread"))
	}
	if o.failed > 0 {
		return app.Incomplete
	}
	return nil
}
