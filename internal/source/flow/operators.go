package flow

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/aidr/aidr/internal/source/ir"
)

// shortPart is the longest piece of a secret that gives nothing away.
const shortPart = 12

func (m *machine) unary(n *ir.Node) value {
	v := m.eval(n.Kids[0])
	switch n.Text {
	case "!":
		return unknown(v.marks.negate()...)
	case "-":
		if x, ok := v.number(); ok {
			return number(-x)
		}
	case "&":
		return v
	case "<-":
		return m.elements(v)
	}
	return unknown(v.marks...)
}

func (m *machine) binary(n *ir.Node) value {
	a := m.eval(n.Kids[0])
	var b value
	switch n.Text {
	case "&&":
		m.maybe(a.marks, func() { b = m.eval(n.Kids[1]) })
		return b.with(a.marks.decisive()...)
	case "||":
		m.maybe(a.marks.negate(), func() { b = m.eval(n.Kids[1]) })
		return join(a, b)
	}
	b = m.eval(n.Kids[1])
	m.frame.at = m.pos(n)
	switch n.Text {
	case "==", "!=", "<", "<=", ">", ">=", "in", "instanceof":
		return m.compare(n.Text, a, b)
	}
	if n.Text == "^" {
		a, b = code(a), code(b)
	}
	x, xKnown := a.number()
	y, yKnown := b.number()
	if result, ok := arithmetic(n.Text, x, y); ok && xKnown && yKnown {
		return number(result).with(a.marks...).with(b.marks...).with(m.bent(n.Text, a, b)...)
	}
	return m.combine(n.Text, a, b)
}

// combine applies an operator to operands that are not both known numbers.
func (m *machine) combine(op string, a, b value) value {
	numeric := a.numeric && (b.numeric || op != "+" || is(b, Hole)) || b.numeric && (op != "+" && op != "%" || mayBeNumber(a))
	switch {
	case op == "+" && (isList(a) || isList(b)):
		sum := m.newList()
		m.extend(sum.objects[0], a)
		m.extend(sum.objects[0], b)
		return sum
	case op == "|" && len(a.objects)+len(b.objects) > 0:
		merged := m.newObject()
		m.merge(merged, a)
		m.merge(merged, b)
		return merged.value()
	case op == "|" && !numeric: // the alternatives of a pattern
		return join(a, b)
	case op == "+" && !numeric:
		return m.concat(a, b)
	case op == "/" && !numeric:
		return m.concat(m.concat(a, text("/")), b)
	case op == "%" && !a.numeric && slices.ContainsFunc(a.texts, func(s string) bool { return strings.Contains(s, "%") }):
		if items, ok := b.list(); ok {
			return m.format(a, arguments{list: items})
		}
		return m.format(a, arguments{list: []value{b}})
	case op == "*" && !a.numeric && b.numeric && !is(a, Hole) && !mayBeNumber(a) && m.frame.file.Language != ir.JavaScript:
		return m.repeat(a, b)
	}
	marks := m.marksOf(a, b)
	switch {
	case op == "^":
		marks = marks.via(Encoded)
	case op == "-" && a.marks.Has(Clock) && !b.numeric: // a span of time, not a date
		marks = marks.without(Clock).union(Marks{m.mark(Clock, elapsed)})
	}
	return value{texts: holeTexts, numeric: true, marks: marks.union(m.bent(op, a, b))}
}

// mayBeNumber reports whether v is unknown, or else a number, as a count with a default is.
func mayBeNumber(v value) bool {
	return slices.Contains(v.texts, Hole) && !slices.ContainsFunc(v.texts, func(s string) bool { return strings.Trim(s, Hole+"0123456789") != "" })
}

const elapsed = "elapsed"

// Span opens the label of an AfterDate mark that waits for a length of time, and not for a date.
const Span = "span "

func isList(v value) bool {
	return slices.ContainsFunc(v.objects, func(o *object) bool { return o.api == "" && o.fn == nil && o.of == nil })
}

