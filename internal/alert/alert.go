// Package alert tells webhooks about verdicts: once for each piece of news, however
// often a session grows or is judged again.
package alert

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// Format is the version of the payload, and of the stored record of what was sent.
const Format = 1

// Alert is one piece of news for one receiver. It holds no transcript text.
type Alert struct {
	// Key is the same for every attempt to deliver this news.
	Key      string `json:"key"`
	Webhook  string `json:"webhook"`
	ID       string `json:"id"`
	Revision int    `json:"revision"`
}

// Service decides on alerts and delivers them.
type Service struct {
	Records *records.Records
	Config  *config.Alerts
}

// told is what one receiver has heard about one session.
type told struct {
	Format int      `json:"format"`
	Facts  []string `json:"facts"`
}

// Due returns the alerts that v calls for. v has its rulings applied.
func (s Service) Due(ctx context.Context, v *schema.Verdict) ([]Alert, error) {
	var due []Alert
	for _, w := range s.Config.Webhooks {
		if _, isNew, err := s.news(ctx, w, v); err != nil {
			return nil, err
		} else if isNew {
			key := schema.Digest(append([]string{w.Name, v.ID}, facts(v)...)...)[:32]
			due = append(due, Alert{Key: key, Webhook: w.Name, ID: v.ID, Revision: v.Revision})
		}
	}
	return due, nil
}

// Deliver sends a, and reports whether it did: an alert is dropped if its session was
// dismissed or purged while it waited.
func (s Service) Deliver(ctx context.Context, a Alert) (sent bool, err error) {
	w, ok := s.Config.Webhook(a.Webhook)
	if !ok {
		return false, fmt.Errorf("this worker's config has no webhook named %q: give every worker the same alerts section", a.Webhook)
	}
	v, err := s.Records.Store.Verdict(ctx, a.ID, a.Revision)
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	} else if err == nil {
		v, err = s.Records.Ruled(ctx, v)
	}
	if err != nil {
		return false, err
	}
	heard, isNew, err := s.news(ctx, w, v)
	if err != nil || !isNew {
		return false, err
	}
	if err := Send(ctx, w, a.Key, About(v, s.Config.ConsoleURL)); err != nil {
		return false, err
	}
	return true, s.Records.Store.Write(ctx, toldKey(w, v), heard)
}

// news reports whether w should hear of v, and what it will then have heard.
func (s Service) news(ctx context.Context, w config.Webhook, v *schema.Verdict) (heard told, isNew bool, err error) {
	if !slices.Contains(w.Verdicts, v.Verdict) {
		return heard, false, nil
	}
	if err := s.Records.Store.Read(ctx, toldKey(w, v), &heard); err != nil && !errors.Is(err, store.ErrNotFound) && !errors.Is(err, store.ErrUnreadable) {
		return heard, false, err
	}
	heard.Format = Format
	for _, fact := range facts(v) {
		if !slices.Contains(heard.Facts, fact) {
			heard.Facts, isNew = append(heard.Facts, fact), true
		}
	}
	return heard, isNew, nil
}

// facts are the outcome and the findings that are enough for it. So a malicious
// session that gains a mere signal is no news.
func facts(v *schema.Verdict) []string {
	all := []string{string(v.Verdict)}
	for _, f := range v.Findings {
		if f.Counts() && (f.Kind == schema.Chain || v.Verdict != schema.Malicious) {
			all = append(all, f.ID)
		}
	}
	slices.Sort(all)
	return all
}

func toldKey(w config.Webhook, v *schema.Verdict) string {
	return store.SessionScope(v.ID) + "/alerts/" + schema.Digest(w.Name)[:16]
}
