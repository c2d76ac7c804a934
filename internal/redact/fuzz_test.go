package redact_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/redact/secrettest"
)

func FuzzRedact(f *testing.F) {
	m := secrettest.New(10)
	for _, c := range append(append(passwordContexts, plainPasswordContexts...), keyContexts...) {
		f.Add(fmt.Sprintf(c, m.Password()))
	}
	for _, e := range encodings {
		f.Add(e.encode("DB_PASSWORD=" + m.Password()))
	}
	key := m.PrivateKey()
	for _, seed := range []string{key[:170], key[len(key)-170:], "kind: Secret\ndata:\n  a: " + b64(m.Password()), "a@b.example +44 20 7946 0958 \\ud83d\\ude00"} {
		f.Add(seed)
	}
	r, token := newRedactor(f, config.Redaction{Personal: config.PersonalKinds}), m.Secret("github-pat")
	f.Fuzz(func(t *testing.T, text string) { checkInvariants(t, r, text, token) })
}

// Random bytes seldom form the syntax that the scanner reads, so this shuffles its pieces.
func TestShuffledSyntax(t *testing.T) {
	r, m := newRedactor(t, config.Redaction{Personal: config.PersonalKinds}), secrettest.New(12)
	pw, key, token := m.Password(), m.PrivateKey(), m.Secret("github-pat")
	pieces := append(strings.Fields(`password PASSWORD api_key token auth value cookie: Bearer is = : :- == , ; & ' " \ \" \n \u00e9 é % %3D @ :// / . - --
		< > </ [ ] { } ( ) $ | * + 1 walnut [ENCODED:url] [/ENCODED] [REDACTED: data: curl -u mysql -p a@b.example`),
		" ", " ", "\n", "kind: Secret\n", pw, pw, b64(pw), b64("PASSWORD="+pw), key[:31], key[32:96], key[len(key)-30:], m.Secret("jwt"), mark(r, "password", pw))
	rng := rand.New(rand.NewPCG(1, 2))
	for i := 0; i < 2000**rounds && !t.Failed(); i++ {
		var text strings.Builder
		for range rng.IntN(16) {
			text.WriteString(pieces[rng.IntN(len(pieces))])
		}
		checkInvariants(t, r, text.String(), token)
	}
}

func checkInvariants(t *testing.T, r *redact.Redactor, text, token string) {
	t.Helper()
	once := r.Text(text)
	if twice := r.Text(once); twice != once {
		t.Errorf("not idempotent on %q:\n%q\n%q", text, once, twice)
	}
	if utf8.ValidString(text) && !utf8.ValidString(once) {
		t.Errorf("invalid UTF-8 in %q", once)
	}
	if got := r.Text(text + " " + token + " " + text); strings.Contains(got, token) {
		t.Errorf("its neighbours hid a token: %q", got)
	}
	if got := r.JSON([]byte(text)); json.Valid([]byte(text)) && !json.Valid(got) {
		t.Errorf("invalid JSON: %q", got)
	}
}

// BenchmarkHostile repeats what each part of the scanner looks at. None may be quadratic.
func BenchmarkHostile(b *testing.B) {
	r, m := newRedactor(b, config.Redaction{Personal: config.PersonalKinds}), secrettest.New(11)
	key := m.PrivateKey()
	for i, unit := range []string{
		"key", "password=", `password="`, "token=a,", "://a:", "bearer ", "cookie:a=b;", "sk-A1", "ghp_A1", "eyJA1", "akiaA1 ", "curl -u ", "mysql -p", `\`, "%25", "a@", "4111 ",
		"kind: Secret\n", key[:32], key[len(key)-30:], "QUFB", "41", "PASSWORD=" + m.Password() + "\n", m.Fill("<b50000>"), "0000000000000000\n",
	} {
		text := strings.Repeat(unit, 1<<20/len(unit))
		b.Run(fmt.Sprintf("%d-%.10s", i, unit), func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				r.Text(text)
			}
		})
	}
}
