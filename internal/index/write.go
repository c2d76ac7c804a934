package index

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/aidr/aidr/internal/indicator"
	"github.com/aidr/aidr/schema"
)

var verdictTables = []string{
	`CREATE TABLE verdicts (
		id TEXT PRIMARY KEY, session_id TEXT NOT NULL, source TEXT NOT NULL, host TEXT NOT NULL, account TEXT NOT NULL,
		started BIGINT NOT NULL, judged BIGINT NOT NULL, revision BIGINT NOT NULL,
		verdict TEXT NOT NULL, weight BIGINT NOT NULL, method TEXT NOT NULL, technique TEXT NOT NULL,
		cause TEXT NOT NULL, ruling TEXT NOT NULL, failed BIGINT NOT NULL, gaps BIGINT NOT NULL,
		rules TEXT NOT NULL, prompts TEXT NOT NULL, guidance TEXT NOT NULL, models TEXT NOT NULL,
		tokens BIGINT NOT NULL, cost DOUBLE PRECISION NOT NULL, change BIGINT NOT NULL, body TEXT NOT NULL)`,
	`CREATE INDEX verdicts_worst ON verdicts (weight DESC, started DESC, id)`,
	`CREATE INDEX verdicts_change ON verdicts (change)`,
	`CREATE INDEX verdicts_session ON verdicts (session_id)`,
	`CREATE TABLE servers (id TEXT NOT NULL, name TEXT NOT NULL, digest TEXT NOT NULL, PRIMARY KEY (id, name))`,
	`CREATE INDEX servers_name ON servers (name)`,
	`CREATE TABLE unarchived (id TEXT NOT NULL, revision BIGINT NOT NULL, PRIMARY KEY (id, revision))`,
}

// sessionTables are the tables whose rows belong to the session in their id column.
var sessionTables = []string{"verdicts", "servers", "unarchived", "sheets", "unread", "secrets", "planted"}

// Entry is what the index keeps of a session.
type Entry struct {
	// Verdict is the latest revision, with rulings applied.
	Verdict *schema.Verdict
	// Archive notes that the history of this revision has yet to be archived.
	Archive bool
	// Sheet is the indicators of the verdict's transcript. With none, the indexed ones stay.
	Sheet *indicator.Sheet
	// Unread notes that the transcript could not be read for its indicators.
	Unread bool
}