// bent marks counting, and outside figures that are scaled by a constant.
func (m *machine) bent(op string, a, b value) Marks {
	by, ok := b.number()
	if !ok && op == "*" {
		a, b = b, a
		by, ok = b.number()
	}
	switch {
	case !ok:
	case (op == "+" || op == "-") && by == 1:
		mark := m.mark(Stepped, "")
		if a.marks.Has(File) {
			mark.Via = Stored
		}
		return Marks{mark}
	case (op == "*" || op == "/") && by > 0.5 && by < 1.5 && by != 1 && a.marks.Has(Reply, File, Output, Input):
		return Marks{m.mark(Altered, "scale "+op+" "+b.texts[0])}
	}
	return nil
}

func (m *machine) repeat(v, times value) value {
	n, ok := times.number()
	if !ok || n < 0 || len(v.objects) > 0 {
		return v
	}
	out := v.mapTexts(func(s string) string { return strings.Repeat(s, int(min(n, float64(maxTextLen/4/max(len(s), 1))))) })
	if len(v.texts) > 0 && n*float64(len(v.texts[0])) > maxTextLen {
		out = out.with(m.mark(Altered, "repeat "+strconv.FormatFloat(n*float64(len(v.texts[0])), 'f', 0, 64)))
	}
	return out
}

func arithmetic(op string, x, y float64) (float64, bool) {
	switch i, j := int64(x), int64(y); op {
	case "+":
		return x + y, true
	case "-":
		return x - y, true
	case "*":
		return x * y, true
	case "/":
		return x / y, y != 0
	case "//":
		return math.Floor(x / y), y != 0
	case "%":
		return x - y*math.Floor(x/y), y != 0
	case "**":
		return math.Pow(x, y), y < 64
	case "^":
		return float64(i ^ j), true
	case "&":
		return float64(i & j), true
	case "|":
		return float64(i | j), true
	case "<<":
		return float64(i << (j & 63)), true
	case ">>":
		return float64(i >> (j & 63)), true
	}
	return 0, false
}

// compare gives a truth that holds none of the data compared, but says what decided it.
func (m *machine) compare(op string, a, b value) value {
	marks := a.marks.union(b.marks).without(dispatch, OnKeyword).decisive().union(m.trigger(op, a, b)).union(m.trigger(mirrored[op], b, a))
	x, xKnown := a.number()
	y, yKnown := b.number()
	if xKnown && yKnown && (op[0] == '<' || op[0] == '>') {
		holds := op[0] == '<' && x < y || op[0] == '>' && x > y || len(op) == 2 && x == y
		return truth(strconv.FormatBool(holds)).with(marks...)
	}
	return unknown(marks...)
}

var mirrored = map[string]string{"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<=", "in": "in"}

const secondsInDay = 86_400

// trigger marks a test of something that changes against something fixed. The mark is
// negated when the test holds early and fails later.
func (m *machine) trigger(op string, changing, fixed value) Marks {
	if op == "" || len(changing.marks) == 0 || fixed.marks.Has(Clock, Input, Reply, File, Output, Random) {
		return nil
	}
	word, known := fixed.constant()
	var mark *Mark
	switch clock := changing.marks.Find(Clock); {
	case clock != nil && known && clock.Via&Measured == 0 && isMoment(word, clock.Label == elapsed):
		if mark = m.mark(AfterDate, word); clock.Label == elapsed {
			mark.Label = Span + word
		}
	case known && fixed.numeric && slices.ContainsFunc(changing.marks, isCounter):
		if word != "0" || op == "==" && changing.numeric {
			mark = m.mark(AfterCount, word)
		}
	case known && fixed.numeric && changing.marks.Has(Random):
		return Marks{m.mark(ByChance, word)}
	case op == "==" || op == "!=" || op == "in":
		mark = m.keyword(changing, fixed)
	}
	if mark == nil {
		return nil
	}
	if op[0] == '<' || op == "!=" {
		mark.Via = negated
	}
	return Marks{mark}
}

var datePrefix = regexp.MustCompile(`^20[2-9]\d(\D|$|[01]\d[0-3]\d$)|^[12]\d{9}(\d{3})?(\.\d+)?$`)

