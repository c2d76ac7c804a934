package fleet

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/aidr/aidr/schema"
)

// A key is the prefix, the time, the sender and the decision's id. The time puts a
// day in a folder and a list in order, and the whole makes sending twice harmless.
const (
	decisionsPrefix = "fleet/decisions/"
	dayLayout       = "2006-01-02/"
	timeLayout      = dayLayout + "150405.000"
	day             = 24 * time.Hour
	// daysListedApart is the longest span for which a listing of each day beats one of all.
	daysListedApart = 31
)

// Decision is a guard's decision, forwarded from its host's ledger.
type Decision struct {
	ID string `json:"id"`
	// Kind is the ledger's: guard.decision, guard.permit or guard.pause.
	Kind   string    `json:"kind"`
	Time   time.Time `json:"ts"`
	Host   string    `json:"host"`
	HostID string    `json:"host_id"`
	// Seq and EntryHash find the signed original in that ledger.
	Seq       int64  `json:"seq"`
	EntryHash string `json:"entry_hash"`
	// Record is the guard's own, redacted.
	Record json.RawMessage `json:"record"`
}

type storedDecision struct {
	versioned
	Decision
}

// DecisionFilter picks forwarded decisions.
type DecisionFilter struct {
	// HostID is a host's id, or empty for all.
	HostID string
	// Since is required. A zero Until is now.
	Since, Until time.Time
	Limit        int
}

// PutDecision keeps d as one from t's host. The caller redacts it.
func (r Registry) PutDecision(ctx context.Context, t Token, d Decision) error {
	d.Host, d.HostID = t.Name, t.Sender()
	// A wrong clock must not put a decision where no one looks.
	at := d.Time
	if now := time.Now(); at.After(now) || at.Year() < 2000 {
		at = now
	}
	key := fmt.Sprintf("%s_%s_%s", timeKey(at), d.HostID, schema.Digest(d.ID)[:16])
	if err := r.Store.Write(ctx, key, storedDecision{versioned{Format}, d}); err != nil {
		return err
	}
	return r.noteRefusal(ctx, key, d)
}

// Decisions lists those that f picks, newest first.
func (r Registry) Decisions(ctx context.Context, f DecisionFilter) ([]Decision, error) {
	if now := time.Now().Add(time.Second); f.Until.IsZero() || f.Until.After(now) {
		f.Until = now
	}
	since, until := timeKey(f.Since), timeKey(f.Until)
	var picked []string
	for _, prefix := range prefixes(f.Since, f.Until) {
		keys, err := r.Store.Keys(ctx, prefix)
		if err != nil {
			return nil, err
		}
		for _, key := range slices.Backward(keys) {
			if key >= since && key < until && (f.HostID == "" || strings.Contains(key, "_"+f.HostID+"_")) {
				picked = append(picked, key)
			}
		}
		if len(picked) >= f.Limit {
			picked = picked[:f.Limit]
			break
		}
	}
	stored, err := readAll[storedDecision](ctx, r.Store, picked)
	decisions := make([]Decision, len(stored))
	for i := range stored {
		decisions[i] = stored[i].Decision
	}
	return decisions, err
}

// PurgeDecisions deletes those made before the cut-off, and returns how many.
func (r Registry) PurgeDecisions(ctx context.Context, cutoff time.Time) (int, error) {
	keys, err := r.Store.Keys(ctx, decisionsPrefix)
	if err != nil {
		return 0, err
	}
	older, _ := slices.BinarySearch(keys, timeKey(cutoff))
	for i, key := range keys[:older] {
		if err := r.Store.Delete(ctx, key); err != nil {
			return i, err
		}
	}
	return older, nil
}

func timeKey(t time.Time) string { return decisionsPrefix + t.UTC().Format(timeLayout) }

// prefixes cover a span, from its end to its start.
func prefixes(since, until time.Time) []string {
	if until.Sub(since) > daysListedApart*day {
		return []string{decisionsPrefix}
	}
	var days []string
	for t := until.UTC().Truncate(day); !t.Before(since.UTC().Truncate(day)); t = t.Add(-day) {
		days = append(days, decisionsPrefix+t.Format(dayLayout))
	}
	return days
}
