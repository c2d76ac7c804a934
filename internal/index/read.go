package index

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/aidr/aidr/schema"
)

// ErrUnknown means that no session has the id.
var ErrUnknown = errors.New("no such session")

// Get returns a session's latest verdict, or ErrUnknown.
func (x *Index) Get(ctx context.Context, id string) (*schema.Verdict, error) {
	found, err := collect(ctx, x, scanVerdict, `SELECT body FROM verdicts WHERE id = $1`, text(id))
	if err != nil {
		return nil, err
	} else if len(found) == 0 {
		return nil, fmt.Errorf("%w: %q", ErrUnknown, id)
	}
	return &found[0], nil
}

// Find is Get for what a person types: an id, the start of one, or the agent's
// own session id, which stands for its main thread.
func (x *Index) Find(ctx context.Context, name string) (*schema.Verdict, error) {
	const shortest, most = 4, 200
	prefix := strings.ToLower(strings.TrimPrefix(text(name), schema.SessionWorkflowID("")))
	if len(prefix) < shortest || strings.Trim(prefix, "0123456789abcdef") != "" {
		prefix = "none"
	}
	found, err := collect(ctx, x, scanVerdict, `SELECT body FROM verdicts
		WHERE id = $1 OR (id >= $2 AND id < $3) OR session_id = $1 LIMIT $4`, text(name), prefix, prefix+"g", most)
	if err != nil {
		return nil, err
	}
	var matches []*schema.Verdict
	for i, v := range found {
		if v.ID == name {
			return &found[i], nil
		} else if len(found) == 1 || v.SessionID != name || v.ParentID == "" {
			matches = append(matches, &found[i])
		}
	}
	switch {
	case len(found) == 0:
		return nil, fmt.Errorf("%w: %q; 'aidr list' shows the ids", ErrUnknown, name)
	case len(matches) != 1:
		return nil, fmt.Errorf("%q names several sessions, such as %s and %s; give one of those ids", name, found[0].ID, found[1].ID)
	}
	return matches[0], nil
}

// List returns the verdicts that f picks, worst first and then newest first.
func (x *Index) List(ctx context.Context, f Filter) ([]schema.Verdict, error) {
	where := f.where()
	return collect(ctx, x, scanVerdict, `SELECT body FROM verdicts`+where.String()+f.page(), where.args...)
}

// IDs is List for when the ids are enough.
func (x *Index) IDs(ctx context.Context, f Filter) ([]string, error) {
	where := f.where()
	scan := func(rows *sql.Rows, id *string) error { return rows.Scan(id) }
	return collect(ctx, x, scan, `SELECT id FROM verdicts`+where.String()+f.page(), where.args...)
}

// Count counts by outcome the sessions that f picks, on every page.
func (x *Index) Count(ctx context.Context, f Filter) (map[schema.Outcome]int, error) {
	where, counts := f.where(), map[schema.Outcome]int{}
	_, err := collect(ctx, x, func(rows *sql.Rows, outcome *string) error {
		var n int
		err := rows.Scan(outcome, &n)
		counts[schema.Outcome(*outcome)] = n
		return err
	}, `SELECT verdict, COUNT(*) FROM verdicts`+where.String()+` GROUP BY verdict`, where.args...)
	return counts, err
}

// Total counts the sessions that f picks, on every page.
func (x *Index) Total(ctx context.Context, f Filter) (n int, err error) {
	where := f.where()
	err = x.read.QueryRowContext(ctx, `SELECT COUNT(*) FROM verdicts`+where.String(), where.args...).Scan(&n)
	return n, err
}

// Change is a session's verdict as it stood after its latest change.
type Change struct {
	Cursor  int64
	Verdict schema.Verdict
}

// Cursor is the position of the latest change.
func (x *Index) Cursor(ctx context.Context) (int64, error) { return x.meta(ctx, "cursor") }

// Changes returns, in order, up to limit of the sessions that f picks and that
// changed after the cursor.
func (x *Index) Changes(ctx context.Context, f Filter, after int64, limit int) ([]Change, error) {
	where := f.where()
	where.and("change > ?", after)
	return collect(ctx, x, func(rows *sql.Rows, c *Change) error {
		var body sql.RawBytes
		if err := rows.Scan(&c.Cursor, &body); err != nil {
			return err
		}
		return json.Unmarshal(body, &c.Verdict)
	}, fmt.Sprintf(`SELECT change, body FROM verdicts%s ORDER BY change LIMIT %d`, where, limit), where.args...)
}

func scanVerdict(rows *sql.Rows, v *schema.Verdict) error {
	var body sql.RawBytes
	if err := rows.Scan(&body); err != nil {
		return err
	}
	return json.Unmarshal(body, v)
}