// Put replaces each session's entry, unless a later revision is there, in one
// transaction. An entry that changes nothing does not move the cursor.
func (x *Index) Put(ctx context.Context, entries ...Entry) error {
	bodies, sheets := make([][]byte, len(entries)), make([]packedSheet, len(entries))
	for i, e := range entries {
		var err error
		if bodies[i], err = json.Marshal(e.Verdict); err != nil {
			return fmt.Errorf("write the index: %w", err)
		}
		sheets[i] = pack(e.Sheet)
	}
	err := x.transact(ctx, func(tx *sql.Tx) (err error) {
		for i := 0; i < len(entries) && err == nil; i++ {
			err = x.put(ctx, tx, entries[i], string(bodies[i]), sheets[i])
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("write the index: %w", err)
	}
	return nil
}

func (x *Index) put(ctx context.Context, tx *sql.Tx, e Entry, body string, sheet packedSheet) error {
	v := e.Verdict
	// The counter's row lock makes changes commit in cursor order, which a sequence would not.
	var change int64
	if err := tx.QueryRowContext(ctx, `UPDATE meta SET value = value + 1 WHERE name = 'cursor' RETURNING value`).Scan(&change); err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, `DELETE FROM verdicts WHERE id = $1 AND revision <= $2 AND body <> $3`, v.ID, v.Revision, body); err != nil {
		return err
	}
	var ruling schema.Decision
	if v.Ruling != nil {
		ruling = v.Ruling.Decision
	}
	result, err := tx.ExecContext(ctx, `INSERT INTO verdicts VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12,
		$13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24) ON CONFLICT DO NOTHING`,
		v.ID, text(v.SessionID), text(v.Source), text(v.Host), text(v.User),
		v.Timestamp.UnixMilli(), v.JudgedAt.UnixMilli(), v.Revision,
		string(v.Verdict), v.Verdict.Rank(), string(v.Method), text(v.Technique),
		text(Cause(v)), string(ruling), min(len(v.Failure), 1), len(v.Gaps),
		v.Digests.Rules, v.Digests.Prompts, v.Digests.Guidance, v.Digests.Models,
		v.Tokens.Total(), v.Cost, change, body)
	if err != nil {
		return err
	}
	if e.Archive {
		if _, err := tx.ExecContext(ctx, `INSERT INTO unarchived VALUES ($1, $2) ON CONFLICT DO NOTHING`, v.ID, v.Revision); err != nil {
			return err
		}
	}
	if n, err := result.RowsAffected(); err != nil {
		return err
	} else if n == 0 { // the verdict is there already, or a later one is
		var revision int
		if err := tx.QueryRowContext(ctx, `SELECT revision FROM verdicts WHERE id = $1`, v.ID).Scan(&revision); err != nil || revision != v.Revision {
			return err
		}
		return x.putSheet(ctx, tx, e, sheet, change)
	}
	if err := x.putSheet(ctx, tx, e, sheet, change); err != nil {
		return err
	}
	if err := putPlanted(ctx, tx, v); err != nil {
		return err
	}
	return putServers(ctx, tx, v)
}

func putServers(ctx context.Context, tx *sql.Tx, v *schema.Verdict) error {
	if _, err := tx.ExecContext(ctx, `DELETE FROM servers WHERE id = $1`, v.ID); err != nil {
		return err
	}
	for _, s := range v.Servers {
		if _, err := tx.ExecContext(ctx, `INSERT INTO servers VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, v.ID, text(s.Name), s.Digest); err != nil {
			return err
		}
	}
	return nil
}

// Cause is the same for verdicts that repeat one problem, and empty for benign ones.
func Cause(v *schema.Verdict) string {
	switch lead := schema.Lead(v.Findings); {
	case v.Verdict == schema.Benign:
		return ""
	case v.Verdict == schema.Inconclusive:
		return "failure:" + schema.Digest(v.Failure)[:12]
	case lead != nil && lead.Cause != "":
		return lead.Cause
	}
	return "session:" + v.ID
}

// Delete removes sessions, leaving none of their text in the database.
func (x *Index) Delete(ctx context.Context, ids ...string) error {
	err := x.transact(ctx, func(tx *sql.Tx) error {
		for _, id := range ids {
			if err := x.deleteTermsOf(ctx, tx, id); err != nil {
				return err
			}
			for _, table := range sessionTables {
				if _, err := tx.ExecContext(ctx, `DELETE FROM `+table+` WHERE id = $1`, id); err != nil {
					return err
				}
			}
		}
		return nil
	})
	if err == nil && x.scrub != "" {
		_, err = x.write.ExecContext(ctx, x.scrub)
	}
	if err != nil {
		return fmt.Errorf("delete from the index: %w", err)
	}
	return nil
}

// Revision names one verdict of a session.
type Revision struct {
	ID     string
	Number int
}

// Unarchived lists up to limit revisions whose history is not in the store yet.
func (x *Index) Unarchived(ctx context.Context, limit int) ([]Revision, error) {
	scan := func(rows *sql.Rows, r *Revision) error { return rows.Scan(&r.ID, &r.Number) }
	return collect(ctx, x, scan, `SELECT id, revision FROM unarchived LIMIT $1`, limit)
}

// SetArchived takes revisions off the list of Unarchived.
func (x *Index) SetArchived(ctx context.Context, revisions []Revision) error {
	return x.transact(ctx, func(tx *sql.Tx) error {
		for _, r := range revisions {
			if _, err := tx.ExecContext(ctx, `DELETE FROM unarchived WHERE id = $1 AND revision = $2`, r.ID, r.Number); err != nil {
				return err
			}
		}
		return nil
	})
}

// text makes s fit for PostgreSQL, which refuses NUL and invalid UTF-8.
func text(s string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(s, "\x00", "\uFFFD"), "\uFFFD")
}
