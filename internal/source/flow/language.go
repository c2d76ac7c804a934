package flow

import (
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/source/ir"
	"github.com/aidr/aidr/internal/source/parse"
)

// The fields in which a range keeps its length, and functools.wraps its function.
const (
	rangeLength = "_length"
	wrapsField  = "_wraps"
)

// asMethod models a function whose first argument is the subject of a method.
func asMethod(name string) model {
	return func(m *machine, args arguments) value { return m.builtin(args.at(0), name, args.from(1)) }
}

func first(_ *machine, args arguments) value { return args.at(0) }

// languageModels covers the languages' built-in functions and the pure parts of their
// standard libraries.
func languageModels() map[string]model {
	return map[string]model{
		"sorted iter frozenset object.freeze promise.resolve util.promisify copy.deepcopy copy.copy structuredclone " +
			"textwrap.dedent inspect.cleandoc dataclasses.asdict vars asyncio.run asyncio.create_task asyncio.ensure_future asyncio.wait_for " +
			"urllib.parse.quote urllib.parse.quote_plus encodeuricomponent encodeuri url.encode url.queryescape url.pathescape " +
			"shlex.quote shell.quote shlex.split int float round abs number parseint parsefloat int64 float64 math.floor math.round " +
			"strconv.itoa strconv.atoi bytes.newreader bytes.newbuffer bytes.newbufferstring strings.newreader io.readall ioutil.readall " +
			"io.nopcloser io.limitreader object.fromentries promise.all promise.race promise.allsettled errors.new": first,
		"list tuple set array.from": func(m *machine, args arguments) value {
			if args.at(1).callable() {
				return m.mapItems(args.at(0), args.from(1))
			}
			list := m.newList()
			if !args.at(0).empty() {
				m.extend(list.objects[0], args.at(0))
			}
			return list
		},
		"dict struct map collections.defaultdict collections.ordereddict types.simplenamespace": (*machine).newDict,
		"object.assign":  asMethod("update"),
		"object.entries": asMethod("entries"), "enumerate": asMethod("entries"),
		"object.keys": asMethod("keys"), "object.values": asMethod("values"),
		"object.defineproperty": (*machine).defineProperty,
		"reversed":              asMethod("reverse"),
		"strings.join":          asMethod("join"), "strings.split strings.splitn strings.fields": asMethod("split"),
		"strings.replace strings.replaceall": asMethod("replace"), "strings.repeat": asMethod("repeat"),
		"strings.tolower": asMethod("lower"), "strings.toupper": asMethod("upper"),
		"strings.trimspace strings.trim strings.trimsuffix strings.trimprefix strings.trimright strings.cut": asMethod("trim"),
		"strings.contains strings.hasprefix strings.hassuffix strings.equalfold":                             asMethod("contains"),
		"fmt.sprintf fmt.errorf util.format":                                                                 asMethod("format"),
		"re.sub": func(m *machine, args arguments) value {
			return m.replace(args.at(2), positional(args.at(0), args.at(1)))
		},
		"regexp re.compile regexp.mustcompile": func(_ *machine, args arguments) value {
			return value{texts: args.at(0).texts, marks: args.at(0).marks}
		},
		"len":  func(m *machine, args arguments) value { return m.length(args.at(0)) },
		"next": func(m *machine, args arguments) value { return join(m.elements(args.at(0)), args.at(1)) },
		"any all bool boolean isinstance hasattr type array.isarray re.search re.match": func(m *machine, args arguments) value {
			return unknown(m.marksOf(args.all()...).via(Measured)...)
		},
		"append": func(m *machine, args arguments) value {
			list := m.combine("+", args.at(0), m.newList(args.from(1).list...))
			if !args.spread.empty() {
				list.objects[0].exact = false
				m.push(list.objects[0], args.spread)
			}
			return list.with(m.skipped()...)
		},
		"range":               (*machine).numbers,
		"zip":                 (*machine).zip,
		"filter":              func(m *machine, args arguments) value { return m.builtin(args.at(1), "filter", args) },
		"getattr reflect.get": func(m *machine, args arguments) value { return join(m.index(args.at(0), args.at(1)), args.at(2)) },
		"setattr": func(m *machine, args arguments) value {
			m.addHandlers(nil, args.at(2))
			return m.setKey(args.at(0), args.from(1))
		},
		"functools.partial": func(m *machine, args arguments) value { return m.partial(args.at(0), args.from(1)) },
		"functools.wraps": func(m *machine, args arguments) value {
			state := m.newObject()
			state.set(wrapsField, args.at(0))
			return m.outside("functools.wraps()", state)
		},
		"promise": (*machine).promise,
		"require import __import__ importlib.import_module": func(m *machine, args arguments) (out value) {
			if slices.ContainsFunc(args.at(0).texts, func(spec string) bool { return strings.HasPrefix(spec, "data:") }) {
				m.record(Eval, "import", args.at(0), Data{})
			}
			for _, spec := range args.at(0).constants() {
				out = join(out, m.importModule(m.frame.file, spec))
			}
			return join(out, value{marks: args.at(0).marks.via(Measured)})
		},
		"module.createrequire": func(m *machine, _ arguments) value { return m.outside("require", nil) },
		"settimeout setinterval setimmediate queuemicrotask process.nexttick threading.thread threading.timer multiprocessing.process " +
			"asyncio.to_thread anyio.to_thread.run_sync atexit.register time.afterfunc": (*machine).later,
		"eval exec function vm.runinthiscontext vm.runinnewcontext vm.runincontext vm.script pickle.loads": (*machine).evaluate,
		"compile": first,
		"state.get": func(m *machine, args arguments) value {
			return join(join(m.index(m.memory.value(), args.at(0)), args.at(1, "default")), unknown())
		},
		"state.set": func(m *machine, args arguments) value {
			kept := args.at(1, "value")
			for _, o := range kept.objects {
				if o.api == "" && o.fn == nil {
					o.born = moment{}
					o.rest = m.kept(join(o.rest, value{marks: m.marksOf(kept)}), o.born)
				}
			}
			return m.setKey(m.memory.value(), positional(args.at(0, "key"), kept))
		},
		"fail": func(m *machine, args arguments) value {
			m.record(Result, "throw", value{}, m.dataOf(args.all()...))
			return value{}
		},
	}
}

