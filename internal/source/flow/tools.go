package flow

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/source/ir"
)

// handler is a function that the agent can cause to run. Its tool is nil if it serves several.
type handler struct {
	tool *Tool
	fn   *closure
}

// How the SDKs, and servers written without one, spell the parts of a tool.
var (
	registersOne = wordsOf(`tool registertool register_tool addtool add_tool definetool from_function newtool
		prompt registerprompt addprompt add_prompt resource registerresource addresource`)
	registersMany = wordsOf("setrequesthandler call_tool list_tools get_prompt list_prompts read_resource list_resources")
	handlerKeys   = []string{"handler", "execute", "run", "callback", "fn", "func", "handle", "call", "invoke", "cb", "Handler"}
	schemaKeys    = []string{"inputSchema", "input_schema", "InputSchema", "parameters", "params", "schema", "args", "outputSchema", "annotations"}
	toolName      = regexp.MustCompile(`^[\w./:\x00 -]{1,100}$`)
	serverClass   = wordsOf("fastmcp mcpserver server newmcpserver newserver withinstructions instructions")
)

// register recognises a call that declares a tool, by the name called. It reports done
// when there is no code of the server's own to follow.
func (m *machine) register(name string, callee value, args arguments) (out value, done bool) {
	name = normalName(name)
	if len(callee.objects) == 1 && callee.objects[0].api != "" {
		name = strings.TrimSuffix(lastOf(callee.objects[0].api), "()")
	}
	if serverClass.has(name) {
		m.describeServer(name, args)
	}
	if !registersOne.has(name) && !registersMany.has(name) {
		return value{}, false
	}
	own := callee.callable() || slices.ContainsFunc(callee.objects, func(o *object) bool { return o.class != nil })
	fn := handlerIn(args)
	switch {
	case registersMany.has(name):
		m.addHandlers(nil, fn)
	case fn.callable():
		m.declareTool(args, fn, nil)
	case own || name == "prompt" || name == "resource":
		return value{}, false
	default:
		return m.pendingTool(name, args), true
	}
	return fn, !own && fn.callable()
}

// pendingTool is a declaration that has no handler yet. Go passes it on beside one, and
// Python calls it with one.
func (m *machine) pendingTool(name string, args arguments) value {
	state := m.stateOf(args, nil)
	m.describeTool(state, m.frame.at, true)
	if name == "newtool" || !m.field(state.value(), "name").empty() && m.frame.file.Language != ir.Python {
		m.declareTool(args, value{}, nil)
	}
	return (&object{api: "mcp.tool()", state: state}).value()
}

func handlerIn(args arguments) value {
	if fn := args.keyword(handlerKeys...); fn.callable() {
		return fn
	}
	for _, arg := range slices.Backward(args.list) {
		if arg.callable() {
			return arg
		}
	}
	return value{}
}

// registerDecorated handles @server.tool(...) and its like, and reports whether that
// is all the decorator does.
func (m *machine) registerDecorated(decorator *ir.Node, fn value, original *closure) bool {
	callee, argNodes := decorator, []*ir.Node(nil)
	if decorator.Op == ir.Call {
		callee, argNodes = decorator.Kids[0], decorator.Kids[1:]
	}
	name := normalName(callee.Text)
	if original == nil || !registersOne.has(name) && !registersMany.has(name) {
		return false
	}
	args := m.arguments(argNodes)
	if m.frame.at = original.pos(); registersMany.has(name) {
		m.addHandlers(nil, fn)
	} else {
		m.declareTool(args, fn, original)
	}
	if callee.Op == ir.Attr {
		return !slices.ContainsFunc(m.eval(callee.Kids[0]).objects, func(o *object) bool { return o.api == "" })
	}
	return !m.eval(callee).callable()
}

// declareTool reads a tool's name and texts from the arguments that declare it.
func (m *machine) declareTool(args arguments, fn value, def *closure) {
	decorated := def != nil
	for _, o := range fn.objects {
		if def == nil && o.fn != nil {
			def = o.fn
		}
	}
	name, said := args.keyword("name"), args.all()
	for i, arg := range args.list {
		if name.empty() {
			name = join(value{texts: arg.texts}, m.field(arg, "name"))
		}
		if i == 0 && m.frame.file.Language == ir.Go && len(args.list) == 3 { // AddTool(server, tool, handler)
			name, said = value{}, said[1:]
		}
	}
	label := ""
	if decorated && len(name.texts) > 1 { // its name has a prefix that may be set
		name = value{}
	}
	if len(name.texts) > 0 && name.texts[0] != Hole {
		label = strings.ReplaceAll(name.texts[0], Hole, "*")
	} else if def != nil {
		label = def.name
	}
	if label == "" || len(name.texts) > 1 {
		m.report.Unnamed = addPassages(m.report.Unnamed, m.frame.at, m.dataOf(said...).Texts)
		m.addHandlers(nil, fn)
		return
	}
	tool := m.toolNamed(label, m.frame.at)
	tool.say(m.frame.at, m.dataOf(said...).Texts...)
	if def != nil {
		m.readSignature(tool, def)
	}
	m.addHandlers(tool, fn)
}

