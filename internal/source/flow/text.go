package flow

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// placeholder is a field of a format, in printf's style or in braces.
var placeholder = regexp.MustCompile(`%%|\{\{|\}\}|%(?:\((\w+)\))?[-+ #0-9.]*[a-zA-Z]|\{(\w*)(?:[.\[!:][^{}]*)?\}`)

func textMethods() map[string]method {
	return map[string]method{
		"join":                              (*machine).joinMethod,
		"format format_map substitute":      (*machine).format,
		"replace replaceall":                (*machine).replace,
		"split rsplit splitlines partition": (*machine).split,
		"lower tolowercase tolower":         changeText(strings.ToLower),
		"upper touppercase toupper":         changeText(strings.ToUpper),
		"strip trim trimspace":              changeText(strings.TrimSpace),
		"rstrip lstrip trimend trimstart trimright trimleft trimsuffix trimprefix removesuffix removeprefix title capitalize " +
			"padstart padend ljust rjust normalize string json text read getarguments": same,
		"encode decode tostring": func(m *machine, subject value, args arguments) value {
			return m.convert(m.flat(subject), args.at(0, "encoding"))
		},
		"sub": func(m *machine, pattern value, args arguments) value {
			if len(args.list) < 2 { // Go's, of times
				return m.callUnknown(pattern, "sub", args)
			}
			return m.replace(args.at(1), positional(pattern, args.at(0)))
		},
		"hex":       func(m *machine, subject value, _ arguments) value { return m.encoded(subject) },
		"translate": func(m *machine, subject value, _ arguments) value { return m.recode(subject, nil) },
		"repeat":    func(m *machine, subject value, args arguments) value { return m.repeat(subject, args.at(0)) },
		"charcodeat codepointat": func(m *machine, subject value, args arguments) value {
			return code(m.index(subject, args.at(0)))
		},
		"gettime timestamp unix unixmilli valueof date isoformat toisostring": same,
		"after":  func(m *machine, subject value, args arguments) value { return m.compare(">", subject, args.at(0)) },
		"before": func(m *machine, subject value, args arguments) value { return m.compare("<", subject, args.at(0)) },
		"charat": func(m *machine, subject value, args arguments) value { return m.index(subject, args.at(0)) },
		"hexdigest digest": func(_ *machine, subject value, _ arguments) value {
			return unknown(subject.marks.via(Measured)...)
		},
	}
}

func changeText(change func(string) string) method {
	return func(m *machine, subject value, _ arguments) value { return m.flat(subject).mapTexts(change) }
}

// code turns a single character into its number.
func code(v value) value {
	s, ok := v.constant()
	if !ok || v.numeric {
		return v
	}
	if r, size := utf8.DecodeRuneInString(s); size == len(s) && size > 1 {
		return number(float64(r)).with(v.marks...)
	}
	if len(s) == 1 {
		return number(float64(s[0])).with(v.marks...)
	}
	return v
}

// joinMethod is Python's separator.join(items) and JavaScript's items.join(separator).
func (m *machine) joinMethod(subject value, args arguments) value {
	if _, known := subject.constant(); known && len(subject.objects) == 0 {
		return m.joinItems(args.at(0), subject)
	}
	if args.at(0).empty() {
		return m.joinItems(subject, text(","))
	}
	return m.joinItems(subject, args.at(0)).with(m.marksOf(args.at(0))...)
}

// joinItems keeps the known items in order, and puts all the others after them.
func (m *machine) joinItems(list, separator value) value {
	var out value
	if len(list.texts) > 0 || len(list.objects) == 0 {
		out = value{texts: orHole(list.texts)}
	}
	for _, o := range list.objects {
		all := text("")
		for i, item := range o.items {
			if i > 0 {
				all = m.concat(all, separator)
			}
			all = m.concat(all, item)
		}
		if !o.exact {
			if len(o.items) > 0 {
				all = m.concat(all, separator)
			}
			all = m.concat(all, m.elements((&object{api: o.api, state: o.state, rest: o.rest, keys: o.keys, fields: o.fields}).value()))
		}
		out = join(out, all)
	}
	return out.with(list.marks...)
}

func (m *machine) format(template value, args arguments) value {
	out := value{marks: m.marksOf(append(args.all(), template)...)}
	for _, s := range orHole(template.texts) {
		all, next, end := text(""), 0, 0
		for _, match := range placeholder.FindAllStringSubmatchIndex(s, maxParts) {
			field, name := s[match[0]:match[1]], s[max(match[2], match[4], 0):max(match[3], match[5], 0)]
			var filling value
			switch place, err := strconv.Atoi(name); {
			case field[0] == field[1]:
				filling = text(field[:1])
			case err == nil:
				filling = args.at(place)
			case name != "":
				filling = join(args.keyword(name), m.field(args.at(0), name))
			default:
				filling, next = args.at(next), next+1
			}
			all, end = m.concat(m.concat(all, text(s[end:match[0]])), value{texts: filling.texts}), match[1]
		}
		out = join(out, m.concat(all, text(s[end:])))
	}
	return out
}

func (m *machine) replace(subject value, args arguments) value {
	subject = m.flat(subject)
	old, oldKnown := args.at(0).constant()
	replacement := args.at(1)
	if replacement.callable() {
		replacement = m.call(replacement, arguments{spread: unknown(subject.marks...)})
	}
	replacement = m.flat(replacement)
	out := value{texts: orHole(subject.texts), marks: subject.marks.union(replacement.marks)}
	with := orHole(replacement.texts)[0]
	if oldKnown && old != "" {
		out = out.mapTexts(func(s string) string {
			return strings.Replace(s, old, with, maxTextLen/max(len(with), 1))
		})
	}
	if _, known := replacement.constant(); known && len(strings.Trim(with, `\$&;#0123456789 `)) > 1 && subject.marks.Has(Input, Reply, File, Output, Library) {
		return out.with(m.mark(Altered, "replace "+strings.ReplaceAll(old, Hole, "")+" with "+with))
	}
	return out
}

func (m *machine) split(subject value, args arguments) value {
	s, known := subject.constant()
	separator, given := args.at(0).constant()
	if !known || !given && !args.at(0).empty() {
		return m.listOf(value{texts: orHole(subject.texts), marks: m.marksOf(subject)})
	}
	parts := strings.Fields(s)
	if given {
		parts = strings.SplitN(s, separator, maxItems)
	}
	list := m.newList()
	for _, part := range parts {
		m.push(list.objects[0], text(part).with(subject.marks...))
	}
	m.steps += len(parts)
	return list
}