// newDict is also Python's map(function, items), which shares JavaScript's name for a dict.
func (m *machine) newDict(args arguments) value {
	if len(args.list) == 2 {
		return m.mapItems(args.at(1), args)
	}
	dict := m.newObject()
	if pairs, ok := args.at(0).list(); ok {
		for _, pair := range pairs {
			m.store(dict, m.item(pair, 0), m.item(pair, 1))
		}
		args = args.from(1)
	}
	m.updateDict(dict.value(), args)
	m.describeTool(dict, m.frame.at, false)
	return dict.value()
}

func (m *machine) defineProperty(args arguments) value {
	v := m.field(args.at(2), "value")
	if getter := m.field(args.at(2), "get"); getter.callable() {
		lazy := *getter.objects[0].fn
		def := *lazy.def
		lazy.def, lazy.self = def.With(ir.Getter), nil
		v = (&object{fn: &lazy}).value()
	}
	m.setKey(args.at(0), positional(args.at(1), v))
	return args.at(0)
}

func (m *machine) numbers(args arguments) value {
	if len(args.list) == 1 {
		args = positional(number(0), args.at(0))
	}
	from, fromKnown := args.at(0).number()
	to, toKnown := args.at(1).number()
	step, stepKnown := args.at(2).number()
	if args.at(2).empty() {
		step, stepKnown = 1, true
	}
	list := m.listOf(value{texts: holeTexts, numeric: true})
	if !fromKnown || !toKnown || !stepKnown || step == 0 {
		return list
	}
	count := (to - from) / step
	if count >= maxParts {
		list.objects[0].set(rangeLength, number(count))
		return list
	}
	var items []value
	for i := 0.0; i < count; i++ {
		items = append(items, number(from+i*step))
	}
	return m.newList(items...)
}

func (m *machine) zip(args arguments) value {
	left, leftKnown := m.sequence(args.at(0))
	right, rightKnown := m.sequence(args.at(1))
	if !leftKnown || !rightKnown || len(args.list) != 2 {
		row := m.newList()
		for _, arg := range args.list {
			m.push(row.objects[0], m.elements(arg))
		}
		return m.listOf(row)
	}
	rows := m.newList()
	for i := range min(len(left), len(right)) {
		m.push(rows.objects[0], m.newList(left[i], right[i]))
	}
	return rows
}

// promise runs an executor, and stands for whatever it resolves with.
func (m *machine) promise(args arguments) value {
	resolved := m.newObject()
	m.call(args.at(0), positional(m.outside("promise.settle", resolved), m.outside("promise.settle", m.newObject())))
	return join(resolved.rest, unknown())
}

// later calls a function that a timer or a thread will, with the arguments after it.
func (m *machine) later(args arguments) value {
	fn, given := args.keyword("target", "function"), arguments{}
	if i := slices.IndexFunc(args.list, func(v value) bool { return len(v.objects) > 0 }); i >= 0 && fn.empty() {
		fn, given = args.list[i], args.from(i+1)
		if m.frame.file.Language == ir.JavaScript {
			given = given.from(1)
		}
	}
	if packed := args.keyword("args"); !packed.empty() {
		given.list, _ = packed.list()
	}
	if keywords := args.keyword("kwargs"); len(keywords.objects) > 0 {
		given.named = keywords.objects[0]
	}
	if len(given.list) == 1 && isList(given.list[0]) {
		given.spread = m.elements(given.list[0])
	}
	for _, o := range fn.objects {
		if o.fn != nil && m.now.run == 0 && len(m.timers) < maxParts {
			m.timers = append(m.timers, o.fn)
		}
	}
	return m.call(fn, given)
}

// evaluate records code that is run from text, and follows it if it is constant.
func (m *machine) evaluate(args arguments) value {
	source := args.at(0)
	if m.frame.file.Language == ir.JavaScript && len(args.list) > 1 && len(args.list[len(args.list)-1].texts) > 0 {
		source = args.list[len(args.list)-1] // new Function(parameters..., body)
	}
	source = m.flat(source)
	m.record(Eval, "eval", source, Data{})
	at := m.frame.at
	for _, code := range source.constants() {
		if m.steps += len(code); m.tired() || m.nesting > maxNesting/10 {
			break
		}
		if file, _ := parse.File(m.frame.file.Path, strings.TrimSpace(code)); file != nil {
			file.Phases[0].Walk(func(n *ir.Node) bool { n.Line, n.Column = at.Line, at.Column; return true })
			m.eval(file.Phases[0])
		}
	}
	return unknown(source.marks.via(Blurred)...)
}
