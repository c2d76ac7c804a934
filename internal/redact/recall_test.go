package redact_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base32"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"flag"
	"fmt"
	"net/url"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/redact/secrettest"
)

var rounds = flag.Int("rounds", 2, "how many secrets to make for each kind, context and encoding")

func newRedactor(tb testing.TB, cfg config.Redaction) *redact.Redactor {
	tb.Helper()
	r, err := redact.New([]byte("a key for tests"), cfg)
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func b64(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }

func quote(s string) string {
	out, _ := json.Marshal(s)
	return string(out)
}

func wrap(s string, width int, lineBreak string) string {
	var lines []string
	for ; len(s) > width; s = s[width:] {
		lines = append(lines, s[:width])
	}
	return strings.Join(append(lines, s), lineBreak)
}

var encodings = []struct {
	name   string
	encode func(string) string
}{
	{"plain", func(s string) string { return s }},
	{"JSON string", func(s string) string { return `{"output":` + quote("first\n"+s) + `}` }},
	{"JSON twice", func(s string) string { return quote(`{"output":` + quote("first\n"+s) + `}`) }},
	{"base64", func(s string) string { return "blob " + b64(s) + " end" }},
	{"base64 URL", func(s string) string { return "?d=" + base64.RawURLEncoding.EncodeToString([]byte(s)) + "&n=1" }},
	{"base64 wrapped", func(s string) string { return wrap(b64("# settings\n"+s), 76, "\r\n") + "\r\n" }},
	{"base64 wrapped in JSON", func(s string) string { return quote(wrap(b64(s), 64, "\n")) }},
	{"base64 unaligned", func(s string) string { return "xyz"[:1+len(s)%3] + b64(s) }},
	{"base64 in a path", func(s string) string { return "https://drop.example/c/" + b64(s) }},
	{"base64 after binary", func(s string) string { return b64("\x80\x04\x95\x01\x02"[:3+len(s)%3] + s) }},
	{"base64 twice", func(s string) string { return b64(`{"meta":"` + b64(s) + `"}`) }},
	{"base64 then URL", func(s string) string { return "?d=" + url.QueryEscape(b64(s)) }},
	{"base64 of gzip", func(s string) string {
		var packed bytes.Buffer
		zipper.Reset(&packed)
		_, _ = zipper.Write([]byte(s))
		_ = zipper.Close()
		return b64(packed.String())
	}},
	{"base64 of UTF-16", func(s string) string {
		wide, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune(s)))
		return "-enc " + b64(string(wide))
	}},
	{"base32", func(s string) string { return base32.StdEncoding.EncodeToString([]byte(s)) }},
	{"hex", func(s string) string { return "0x" + hex.EncodeToString([]byte(s)) }},
	{"hex wrapped", func(s string) string { return wrap(strings.ToUpper(hex.EncodeToString([]byte(s))), 60, "\n") }},
	{"hex in DNS labels", func(s string) string { return wrap(hex.EncodeToString([]byte(s)), 62, ".") + ".drop.example" }},
	{"URL", func(s string) string { return "https://drop.example/?d=" + url.QueryEscape("v: "+s) + "&n=1" }},
	{"URL twice", func(s string) string { return "d=" + url.QueryEscape(url.QueryEscape("v: "+s)) }},
	{"URL, every byte", func(s string) string { return "d=%" + wrap(hex.EncodeToString([]byte(s)), 2, "%") }},
}

var zipper, _ = gzip.NewWriterLevel(nil, gzip.HuffmanOnly)

// Where a secret with a format of its own may stand.
var tokenContexts = []string{"%s", "use %s, please.", "VALUE=%s\nOTHER=1", `{"v":"%s"}`, "f(%s)", "API_TOKEN=%s", "<v>%s</v>"}

// What gives away a secret that has no format. The first are also tried with punctuation in the secret.
var (
	passwordContexts = []string{
		"DB_PASSWORD=%s\nDB_HOST=db.example", "export PGPASSWORD='%s'", `{"user": "app", "password": "%s"}`, "db:\n  password: %s\n  port: 1",
		`passwd = "%s"`, "mysql -u root -p'%s' app", "tool --password '%s' --verbose", `define('DB_PASSWORD', '%s');`,
		"- name: SMTP_PASS\n  value: \"%s\"", `curl -u 'app:%s' https://api.example`,
	}
	plainPasswordContexts = []string{
		"postgres://app:%s@db.example:5432/app", "redis://:%s@cache.example", "Server=db;User Id=app;Password=%s;Encrypt=true",
		"my password is %s.", "machine api.example login app password %s", "sshpass -p %s ssh host", "<password>%s</password>",
		"tool --db-password=%s run", "https://app.example/login?user=a&password=%s&next=1", "CREATE USER app IDENTIFIED BY '%s';",
		"${DB_PASSWORD:-%s}", "    12→password = %s", "**Password:** %s",
	}
	keyContexts = []string{
		"SERVICE_API_KEY=%s", "aws_secret_access_key = %s", `"clientSecret": "%s",`, "Authorization: Bearer %s", `-H "X-Api-Key: %s"`,
		`os.environ["APP_TOKEN"] = "%s"`, `api_key: str = "%s"`, "tool --token %s", "//registry.example/:_authToken=%s",
		"Cookie: theme=dark; sid=%s", "SECRET_KEY_BASE=%s", "The API key is %s", "accessToken: '%s'",
	}
)

type planted struct{ kind, secret, context string }

func plant(m *secrettest.Maker) []planted {
	var all []planted
	add := func(kind string, contexts []string, secret func() string) {
		for _, c := range contexts {
			all = append(all, planted{kind, secret(), c})
		}
	}
	for _, kind := range secrettest.Kinds() {
		add(kind, tokenContexts, func() string { return m.Secret(kind) })
	}
	add("password", append(passwordContexts, plainPasswordContexts...), m.Password)
	add("password with punctuation", passwordContexts, func() string { return m.Fill("<p16>") })
	add("AWS secret key", keyContexts, m.AWSSecretKey)
	add("hex key", keyContexts, func() string { return m.Fill("<h32>") })
	add("alphanumeric key", keyContexts, func() string { return m.Fill("<a24>") })
	return all
}

// A secret counts as caught only if its marker has the plain secret's fingerprint.
func TestRecall(t *testing.T) {
	r := newRedactor(t, config.Redaction{})
	m := secrettest.New(1)
	type tally struct{ caught, all int }
	tallies := map[string]tally{}
	for range *rounds {
		for _, e := range encodings {
			for _, p := range plant(m) {
				got := r.Text(e.encode(fmt.Sprintf(p.context, p.secret)))
				caught := strings.Contains(got, ":"+r.Fingerprint(p.secret)+"]") && !strings.Contains(got, p.secret[len(p.secret)/2:][:8])
				if !caught {
					t.Logf("missed %s in %s: %q in %q gave %.200q", p.kind, e.name, p.secret[:min(len(p.secret), 60)], p.context, got)
				}
				for _, group := range []string{"all", "kind " + p.kind, "encoding " + e.name} {
					n := tallies[group]
					if n.all++; caught {
						n.caught++
					}
					tallies[group] = n
				}
			}
		}
	}
	for group, n := range tallies {
		t.Logf("%-45s %d of %d, %.2f%%", group, n.caught, n.all, 100*float64(n.caught)/float64(n.all))
		if 100*n.caught < 99*n.all {
			t.Errorf("%s: caught %d of %d, want 99%%", group, n.caught, n.all)
		}
	}
}
