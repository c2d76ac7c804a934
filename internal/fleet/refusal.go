package fleet

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/store"
)

// A decision is filed by when it was made, which for a laptop that was offline is long
// ago. So each refusal also leaves a pointer, filed by when it arrived.
const refusalsPrefix = "fleet/refusals/"

type refusalPointer struct {
	versioned
	Key string `json:"key"`
}

// Refusal is a forwarded decision that objected to something.
type Refusal struct {
	Decision
	// Cursor is its place in the order of arrival.
	Cursor string
}

// Refusals returns, in order of arrival, those after the cursor that arrived before until.
func (r Registry) Refusals(ctx context.Context, cursor string, until time.Time) ([]Refusal, error) {
	days := []string{decisionsPrefix}
	if since, err := time.Parse(dayLayout, cursor[:min(len(cursor), len(dayLayout))]); err == nil {
		days = prefixes(since, until)
	}
	var found []Refusal
	for _, day := range slices.Backward(days) {
		keys, err := r.Store.Keys(ctx, refusalsPrefix+strings.TrimPrefix(day, decisionsPrefix))
		if err != nil {
			return nil, err
		}
		for _, key := range keys {
			at := strings.TrimPrefix(key, refusalsPrefix)
			if at <= cursor || at >= RefusalCursor(until) {
				continue
			}
			var d storedDecision
			pointer, err := read[refusalPointer](ctx, r.Store, key)
			if err == nil {
				d, err = read[storedDecision](ctx, r.Store, pointer.Key)
			}
			if err == nil {
				found = append(found, Refusal{d.Decision, at})
			} else if !errors.Is(err, store.ErrNotFound) { // else it was purged
				return nil, err
			}
		}
	}
	return found, nil
}

// RefusalCursor is the cursor that lies after all that arrived before t.
func RefusalCursor(t time.Time) string { return t.UTC().Format(timeLayout) }

func (r Registry) noteRefusal(ctx context.Context, key string, d Decision) error {
	var record struct {
		Action string `json:"decision"`
	}
	if json.Unmarshal(d.Record, &record) != nil || !slices.Contains([]string{"deny", "ask", "withhold"}, record.Action) {
		return nil
	}
	_, name, _ := strings.Cut(key, "_")
	return r.Store.Write(ctx, refusalsPrefix+RefusalCursor(time.Now())+"_"+name, refusalPointer{versioned{Format}, key})
}
