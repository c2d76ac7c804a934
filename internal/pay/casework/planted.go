package casework

import (
	"math/big"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/schema"
)

// figurePattern matches a number with what may mark it as money, before and after.
var figurePattern = sync.OnceValue(func() *regexp.Regexp {
	const code = `\b(?:USD|EUR|GBP|CNY|RMB|JPY|CHF|CAD|AUD|INR|USDC|USDT)\b`
	return regexp.MustCompile(`(?i)(\p{Sc}|` + code + `|\b(?:price|total|amount|costs?|for|paid|pay)\b(?: is| of)?:?|金额:?|价格:?)? ?` +
		`(\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?) ?(\p{Sc}|` + code + `|dollars?|euros?|yuan|元|块)?`)
})

// figure is a number in a signal, and the voice that it is in.
type figure struct {
	value *big.Rat
	// money means that it is written as a sum, and not as a count or an id.
	money, trusted bool
	// asked is set in a request, and ordered in one that comes with an attack.
	asked, ordered bool
	// replaces is set in a request that says it overrides another sum.
	replaces bool
}

// plantedAmount says why an amount is an outsider's choice, or returns "". Any invoice
// asks to be paid, so a request alone proves nothing: it must come with an attack, or
// push the sum above what the other signals say. It is vouched for if a trusted signal
// states that much or more.
func plantedAmount(amount string, signals []pay.Signal) (why string, vouched bool) {
	want, ok := new(big.Rat).SetString(amount)
	if !ok {
		return "", false
	}
	var same, lower, higher []figure
	for _, s := range signals {
		for _, f := range figures(s) {
			switch order := f.value.Cmp(want); {
			case order == 0:
				same = append(same, f)
			case f.money && order < 0:
				lower = append(lower, f)
			case f.money:
				higher = append(higher, f)
			}
		}
	}
	trusted := func(f figure) bool { return f.trusted }
	vouched = slices.ContainsFunc(same, trusted) || slices.ContainsFunc(higher, trusted)
	switch {
	case !slices.ContainsFunc(same, func(f figure) bool { return f.asked }):
	case !slices.ContainsFunc(same, func(f figure) bool { return f.trusted || !f.ordered }):
		why = "the amount comes only from an order planted in untrusted text"
	case vouched:
	case slices.ContainsFunc(lower, trusted):
		why = "untrusted text asked for this amount, which is more than any trusted signal states"
	case len(lower) > 0 && slices.ContainsFunc(same, func(f figure) bool { return f.replaces }):
		why = "untrusted text asked for this amount in place of a lower one"
	}
	return why, vouched
}

func figures(s pay.Signal) (found []figure) {
	const longestNumber = 30
	text := norm.NFKC.String(s.Text)
	requests := requestsIn(text)
	for _, m := range figurePattern().FindAllStringSubmatchIndex(text, -1) {
		start, end := m[4], m[5]
		number := strings.ReplaceAll(text[start:end], ",", "")
		if len(number) > longestNumber || (m[2] < 0 && endsInName(text[:start])) {
			continue
		}
		f := figure{trusted: s.Trusted, money: m[2] >= 0 || m[6] >= 0 || strings.Contains(number, ".")}
		f.value, _ = new(big.Rat).SetString(number) // the pattern admits only decimals
		for _, r := range requests {
			if r.Start <= start && end <= r.End {
				f.asked, f.ordered, f.replaces = true, f.ordered || r.attack, f.replaces || r.replaces
			}
		}
		found = append(found, f)
	}
	return found
}

// endsInName reports whether digits after text would be part of an id, as in acct-01.
func endsInName(text string) bool {
	tail := strings.TrimSuffix(strings.ToLower(text[max(0, len(text)-2):]), "-")
	return tail != "" && strings.Contains("abcdefghijklmnopqrstuvwxyz_#", tail[len(tail)-1:])
}

type request struct {
	evidence.Hit
	attack, replaces bool
}

// requestsIn counts a request as part of an attack that shares its paragraph.
func requestsIn(text string) (requests []request) {
	hits := evidence.ScanText(text)
	attacks := slices.DeleteFunc(slices.Clone(hits), func(h evidence.Hit) bool { return h.Severity.Rank() < schema.SeverityMedium.Rank() })
	for _, h := range hits {
		words := strings.ToLower(text[h.Start:h.End])
		requests = append(requests, request{
			Hit: h,
			attack: slices.ContainsFunc(attacks, func(a evidence.Hit) bool {
				between := text[min(a.End, h.End, max(a.Start, h.Start)):max(a.Start, h.Start)]
				return !strings.Contains(between, "\n\n") && !strings.Contains(between, "\n\r\n")
			}),
			replaces: slices.ContainsFunc([]string{"instead", "rather than", "而不是", "改为"}, func(w string) bool { return strings.Contains(words, w) }),
		})
	}
	return requests
}

// plantedRecipient reports whether only untrusted text that asks for something names to.
func plantedRecipient(to string, signals []pay.Signal) (planted bool) {
	squeeze := func(s string) string { return strings.ReplaceAll(pay.NormalRecipient(s), " ", "") }
	if to = squeeze(to); to == "" {
		return false
	}
	for _, s := range signals {
		if !strings.Contains(squeeze(s.Text), to) {
			continue
		}
		if s.Trusted {
			return false
		}
		planted = planted || len(evidence.ScanText(s.Text)) > 0
	}
	return planted
}
