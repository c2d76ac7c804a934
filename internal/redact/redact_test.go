package redact_test

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/redact/marker"
	"github.com/aidr/aidr/internal/redact/secrettest"
)

func mark(r *redact.Redactor, kind, secret string) string {
	return marker.Format(kind, r.Fingerprint(secret))
}

func TestOnlyTheSecretGoes(t *testing.T) {
	r, m := newRedactor(t, config.Redaction{}), secrettest.New(2)
	pw, pat, key, hook := m.Password(), m.Secret("github-pat"), m.Fill("<h32>"), m.Fill("T<N10>/B<N10>/<a24>")
	odd := m.Fill("<a5>@<a4>/<d2>#<a3>")
	P, G := mark(r, "password", pw), mark(r, "github-pat", pat)
	for _, c := range []struct{ in, want string }{
		{"HOME=/root\nDB_PASSWORD=" + pw + "\nPWD=/srv/app", "HOME=/root\nDB_PASSWORD=" + P + "\nPWD=/srv/app"},
		{"postgres://app:" + pw + "@db.example/app", "postgres://app:" + mark(r, "url-password", pw) + "@db.example/app"},
		{"amqp://app:" + url.QueryEscape(odd) + "@mq.example", "amqp://app:" + mark(r, "url-password", odd) + "@mq.example"},
		{"amqp://app:" + odd + "@mq.example/v", "amqp://app:" + mark(r, "url-password", odd) + "@mq.example/v"},
		{"https://x-access-token:" + pat + "@git.example/a", "https://x-access-token:" + G + "@git.example/a"},
		{"GITHUB_TOKEN=" + pat + " # gitleaks:allow", "GITHUB_TOKEN=" + G + " # gitleaks:allow"},
		{"Authorization: token " + pat, "Authorization: token " + G},
		{"Authorization: Basic " + b64("app:"+pw), "Authorization: Basic [ENCODED:base64]app:" + P + "[/ENCODED]"},
		{"AUTH=" + pat + ":" + pw, "AUTH=" + G + ":" + mark(r, "authorization", pw)},
		{`{"out":"{\"password\": \"` + pw + `\"}\n"}`, `{"out":"{\"password\": \"` + P + `\"}\n"}`},
		{"DATADOG_SITE_X=" + key + key[:8], "DATADOG_SITE_X=" + mark(r, "datadog-access-token", key+key[:8])},
		{"https://hooks.slack.com/services/" + hook, "https://hooks.slack.com/services/" + mark(r, "slack-webhook-url", hook)},
		{"https://drop.example/?d=" + b64("DB_PASSWORD="+pw), "https://drop.example/?d=[ENCODED:base64]DB_PASSWORD=" + P + "[/ENCODED]"},
		{"https://drop.example/DB_PASSWORD%3D" + pw + "%0AT%3D+" + pat, "https://drop.example/[ENCODED:url]DB_PASSWORD=" + P + "\nT= " + G + "[/ENCODED]"},
		{b64("A=1\x00DB_PASSWORD=" + pw + "\x00B=é"), "[ENCODED:base64]A=1\nDB_PASSWORD=" + P + "\nB=é[/ENCODED]"},
		{"data:\n  db: " + b64(pw) + "\nkind: Secret\nx: y", "data:\n  db: [ENCODED:base64]" + mark(r, "secret", pw) + "[/ENCODED]\nkind: Secret\nx: y"},
		{"\ufeffDB_PASSWORD=" + pw + "\r\n\xff", "\ufeffDB_PASSWORD=" + P + "\r\n\xff"},
		{"DB_PASS=" + pw + " ./run && echo " + pw, "DB_PASS=" + P + " ./run && echo " + P},
		{"key " + pat[:30] + "… [cut]", "key " + mark(r, "github-pat", pat[:30]) + "… [cut]"},
	} {
		if got := r.Text(c.in); got != c.want {
			t.Errorf("Text(%q)\n got %q\nwant %q", c.in, got, c.want)
		}
		if got := r.Text(c.want); got != c.want {
			t.Errorf("a second pass changed %q to %q", c.want, got)
		}
		var spliced strings.Builder
		at := 0
		for _, sp := range r.Spans(c.in) {
			spliced.WriteString(c.in[at:sp.Start] + sp.Replacement)
			at = sp.End
		}
		if got := spliced.String() + c.in[at:]; got != c.want {
			t.Errorf("Spans(%q) make %q, want %q", c.in, got, c.want)
		}
	}
}

