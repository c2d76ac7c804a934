// Package respond answers what is asked after a finding: who else met a value, which
// credentials have reached an agent, and what an attack touched. It only reads.
package respond

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/indicator"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/redact/marker"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// Hit is one hunted value in one session.
type Hit struct {
	ID        string         `json:"id"`
	SessionID string         `json:"session_id"`
	Source    string         `json:"source"`
	Path      string         `json:"path"`
	Host      string         `json:"host"`
	User      string         `json:"user"`
	Verdict   schema.Outcome `json:"verdict"`
	// Timestamp and Seq are those of the act, or else of the first sighting. Seq is 0
	// for a server that was configured and never called.
	Timestamp time.Time `json:"timestamp"`
	Seq       int       `json:"seq"`
	// Value is what was hunted for, and Found what matched it, such as a subdomain.
	Value string         `json:"value"`
	Found string         `json:"found"`
	Kind  indicator.Kind `json:"kind"`
	// Acted reports that a call used the value, and Outcome how that call ended.
	Acted   bool              `json:"acted"`
	Outcome indicator.Outcome `json:"outcome,omitempty"`
	// Possible marks the hunted package, installed in a version that the transcript does not give.
	Possible bool `json:"possible,omitempty"`
}

// Hunted is the answer to a hunt.
type Hunted struct {
	Hits []Hit `json:"hits"`
	// More reports that the limit may have left sessions out.
	More bool `json:"more"`
	// Unsearched are the sessions whose transcript could not be read.
	Unsearched []string `json:"unsearched,omitempty"`
}

// Hunt finds needles in the sessions that f picks, the last indexed first. The
// limit and offset of f count sessions.
func Hunt(ctx context.Context, x *index.Index, needles []*indicator.Needle, f index.Filter) (Hunted, error) {
	out := Hunted{Hits: []Hit{}}
	m, page := indicator.NewMatcher(needles), pager{Filter: f}
	for c, err := range x.Candidates(ctx, m.Terms(), f) {
		if err != nil {
			return out, err
		}
		var hits []Hit
		for _, match := range m.Match(c.Indicators) {
			hits = append(hits, Hit{
				ID: c.ID, SessionID: c.SessionID, Source: c.Source, Path: c.Path, Host: c.Host, User: c.User, Verdict: c.Verdict,
				Timestamp: match.Time, Seq: match.Seq, Value: match.Needle.Value, Found: match.String(), Kind: match.Kind,
				Acted: match.Outcome != "", Outcome: match.Outcome, Possible: match.Fit == indicator.Possible,
			})
		}
		if page.add(&out, hits); out.More {
			break
		}
	}
	var err error
	out.Unsearched, err = x.Unread(ctx, f)
	return out, err
}

// pager keeps the sessions on a filter's page.
type pager struct {
	index.Filter
	sessions int
}

func (p *pager) add(out *Hunted, hits []Hit) {
	if len(hits) == 0 {
		return
	}
	if p.sessions++; p.Limit > 0 && p.sessions > p.Offset+p.Limit {
		out.More = true
	} else if p.sessions > p.Offset {
		out.Hits = append(out.Hits, hits...)
	}
}

// Needle reads a value to hunt for. A credential that is given as one is hunted by its
// fingerprint, since it was never indexed as text and must not be echoed.
func Needle(r *redact.Redactor, value string) (*indicator.Needle, error) {
	const shortestCredential = 20
	if value = strings.TrimSpace(value); len(value) >= shortestCredential && (strings.Count(value, ".") == 0 || strings.ContainsAny(value, "_=") || strings.HasPrefix(value, "eyJ")) {
		redacted := r.Text(value)
		if m, ok := marker.At(redacted, 0); ok && m.End == len(redacted) {
			return indicator.OfKind(indicator.Secret, m.Fingerprint), nil
		}
		value = redacted
	}
	return indicator.Parse(value)
}

// SecretNeedles returns the fingerprints under which a credential may be indexed: its
// own, and those of the secrets in it, since people paste a whole line, URL or file.
func SecretNeedles(r *redact.Redactor, credential string) ([]*indicator.Needle, error) {
	credential = strings.TrimSpace(strings.TrimPrefix(credential, "\uFEFF"))
	if credential == "" {
		return nil, errors.New("the credential is empty")
	}
	fingerprints := []string{r.Fingerprint(credential), r.Fingerprint(strings.Trim(credential, `"'`))}
	for line := range strings.Lines(credential) {
		fingerprints = append(fingerprints, r.Fingerprint(strings.TrimSpace(line)))
	}
	for m := range marker.All(r.Text(credential)) {
		fingerprints = append(fingerprints, m.Fingerprint)
	}
	needles := make([]*indicator.Needle, len(fingerprints))
	for i, fingerprint := range fingerprints {
		needles[i] = indicator.OfKind(indicator.Secret, fingerprint)
	}
	return needles, nil
}

// Text is the kind of a hit of HuntText.
const Text indicator.Kind = "text"

// HuntText finds what the index does not hold, such as a phrase or a hash, by reading
// every transcript that f picks. Case is ignored. It cannot tell an act from a mention.
func HuntText(ctx context.Context, r *records.Records, texts []string, f index.Filter) (Hunted, error) {
	out, page := Hunted{Hits: []Hit{}}, pager{Filter: f}
	f.Limit, f.Offset = 0, 0
	var err error
	out.Unsearched, err = EachTranscript(ctx, r, f, func(v *schema.Verdict, ev *schema.AgentEvent) (bool, error) {
		page.add(&out, textHits(v, ev, texts))
		return !out.More, nil
	})
	return out, err
}

func textHits(v *schema.Verdict, ev *schema.AgentEvent, texts []string) []Hit {
	var hits []Hit
	found := make([]bool, len(texts))
	for _, m := range ev.Messages {
		all := m.Content
		for _, call := range m.ToolCalls {
			for _, arg := range evidence.Describe(call).Args {
				all += "\n" + arg.Text
			}
		}
		all = strings.ToLower(all)
		for i, text := range texts {
			if !found[i] && strings.Contains(all, strings.ToLower(text)) {
				found[i], hits = true, append(hits, Hit{
					ID: v.ID, SessionID: v.SessionID, Source: v.Source, Path: v.Path, Host: v.Host, User: v.User, Verdict: v.Verdict,
					Timestamp: timeOf(ev, &m), Seq: m.Seq, Value: text, Found: text, Kind: Text,
				})
			}
		}
	}
	return hits
}

// EachTranscript visits the sessions that f picks until visit returns false. It returns
// those whose transcript could not be read.
func EachTranscript(ctx context.Context, r *records.Records, f index.Filter, visit func(*schema.Verdict, *schema.AgentEvent) (bool, error)) (unread []string, err error) {
	ids, err := r.Index.IDs(ctx, f)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		v, err := r.Index.Get(ctx, id)
		if errors.Is(err, index.ErrUnknown) {
			continue // purged meanwhile
		} else if err != nil {
			return unread, err
		}
		ev, err := r.Store.GetEvent(ctx, v.Transcript)
		if lost(err) {
			unread = append(unread, id)
			continue
		} else if err != nil {
			return unread, err
		}
		if more, err := visit(v, ev); !more || err != nil {
			return unread, err
		}
	}
	return unread, nil
}

func lost(err error) bool {
	return errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrUnreadable)
}

func timeOf(ev *schema.AgentEvent, m *schema.Message) time.Time {
	if m.Timestamp.IsZero() {
		return ev.Timestamp
	}
	return m.Timestamp
}
