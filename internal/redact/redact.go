// Package redact replaces secrets with markers that keep their kind and a keyed
// fingerprint, so that a secret can be followed without being kept.
//
// Every entry point works in the same steps. Each text is scanned once, and so is
// whatever its encoded parts decode to (scan.go). The secrets found are learnt,
// and looked for again wherever they stand without their context (known.go).
// Overlapping finds are settled by rank, and markers are written (span.go).
//
// Use [Redactor.Event] for a whole thread and [Redactor.Stream] for one that
// arrives piece by piece.
package redact

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"sync"

	gitleaks "github.com/zricethezav/gitleaks/v8/config"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/redact/marker"
	"github.com/aidr/aidr/schema"
)

// version is part of the digest. Raise it when a change to the code finds more secrets.
const version = "1"

// Redactor replaces secrets with markers. Redacting twice changes nothing more.
// It is safe for concurrent use.
type Redactor struct {
	key      []byte
	mixer    uint64 // keys the hash by which known secrets are looked for
	patterns []userPattern
	allow    map[string]bool
	allowed  []*regexp.Regexp
	personal []string
	digest   func() string
}

type userPattern struct {
	kind  string
	re    *regexp.Regexp
	group int
}

// New returns a Redactor whose fingerprints are keyed by key. A nil key gives the
// same markers on every host. Built-in rules are compiled when first needed.
func New(key []byte, cfg config.Redaction) (*Redactor, error) {
	if err := cfg.Validate(); err != nil {
		return nil, err
	}
	r := &Redactor{key: slices.Clone(key), allow: map[string]bool{}, personal: cfg.Personal}
	r.mixer = binary.LittleEndian.Uint64(r.mac("\x00mixer")) | 1
	r.digest = sync.OnceValue(func() string {
		return schema.Digest(version, gitleaks.DefaultConfig, fmt.Sprint(ownFormats), fmt.Sprintf("%q", cfg))
	})
	for _, p := range cfg.Patterns {
		re := regexp.MustCompile(p.Regex)
		r.patterns = append(r.patterns, userPattern{p.Kind, re, max(0, re.SubexpIndex("secret"))})
	}
	for _, value := range cfg.Allow {
		r.allow[value] = true
	}
	for _, p := range cfg.AllowPatterns {
		re := regexp.MustCompile(p)
		re.Longest()
		r.allowed = append(r.allowed, re)
	}
	return r, nil
}

// Text redacts one text.
func (r *Redactor) Text(text string) string {
	r.redact(newKnown(r), []*string{&text}, nil)
	return text
}

// Span is a part of a text, by byte offsets, and what replaces it.
type Span struct {
	Start, End  int
	Replacement string
}

// Spans returns what Text would replace, in order, for a caller that has the last word.
func (r *Redactor) Spans(text string) []Span {
	s, k := scanner{Redactor: r}, newKnown(r)
	l := s.scanItem(text, "")
	k.learn(l.resolve(nil), false)
	found := l.resolve(k)
	k.countWords(found)
	var spans []Span
	for _, sp := range found {
		if replacement := k.replacement(text[sp.start:sp.end], sp); replacement != text[sp.start:sp.end] {
			spans = append(spans, Span{sp.start, sp.end, replacement})
		}
	}
	return spans
}

// JSON redacts a document's keys and values, and leaves every other byte as it
// is. What is not JSON is redacted as text. doc itself is not written to.
func (r *Redactor) JSON(doc json.RawMessage) json.RawMessage {
	r.redact(newKnown(r), nil, []*json.RawMessage{&doc})
	return doc
}

// Event redacts every string of ev in place, and reports whether any changed. A
// secret recognised in one string is replaced in all of them.
func (r *Redactor) Event(ev *schema.AgentEvent) (changed bool) {
	texts := make([]*string, 0, 16+4*len(ev.Messages))
	texts = append(texts, &ev.ID, &ev.SessionID, &ev.Thread, &ev.Source, &ev.Path, &ev.Host, &ev.User, &ev.CWD, &ev.ParentID)
	for i := range ev.DeclaredServers {
		s := &ev.DeclaredServers[i]
		texts = append(texts, &s.Name, &s.Digest, &s.Missing)
	}
	for i := range ev.Gaps {
		texts = append(texts, &ev.Gaps[i].Reason)
	}
	var docs []*json.RawMessage
	for i := range ev.Messages {
		m := &ev.Messages[i]
		texts = append(texts, &m.Content, &m.CallID)
		texts = appendLabels(texts, &m.Role, (*string)(&m.Type), (*string)(&m.Origin))
		for j := range m.ToolCalls {
			c := &m.ToolCalls[j]
			texts = appendLabels(append(texts, &c.ToolName, &c.ServerName, &c.CallID), (*string)(&c.Status))
			docs = append(docs, &c.Arguments)
		}
	}
	return r.redact(newKnown(r), texts, docs)
}

// appendLabels adds the fields that should hold one of the schema's words, if they hold anything else.
func appendLabels(texts []*string, labels ...*string) []*string {
	for _, label := range labels {
		if len(*label) > maxWordLen || !only(*label, lower|joiner) {
			texts = append(texts, label)
		}
	}
	return texts
}

// Fingerprint returns the fingerprint in the markers that stand for secret.
func (r *Redactor) Fingerprint(secret string) string {
	if body, ok := privateKeyBody(secret); ok {
		secret = body
	}
	return hex.EncodeToString(r.mac(secret)[:marker.FingerprintLen/2])
}

// Digest names the rules in force: it changes with the built-in rules and the
// configuration, but not with the key.
func (r *Redactor) Digest() string { return r.digest() }

func (r *Redactor) mac(text string) []byte {
	mac := hmac.New(sha256.New, r.key)
	mac.Write([]byte(text))
	return mac.Sum(nil)
}

func (r *Redactor) allows(value string) bool {
	return r.allow[value] || slices.ContainsFunc(r.allowed, func(re *regexp.Regexp) bool {
		return re.FindString(value) == value
	})
}