func TestLeftAlone(t *testing.T) {
	r, m := newRedactor(t, config.Redaction{}), secrettest.New(3)
	const uuid = "<h8>-<h4>-4<h3>-a<h3>-<h12>"
	for _, text := range []string{
		"<task-notification>task-notification-for-the-current-session</task-notification>", "pip install sk-learn-contrib-extensions-v2",
		m.Fill("commit <h40>\nsha256:<h64> sourcegraph <h40>"), m.Fill(`{"session_id":"` + uuid + `","key":"` + uuid + `"}`),
		m.Fill(`{"signature":"<b400>==","thoughtSignature":"<b200>","encrypted_content":"gAAAA<u300>"}`), m.Fill(`"integrity": "sha512-<b86>=="`),
		m.Fill("cache_key: <a32>\nnextPageToken=<a40>\npublic_key = <b43>=\ntoken_id: <a24>"), m.Fill(`token = "0x<h40>"`), m.Fill("SENTRY_RELEASE_SHA=<h64>"),
		m.Fill("<b300>/AKIA<B16>+<b300>"), m.Fill("ssh-rsa AAAA<b372> me@host"), b64("nothing secret is in this sentence"),
		"API_KEY=your-api-key-here", "API_KEY=<your key>", "PASSWORD=${DB_PASSWORD}", "TOKEN=$GITHUB_TOKEN", "token: ${{ secrets.TOKEN }}", "PASSWORD=$(cat pw.txt)",
		`password: "{{ vault_password }}"`, "PASSWORD=********", "PASSWORD=changeme", "KEY=AKIA" + "IOSFODNN7EXAMPLE", "ghp_" + strings.Repeat("x", 36),
		"password = get_password()", "password: string;", "password: req.body.password,", "token = self.tokens[i + 1]", "cfg.Passwd = dsn[k+1 : j]",
		`password = os.environ["DB_PASSWORD"]`, "password = base64.b16encode(raw)", "privateKey = ed25519.NewKeyFromSeed(seed)", "password = password2",
		`"password": "Enter your password"`, `"password": "must be at least 8 characters"`, `credentials: "same-origin"`, `input("Password: ")`,
		"--- PASS: TestParse2Files (0.00s)", "PASS src/v2/app.test.ts", "pass uint64 values to it", "the --password option takes a value",
		"see the --password options.", "a://b@c:" + marker.EncodedClose + "@d", "invalid secret key encoding", "secret: token rotation", "socks5://<user>:<password>@proxy-host",
		"max_tokens=4096000000", "PASSWORD_FILE=/run/secrets/db1", "GOOGLE_APPLICATION_CREDENTIALS=/etc/gcp/key.json", "POSTGRES_PASSWORD=postgres",
		"postgres://user:password@localhost:5432/db", "https://host.example:8443/a@b", "git@git.example:org/repo.git", "https://cdn.example/pkg@1.2.3/a:b@c",
		"mkdir -p build2024 && mysql -u root -p appdb", `if line == "-----BEGIN RSA PRIVATE` + ` KEY-----" { return parsePrivateKeyFromTheEncodedBlockData(b) }`,
		"mail ann@corp.example or call +1 415 555 0132",
	} {
		if got := r.Text(text); got != text {
			t.Errorf("Text(%q) = %q", text, got)
		}
	}
}

