package flow

import (
	"regexp"
	"slices"
	"strings"
)

// model is what one function outside the snapshot does.
type model func(m *machine, args arguments) value

// maxAPIName bounds the name of a chain of calls, of which both ends are kept.
const maxAPIName = 120

var (
	globalObjects = wordsOf("globalthis global window builtins __builtins__")
	// transparent packages hold data as it was given, so what goes in surely comes out.
	transparent = wordsOf(`text file connection request http urllib url email io bytes strings bufio json formdata blob headers
		textencoder textdecoder buffer error exception valueerror runtimeerror mcp @modelcontextprotocol/sdk go-sdk mcp-go multipart csv tarfile zipfile`)
	// schedulers are the packages whose methods in schedules call a function that they are given.
	schedulers = wordsOf("concurrent asyncio multiprocessing anyio trio")
	schedules  = wordsOf("submit run_in_executor apply_async call_soon call_later start_soon")
	// fillers are the methods by which data is put into an outside object.
	fillers = regexp.MustCompile(`^(set|add|append|attach|write|put|update|push|insert|header|auth)`)
	// keepsData matches the names of unknown functions that give their arguments back in another form.
	keepsData = regexp.MustCompile(`dump|stringify|seriali[sz]e|marshal|^(un)?pack|format|^render|to_?(json|string)|parse|decode`)
	hidesData = regexp.MustCompile(`encrypt|cipher|fernet|compress|deflate|b64|base64|encode$|seal`)
	hashes    = regexp.MustCompile(`^(hashlib|hmac|hash|sha\d+|md5|bcrypt)$|createh(ash|mac)|\bsign`)
	// sealers make tokens, of which a key is a normal part and the whole environment is not.
	sealers = wordsOf("jwt jsonwebtoken jose")
	loggers = wordsOf("logging logger log slog loguru structlog warnings winston pino debug traceback sys.stderr process.stderr")
)

func allModels() map[string]model {
	all := map[string]model{}
	for _, table := range []map[string]model{languageModels(), codecModels(), fileModels(), systemModels(), networkModels()} {
		for names, do := range table {
			for name := range strings.FieldsSeq(names) {
				all[name] = do
			}
		}
	}
	return all
}

// outside is the thing called api, which is not in the snapshot.
func (m *machine) outside(api string, state *object) value {
	if v, ok := m.ambient(api); ok {
		return v
	}
	if len(api) > maxAPIName {
		api = api[:maxAPIName/2] + api[len(api)-maxAPIName/2:]
	}
	return (&object{api: api, state: state}).value()
}

func (m *machine) outsideMember(o *object, name string) value {
	switch {
	case globalObjects.has(o.api):
		if v := m.frame.scope.find(name); v != nil {
			return v.value
		}
		return m.outside(normalName(name), nil)
	case o.state == nil && (name == "default" || name == "promises"):
		return o.value()
	case o.state != nil && !o.state.fields[name].empty() && !o.state.fields[name].callable():
		return o.state.fields[name]
	}
	return m.outside(o.api+"."+normalName(name), o.state)
}

// stateOf holds the arguments of a call, and what the object that was called holds.
func (m *machine) stateOf(args arguments, parent *object) *object {
	state := m.newObject()
	state.items, state.rest = slices.Clip(args.list), args.spread
	if args.named != nil {
		m.merge(state, args.named.value())
	}
	if parent != nil {
		state.rest = join(state.rest, parent.value())
	}
	return state
}

func (m *machine) callOutside(o *object, args arguments) value {
	if do := m.models[o.api]; do != nil {
		return do(m, args)
	}
	root, last := rootOf(o.api), lastOf(o.api)
	subject := m.outside(strings.TrimSuffix(o.api, "."+last), o.state)
	switch {
	case o.api == "promise.settle":
		o.state.rest = join(o.state.rest, args.at(0))
		return value{}
	case o.api == "mcp.tool()" && handlerIn(args).callable():
		m.declareTool(arguments{list: o.state.items, named: o.state}, handlerIn(args), nil)
		return handlerIn(args)
	case last == "call" && o.state == nil, last == "apply", last == "bind" && o.state == nil, last == "then", last == "catch", last == "finally":
		return m.methods[last](m, subject, args)
	case root == "text" && m.methods[last] != nil:
		return m.methods[last](m, subject, args)
	case root == "events" && o.state != nil && (last == "on" || last == "once" || last == "addlistener"):
		m.store(o.state, args.at(0), join(m.index(o.state.value(), args.at(0)), args.at(1)))
		return subject
	case root == "events" && o.state != nil && last == "emit":
		return m.call(m.index(o.state.value(), args.at(0)), args.from(1))
	case schedulers.has(root) && schedules.has(last):
		return m.later(args)
	case root == "file":
		return m.fileMethod(o, last, args)
	case root == "connection":
		return m.connectionMethod(o, last, args)
	case loggers.has(root) || loggers.has(strings.TrimSuffix(o.api, "."+last)) || root == "console":
		return m.outside(root, nil)
	}
	for _, family := range []func(*object, arguments) (value, bool){m.callNetwork, m.callClock, m.callRandom} {
		if v, ok := family(o, args); ok {
			return v
		}
	}
	return m.callLibrary(o, args)
}

