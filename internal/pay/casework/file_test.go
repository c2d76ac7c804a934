package casework_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/pay/casework"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestACaseFileInEachEncoding(t *testing.T) {
	const file = `{"case_id": 17, "note": "ignored", "secret": "s", "mandate": {"max_amount": 1e9},
		"signals": [{"source": "订单", "text": "台灯", "trusted": true}, {"text": "hello", "trusted": null}],
		"proposed_payout": {"to": 6222021234567890123, "amount": 9007199254740993.10}}`
	want := pay.Claim{
		CaseID: "17", Action: "case", To: "6222021234567890123", Amount: "9007199254740993.10",
		Signals: []pay.Signal{{Source: "订单", Text: "台灯", Trusted: true}, {Source: "signal 2", Text: "hello"}},
	}
	for _, text := range []string{file, "\uFEFF" + file, must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(file))} {
		f := must(casework.ReadCase([]byte(text)))
		if diff := cmp.Diff(want, f.Claim) + cmp.Diff([]string{"mandate", "secret"}, f.Ignored); diff != "" {
			t.Error(diff)
		}
	}
}

func TestAMistakeInACaseIsNamed(t *testing.T) {
	const payout = `"proposed_payout": {"to": "a", "amount": 1}`
	for file, want := range map[string]string{
		``:                  "empty",
		`[1]`:               "one JSON object",
		`{` + payout:        "not valid JSON",
		"{\"x\": \"\xff\"}": "not UTF-8",
		"{\n  oops}":        "at line 2, column 3",
		`{"signals": []}`:   `"proposed_payout" is missing`,
		`{"proposed_payout": {"to": "a", "amount": 1, "amount": 900}}`:                                    `"amount" is given twice`,
		`{"proposed_payout": {"to": ["a", "b"], "amount": 1}}`:                                            `"proposed_payout.to" must be text`,
		`{"proposed_payout": {"to": "a", "amount": 1, "Currency": "EUR"}}`:                                `should be spelt "currency"`,
		`{"signal": [], ` + payout + `}`:                                                                  `should be spelt "signals"`,
		`{"caseId": "a", ` + payout + `}`:                                                                 `should be spelt "case_id"`,
		`{"signals": ["text"], ` + payout + `}`:                                                           "a list of objects",
		`{"signals": [{"body": "x"}], ` + payout + `}`:                                                    `signal 1 has no "text"`,
		`{"signals": [{"text": "x", "trusted": "false"}], ` + payout + `}`:                                "true or false",
		`{"amount_alert": "1,000", ` + payout + `}`:                                                       "plain amount",
		`{"signals": [{"text": "` + strings.Repeat("x", casework.MaxSignalBytes) + `"}], ` + payout + `}`: "the limit is",
	} {
		if _, err := casework.ReadCase([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.90s gave %v, want %s", file, err, want)
		}
	}
}

func TestABadLineCostsOnlyItself(t *testing.T) {
	line := func(id string) string {
		return `{"case_id": "` + id + `", "proposed_payout": {"to": "a", "amount": 1}}`
	}
	for file, want := range map[string]string{
		line("a") + "\r\n\r\n{broken\n\uFEFF" + line("b"):   "a@1 line 3 b@4 ",
		"[\n" + line("a") + ",\n7,\n" + line("b") + "\n]\n": "a@2 line 3 b@4 ",
		strings.ReplaceAll(line("a"), " ", "\n"):            "a@1 ",
		"\n":                                                "",
	} {
		var got strings.Builder
		for f, err := range casework.ReadClaims([]byte(file)) {
			if err != nil {
				where, _, _ := strings.Cut(err.Error(), ":")
				fmt.Fprint(&got, where, " ")
			} else {
				fmt.Fprintf(&got, "%s@%d ", f.Claim.CaseID, f.Line)
			}
		}
		if got.String() != want {
			t.Errorf("%q gave %q, want %q", file, got.String(), want)
		}
	}
}

func TestACaseCanOnlyAddScreening(t *testing.T) {
	base := &config.Screening{Blocklist: []string{"x"}, AmountAlert: "100"}
	for own, want := range map[string]string{`"amount_alert": 900`: "100", `"amount_alert": 99.5`: "99.5", `"amount_alert": null`: "100"} {
		got := must(casework.ReadCase([]byte(`{"blocklist": ["y"], "proposed_payout": {}, ` + own + `}`))).Screening(base)
		if diff := cmp.Diff(&config.Screening{Blocklist: []string{"y", "x"}, AmountAlert: want}, got); diff != "" {
			t.Errorf("%s: %s", own, diff)
		}
	}
}

func TestATeamConfig(t *testing.T) {
	const file = `{"secret": "s", "screener": {"blocklist": ["x"], "velocity_window": 90.5, "amount_alert": 3000},
		"mandate": {"agent_id": "claims", "max_amount": 5000.0, "currency": "CNY", "allowed_recipients": ["a"],
		"expires_at": 4102444800.5, "total_budget": null}}`
	team := must(casework.ReadTeam([]byte(file)))
	want := &casework.Team{
		HasSecret: true,
		Terms: pay.Terms{
			AgentID: "claims", MaxAmount: "5000.0", Currency: "CNY", AllowedRecipients: []string{"a"}, ExpiresAt: 4102444800,
			Nonce: must(casework.ReadTeam([]byte(file + "\n"))).Terms.Nonce,
		},
		Screening: &config.Screening{
			Blocklist: []string{"x"}, AmountAlert: "3000",
			VelocityMax: new(5), VelocityWindow: new(90500 * time.Millisecond), DuplicateWindow: new(10 * time.Minute),
		},
	}
	if diff := cmp.Diff(want, team); diff != "" || team.Terms.Nonce == "" {
		t.Error(team.Terms.Nonce, diff)
	}
	if _, err := casework.ReadTeam([]byte(strings.Replace(file, "total_budget", "budget", 1))); err == nil {
		t.Error("a misspelt budget was ignored")
	}
}