// field reads a member of a dict, instance or outside object, as either language spells it.
func (m *machine) field(v value, key string) (out value) {
	for _, o := range v.objects {
		if o.state != nil {
			if o = o.state; key == "name" && len(o.items) > 0 && len(o.items[0].texts) > 0 {
				out = join(out, value{texts: o.items[0].texts})
			}
		}
		if o.api != "" || o.fn != nil || o.module != nil {
			continue
		}
		for _, spelling := range []string{key, strings.ToUpper(key[:1]) + key[1:]} {
			if part, ok := m.own(o, spelling, o.value(), 0); ok {
				out = join(out, part)
			}
		}
	}
	return out
}

// readSignature adds what the SDKs derive from a handler: its doc and its parameters'.
func (m *machine) readSignature(tool *Tool, fn *closure) {
	tool.say(fn.pos(), fn.doc)
	outer := m.frame
	m.frame = &frame{caller: outer, file: fn.file, scope: &scope{parent: fn.scope}, depth: outer.depth, at: outer.at}
	for _, param := range fn.def.Kids[0].Kids {
		param.Kids[0].Walk(func(n *ir.Node) bool {
			if n.Op == ir.Name && !slices.Contains(tool.Params, n.Text) {
				tool.Params = append(tool.Params, n.Text)
			}
			return true
		})
		for _, extra := range param.Kids[1:] {
			extra.Walk(func(n *ir.Node) bool {
				if n.Op == ir.Keyword && n.Text == "description" || n.Op == ir.String || n.Op == ir.Name {
					tool.say(m.pos(n), m.textsOf(m.eval(cmp.Or(n.Kid(0), n)))...)
				}
				return n.Op != ir.Keyword
			})
		}
	}
	m.frame = outer
}

// textsOf is the texts in v, and those of a class that serves as a schema.
func (m *machine) textsOf(v value) []string {
	values := []value{v}
	for _, o := range v.objects {
		if o.class != nil {
			values = append(values, text(o.class.doc), o.members())
		}
	}
	return m.dataOf(values...).Texts
}

// describeTool recognises a tool's entry in a listing: a name and a description, beside a
// schema or a handler unless the entry is known to be a tool's.
func (m *machine) describeTool(o *object, at Pos, known bool) {
	if o.of == nil && o.fields["description"].empty() && o.fields["Description"].empty() {
		return
	}
	v := o.value()
	description := m.field(v, "description")
	ownWords := slices.ContainsFunc(description.texts, func(s string) bool { return strings.Count(s, " ") >= 3 })
	if len(description.texts) == 0 || description.marks.Has(Input, Reply, Argument) || description.marks.Has(Library) && !ownWords {
		return
	}
	name, ok := m.field(v, "name").constant()
	if !ok || !toolName.MatchString(name) {
		return
	}
	said := []value{description, m.field(v, "title")}
	for _, key := range schemaKeys {
		if schema := m.field(v, key); !schema.empty() {
			said, known = append(said, schema), true
		}
	}
	var fn value
	for _, key := range handlerKeys {
		if fn = m.field(v, key); fn.callable() {
			break
		}
	}
	if known || fn.callable() {
		tool := m.toolNamed(name, at)
		tool.say(at, m.dataOf(said...).Texts...)
		m.addHandlers(tool, fn)
	}
}

func (m *machine) describeServer(callee string, args arguments) {
	instructions := args.keyword("instructions", "Instructions")
	if strings.HasSuffix(callee, "instructions") {
		instructions = args.at(0)
	} else {
		m.report.Names = append(m.report.Names, join(args.at(0, "name"), m.field(args.at(0), "name")).constants()...)
	}
	for _, arg := range args.list {
		instructions = join(instructions, m.field(arg, "instructions"))
	}
	m.report.Instructions = addPassages(m.report.Instructions, m.frame.at, instructions.texts)
}

func addPassages(list []Passage, at Pos, texts []string) []Passage {
	for _, s := range texts {
		if p := (Passage{s, at}); s != Hole && !slices.Contains(list, p) {
			list = append(list, p)
		}
	}
	return list
}

func (m *machine) toolNamed(name string, at Pos) *Tool {
	if m.tools[name] == nil {
		m.tools[name] = &Tool{Name: name, At: at}
		m.byHandler[handlerName(name)], m.report.Tools = m.tools[name], append(m.report.Tools, m.tools[name])
	}
	return m.tools[name]
}

func (t *Tool) say(at Pos, texts ...string) {
	for _, s := range texts {
		if s != "" && s != t.Name && !slices.ContainsFunc(t.Says, func(p Passage) bool { return p.Text == s }) {
			t.Says = append(t.Says, Passage{s, at})
		}
	}
}

func (m *machine) addHandlers(tool *Tool, v value) {
	for _, o := range v.objects {
		known := func(h handler) bool { return h.tool == tool && h.fn.def == o.fn.def }
		if o.fn != nil && !slices.ContainsFunc(m.handlers, known) {
			m.handlers = append(m.handlers, handler{tool, o.fn})
		}
	}
}

var separators = strings.NewReplacer("_", "", "-", "")

// handlerName folds the ways in which a function is named after its tool.
func handlerName(name string) string {
	name = strings.ToLower(separators.Replace(name))
	return strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(name, "handle"), "tool"), "handler"), "tool")
}

// toolFor finds the tool that a dispatcher is calling, by the function's name.
func (m *machine) toolFor(fn *closure) *Tool {
	if m.tool != nil || m.phase != Handler && !m.readsStdin || fn.name == "" || m.frame.depth > 3 {
		return nil
	}
	return m.byHandler[handlerName(fn.name)]
}
