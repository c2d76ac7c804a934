package index

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/aidr/aidr/internal/indicator"
	"github.com/aidr/aidr/schema"
)

// A session's indicators are one compressed row of sheets. A row of terms, a dozen
// bytes, says that the sheet with that number may answer a hunt.
var indicatorTables = []string{
	`CREATE TABLE sheets (number {key}, id TEXT NOT NULL UNIQUE, made_from TEXT NOT NULL, path TEXT NOT NULL, terms {bytes} NOT NULL, indicators {bytes} NOT NULL)`,
	`CREATE TABLE terms (term INTEGER NOT NULL, number BIGINT NOT NULL, PRIMARY KEY (term, number)) {clustered}`,
	`CREATE TABLE unread (id TEXT PRIMARY KEY)`,
	`CREATE TABLE secrets (id TEXT NOT NULL, fingerprint TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL, origin TEXT NOT NULL,
		seq BIGINT NOT NULL, first_seen BIGINT NOT NULL, last_seen BIGINT NOT NULL, PRIMARY KEY (id, fingerprint)) {clustered}`,
	`CREATE TABLE planted (id TEXT NOT NULL, cause TEXT NOT NULL, PRIMARY KEY (id, cause)) {clustered}`,
}

// Neither constructor can fail with these options.
var (
	encoder = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<16), zstd.WithZeroFrames(true), zstd.WithEncoderConcurrency(1))
		return e
	})
	decoder = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil)
		return d
	})
)

// packedSheet is a sheet made ready before the transaction, which writers queue for.
type packedSheet struct {
	terms      []indicator.Term
	indicators []byte
}

func pack(s *indicator.Sheet) packedSheet {
	if s == nil {
		return packedSheet{}
	}
	return packedSheet{s.Terms(), encoder().EncodeAll(indicator.Append(nil, s.Indicators), nil)}
}

func madeFrom(transcript schema.Ref) string { return indicator.Version + ":" + transcript.Digest() }

// HasSheet reports whether the index holds the indicators of v's transcript, as this aidr would find them.
func (x *Index) HasSheet(ctx context.Context, v *schema.Verdict) (bool, error) {
	found, err := collect(ctx, x, scanOne[int64], `SELECT number FROM sheets WHERE id = $1 AND made_from = $2`, v.ID, madeFrom(v.Transcript))
	return len(found) > 0, err
}

// putSheet writes only the terms that changed, so a session that grows costs what it added.
// A new sheet takes the number given.
func (x *Index) putSheet(ctx context.Context, tx *sql.Tx, e Entry, p packedSheet, number int64) error {
	v := e.Verdict
	if e.Unread {
		_, err := tx.ExecContext(ctx, `INSERT INTO unread VALUES ($1) ON CONFLICT DO NOTHING`, v.ID)
		return err
	} else if e.Sheet == nil {
		return nil
	}
	var from string
	var before []byte
	err := tx.QueryRowContext(ctx, `SELECT number, made_from, terms FROM sheets WHERE id = $1`, v.ID).Scan(&number, &from, &before)
	isNew := errors.Is(err, sql.ErrNoRows)
	if err != nil && !isNew || from == madeFrom(v.Transcript) {
		return err
	}
	if _, err := tx.ExecContext(ctx, `INSERT INTO sheets VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (id) DO UPDATE
		SET made_from = excluded.made_from, path = excluded.path, terms = excluded.terms, indicators = excluded.indicators`,
		number, v.ID, madeFrom(v.Transcript), text(v.Path), indicator.AppendTerms([]byte{}, p.terms), p.indicators); err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, `DELETE FROM unread WHERE id = $1`, v.ID); err != nil {
		return err
	}
	old := indicator.UnpackTerms(before)
	if err := x.deleteTerms(ctx, tx, number, without(old, p.terms)); err != nil {
		return err
	}
	if added := without(p.terms, old); len(added) > 0 {
		if _, err := tx.ExecContext(ctx, x.spell(`INSERT INTO terms SELECT CAST(value AS INTEGER), CAST($2 AS BIGINT) FROM {list}`), list(added), number); err != nil {
			return err
		}
	}
	return putSecrets(ctx, tx, v.ID, e.Sheet.Credentials, isNew)
}

func (x *Index) deleteTerms(ctx context.Context, tx *sql.Tx, number int64, terms []indicator.Term) error {
	if len(terms) == 0 {
		return nil
	}
	_, err := tx.ExecContext(ctx, x.spell(`DELETE FROM terms WHERE term IN (SELECT CAST(value AS INTEGER) FROM {list}) AND number = $2`), list(terms), number)
	return err
}

// deleteTermsOf removes the terms of a session's sheet, which have no id to find them by.
func (x *Index) deleteTermsOf(ctx context.Context, tx *sql.Tx, id string) error {
	var number int64
	var terms []byte
	if err := tx.QueryRowContext(ctx, `SELECT number, terms FROM sheets WHERE id = $1`, id).Scan(&number, &terms); err != nil && !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	return x.deleteTerms(ctx, tx, number, indicator.UnpackTerms(terms))
}

