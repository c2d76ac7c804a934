package records

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/indicator"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// keptSheets is well above the number of sessions that a worker judges at once.
const keptSheets = 128

// prepared holds the latest sheets that Prepare made, until Add takes them.
type prepared struct {
	sync.Mutex
	sheets []preparedSheet
}

type preparedSheet struct {
	transcript schema.Ref
	sheet      *indicator.Sheet
}

// Prepare finds the indicators of a transcript that is in memory, which spares Add
// from loading it again. Nothing depends on it: Add may run in another process.
func (r *Records) Prepare(transcript schema.Ref, ev *schema.AgentEvent, acts []*act.Act) {
	sheet := extract(ev, acts)
	r.prepared.Lock()
	defer r.prepared.Unlock()
	all := append(r.prepared.sheets, preparedSheet{transcript, sheet})
	r.prepared.sheets = slices.Delete(all, 0, max(0, len(all)-keptSheets))
}

func (p *prepared) take(transcript schema.Ref) *indicator.Sheet {
	p.Lock()
	defer p.Unlock()
	i := slices.IndexFunc(p.sheets, func(s preparedSheet) bool { return s.transcript == transcript })
	if i < 0 {
		return nil
	}
	sheet := p.sheets[i].sheet
	p.sheets = slices.Delete(p.sheets, i, i+1)
	return sheet
}

// addSheet gives e its indicators, unless the index has them. A transcript that cannot
// be read costs the session its indicators, which hunts then say, and not its verdict.
func (r *Records) addSheet(ctx context.Context, e *index.Entry) error {
	v := e.Verdict
	if e.Sheet = r.prepared.take(v.Transcript); e.Sheet != nil || v.Transcript == "" {
		return nil
	}
	if has, err := r.Index.HasSheet(ctx, v); has || err != nil {
		return err
	}
	ev, err := r.Store.GetEvent(ctx, v.Transcript)
	if err == nil {
		e.Sheet = extract(ev, nil)
	} else if !errors.Is(err, store.ErrNotFound) && !errors.Is(err, store.ErrUnreadable) {
		return err
	}
	e.Unread = e.Sheet == nil
	return nil
}

// extract returns nil for a transcript that crashes it, which must not be retried for ever.
func extract(ev *schema.AgentEvent, acts []*act.Act) *indicator.Sheet {
	defer func() { _ = recover() }()
	return indicator.Extract(ev, acts...)
}
