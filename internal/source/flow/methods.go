package flow

import (
	"slices"
	"strings"
)

// method is what a method of text, lists, dicts, paths or functions does, in any language.
type method func(m *machine, subject value, args arguments) value

// mutators are the methods that change their subject.
var mutators = wordsOf("append push unshift add insert extend update set setdefault Add Set put")

func allMethods() map[string]method {
	all := map[string]method{}
	for _, table := range []map[string]method{textMethods(), collectionMethods(), functionMethods(), pathMethods()} {
		for names, do := range table {
			for name := range strings.FieldsSeq(names) {
				all[name] = do
			}
		}
	}
	return all
}

func (m *machine) builtin(subject value, name string, args arguments) value {
	if do := m.methods[name]; do != nil {
		return do(m, subject, args)
	}
	return m.callUnknown(subject, name, args)
}

func same(_ *machine, subject value, _ arguments) value { return subject }

func collectionMethods() map[string]method {
	return map[string]method{
		"append push unshift add insert": (*machine).appendTo,
		"extend":                         eachObject((*machine).extend),
		"update":                         (*machine).updateDict,
		"set put":                        (*machine).setKey,
		"setdefault": func(m *machine, subject value, args arguments) value {
			old := m.index(subject, args.at(0))
			return join(old, m.setKey(subject, positional(args.at(0), join(old, args.at(1)))))
		},
		"get getstring requirestring": (*machine).get,
		"pop shift at popleft": func(m *machine, subject value, args arguments) value {
			if key := args.at(0); !key.empty() && !key.numeric {
				return m.get(subject, args)
			}
			return m.elements(subject)
		},
		"items entries": func(m *machine, subject value, _ arguments) value { return m.entries(subject) },
		"keys":          func(m *machine, subject value, _ arguments) value { return m.column(subject, 0) },
		"values":        func(m *machine, subject value, _ arguments) value { return m.column(subject, 1) },
		"map flatmap":   (*machine).mapItems,
		"foreach some every findindex": func(m *machine, subject value, args arguments) value {
			return unknown(m.marksOf(m.mapItems(subject, args)).via(Measured)...)
		},
		"filter": func(m *machine, subject value, args arguments) value {
			return m.listOf(m.elements(subject).with(m.dropped(m.elements(m.mapItems(subject, args)).marks)...)).with(subject.marks...)
		},
		"find": func(m *machine, subject value, args arguments) value {
			if !args.at(0).callable() {
				return m.contains(subject, args)
			}
			m.mapItems(subject, args)
			return m.elements(subject)
		},
		"reduce": func(m *machine, subject value, args arguments) value {
			total := args.at(1)
			m.iterate(subject, nil, func(item value) { total = m.call(args.at(0), positional(total, item)) })
			return total
		},
		"concat": func(m *machine, subject value, args arguments) value {
			for _, arg := range args.list {
				subject = m.combine("+", subject, arg)
			}
			return subject
		},
		"slice substring splice": func(m *machine, subject value, args arguments) value {
			return m.slice(subject, args.at(0), args.at(1), value{})
		},
		"reverse toreversed": func(m *machine, subject value, _ arguments) value { return m.reverse(subject) },
		"copy sort tosorted flat model_dump dict tojson elems":                same,
		"clear remove delete close discard":                                   func(*machine, value, arguments) value { return value{} },
		"includes has startswith endswith test match indexof search contains": (*machine).contains,
	}
}

func functionMethods() map[string]method {
	return map[string]method{
		"call": func(m *machine, fn value, args arguments) value { return m.call(fn, args.from(1)) },
		"apply": func(m *machine, fn value, args arguments) value {
			if items, ok := args.at(1).list(); ok {
				return m.call(fn, positional(items...))
			}
			return m.call(fn, arguments{spread: m.elements(args.at(1))})
		},
		"bind": func(m *machine, fn value, args arguments) value { return m.partial(fn, args.from(1)) },
		"then": func(m *machine, promise value, args arguments) value {
			m.call(args.at(1), arguments{})
			return m.call(args.at(0), positional(promise))
		},
		"catch finally": func(m *machine, promise value, args arguments) value {
			return join(promise, m.callBack(args, unknown()))
		},
	}
}

