package store

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aidr/aidr/schema"
)

const (
	sessionsPrefix = "sessions/"
	verdictName    = "/verdict-"
	rulingName     = "/ruling-"
)

// CreateVerdict stores a revision, or returns ErrExists if that number is taken.
func (s *Store) CreateVerdict(ctx context.Context, v *schema.Verdict) error {
	return s.Create(ctx, verdictKey(v.ID, v.Revision), v)
}

// Verdict loads one revision, or returns ErrNotFound.
func (s *Store) Verdict(ctx context.Context, id string, revision int) (*schema.Verdict, error) {
	return s.readVerdict(ctx, verdictKey(id, revision))
}

// LatestVerdict loads the newest revision, or returns nil if there is none.
func (s *Store) LatestVerdict(ctx context.Context, id string) (*schema.Verdict, error) {
	keys, err := s.Keys(ctx, SessionScope(id)+verdictName)
	if err != nil || len(keys) == 0 {
		return nil, err
	}
	return s.readVerdict(ctx, keys[len(keys)-1])
}

// Verdicts loads every revision, oldest first.
func (s *Store) Verdicts(ctx context.Context, id string) ([]*schema.Verdict, error) {
	keys, err := s.Keys(ctx, SessionScope(id)+verdictName)
	if err != nil {
		return nil, err
	}
	verdicts := make([]*schema.Verdict, len(keys))
	for i, key := range keys {
		if verdicts[i], err = s.readVerdict(ctx, key); err != nil {
			return nil, err
		}
	}
	return verdicts, nil
}

// PutRuling keeps a ruling beside its session's verdicts.
func (s *Store) PutRuling(ctx context.Context, r schema.Ruling) error {
	return s.Write(ctx, SessionScope(r.EventID)+rulingName+r.ID, r)
}

// Rulings loads a session's rulings, oldest first.
func (s *Store) Rulings(ctx context.Context, id string) ([]schema.Ruling, error) {
	keys, err := s.Keys(ctx, SessionScope(id)+rulingName)
	if err != nil {
		return nil, err
	}
	rulings := make([]schema.Ruling, len(keys))
	for i, key := range keys {
		if err := s.Read(ctx, key, &rulings[i]); err != nil {
			return nil, err
		}
		if err := checkFormat(key, rulings[i].Format, schema.VerdictFormat); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(rulings, func(a, b schema.Ruling) int { return a.At.Compare(b.At) })
	return rulings, nil
}

// Judged lists the ids of the sessions that have a verdict.
func (s *Store) Judged(ctx context.Context) ([]string, error) {
	return s.sessionsWith(ctx, verdictName)
}

// Sessions lists the ids of the sessions that have anything in the store.
func (s *Store) Sessions(ctx context.Context) ([]string, error) { return s.sessionsWith(ctx, "/") }

func (s *Store) sessionsWith(ctx context.Context, name string) ([]string, error) {
	keys, err := s.Keys(ctx, sessionsPrefix)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, key := range keys {
		if id, _, ok := strings.Cut(strings.TrimPrefix(key, sessionsPrefix), name); ok && !strings.Contains(id, "/") {
			ids = append(ids, id)
		}
	}
	return slices.Compact(ids), nil
}

func (s *Store) readVerdict(ctx context.Context, key string) (*schema.Verdict, error) {
	v := new(schema.Verdict)
	if err := s.Read(ctx, key, v); err != nil {
		return nil, err
	}
	return v, checkFormat(key, v.Format, schema.VerdictFormat)
}

// verdictKey pads the number so that keys sort as revisions do.
func verdictKey(id string, revision int) string {
	return fmt.Sprintf("%s%s%08d", SessionScope(id), verdictName, revision)
}
