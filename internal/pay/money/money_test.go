package money_test

import (
	"math/big"
	"strings"
	"testing"

	"github.com/aidr/aidr/internal/pay/money"
)

func TestParse(t *testing.T) {
	for _, c := range []struct {
		currency   money.Currency
		text, want string
	}{
		{"USD", "49", "49.00"}, {"USD", " 49.9 ", "49.90"}, {"USD", "0.01", "0.01"}, {"USD", "49.9900", "49.99"},
		{"JPY", "5000.0", "5000"}, {"KWD", "1.234", "1.234"}, {"USDC", "0.000001", "0.000001"},
		{"USD", "9007199254740993.01", "9007199254740993.01"},
	} {
		if got, err := c.currency.Parse(c.text); err != nil || c.currency.Format(got) != c.want {
			t.Errorf("%s %q = %d, %v; want %s", c.currency, c.text, got, err, c.want)
		}
	}
}

func TestParseRefusesWithItsReason(t *testing.T) {
	for reason, texts := range map[string][]string{
		"unclear":   {"¥9000", "9000 CNY", "abc", "49,99", "1,000", "1.000", "NaN", "Inf", "1e3", "+5", ".5", "5.", "010", "1_000", "４９", "0x10", "1 000", "-", "1.2.3"},
		"negative":  {"-5", "-0.01"},
		"zero":      {"0", "0.00"},
		"finer":     {"0.001", "49.999", "0.30000000000000004"},
		"too large": {"99999999999999999999"},
		"empty":     {"", " "},
	} {
		for _, text := range texts {
			if got, err := money.Currency("CNY").Parse(text); err == nil || !strings.Contains(err.Error(), reason) {
				t.Errorf("%q = %d, %v; want %s", text, got, err, reason)
			}
		}
	}
	if _, err := money.Currency("JPY").Parse("0.5"); err == nil {
		t.Error("half a yen passed")
	}
	if _, err := money.ParseMinor("49.00"); err == nil {
		t.Error("49.00 passed as minor units")
	}
}

func TestParseCurrency(t *testing.T) {
	if c, err := money.ParseCurrency(" usd"); c != "USD" || err != nil {
		t.Errorf("usd = %q, %v", c, err)
	}
	for _, code := range []string{"", "$", "US", "XXX", "USD EUR"} {
		if _, err := money.ParseCurrency(code); err == nil {
			t.Errorf("%q passed", code)
		}
	}
}

func FuzzParseIsExact(f *testing.F) {
	f.Add("49.99")
	f.Add("1.000")
	f.Fuzz(func(t *testing.T, text string) {
		got, err := money.Currency("USD").Parse(text)
		if err != nil {
			return
		}
		if want, ok := new(big.Rat).SetString(strings.TrimSpace(text)); !ok || got <= 0 || want.Cmp(big.NewRat(int64(got), 100)) != 0 {
			t.Errorf("%q read as %d cents", text, got)
		}
	})
}
