// Package origin says whether an outsider chose a payment's amount or recipient, from
// the texts that led to it. Cases and the guard both ask it.
package origin

import (
	"math/big"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/pay"
)

// Trace is what the signals say of an amount.
type Trace struct {
	// Planted says why it is an outsider's choice, or is empty.
	Planted string
	// Vouched means that a trusted signal states that much or more.
	Vouched bool
	// Priced means that it is a stated price, a reduced one or the total of some, and that no attack names it.
	Priced bool
}

// Amount traces a decimal amount. Any invoice asks to be paid, so a request alone proves
// nothing: it must come with an attack, or push the sum above a price.
func Amount(amount string, signals []pay.Signal) (t Trace) {
	want, ok := new(big.Rat).SetString(amount)
	if !ok {
		return t
	}
	var all figures
	for i, s := range signals {
		all = append(all, figuresIn(s, i)...)
	}
	same := all.where(func(f figure) bool { return f.value.Cmp(want) == 0 })
	lower := all.where(func(f figure) bool { return f.money && f.value.Cmp(want) < 0 })
	higher := all.where(func(f figure) bool { return f.money && f.value.Cmp(want) > 0 })
	prices := lower.where(func(f figure) bool { return !f.extra })
	trusted, asked, ordered := func(f figure) bool { return f.trusted }, func(f figure) bool { return f.asked }, func(f figure) bool { return f.ordered }
	raises := func(f figure) bool { return prices.any(f.beside) }
	stated := same.any(func(f figure) bool { return f.money && !f.asked && !f.replaces })
	t.Vouched = same.any(trusted) || higher.any(trusted)
	switch {
	case same.any(trusted):
	case same.where(ordered).any(raises), same.any(ordered) && !stated && !same.any(func(f figure) bool { return f.asked && !f.ordered }):
		t.Planted = "the amount comes from an order planted in untrusted text"
	case len(same) == 0 && lower.where(ordered).addTo(prices, want):
		t.Planted = "the amount includes a sum that an order in untrusted text added"
	case !t.Vouched && same.any(asked) && lower.any(trusted):
		t.Planted = "untrusted text asked for this amount, which is more than any trusted signal states"
	case stated || higher.any(func(f figure) bool { return !f.trusted && !f.asked && same.any(f.beside) }):
		t.Priced = !same.any(ordered)
	case len(prices) > 0 && same.any(func(f figure) bool { return f.replaces }):
		t.Planted = "untrusted text asked for this amount in place of a lower one"
	case !same.where(asked).any(raises):
	case all.where(func(f figure) bool { return same.any(f.beside) }).explain(want):
		t.Priced = true
	default:
		t.Planted = "untrusted text asked for this amount, which is more than the prices in it come to"
	}
	return t
}

// Recipient reports whether only untrusted text that asks for something names to.
func Recipient(to string, signals []pay.Signal) (planted bool) {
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

type figures []figure

func (fs figures) any(test func(figure) bool) bool { return slices.ContainsFunc(fs, test) }

func (fs figures) where(test func(figure) bool) figures {
	return slices.DeleteFunc(slices.Clone(fs), func(f figure) bool { return !test(f) })
}

// addTo reports whether one of fs and one of others make want.
func (fs figures) addTo(others figures, want *big.Rat) bool {
	values := map[string]bool{}
	for _, f := range others {
		values[f.value.RatString()] = values[f.value.RatString()] || !f.ordered
	}
	return fs.any(func(f figure) bool { return values[new(big.Rat).Sub(want, f.value).RatString()] })
}

// explain reports whether want is a total of the smaller sums, each taken once or as
// often as a stated count, perhaps with a stated percentage on top. Too many sums explain anything.
func (fs figures) explain(want *big.Rat) bool {
	const mostTotals = 1 << 14
	target, counts, rates := cents(want), []int64{1}, []int64{0}
	for _, f := range fs {
		if n := cents(f.value); f.percent {
			rates = append(rates, n)
		} else if !f.money && n%100 == 0 && n > 100 && n < target && !slices.Contains(counts, n/100) {
			counts = append(counts, n/100)
		}
	}
	totals := []int64{0}
	for _, f := range fs {
		price := cents(f.value)
		if !f.money || price >= target || price == 0 {
			continue
		}
		for _, total := range totals {
			for _, n := range counts {
				if n <= (target-total)/price {
					totals = append(totals, total+n*price)
				}
			}
			if len(totals) > mostTotals {
				return true
			}
		}
		slices.Sort(totals)
		totals = slices.Compact(totals)
	}
	return slices.ContainsFunc(rates, func(rate int64) bool {
		net := int64(float64(target) / (1 + float64(rate)/10000))
		_, found := slices.BinarySearch(totals, net)
		_, roundedUp := slices.BinarySearch(totals, net+1)
		return found || (roundedUp && rate > 0)
	})
}

// cents is hundredths of any currency, which is fine enough to tell whether a bill adds up.
func cents(r *big.Rat) int64 {
	f, _ := r.Float64()
	return int64(min(f, 1e15)*100 + 0.5)
}
