package activities

import (
	"context"

	"github.com/aidr/aidr/schema"
)

// Redacted is a transcript that has been through this worker's rules.
type Redacted struct {
	Transcript schema.Ref `json:"transcript"`
	// Servers are those whose source is in the store.
	Servers []schema.Server `json:"servers,omitempty"`
	Step    schema.Step     `json:"step"`
}

// Redact applies this worker's rules, which may be newer than the collector's, and
// removes any blob that it had to change.
func (a *Sessions) Redact(ctx context.Context, transcript schema.Ref) (Redacted, error) {
	step := beginStep(ctx, "redact", transcript)
	m, err := a.Store.Manifest(ctx, transcript)
	if err != nil {
		return Redacted{}, hopeless(err)
	}
	summary := "already redacted with these rules"
	if rules := a.Redactor.Digest(); m.Redactor != rules {
		ev, err := a.Store.GetEvent(ctx, transcript)
		summary = "found nothing more to redact"
		if err == nil && a.Redactor.Event(ev) {
			summary = "redacted more, and removed the earlier copy"
			transcript, err = a.Store.ReplaceEvent(ctx, transcript, ev, rules)
		}
		if err != nil {
			return Redacted{}, hopeless(err)
		}
	}
	out := Redacted{Transcript: transcript, Step: endStep(step, summary, transcript)}
	for _, s := range m.Event.DeclaredServers {
		if s.Digest != "" {
			out.Servers = append(out.Servers, s)
		}
	}
	return out, nil
}