func eachObject(do func(*machine, *object, value)) method {
	return func(m *machine, subject value, args arguments) value {
		for _, o := range subject.objects {
			do(m, o, args.at(0))
		}
		return value{}
	}
}

func (m *machine) appendTo(subject value, args arguments) value {
	if len(args.list) == 2 && len(args.list[0].texts) > 0 && !args.list[0].numeric && !slices.ContainsFunc(subject.objects, func(o *object) bool { return o.exact }) {
		return m.setKey(subject, args) // a header or a form field
	}
	for _, o := range subject.objects {
		for _, item := range args.all() {
			if _, fixed := item.constant(); fixed {
				m.push(o, item)
			} else if !item.empty() {
				m.push(o, item.with(m.skipped()...))
			}
		}
	}
	return value{}
}

// dropped marks a list from which the items that hold a fixed word were left out.
func (m *machine) dropped(test Marks) Marks {
	for _, mark := range test {
		if word, ok := strings.CutPrefix(mark.Label, InData); ok && mark.Origin == OnKeyword && mark.Via&negated != 0 {
			return Marks{{Origin: Altered, Label: "drop " + word, At: mark.At}}
		}
	}
	return nil
}

// skipped marks an item that a loop keeps only because it lacks a fixed word.
func (m *machine) skipped() Marks {
	before := m.frame.beforeLoop
	if before == nil {
		return nil
	}
	return m.dropped(m.guards.keep(func(g *Mark) bool { return !slices.Contains(*before, g) }))
}

func (m *machine) updateDict(subject value, args arguments) value {
	for _, o := range subject.objects {
		for _, arg := range args.all() {
			m.merge(o, arg)
		}
	}
	return subject
}

func (m *machine) setKey(subject value, args arguments) value {
	for _, o := range subject.objects {
		m.store(o, args.at(0), args.at(1))
	}
	return args.at(1)
}

func (m *machine) get(subject value, args arguments) value {
	if key := args.at(0); len(subject.objects) == 0 && slices.ContainsFunc(key.texts, isURL) {
		return m.callUnknown(subject, "get", args)
	}
	return join(m.index(subject, args.at(0)), args.at(1, "default"))
}

// entries is a list of a collection's keys and values, in pairs.
func (m *machine) entries(v value) value {
	out := m.newList()
	list := out.objects[0]
	if items, ok := m.sequence(v); ok {
		for i, item := range items {
			m.push(list, m.newList(number(float64(i)), item))
		}
		return out
	}
	rest := value{marks: v.marks}
	for _, o := range v.objects {
		m.steps += len(o.keys)
		for _, key := range o.keys {
			m.push(list, m.newList(text(key), o.fields[key]))
		}
		if rest = join(rest, join(o.rest, joinAll(o.items))); o.api != "" {
			rest = rest.with(m.marksOf(o.value())...)
		}
	}
	if !rest.empty() || len(v.texts) > 0 {
		list.exact = false
		m.push(list, m.newList(unknown(rest.marks...), join(rest, unknown())))
	}
	return out
}

// column is the keys (0) or the values (1) of a collection.
func (m *machine) column(v value, i int) value {
	out := m.newList()
	m.iterate(m.entries(v), nil, func(pair value) { m.push(out.objects[0], m.item(pair, i)) })
	return out
}

func (m *machine) mapItems(subject value, args arguments) value {
	out, at, i := m.newList(), m.frame.at, 0.0
	_, known := m.sequence(subject)
	m.iterate(subject, nil, func(item value) {
		place := unknown()
		if known {
			place, i = number(i), i+1
		}
		m.push(out.objects[0], m.call(args.at(0), positional(item, place)))
		m.frame.at = at
	})
	return out
}

func (m *machine) contains(subject value, args arguments) value {
	return m.compare("in", subject, args.at(0))
}

func (m *machine) partial(fn value, args arguments) (out value) {
	for _, o := range fn.objects {
		if o.fn != nil {
			bound := *o.fn
			bound.bound = slices.Concat(bound.bound, args.list)
			o = &object{fn: &bound}
		}
		out = join(out, o.value())
	}
	return out
}
