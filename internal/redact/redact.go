// Package redact replaces secrets with markers.
package redact

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/redact/marker"
	"github.com/aidr/aidr/schema"
)

// Redactor replaces secrets with markers. It is safe for concurrent use.
type Redactor struct{ key []byte }

// New returns a Redactor whose fingerprints are keyed by key. A nil key gives
// the same markers on every host.
func New(key []byte, cfg config.Redaction) (*Redactor, error) {
	return &Redactor{key: key}, cfg.Validate()
}

type rule struct {
	kind string
	re   *regexp.Regexp
}

var rules = sync.OnceValue(func() []rule {
	return []rule{
		{"private-key", regexp.MustCompile(`-----BEGIN [A-Z ]*PRIVATE KEY-----\s*([A-Za-z0-9+/=\n]{40,}[A-Za-z0-9+/=])`)},
		{"aws-access-token", regexp.MustCompile(`\b(A[KS]IA[A-Z0-9]{16})\b`)},
		{"github-pat", regexp.MustCompile(`\b(ghp_[A-Za-z0-9]{36})`)},
		{"url-password", regexp.MustCompile(`://[^\s:/@]*:([^\s/@\[$]+)@`)},
		{"secret", regexp.MustCompile(`(?i)(?:password|secret|token|_key)\\?["']?\s?[=:]\s?\\?["']?([\w/+.-]{3,}\d[\w/+.-]{3,})`)},
	}
})

var (
	base64Run  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[A-Za-z0-9+/]{16,}={0,2}`) })
	jsonString = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"`) })
)

// Text redacts one text.
func (r *Redactor) Text(text string) string {
	for _, ru := range rules() {
		for _, m := range ru.re.FindAllStringSubmatch(text, -1) {
			text = strings.ReplaceAll(text, m[1], marker.Format(ru.kind, r.Fingerprint(m[1])))
		}
	}
	return base64Run().ReplaceAllStringFunc(text, func(run string) string {
		plain, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(run, "="))
		if err != nil || !utf8.Valid(plain) {
			return run
		}
		if clean := r.Text(string(plain)); clean != string(plain) {
			return marker.EncodedPrefix + "base64]" + clean + marker.EncodedClose
		}
		return run
	})
}

// JSON redacts the keys and values of a JSON document.
func (r *Redactor) JSON(doc json.RawMessage) json.RawMessage {
	return jsonString().ReplaceAllFunc(doc, func(quoted []byte) []byte {
		var s string
		if json.Unmarshal(quoted, &s) != nil || r.Text(s) == s {
			return quoted
		}
		out, _ := json.Marshal(r.Text(s))
		return out
	})
}

// Event redacts ev in place and reports whether anything changed.
func (r *Redactor) Event(ev *schema.AgentEvent) (changed bool) {
	for i := range ev.Messages {
		m := &ev.Messages[i]
		clean := r.Text(m.Content)
		changed, m.Content = changed || clean != m.Content, clean
		for j := range m.ToolCalls {
			c := &m.ToolCalls[j]
			args := r.JSON(c.Arguments)
			changed, c.Arguments = changed || string(args) != string(c.Arguments), args
		}
	}
	return changed
}

// Fingerprint returns the fingerprint that a marker gives secret.
func (r *Redactor) Fingerprint(secret string) string {
	mac := hmac.New(sha256.New, r.key)
	mac.Write([]byte(secret))
	return hex.EncodeToString(mac.Sum(nil))[:marker.FingerprintLen]
}

// Digest names the rules in force.
func (r *Redactor) Digest() string { return schema.Digest("redact", "0") }
