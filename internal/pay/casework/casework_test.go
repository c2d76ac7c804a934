package casework_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/ledger"
	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/internal/model/modeltest"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/pay/casework"
	"github.com/aidr/aidr/schema"
)

func newDesk(t *testing.T, script modeltest.Script) *casework.Desk {
	cfg := must(config.Load(t.TempDir(), ""))
	cfg.Pay.Screening = &config.Screening{Blocklist: []string{"listed"}}
	must(0, cfg.Pay.Screening.Prepare())
	a := must(pay.Open(cfg))
	t.Cleanup(func() { _ = a.Close() })
	terms := pay.Terms{MaxAmount: "50", Currency: "USD", AllowedRecipients: []string{"shop", "listed"}, ExpiresAt: time.Now().Add(time.Hour).Unix()}
	if _, _, err := a.Issue(t.Context(), terms); err != nil {
		t.Fatal(err)
	}
	server := modeltest.New(script)
	t.Cleanup(server.Close)
	return &casework.Desk{Authority: a, Model: must(model.New(schema.Model{URL: server.URL, Name: modeltest.Name}, ""))}
}

func TestAModelCanOnlyMakeTheOutcomeStricter(t *testing.T) {
	for _, c := range []struct {
		to, amount, risk, plan string
		want                   pay.Decision
		planned                string
	}{
		{"shop", "10", "low", "pay", pay.Approved, "pay; the model agreed"},
		{"shop", "10", "high", "pay", pay.Held, "cannot release"},
		{"shop", "10", "low", "review", pay.Held, "review: chosen by the model"},
		{"shop", "10", "low", "reject", pay.Blocked, "reject: chosen by the model"},
		{"listed", "10", "low", "pay", pay.Held, "cannot release"},
		{"shop", "99", "low", "pay", pay.Blocked, "pay"},
		{"shop", "10", "?", "?", pay.Approved, "by the rules alone"},
	} {
		desk := newDesk(t, func(r modeltest.Request) modeltest.Reply {
			if strings.Contains(r.Text(), "Rate the risk") {
				return modeltest.Reply{Content: c.risk}
			}
			return modeltest.Reply{Content: "```json\n{\"reason\": \"so it seems\", \"choice\": \"" + c.plan + "\"}\n```"}
		})
		out := must(desk.Run(t.Context(), pay.Claim{To: c.to, Amount: c.amount}))
		steps := must(desk.Authority.Case(t.Context(), out.CaseID)).Steps
		if out.Decision != c.want || len(steps) != 4 || !strings.Contains(steps[2].Summary, c.planned) {
			t.Errorf("%+v: %s %q, by %v", c, out.Decision, out.Reasons, steps)
		}
	}
}

func TestAFailedModelIsSaidToHaveFailed(t *testing.T) {
	desk := newDesk(t, modeltest.Always(modeltest.Reply{Status: http.StatusUnauthorized}))
	out := must(desk.Run(t.Context(), pay.Claim{To: "shop", Amount: "10"}))
	if steps := must(desk.Authority.Case(t.Context(), out.CaseID)).Steps; out.Decision != pay.Approved || !strings.Contains(steps[1].Summary, "the model failed") {
		t.Errorf("%s, by %v", out.Decision, steps)
	}
}

func TestSignalsAreKeptButTheirSecretsAreNot(t *testing.T) {
	secret := "ghp" + "_" + ledger.NewID() + ledger.NewID() + "Zq7X"
	desk := newDesk(t, func(r modeltest.Request) modeltest.Reply {
		if strings.Contains(r.Text(), secret) {
			t.Error("the model was sent the secret")
		}
		return modeltest.Reply{Content: "pay"}
	})
	out := must(desk.Run(t.Context(), pay.Claim{To: "shop", Amount: "10", Signals: []pay.Signal{{Source: secret, Text: "my login is " + secret}}}))
	record := string(must(desk.Authority.Ledger().Last(t.Context(), ledger.Query{})).Record)
	if strings.Contains(record, secret) || !strings.Contains(record, "my login is [REDACTED") || !strings.Contains(record, out.Receipt.Signature) {
		t.Errorf("the ledger holds %s", record)
	}
}
