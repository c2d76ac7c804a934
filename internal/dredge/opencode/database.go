package opencode

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/internal/dredge/transcript"
)

// Store is opencode.db. Its other tables hold account tokens, and are never read.
var Store = transcript.Store{
	Name: source, Tables: []string{"session", "message", "part"}, Read: readDatabase,
	Has: `SELECT 1 FROM message WHERE session_id = ? LIMIT 1`,
}

func readDatabase(ctx context.Context, db *transcript.Database, emit func([]*transcript.Thread) error) error {
	var ids []string
	parents, dirs := map[string]string{}, map[string]string{}
	err := db.Each(ctx, `SELECT id, parent_id, directory FROM session ORDER BY rowid`, nil, func(c []sql.RawBytes) {
		id := string(c[0])
		ids, parents[id], dirs[id] = append(ids, id), string(c[1]), string(c[2])
	})
	if err != nil {
		return fmt.Errorf("list the sessions: %w", err)
	}
	return transcript.EmitFamilies(transcript.Families(ids, parents), func(id string) (*transcript.Thread, error) {
		t := transcript.NewThread(db.Env, source, db.Path, id, "")
		begin(t, parents[id], dirs[id])
		return t, readSession(ctx, db, t)
	}, emit)
}

func readSession(ctx context.Context, db *transcript.Database, t *transcript.Thread) error {
	const query = `SELECT m.id, m.data, p.data FROM message m JOIN part p ON p.message_id = m.id
		WHERE m.session_id = ? ORDER BY m.time_created, m.id, p.id`
	var id string
	var info jsonv.Value
	var parts []jsonv.Value
	err := db.Each(ctx, query, []any{t.SessionID}, func(c []sql.RawBytes) {
		if string(c[0]) != id {
			addMessage(t, info, parts)
			id, info, parts = string(c[0]), t.Row(c[1]), nil
		}
		parts = append(parts, t.Row(c[2]))
	})
	addMessage(t, info, parts)
	return err
}
