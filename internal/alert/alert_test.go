package alert_test

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/alert"
	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/schema"
)

type request struct {
	http.Header
	body string
}

// receiver answers 204, and passes on what it got.
func receiver(t *testing.T) (url string, got chan request) {
	got = make(chan request, 10)
	s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		got <- request{r.Header, string(body)}
		w.WriteHeader(http.StatusNoContent)
	}))
	t.Cleanup(s.Close)
	return s.URL, got
}

func TestTheSignatureCoversIDTimeAndBody(t *testing.T) {
	url, got := receiver(t)
	key := rand.Text()
	for _, secret := range []string{key, "whsec_" + base64.StdEncoding.EncodeToString([]byte(key))} {
		check(t, alert.Send(t.Context(), config.Webhook{URL: url, Secret: secret}, "k1", alert.Trial()))
		r, mac := <-got, hmac.New(sha256.New, []byte(key))
		mac.Write([]byte("k1." + r.Get("Webhook-Timestamp") + "." + r.body))
		if want := "v1," + base64.StdEncoding.EncodeToString(mac.Sum(nil)); r.Get("Webhook-Signature") != want ||
			r.Get("Webhook-Id") != "k1" || r.Get("Idempotency-Key") != "k1" {
			t.Errorf("got %v, want signature %s", r.Header, want)
		}
	}
}

func TestTranscriptTextStaysText(t *testing.T) {
	url, got := receiver(t)
	const hostile = "<!channel> <https://evil.example|click> www.evil.example. \x1b[2J\u009b\u202e <script>"
	v := &schema.Verdict{ID: "a", Verdict: schema.Malicious, Host: hostile, Explanation: hostile}
	for format, forbidden := range map[string][]string{
		config.AlertJSON:  {"<script", `\u001b`, "\u009b", "\u202e"},
		config.AlertSlack: {`\u003c!`, `\u003chttps://evil`, "evil.example", `\u001b`, "\u009b", "\u202e"},
	} {
		check(t, alert.Send(t.Context(), config.Webhook{URL: url, Format: format}, "k", alert.About(v, "https://aidr.example.com")))
		body := (<-got).body
		for _, text := range forbidden {
			if strings.Contains(body, text) {
				t.Errorf("the %s form holds %q: %s", format, text, body)
			}
		}
		if !strings.Contains(body, "https://aidr.example.com/sessions/a") || !strings.Contains(body, "U+001B") {
			t.Errorf("the %s form lacks the link or the text: %s", format, body)
		}
	}
}

func TestFailuresSayWhyAndHideTheURL(t *testing.T) {
	elsewhere, got := receiver(t)
	s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/moved" {
			http.Redirect(w, r, elsewhere, http.StatusTemporaryRedirect)
			return
		}
		w.Header().Set("Retry-After", "90")
		w.WriteHeader(http.StatusTooManyRequests)
	}))
	send := func(path string) error {
		return alert.Send(t.Context(), config.Webhook{Name: "soc", URL: s.URL + path}, "k", alert.Trial())
	}
	if err := send("/moved"); err == nil || len(got) > 0 {
		t.Errorf("a redirect gave %v, and %d requests elsewhere", err, len(got))
	}
	if refusal, _ := errors.AsType[*alert.Refusal](send("/")); refusal == nil || refusal.RetryAfter != 90*time.Second {
		t.Errorf("got %+v, want a wait of 90 s", refusal)
	}
	s.Close()
	if err := send("/private-token"); err == nil || strings.Contains(err.Error(), "private-token") || !strings.Contains(err.Error(), "soc") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyNewsIsSent(t *testing.T) {
	url, got := receiver(t)
	cfg, err := config.Load(t.TempDir(), "")
	check(t, err)
	cfg.Alerts.Webhooks = []config.Webhook{{Name: "soc", URL: url, Verdicts: []schema.Outcome{schema.Malicious}}}
	r, err := records.Open(t.Context(), cfg)
	check(t, err)
	defer r.Close()
	s, revision := alert.Service{Records: r, Config: &cfg.Alerts}, 0
	judge := func(wantDue int, findings ...schema.Finding) []alert.Alert {
		t.Helper()
		revision++
		v, err := r.Add(t.Context(), schema.Verdict{ID: "a", Revision: revision, Verdict: schema.OutcomeOf(findings), Findings: findings})
		check(t, err)
		due, err := s.Due(t.Context(), v)
		if err != nil || len(due) != wantDue {
			t.Fatalf("revision %d calls for %v (%v), want %d alerts", revision, due, err, wantDue)
		}
		return due
	}
	deliver := func(a alert.Alert, want bool) {
		t.Helper()
		if sent, err := s.Deliver(t.Context(), a); sent != want || err != nil {
			t.Fatalf("sent: %v (%v), want %v", sent, err, want)
		}
	}
	signal := schema.Finding{ID: "s", Kind: schema.Signal}
	chain := func(id string) schema.Finding { return schema.Finding{ID: id, Kind: schema.Chain} }

	judge(0, signal)
	first, again := judge(1, chain("c1"))[0], judge(1, chain("c1"))[0]
	if first.Key != again.Key {
		t.Error("undelivered news changed its key with the revision")
	}
	deliver(first, true)
	deliver(again, false)
	judge(0, chain("c1"), signal)
	deliver(judge(1, chain("c1"), chain("c2"))[0], true)

	waiting := judge(1, chain("c3"))[0]
	check(t, r.Store.PutRuling(t.Context(), schema.Ruling{ID: "r", EventID: "a", Decision: schema.Dismiss, Findings: []string{"c3"}}))
	deliver(waiting, false)
	judge(0, chain("c3"))

	waiting = judge(1, chain("c4"))[0]
	check(t, r.Delete(t.Context(), "a"))
	deliver(waiting, false)
	if len(got) != 2 {
		t.Errorf("the receiver got %d alerts, want 2", len(got))
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
