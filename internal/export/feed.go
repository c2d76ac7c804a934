package export

import (
	"context"
	"errors"
	"slices"

	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

const page = 500

// Feed picks what to export.
type Feed struct {
	Records *records.Records
	// Filter picks sessions. With no verdicts in it, it picks all but benign.
	Filter index.Filter
	// DataDir holds this host's ledger, and Host is its name.
	DataDir, Host string
}

// Latest writes the verdicts that are picked now, worst first, and returns how many.
func (f Feed) Latest(ctx context.Context, w Writer) (n int, err error) {
	filter := f.Filter
	filter.Verdicts = f.outcomes()
	ids, err := f.Records.Index.IDs(ctx, filter)
	if err != nil {
		return 0, err
	}
	for _, id := range ids {
		v, err := f.Records.Index.Get(ctx, id)
		if errors.Is(err, index.ErrUnknown) {
			continue // it was purged meanwhile
		} else if err != nil {
			return n, err
		}
		change, err := f.changeOf(ctx, v)
		if err == nil && change != "" {
			n, err = n+1, w.Verdict(v, change)
		}
		if err != nil {
			return n, err
		}
	}
	return n, nil
}

// Since writes the verdicts and refusals that came after c, and moves c past each one
// that was written.
func (f Feed) Since(ctx context.Context, w Writer, c *Cursor) error {
	if err := f.verdictsSince(ctx, w, c); err != nil {
		return err
	}
	if err := f.localRefusalsSince(ctx, w, c); err != nil {
		return err
	}
	return f.forwardedRefusalsSince(ctx, w, c)
}

func (f Feed) verdictsSince(ctx context.Context, w Writer, c *Cursor) error {
	generation, err := f.Records.Index.Generation(ctx)
	if err != nil {
		return err
	} else if generation != c.Index {
		c.Index, c.Change = generation, 0
	}
	// What a revision or a ruling can alter is left to picks, so that a session's leaving is seen.
	lasting := f.Filter
	lasting.Verdicts, lasting.Technique, lasting.Method, lasting.Unruled = nil, "", "", false
	for {
		changes, err := f.Records.Index.Changes(ctx, lasting, c.Change, page)
		if err != nil || len(changes) == 0 {
			return err
		}
		for _, next := range changes {
			change, err := f.changeOf(ctx, &next.Verdict)
			if err == nil && change != "" {
				err = w.Verdict(&next.Verdict, change)
			}
			if err != nil {
				return err
			}
			c.Change = next.Cursor
		}
	}
}

// changeOf is empty for a session that is not picked and never was.
func (f Feed) changeOf(ctx context.Context, v *schema.Verdict) (Change, error) {
	before := false
	last := v.Revision - 1
	if v.Ruling != nil {
		last++ // as it stood before the ruling
	}
	for revision := last; revision > 0 && !before; revision-- {
		earlier, err := f.Records.Store.Verdict(ctx, v.ID, revision)
		if err == nil {
			before = f.picks(earlier)
		} else if !errors.Is(err, store.ErrNotFound) && !errors.Is(err, store.ErrUnreadable) {
			return "", err
		}
	}
	switch now := f.picks(v); {
	case now && before:
		return Updated, nil
	case now:
		return Created, nil
	case before:
		return Closed, nil
	}
	return "", nil
}

func (f Feed) picks(v *schema.Verdict) bool {
	return slices.Contains(f.outcomes(), v.Verdict) && matches(f.Filter.Technique, v.Technique) &&
		matches(f.Filter.Method, string(v.Method)) && (!f.Filter.Unruled || v.Ruling == nil)
}

func (f Feed) outcomes() []schema.Outcome {
	if len(f.Filter.Verdicts) > 0 {
		return f.Filter.Verdicts
	}
	return []schema.Outcome{schema.Malicious, schema.Suspicious, schema.Inconclusive}
}

func matches(wanted, value string) bool { return wanted == "" || wanted == value }