// without returns the terms that are not among others, which are in order.
func without(terms, others []indicator.Term) []indicator.Term {
	return slices.DeleteFunc(slices.Clone(terms), func(t indicator.Term) bool {
		_, found := slices.BinarySearch(others, t)
		return found
	})
}

// list spells numbers for {list}. One parameter is far cheaper to bind than thousands.
func list[N ~int32 | ~int64](numbers []N) string {
	b := []byte{'['}
	for _, n := range numbers {
		b = append(strconv.AppendInt(b, int64(n), 10), ',')
	}
	return strings.TrimSuffix(string(b), ",") + "]"
}

// Candidate is a session whose indicators may answer a hunt.
type Candidate struct {
	ID, SessionID, Source, Host, User, Path string
	Verdict                                 schema.Outcome
	Indicators                              []indicator.Indicator
}

// Candidates yields the sessions that f picks and that have any of terms, the last
// indexed first. It reads them as they are asked for, and takes no page from f.
func (x *Index) Candidates(ctx context.Context, terms []indicator.Term, f Filter) iter.Seq2[Candidate, error] {
	const batch = 256
	return func(yield func(Candidate, error) bool) {
		for below := int64(1) << 62; ; {
			numbers, err := x.sheetNumbers(ctx, terms, below)
			for some := range slices.Chunk(numbers, batch) {
				var found []Candidate
				if found, err = x.candidates(ctx, some, f); err != nil {
					break
				}
				for _, c := range found {
					if !yield(c, nil) {
						return
					}
				}
			}
			if err != nil {
				yield(Candidate{}, err)
			}
			if err != nil || len(numbers) < numbersAtOnce {
				return
			}
			below = numbers[len(numbers)-1]
		}
	}
}

const numbersAtOnce = 20_000

func (x *Index) sheetNumbers(ctx context.Context, terms []indicator.Term, below int64) ([]int64, error) {
	return collect(ctx, x, scanOne[int64], x.spell(`SELECT DISTINCT number FROM terms
		WHERE term IN (SELECT CAST(value AS INTEGER) FROM {list}) AND number < $2 ORDER BY number DESC LIMIT $3`), list(terms), below, numbersAtOnce)
}

func (x *Index) candidates(ctx context.Context, numbers []int64, f Filter) ([]Candidate, error) {
	where := f.where()
	where.and(strings.Replace(x.spell(`number IN (SELECT CAST(value AS BIGINT) FROM {list})`), "$1", "?", 1), list(numbers))
	return collect(ctx, x, func(rows *sql.Rows, c *Candidate) error {
		var packed sql.RawBytes
		if err := rows.Scan(&c.ID, &c.SessionID, &c.Source, &c.Host, &c.User, &c.Path, &c.Verdict, &packed); err != nil {
			return err
		}
		plain, err := decoder().DecodeAll(packed, nil)
		if err == nil {
			c.Indicators, err = indicator.Unpack(plain)
		}
		if err != nil {
			return fmt.Errorf("session %s: %w; delete the index, and it is rebuilt from the store", c.ID, err)
		}
		return nil
	}, x.spell(`SELECT id, session_id, source, host, account, path, verdict, indicators FROM sheets {then} verdicts USING (id)`)+
		where.String()+` ORDER BY number DESC`, where.args...)
}

// Unread lists the sessions that f picks and whose transcript could not be read for its indicators.
func (x *Index) Unread(ctx context.Context, f Filter) ([]string, error) {
	where := f.where()
	return collect(ctx, x, scanOne[string], x.spell(`SELECT id FROM unread {then} verdicts USING (id)`)+where.String()+` ORDER BY id`, where.args...)
}

// PlantedCauses are the causes of v's findings that cite a planted text. Sessions that met one text share one.
func PlantedCauses(v *schema.Verdict) []string {
	var causes []string
	for _, f := range v.Findings {
		planted := slices.ContainsFunc(f.Citations, func(c schema.Citation) bool { return c.Role == schema.CitePlanted })
		if planted && f.Cause != "" && !slices.Contains(causes, f.Cause) {
			causes = append(causes, f.Cause)
		}
	}
	return causes
}

func putPlanted(ctx context.Context, tx *sql.Tx, v *schema.Verdict) error {
	for _, cause := range PlantedCauses(v) {
		if _, err := tx.ExecContext(ctx, `INSERT INTO planted VALUES ($1, $2) ON CONFLICT DO NOTHING`, v.ID, text(cause)); err != nil {
			return err
		}
	}
	return nil
}

// Planted returns up to limit of the sessions in which a revision found the planted text with this cause.
func (x *Index) Planted(ctx context.Context, cause string, limit int) ([]schema.Verdict, error) {
	return collect(ctx, x, scanVerdict, `SELECT body FROM verdicts WHERE id IN (SELECT id FROM planted WHERE cause = $1)`+Filter{Limit: limit}.page(), text(cause))
}

func scanOne[T any](rows *sql.Rows, v *T) error { return rows.Scan(v) }