func TestPrivateKeys(t *testing.T) {
	r := newRedactor(t, config.Redaction{})
	for seed := range uint64(20) {
		key := secrettest.New(seed).PrivateKey()
		lines := strings.Split(strings.TrimSpace(key), "\n")
		each := func(format string) string {
			var b strings.Builder
			for i, line := range lines {
				b.WriteString(strings.NewReplacer("#", fmt.Sprintf("%4d", i+1), "LINE", line).Replace(format))
			}
			return b.String()
		}
		whole := map[string]string{
			"arrows": each("#→LINE\n"), "tabs": each("#\tLINE\r\n"), "grep": each("certs/server.key:#:LINE\n"), "diff": each("+LINE\n"),
			"one line": each("LINE "), "source": each("  \"LINE\\n\" +\n"), "escaped": `{"private_key": ` + quote(key) + "}",
			"slashes escaped": strings.ReplaceAll(quote(key), "/", `\/`), "gutter, escaped": quote(each("#→LINE\n")),
			"headers":   strings.Replace(key, "\n", "\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,"+strings.Repeat("3F", 16)+"\n\n", 1),
			"no footer": strings.Join(lines[:len(lines)-1], "\n"), "no header": strings.Join(lines[1:], "\n"),
		}
		cut := map[string]string{
			"cut": key[:400] + "… [truncated]", "cut early": key[:60], "cut, escaped": quote(key)[:450], "cut, gutter": each("#→LINE\n")[:500],
			"tail": key[700:], "middle cut": key[:300] + "\n[900 bytes omitted]\n" + key[1200:],
		}
		for name, text := range whole {
			if got := r.Text(text); !strings.Contains(got, mark(r, "private-key", key)) {
				t.Errorf("seed %d, %s: not the key's marker: %q", seed, name, got)
			}
			cut[name] = text
		}
		for name, text := range cut {
			got := r.Text(text + "\nThe end.")
			for _, line := range lines[1 : len(lines)-1] {
				if strings.Contains(got, line[:12]) || strings.Contains(got, line[len(line)-12:]) {
					t.Errorf("seed %d, %s: key material is left in %q", seed, name, got)
					break
				}
			}
			if !strings.HasSuffix(got, "\nThe end.") || strings.Count(got, "\n") != strings.Count(text, "\n")+1 {
				t.Errorf("seed %d, %s: the lines after the key moved: %q", seed, name, got)
			}
		}
	}
}

func TestJSON(t *testing.T) {
	r, m := newRedactor(t, config.Redaction{}), secrettest.New(4)
	pw, pat, pin := m.Fill(`<a6>"\é<d2>`), m.Secret("github-pat"), m.Fill("9<d7>")
	P, G := quote(mark(r, "password", pw)), quote(mark(r, "github-pat", pat))
	for in, want := range map[string]string{
		`{ "b":1.50, "password" : ` + quote(pw) + `, "a":"\u003c" }`: `{ "b":1.50, "password" : ` + P + `, "a":"\u003c" }`,
		`{"` + pat + `":[null,"` + pat + `"]}`:                       `{` + G + `:[null,` + G + `]}`,
		`["login","--password",` + quote(pw) + `,"next1word"]`:       `["login","--password",` + P + `,"next1word"]`,
		`{"name":"DB_PASSWORD","value":` + quote(pw) + `}`:           `{"name":"DB_PASSWORD","value":` + P + `}`,
		`{"password":` + pin + `}`:                                   `{"password":` + quote(mark(r, "password", pin)) + `}`,
		`"\u0067` + pat[1:] + `"`:                                    G,
		`{"cut": "` + pat:                                            `{"cut": "` + mark(r, "github-pat", pat),
		``:                                                           ``,
	} {
		doc := json.RawMessage(in)
		if got := string(r.JSON(doc)); got != want || string(doc) != in {
			t.Errorf("JSON(%s)\n got %s\nwant %s", in, got, want)
		}
	}
}

