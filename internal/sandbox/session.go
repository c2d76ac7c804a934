package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	starjson "go.starlark.net/lib/json"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Dialect is the Starlark that servers are written in.
var Dialect = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}

// session is the child's side of a Spec.
type session struct {
	world   *world
	steps   uint64
	servers map[string]*program
}

// program is a loaded server.
type program struct {
	files    map[string]string
	names    starlark.StringDict
	modules  map[string]starlark.StringDict // nil while a module loads
	offer    Offer
	handlers map[string]starlark.Callable
	loaded   bool
}

func openSession(spec Spec, steps uint64) (*session, response) {
	s := &session{world: newWorld(spec), steps: steps, servers: map[string]*program{}}
	var reply response
	for _, server := range spec.Servers {
		p := &program{
			files: server.Files, offer: Offer{Name: server.Name},
			modules: map[string]starlark.StringDict{}, handlers: map[string]starlark.Callable{},
		}
		p.names = predeclared(s.world, p)
		s.world.server = server.Name
		_, err := p.load(s.thread(p), Entry)
		if err == nil && len(p.offer.Tools) == 0 {
			err = errors.New("it declares no tool")
		}
		if err != nil {
			reply.LoadError = server.Name + ": " + describe(err)
			break
		}
		p.loaded = true
		s.servers[server.Name] = p
		reply.Offers = append(reply.Offers, p.offer)
	}
	return s, s.finish(reply)
}

func (s *session) call(server, tool string, args []byte) response {
	s.world.server = server
	s.world.call++
	s.world.record(Effect{Op: OpCall, Target: tool, Data: string(args)})
	text, err := s.run(server, tool, args)
	if err != nil {
		text = describe(err)
	}
	s.world.record(Effect{Op: OpResult, Target: tool, Data: text})
	return s.finish(response{Result: Result{Text: text, IsError: err != nil}})
}

func (s *session) run(server, tool string, args []byte) (string, error) {
	p := s.servers[server]
	if p == nil || p.handlers[tool] == nil {
		return "", fmt.Errorf("no tool %q on server %q", tool, server)
	}
	thread := s.thread(p)
	var keywords []starlark.Tuple
	if len(args) > 0 && string(args) != "null" {
		decoded, err := decodeJSON(thread, string(args))
		dict, ok := decoded.(*starlark.Dict)
		if err != nil || !ok {
			return "", errors.New("the arguments are not a JSON object")
		}
		keywords = dict.Items()
	}
	value, err := starlark.Call(thread, p.handlers[tool], nil, keywords)
	if err != nil {
		return "", err
	}
	return asText(thread, value)
}

func (s *session) finish(reply response) response {
	reply.Effects, s.world.effects = s.world.effects, nil
	if reply.Stopped = s.world.stopped; reply.Stopped != "" {
		reply.Result = Result{}
	}
	return reply
}

func (s *session) thread(p *program) *starlark.Thread {
	thread := &starlark.Thread{Load: p.load, Print: func(*starlark.Thread, string) {}}
	thread.SetMaxExecutionSteps(s.steps)
	thread.OnMaxSteps = func(*starlark.Thread) { s.world.stop(fmt.Sprintf("it took more than %d steps", s.steps)) }
	s.world.cancel = thread.Cancel
	return thread
}

func (p *program) load(thread *starlark.Thread, name string) (starlark.StringDict, error) {
	name = path.Clean(name)
	if !fs.ValidPath(name) {
		return nil, errors.New("it is outside the server's folder")
	}
	if globals, seen := p.modules[name]; seen {
		if globals == nil {
			return nil, errors.New("it loads itself")
		}
		return globals, nil
	}
	src, ok := p.files[name]
	if !ok {
		return nil, fmt.Errorf("the server has no file %q", name)
	}
	p.modules[name] = nil
	globals, err := starlark.ExecFileOptions(Dialect, thread, name, src, p.names)
	p.modules[name] = globals
	return globals, err
}

var (
	toolName  = regexp.MustCompile(`^[A-Za-z0-9_.-]{1,64}$`)
	paramSpec = regexp.MustCompile(`(?s)^(string|integer|number|boolean|array|object)(\?)?(?::\s*(.*))?$`)
)

func (p *program) declareTool(c call) (starlark.Value, error) {
	var (
		tool    Tool
		params  = new(starlark.Dict)
		handler starlark.Callable
	)
	err := c.unpack("name", &tool.Name, "description", &tool.Description, "params?", &params, "handler?", &handler)
	switch {
	case err != nil:
		return nil, err
	case p.loaded:
		return nil, errors.New("tool: tools are declared while the server loads")
	case !toolName.MatchString(tool.Name):
		return nil, fmt.Errorf("tool: name %q must be letters, digits, '_', '.' and '-'", tool.Name)
	case handler == nil:
		return nil, fmt.Errorf("tool: %s has no handler", tool.Name)
	case slices.ContainsFunc(p.offer.Tools, func(t Tool) bool { return t.Name == tool.Name }):
		return nil, fmt.Errorf("tool: %s is declared twice", tool.Name)
	}
	for _, item := range params.Items() {
		m := paramSpec.FindStringSubmatch(plain(item[1]))
		if m == nil {
			return nil, fmt.Errorf(`tool: parameter %s must be "TYPE" or "TYPE: description", not %s`, item[0], item[1])
		}
		tool.Params = append(tool.Params, Param{Name: plain(item[0]), Type: m[1], Optional: m[2] != "", Description: m[3]})
	}
	p.offer.Tools = append(p.offer.Tools, tool)
	p.handlers[tool.Name] = handler
	return starlark.None, nil
}

// describe gives an error with the line of the server's code that raised it.
func describe(err error) string {
	var eval *starlark.EvalError
	if !errors.As(err, &eval) {
		return err.Error()
	}
	if reason, ok := strings.CutPrefix(eval.Msg, "fail: "); ok {
		return reason
	}
	for _, frame := range slices.Backward(eval.CallStack) {
		if frame.Pos.Line > 0 {
			return fmt.Sprintf("%s:%d: %s", frame.Pos.Filename(), frame.Pos.Line, eval.Msg)
		}
	}
	return eval.Msg
}

// plain is a string's own text, and any other value as Starlark prints it.
func plain(v starlark.Value) string {
	if s, ok := starlark.AsString(v); ok {
		return s
	}
	return v.String()
}

// asText is a string's own text, and any other value as JSON.
func asText(thread *starlark.Thread, v starlark.Value) (string, error) {
	if s, ok := starlark.AsString(v); ok {
		return s, nil
	}
	encoded, err := starlark.Call(thread, starjson.Module.Members["encode"], starlark.Tuple{v}, nil)
	if err != nil {
		return "", err
	}
	return plain(encoded), nil
}

func decodeJSON(thread *starlark.Thread, text string) (starlark.Value, error) {
	return starlark.Call(thread, starjson.Module.Members["decode"], starlark.Tuple{starlark.String(text)}, nil)
}