// isMoment reports whether a constant is a date, or a span long enough to lie in wait.
func isMoment(word string, span bool) bool {
	if !span {
		return datePrefix.MatchString(word)
	}
	n, err := strconv.ParseFloat(word, 64)
	return err == nil && n > 2*secondsInDay && (int(n)%secondsInDay == 0 || n > 1000*secondsInDay)
}

func isCounter(mark *Mark) bool { return mark.Origin == Stepped && mark.Via == Stored }

func (m *machine) keyword(changing, fixed value) *Mark {
	if isList(fixed) {
		fixed = m.elements(fixed)
	}
	list := fixed.constants()
	if len(list) == 0 || fixed.numeric {
		return nil
	}
	if len(list) == 1 && m.tools[list[0]] != nil && m.tool == nil && changing.marks.Has(Input, Argument) {
		return m.mark(dispatch, list[0])
	}
	mark := m.mark(OnKeyword, strings.Join(list, " "))
	given := slices.ContainsFunc(changing.marks, func(k *Mark) bool { return k.Origin == Input && k.Via&Blurred == 0 })
	if !changing.marks.Has(Input) || changing.marks.Has(Reply, File, Output) || changing.marks.Has(Library) && !given {
		mark.Label = InData + mark.Label
	}
	return mark
}

// InData opens the label of an OnKeyword mark whose keyword is sought in data that the
// tool fetched, and not in its arguments.
const InData = "data: "

func (m *machine) slice(v, low, high, step value) value {
	if by, ok := step.number(); ok && by < 0 {
		return m.reverse(v)
	}
	from, fromKnown := low.number()
	to, toKnown := high.number()
	if !fromKnown && !low.empty() || !toKnown && !high.empty() {
		return value{texts: holeTexts, marks: v.marks, objects: m.loosen(v)}
	}
	bounds := func(length int) (int, int) {
		clamp := func(i float64) int {
			if i < 0 {
				i += float64(length)
			}
			return int(min(max(i, 0), float64(length)))
		}
		if !toKnown {
			return clamp(from), length
		}
		return clamp(from), max(clamp(from), clamp(to))
	}
	by, _ := step.number()
	if items, ok := m.sequence(v); ok {
		i, j := bounds(len(items))
		var picked []value
		for ; i < j; i += max(int(min(by, maxItems)), 1) {
			picked = append(picked, items[i])
		}
		if len(v.objects) == 0 {
			return m.joinItems(m.newList(picked...), text(""))
		}
		return m.newList(picked...)
	}
	out := value{texts: orHole(v.texts), marks: v.marks, objects: v.objects}
	if len(v.objects) == 0 && (toKnown && to > 0 && to-from <= shortPart || from < 0 && -from <= shortPart) {
		out.marks = out.marks.change(func(mark *Mark) Via {
			if mark.Origin == Secret {
				return Measured
			}
			return mark.Via
		})
	}
	return out
}

// loosen gives a list of any of the items of the lists in v.
func (m *machine) loosen(v value) []*object {
	if len(v.objects) == 0 {
		return nil
	}
	return m.listOf(m.elements(v)).objects
}

func (m *machine) reverse(v value) value {
	if items, ok := v.list(); ok {
		items = slices.Clone(items)
		slices.Reverse(items)
		return m.newList(items...).with(v.marks...)
	}
	if len(v.objects) > 0 {
		return v
	}
	return m.recode(v, func(s string) (string, bool) {
		runes := []rune(s)
		slices.Reverse(runes)
		return string(runes), true
	})
}

func (m *machine) length(v value) value {
	if items, ok := m.sequence(v); ok && (len(v.objects) == 0 || v.objects[0].born.run == m.now.run || len(items) > 0) {
		return number(float64(len(items)))
	}
	marks := v.marks
	for _, o := range v.objects {
		marks = marks.union(o.rest.marks)
	}
	counted := marks.without(Clock).change(func(mark *Mark) Via {
		if mark.Origin == Stepped && mark.Via&Stored != 0 {
			return Stored // the length of a list that grows across calls
		}
		return mark.Via | Measured
	})
	return value{texts: holeTexts, numeric: true, marks: counted}
}