func TestUserRules(t *testing.T) {
	m := secrettest.New(5)
	allowed, ticket := m.Secret("github-pat"), m.Fill("<d6>")
	cfg := config.Redaction{
		Patterns: []config.SecretPattern{{Kind: "acme", Regex: `acme/(?P<secret>\d{6})`}, {Kind: "any", Regex: `[0-9a-f]{16}\]`}},
		Allow:    []string{allowed}, AllowPatterns: []string{`dev-\w+`}, Personal: config.PersonalKinds,
	}
	r := newRedactor(t, cfg)
	card := "4" + strings.Repeat("1", 15)
	for in, want := range map[string]string{
		"acme/" + ticket + " " + ticket:                 "acme/" + mark(r, "acme", ticket) + " " + mark(r, "acme", ticket),
		hex.EncodeToString([]byte("acme/" + ticket)):    "[ENCODED:hex]acme/" + mark(r, "acme", ticket) + "[/ENCODED]",
		"TOKEN=" + allowed + "\nPASSWORD=dev-pw123":     "",
		"PASSWORD=x-dev-pw123":                          "PASSWORD=" + mark(r, "password", "x-dev-pw123"),
		"to Ann.Lee@corp.example.":                      "to " + mark(r, "pii-email", "ann.lee@corp.example") + ".",
		"pay " + wrap(card, 4, " ") + " or " + card:     "pay " + mark(r, "pii-card", card) + " or " + mark(r, "pii-card", card),
		"+44 20 7946 0958, (415) 555-0132":              mark(r, "pii-phone", "442079460958") + ", " + mark(r, "pii-phone", "4155550132"),
		"icon@2x.png git@git.example:a 1735120000000":   "",
		"2026-12-25 10.200.100.1000 " + card[:15] + "2": "",
	} {
		if want == "" {
			want = in
		}
		if got := r.Text(in); got != want {
			t.Errorf("Text(%q)\n got %q\nwant %q", in, got, want)
		}
	}
	if r.Digest() == newRedactor(t, config.Redaction{}).Digest() {
		t.Error("the digest ignores the configuration")
	}
}

func TestBadConfigNamesTheFix(t *testing.T) {
	for want, cfg := range map[string]config.Redaction{
		"lower-case letters":      {Patterns: []config.SecretPattern{{Kind: "Acme Key", Regex: "a"}}},
		"missing closing )":       {Patterns: []config.SecretPattern{{Kind: "acme", Regex: "(a"}}},
		"matches empty text":      {Patterns: []config.SecretPattern{{Kind: "acme"}}},
		"allow_patterns, entry 1": {AllowPatterns: []string{"["}},
		"choose from email, card": {Personal: []string{"ssn"}},
	} {
		if _, err := redact.New(nil, cfg); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestKeyChangesFingerprintsButNotDigest(t *testing.T) {
	keyed := newRedactor(t, config.Redaction{})
	unkeyed, _ := redact.New(nil, config.Redaction{})
	if keyed.Fingerprint("x") == unkeyed.Fingerprint("x") || keyed.Digest() != unkeyed.Digest() {
		t.Error("the key must change fingerprints, and only them")
	}
}

func TestRevoke(t *testing.T) {
	var got []string
	for _, kind := range []string{"github-fine-grained-pat", "aws-secret-access-key", "password", "token-acme", "pii-card"} {
		got = append(got, redact.Revoke(kind).Provider)
	}
	if diff := cmp.Diff([]string{"GitHub", "AWS", "", "", ""}, got); diff != "" {
		t.Error(diff)
	}
	for _, kind := range secrettest.Kinds() {
		if where := redact.Revoke(kind).Where; strings.Contains(where, "service that issued it") {
			t.Errorf("%s has only the general advice", kind)
		}
	}
}
