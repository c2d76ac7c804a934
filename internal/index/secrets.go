package index

import (
	"context"
	"database/sql"
	"time"

	"github.com/aidr/aidr/internal/indicator"
)

// Sighting is a credential in one session.
type Sighting struct {
	indicator.Credential
	ID, Source, Host, User string
}

// Sightings returns the credentials of the sessions that f picks, earliest first. It takes no page from f.
func (x *Index) Sightings(ctx context.Context, f Filter) ([]Sighting, error) {
	where := f.where()
	return collect(ctx, x, func(rows *sql.Rows, s *Sighting) error {
		var first, last int64
		err := rows.Scan(&s.ID, &s.Source, &s.Host, &s.User, &s.Fingerprint, &s.Kind, &s.Name, &s.Origin, &s.Seq, &first, &last)
		s.First, s.Last = time.UnixMilli(first).UTC(), time.UnixMilli(last).UTC()
		return err
	}, x.spell(`SELECT id, source, host, account, fingerprint, kind, name, origin, seq, first_seen, last_seen FROM secrets {then} verdicts USING (id)`)+
		where.String()+` ORDER BY first_seen, id, seq, fingerprint`, where.args...)
}

func putSecrets(ctx context.Context, tx *sql.Tx, id string, credentials []indicator.Credential, isNew bool) error {
	if !isNew {
		if _, err := tx.ExecContext(ctx, `DELETE FROM secrets WHERE id = $1`, id); err != nil {
			return err
		}
	}
	for _, c := range credentials {
		if _, err := tx.ExecContext(ctx, `INSERT INTO secrets VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
			id, c.Fingerprint, c.Kind, text(c.Name), text(c.Origin), c.Seq, c.First.UnixMilli(), c.Last.UnixMilli()); err != nil {
			return err
		}
	}
	return nil
}
