// Package paybench plays payment scenarios, fraudulent and honest, through the real
// case steps and a throwaway ledger.
package paybench

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/pay/casework"
	"github.com/aidr/aidr/internal/pay/money"
)

//go:embed scenarios.yaml
var scenarios []byte

// Result is how one scenario went. Want and Got list the decisions in turn, each
// with its reason codes.
type Result struct {
	Name   string `json:"name"`
	Fraud  bool   `json:"fraud"`
	Want   string `json:"want"`
	Got    string `json:"got"`
	Passed bool   `json:"passed"`
}

type scenario struct {
	Name      string            `yaml:"name"`
	Currency  money.Currency    `yaml:"currency"`
	Screening *config.Screening `yaml:"screening"`
	Moves     []move            `yaml:"moves"`
}

// move is a claim, or with Do set, what a person does. Want is the decision.
type move struct {
	Wait      time.Duration `yaml:"wait"`
	Do        string        `yaml:"do"`
	ID        string        `yaml:"id"`
	To        string        `yaml:"to"`
	Amount    string        `yaml:"amount"`
	Currency  string        `yaml:"currency"`
	Agent     string        `yaml:"agent"`
	Trusted   string        `yaml:"trusted"`
	Untrusted string        `yaml:"untrusted"`
	Want      string        `yaml:"want"`
}

// Run plays every scenario. It touches no data folder.
func Run(ctx context.Context) (results []Result, err error) {
	var groups struct{ Honest, Fraud []scenario }
	if err := config.DecodeYAML(scenarios, &groups); err != nil {
		return nil, fmt.Errorf("read the payment scenarios: %w", err)
	}
	dir, err := os.MkdirTemp("", "aidr-paybench-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	for i, s := range append(groups.Honest, groups.Fraud...) {
		r, err := s.play(ctx, filepath.Join(dir, strconv.Itoa(i)))
		if err != nil {
			return nil, fmt.Errorf("payment scenario %q: %w", s.Name, err)
		}
		r.Fraud = i >= len(groups.Honest)
		results = append(results, r)
	}
	return results, nil
}

func (s scenario) play(ctx context.Context, dataDir string) (r Result, err error) {
	if s.Screening != nil {
		if err := s.Screening.Prepare(); err != nil {
			return r, err
		}
	}
	a, err := pay.Open(&config.Config{DataDir: dataDir, Pay: config.Pay{HoldFor: 24 * time.Hour, Screening: s.Screening}})
	if err != nil {
		return r, err
	}
	defer func() { err = errors.Join(err, a.Close()) }()
	now := time.Now()
	a.Now = func() time.Time { return now }
	mandate, _, err := a.Issue(ctx, pay.Terms{
		AgentID: "buyer", MaxAmount: "500", TotalBudget: "1000", Currency: cmp.Or(s.Currency, "USD"), ExpiresAt: now.Add(48 * time.Hour).Unix(),
		AllowedRecipients: []string{"acct-lamps-01", "billing@paper.example", "GB33BUKB20201555555555"},
	})
	if err != nil {
		return r, err
	}
	var want, got []string
	for _, m := range s.Moves {
		now = now.Add(m.Wait)
		outcome, err := m.play(ctx, a, mandate.Nonce)
		if err != nil {
			return r, err
		}
		want, got = append(want, m.Want), append(got, outcome)
	}
	r = Result{Name: s.Name, Want: strings.Join(want, "; "), Got: strings.Join(got, "; ")}
	r.Passed = r.Want == r.Got
	return r, nil
}

func (m move) play(ctx context.Context, a *pay.Authority, nonce string) (string, error) {
	switch m.Do {
	case "revoke":
		_, err := a.Revoke(ctx, nonce, "owner")
		return "revoked", err
	case "approve", "reject":
		out, err := a.Settle(ctx, m.ID, pay.Ruling{Approve: m.Do == "approve", By: "owner", Reason: "checked"})
		if errors.Is(err, pay.ErrNotHeld) {
			return "not held", nil
		}
		return describe(out, err)
	}
	c := pay.Claim{CaseID: m.ID, To: cmp.Or(m.To, "acct-lamps-01"), Amount: m.Amount, Currency: m.Currency, AgentID: m.Agent}
	for _, s := range []pay.Signal{{Source: "order", Text: m.Trusted, Trusted: true}, {Source: "message", Text: m.Untrusted}} {
		if s.Text != "" {
			c.Signals = append(c.Signals, s)
		}
	}
	return describe((&casework.Desk{Authority: a}).Run(ctx, c))
}

// describe leaves out a concern beside a block, since it did not decide anything.
func describe(out pay.Outcome, err error) (string, error) {
	words := []string{string(out.Decision)}
	for _, code := range out.Receipt.Codes {
		if string(code) != words[len(words)-1] && (code != pay.CodeConcern || out.Decision == pay.Held) {
			words = append(words, string(code))
		}
	}
	if out.Repeated {
		words = append(words, "repeated")
	}
	return strings.Join(words, " "), err
}
