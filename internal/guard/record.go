package guard

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/ledger"
	"github.com/aidr/aidr/internal/safetext"
)

// The kinds of ledger entry that the guard writes.
const (
	KindDecision = "guard.decision" // a Decision
	KindPermit   = "guard.permit"   // a Grant
	KindPause    = "guard.pause"
)

const (
	spoolFile = "spool.jsonl"
	// A refusal takes a short spool into the ledger with it. A long one is drained
	// even while the agent waits, in case the agent never rests.
	shortSpool, longSpool = 8 << 10, 4 << 20
	// objectionSubject lets the few objections be found among the many allowed calls.
	objectionSubject = "objection"
	maxName          = 200
)

// commit gives d its id and puts it in the ledger: at once if it stops something,
// and otherwise off the request path. After an error, d has no id.
func (g *Guard) commit(ctx context.Context, d *Decision) error {
	if g.broken != nil {
		g.announce(*d)
		return nil
	}
	d.ID, d.Tool = ledger.NewID(), g.redactor.Text(safetext.Clip(d.Tool, maxName))
	if err := g.write(ctx, *d); err != nil {
		d.ID = ""
		return fmt.Errorf("write to the ledger: %w", err)
	}
	g.announce(*d)
	return nil
}

func (g *Guard) announce(d Decision) {
	if g.opts.OnDecision != nil {
		g.opts.OnDecision(d)
	}
}

func (g *Guard) write(ctx context.Context, d Decision) error {
	if g.opts.Hook && !d.Stops() {
		return g.spool(ctx, d)
	}
	l, err := g.openLedger()
	if err != nil {
		return err
	}
	if !d.Stops() {
		_, err = l.Post(d.record())
		return err
	}
	if size := spoolSize(g.cfg); size > 0 && size <= shortSpool {
		return drain(ctx, g.cfg, l, d.record())
	}
	_, err = l.Append(ctx, d.record())
	return err
}

func (d Decision) record() ledger.Record {
	r := ledger.Record{ID: d.ID, Kind: KindDecision, Body: d}
	if d.Objects() || d.Action == Warn {
		r.Subject = objectionSubject
	}
	return r
}

// spool keeps a hook's decision for later, since the agent waits for the hook to exit
// and a signed, synced entry would be most of that wait.
func (g *Guard) spool(ctx context.Context, d Decision) error {
	line, err := json.Marshal(d)
	if err != nil {
		return err
	}
	unlock, err := lock(ctx, g.path(spoolFile+".lock"))
	if err == nil {
		err = appendLines(g.path(spoolFile), append(line, '\n'))
	}
	if unlock(); err != nil || spoolSize(g.cfg) < longSpool {
		return err
	}
	return Drain(ctx, g.cfg)
}

func spoolSize(cfg *config.Config) int64 {
	info, err := os.Stat(path(cfg, spoolFile))
	if err != nil {
		return 0
	}
	return info.Size()
}

// Drain moves into the ledger the decisions that hooks have left for later. Call it
// before reading the ledger.
func Drain(ctx context.Context, cfg *config.Config) error {
	if spoolSize(cfg) == 0 {
		return nil
	}
	l, err := ledger.Open(cfg.DataDir)
	if err != nil {
		return err
	}
	return errors.Join(drain(ctx, cfg, l), l.Close())
}

// drain appends the spool and then last. A crash before the spool is removed only
// means that its ids are found in the ledger the next time.
func drain(ctx context.Context, cfg *config.Config, l *ledger.Ledger, last ...ledger.Record) error {
	unlock, err := lock(ctx, path(cfg, spoolFile+".lock"))
	defer unlock()
	if err != nil {
		return err
	}
	data, err := os.ReadFile(path(cfg, spoolFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var records []ledger.Record
	for line := range bytes.Lines(data) {
		var d Decision
		if json.Unmarshal(line, &d) == nil && d.ID != "" {
			records = append(records, d.record())
		}
	}
	err = l.Update(ctx, func(tx *ledger.Tx) error {
		for _, r := range append(records, last...) {
			if _, err := tx.Append(ctx, r); err != nil && !errors.Is(err, ledger.ErrExists) {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return os.RemoveAll(path(cfg, spoolFile))
}
