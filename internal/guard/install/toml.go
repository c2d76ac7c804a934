package install

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/aidr/aidr/internal/guard/wire"
)

// tomlServer is where one server's command stands in Codex's config.toml.
type tomlServer struct {
	name  string
	words []string // the program, then its arguments
	spans []span   // the place of each word
	// key is the place of the word "command", and line of the whole key before it.
	key, line span
	inline    bool
	argsOpen  int // the offset after the "[" of args, or 0
}

type span struct{ start, end int }

type splice struct {
	span
	text []byte
}

func spanOf(n *unstable.Node) span {
	return span{int(n.Raw.Offset), int(n.Raw.Offset + n.Raw.Length)}
}

// rewrapTOML sets the wrapper of each local server, and returns those that changed.
func rewrapTOML(data []byte, wrapper func(name string) []string) (out []byte, changed []string, err error) {
	body := bytes.TrimPrefix(data, []byte("\uFEFF"))
	servers, err := tomlServers(body)
	if err != nil {
		return nil, nil, fmt.Errorf("it is not valid TOML: %w", err)
	}
	var edits []splice
	for _, s := range servers {
		if s.words[0] == "" {
			continue
		}
		if words := rewrap(s.words, wrapper(s.name)); !slices.Equal(words, s.words) {
			edits, changed = append(edits, s.edits(body, words)...), append(changed, s.name)
		}
	}
	slices.SortFunc(edits, func(a, b splice) int { return b.start - a.start })
	out = body
	for _, e := range edits {
		out = slices.Concat(out[:e.start], e.text, out[e.end:])
	}
	if err := toml.Unmarshal(out, new(map[string]any)); err != nil {
		return nil, nil, fmt.Errorf("it is not valid TOML, or is laid out in a way that cannot be edited: %w", err)
	}
	return slices.Concat(data[:len(data)-len(body)], out), changed, nil
}

func (s *tomlServer) edits(data []byte, words []string) []splice {
	dropped := wrapperLen(s.words)
	kept := len(s.words) - dropped - 1
	var front [][]byte
	for _, word := range words[1 : len(words)-kept] {
		front = append(front, wire.Quote(word)) // a JSON string is a TOML string too
	}
	list := bytes.Join(front, []byte(", "))
	edits := []splice{{s.spans[0], wire.Quote(words[0])}}
	if s.argsOpen == 0 {
		gap := "\n"
		if s.inline {
			gap = ", "
		} else if bytes.Contains(data, []byte("\r\n")) {
			gap = "\r\n"
		}
		return append(edits, splice{span{s.line.start, s.line.start}, fmt.Appendf(nil, "%sargs = [%s]%s", data[s.line.start:s.key.start], list, gap)})
	}
	old := span{s.argsOpen, s.argsOpen}
	if dropped > 0 {
		rest := data[s.spans[dropped].end:]
		old.end = len(data) - len(bytes.TrimPrefix(bytes.TrimPrefix(rest, []byte(",")), []byte(" ")))
	}
	if kept > 0 && len(list) > 0 {
		list = append(list, ", "...)
	}
	return append(edits, splice{old, list})
}

type tomlReader struct {
	data    []byte
	servers []*tomlServer
}

func tomlServers(data []byte) ([]*tomlServer, error) {
	r := tomlReader{data: data}
	var p unstable.Parser
	p.Reset(data)
	var table []string
	for p.NextExpression() {
		if e := p.Expression(); e.Kind == unstable.KeyValue {
			r.keyValue(table, e, false)
		} else if e.Kind == unstable.Table || e.Kind == unstable.ArrayTable {
			table, _, _ = tomlKey(nil, e)
		}
	}
	return r.servers, p.Error()
}

func tomlKey(parent []string, n *unstable.Node) (path []string, whole, last span) {
	path = slices.Clone(parent)
	for parts := n.Key(); parts.Next(); {
		if last = spanOf(parts.Node()); len(path) == len(parent) {
			whole.start = last.start
		}
		path, whole.end = append(path, string(parts.Node().Data)), last.end
	}
	return path, whole, last
}

func (r *tomlReader) keyValue(parent []string, n *unstable.Node, inline bool) {
	path, whole, last := tomlKey(parent, n)
	value := n.Value()
	if value.Kind == unstable.InlineTable {
		for inner := value.Children(); inner.Next(); {
			if inner.Node().Kind == unstable.KeyValue {
				r.keyValue(path, inner.Node(), true)
			}
		}
	}
	if len(path) != 3 || path[0] != "mcp_servers" {
		return
	}
	switch s := r.server(path[1]); {
	case path[2] == "command" && value.Kind == unstable.String:
		s.words[0], s.spans[0], s.key, s.line, s.inline = string(value.Data), spanOf(value), last, whole, inline
	case path[2] == "args" && value.Kind == unstable.Array:
		s.argsOpen = last.end + bytes.IndexByte(r.data[last.end:], '[') + 1
		for items := value.Children(); items.Next(); {
			s.words, s.spans = append(s.words, string(items.Node().Data)), append(s.spans, spanOf(items.Node()))
		}
	}
}

func (r *tomlReader) server(name string) *tomlServer {
	i := slices.IndexFunc(r.servers, func(s *tomlServer) bool { return s.name == name })
	if i < 0 {
		i, r.servers = len(r.servers), append(r.servers, &tomlServer{name: name, words: []string{""}, spans: []span{{}}})
	}
	return r.servers[i]
}