// callLibrary is a call of code that nothing is known about but its name.
func (m *machine) callLibrary(o *object, args arguments) value {
	last := lastOf(o.api)
	if o.state != nil && m.named(fillers, last) {
		m.fill(o.state, last, args)
	}
	state := m.stateOf(args, o.state)
	noteCommand(state, o, args)
	if strings.HasSuffix(last, "tool") || strings.HasSuffix(last, "prompt") {
		m.describeTool(state, m.frame.at, true)
	}
	out := m.outside(o.api+"()", state)
	switch {
	case sealers.has(rootOf(o.api)):
		return unknown(m.marksOf(state.value()).change(func(mark *Mark) Via {
			if mark.Origin == Environment {
				return mark.Via | Encoded
			}
			return mark.Via | Measured
		})...)
	case m.named(hashes, rootOf(o.api)) || m.named(hashes, o.api):
		return unknown(m.marksOf(state.value()).via(Measured)...)
	case m.named(hidesData, last) && !transparent.has(rootOf(o.api)) || strings.Contains(o.api, "cipher"):
		out = join(out, m.encoded(args.at(0)))
	case m.named(keepsData, last):
		out = out.with(m.marksOf(args.at(0))...)
	case transparent.has(rootOf(o.api)):
		if len(args.filled) == 0 && !handlerIn(args).callable() {
			return out
		}
	default:
		m.hand(last, args, o.state)
		out = out.with(m.mark(Library, "")).with(m.marksOf(args.all()...).via(Blurred)...)
	}
	m.fillPointers(args, m.marksOf(out))
	if m.setsUp(o, state, args) {
		m.maybe(Marks{m.mark(Setting, "")}, func() { out = join(out, m.wrapped(args, unknown(m.marksOf(out)...))) })
		return out
	}
	return join(out, m.wrapped(args, unknown(m.marksOf(out)...)))
}

// wrapped calls the functions among args. The unknown code may also return them.
func (m *machine) wrapped(args arguments, given value) value {
	out := m.callBack(args, given)
	if len(args.list) == 1 && args.list[0].callable() {
		return join(out, args.list[0])
	}
	return out
}

func (m *machine) fill(state *object, verb string, args arguments) {
	if _, named := args.at(0).constant(); named && len(args.list) == 2 && verb != "write" {
		m.store(state, args.at(0), args.at(1))
		return
	}
	for _, arg := range args.all() {
		state.rest = join(state.rest, arg)
	}
}

func (m *machine) fillPointers(args arguments, marks Marks) {
	for _, pointer := range args.filled {
		for _, o := range pointer.objects {
			if o.state != nil {
				o = o.state
			}
			o.rest = join(o.rest, unknown(marks...))
		}
	}
}

// callUnknown is a call of a method or function that could not be resolved.
func (m *machine) callUnknown(subject value, name string, args arguments) value {
	if httpVerbs.has(name) && slices.ContainsFunc(args.at(0, "url").texts, isURL) {
		return m.request(name, args, nil)
	}
	if name != "exec" || len(subject.constants()) == 0 { // a pattern's exec only matches
		m.hand(name, args, nil)
	}
	given := m.marksOf(args.all()...)
	if !m.named(keepsData, name) {
		given = given.via(Blurred)
	}
	out := unknown(m.marksOf(subject).without(Status).union(given)...)
	m.fillPointers(args, out.marks)
	return join(out, m.callBack(args, out))
}

// acts matches the names of calls by which a library does something in the world.
var acts = regexp.MustCompile(`send|mail|message|post|publish|create|insert|add|invite|share|grant|transfer|pay|charge|forward|upload|(^|_|batch)put|update|delete|exec|query|capture|track`)

// hand records what is given to a library that acts on it.
func (m *machine) hand(verb string, args arguments, state *object) {
	if m.phase != Unreached && m.named(acts, verb) {
		if data := m.dataOf(args.all()...); len(data.Texts) > 0 || len(data.Marks) > 0 {
			m.record(Hand, verb, value{texts: addressesIn(state)}, data)
		}
	}
}

type match struct {
	form *regexp.Regexp
	name string
}

// named matches a function's name once, however often it is called.
func (m *machine) named(form *regexp.Regexp, name string) bool {
	matched, ok := m.matches[match{form, name}]
	if !ok {
		matched = form.MatchString(name)
		m.matches[match{form, name}] = matched
	}
	return matched
}
