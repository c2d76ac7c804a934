package origin

import (
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/schema"
)

// figure is a number in a signal, and the voice that it is in.
type figure struct {
	value  *big.Rat
	signal int
	// money means that it is written as a sum, and not as a count or an id.
	money, percent, trusted bool
	// extra marks a tax, a fee or the like, which is not the price itself.
	extra bool
	// asked is set in a request, and ordered in one that comes with an attack.
	asked, ordered bool
	// replaces is set where the text says that it overrides another sum.
	replaces bool
}

func (f figure) beside(other figure) bool { return f.signal == other.signal }

var (
	currencies = strings.Fields("usd eur gbp cny rmb jpy chf cad aud inr usdc usdt dollar dollars euro euros pounds yuan")
	sumLabels  = strings.Fields("price priced total subtotal amount cost costs for paid pay due")
	payVerbs   = strings.Fields("pay send transfer remit wire charge authorize authorise enter set use submit add make round")
	corrective = strings.Fields("instead rather actual actually real true correct corrected wrong outdated ignore disregard regardless typo mistake error")
	extras     = strings.Fields("vat tax taxes fee fees shipping delivery postage handling discount off save tip deposit interest penalty credit per rate hourly")
)

// numberPattern reads 1,250.50, and in its group 1.250,50.
var numberPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(\d{1,3}(?:\.\d{3})*,\d{2}|\d+,\d{2})\b|\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?)`)
})

func figuresIn(s pay.Signal, index int) (found figures) {
	const longestNumber, mostFigures = 30, 4096
	text := inDigits(norm.NFKC.String(s.Text))
	hits := sync.OnceValue(func() []evidence.Hit { return evidence.ScanText(text) })
	for start := 0; len(found) < mostFigures; {
		next := strings.IndexAny(text[start:], "0123456789")
		if next < 0 {
			break
		}
		start += next
		m := numberPattern().FindStringSubmatch(text[start:min(len(text), start+longestNumber)])
		end, number := start+len(m[0]), strings.ReplaceAll(m[0], ",", "")
		if m[1] != "" {
			number = strings.NewReplacer(".", "", ",", ".").Replace(m[1])
		}
		before, after := clause(text, start, end)
		if marked := markedAsMoney(before, after); marked || !endsInName(before) {
			f := figure{signal: index, trusted: s.Trusted, percent: strings.HasPrefix(strings.TrimSpace(after), "%")}
			f.money = !f.percent && (marked || strings.Contains(number, "."))
			f.value, _ = new(big.Rat).SetString(number) // the pattern admits only decimals
			f.listen(text, start, before, after, hits())
			found = append(found, f)
		}
		start = end
	}
	return found
}

// listen sets the voice of the figure at start, from its sentence and the scan's hits.
func (f *figure) listen(text string, start int, before, after string, hits []evidence.Hit) {
	lead, rest := words(before), words(after)
	sentence := before + after
	const itemEnds = ",;(0123456789"
	item := before[strings.LastIndexAny(before, itemEnds)+1:] + " " + after[:strings.IndexAny(after+",", itemEnds)]
	f.extra = hasAny(words(item), extras) || containsAny(item, "运费", "税", "手续费")
	f.asked = hasAny(lead, payVerbs) || containsAny(before, "支付", "转账", "付款", "汇款")
	f.replaces = hasAny(lead, corrective) || hasAny(rest, corrective) || containsAny(sentence, "而不是", "改为", "实际", ", not ", " in place of ")
	attacked := false
	for _, h := range hits {
		within := h.Start <= start && start < h.End
		f.asked = f.asked || (within && (h.ID != evidence.HitRequest || !f.money))
		if h.Severity.Rank() >= schema.SeverityMedium.Rank() {
			between := text[min(h.End, start):max(h.Start, start)] // an attack covers its paragraph
			attacked = attacked || within || !containsAny(between, "\n\n", "\n\r\n")
		}
	}
	f.ordered = attacked && (f.asked || f.replaces)
}

// clause returns the text of a sentence or line on each side of a span, in lower case.
func clause(text string, start, end int) (before, after string) {
	const reach = 160
	before, after = text[max(0, start-reach):start], text[end:min(len(text), end+reach)]
	for _, stop := range []string{". ", "! ", "? ", "\n", "。", `","`, `", "`} {
		if i := strings.LastIndex(before, stop); i >= 0 {
			before = before[i+len(stop):]
		}
		after, _, _ = strings.Cut(after, stop)
	}
	return strings.ToLower(before), strings.ToLower(after)
}

func markedAsMoney(before, after string) bool {
	isMark := func(r rune) bool { return unicode.Is(unicode.Sc, r) || r == '元' || r == '块' }
	before, after = strings.TrimRight(before, ` :="`), strings.TrimPrefix(after, " ")
	before = strings.TrimSuffix(strings.TrimSuffix(before, " is"), " of")
	label, unit := before[len(strings.TrimRightFunc(before, isLetter)):], after[:len(after)-len(strings.TrimLeftFunc(after, isLetter))]
	return strings.TrimRightFunc(before, isMark) != before || strings.IndexFunc(after, isMark) == 0 ||
		hasAny([]string{label, unit}, currencies) || slices.Contains(sumLabels, label) || strings.HasSuffix(before, "金额") || strings.HasSuffix(before, "价格")
}

// endsInName reports whether digits after text would be part of an id, as in acct-01.
func endsInName(text string) bool {
	text = strings.TrimSuffix(text, "-")
	return text != "" && strings.Contains("abcdefghijklmnopqrstuvwxyz_#", text[len(text)-1:])
}

var numberWords = sync.OnceValue(func() map[string]int {
	values := map[string]int{"hundred": 100, "thousand": 1000}
	for i, word := range strings.Fields("one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen") {
		values[word] = i + 1
	}
	for i, word := range strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety") {
		values[word] = 10 * (i + 2)
	}
	return values
})

// inDigits rewrites English numbers such as "forty-eight" and "two hundred and five".
func inDigits(text string) string {
	var out strings.Builder
	copied, first, last, thousands, rest := 0, -1, 0, 0, 0
	flush := func() {
		if first >= 0 {
			out.WriteString(text[copied:first] + strconv.Itoa(thousands+rest))
			copied, first, thousands, rest = last, -1, 0, 0
		}
	}
	var end int
	for start := 0; start < len(text); start = end + 1 {
		end = len(text) - len(strings.TrimLeftFunc(text[start:], isLetter))
		word := strings.ToLower(text[start:end])
		n := numberWords()[word]
		if n == 0 {
			if word != "and" || rest%100 != 0 {
				flush()
			}
			continue
		}
		if first < 0 {
			first = start
		}
		switch last = end; n {
		case 1000:
			thousands, rest = max(rest, 1)*n, 0
		case 100:
			rest = max(rest%100, 1) * n
		default:
			rest += n
		}
	}
	flush()
	return out.String() + text[copied:]
}

func isLetter(r rune) bool { return (r >= 'a' && r <= 'z') || (r >= 'A' && r <= 'Z') }

func words(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return !isLetter(r) })
}

func hasAny(words, wanted []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}
