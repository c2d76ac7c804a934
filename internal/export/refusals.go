package export

import (
	"context"
	"encoding/json"
	"time"

	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/ledger"
)

// settling is how long a forwarded refusal is left, in case one from just before it is
// still being written, perhaps by a server whose clock is behind.
const settling = 10 * time.Second

func (f Feed) localRefusalsSince(ctx context.Context, w Writer, c *Cursor) error {
	if !ledger.Exists(f.DataDir) {
		return nil
	}
	l, err := ledger.Open(f.DataDir)
	if err != nil {
		return err
	}
	defer l.Close()
	if id := l.Signer().Public().ID(); id != c.Ledger {
		c.Ledger, c.Seq = id, 0
	}
	for e, err := range l.Entries(ctx, ledger.Query{Kind: guard.KindDecision, After: c.Seq}) {
		if err == nil {
			err = f.writeRefusal(w, e.Record, e.ID, e.Time, f.Host)
		}
		if err != nil {
			return err
		}
		c.Seq = e.Seq
	}
	return nil
}

func (f Feed) forwardedRefusalsSince(ctx context.Context, w Writer, c *Cursor) error {
	refusals, err := fleet.Registry{Store: f.Records.Store}.Refusals(ctx, c.Forwarded, time.Now().Add(-settling))
	for _, r := range refusals {
		if err := f.writeRefusal(w, r.Record, r.ID, r.Time, r.Host); err != nil {
			return err
		}
		c.Forwarded = r.Cursor
	}
	return err
}

func (f Feed) writeRefusal(w Writer, record json.RawMessage, id string, at time.Time, host string) error {
	r := Refusal{Host: host}
	_ = json.Unmarshal(record, &r.Decision) // a field that a host got wrong costs only itself
	if r.ID, r.Time = id, at; !r.Objects() || !f.picksRefusal(r) {
		return nil
	}
	return w.Refusal(r)
}

// picksRefusal applies the filters that mean something for a refusal.
func (f Feed) picksRefusal(r Refusal) bool {
	x := f.Filter
	return matches(x.Host, r.Host) && matches(x.Source, r.Agent) && matches(x.Server, r.Server) && matches(x.Technique, r.technique()) &&
		!r.Time.Before(x.Since) && (x.Until.IsZero() || r.Time.Before(x.Until))
}
