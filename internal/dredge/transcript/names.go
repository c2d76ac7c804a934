package transcript

import (
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/mcpconfig"
	"github.com/aidr/aidr/schema"
)

// Ambiguous is the server of an MCP call whose name can be split in several
// ways. A guess would credit the call to the wrong server.
const Ambiguous = "(ambiguous)"

// SplitKnown splits server+sep+tool at the longest server that the transcript
// declared or the agent's configuration lists. The server keeps the name's spelling.
func (t *Thread) SplitKnown(name, sep string, more ...string) (server, tool string, ok bool) {
	if !strings.Contains(name, sep) {
		return "", name, false
	}
	known := slices.Clone(more)
	for _, s := range t.DeclaredServers {
		known = append(known, s.Name)
	}
	if t.env.Servers != nil {
		known = append(known, t.env.Servers(t.Source, t.CWD)...)
	}
	for _, k := range known {
		for _, spelling := range []string{k, mcpconfig.Sanitize(k)} {
			if rest, found := strings.CutPrefix(name, spelling+sep); found && rest != "" && len(spelling) > len(server) {
				server, tool = spelling, rest
			}
		}
	}
	if server == "" {
		return "", name, false
	}
	return server, tool, true
}

// Split splits server+sep+tool, for a separator that names seldom contain: at a
// known server, else at the first. A name without one is a built-in tool's.
func (t *Thread) Split(name, sep string, more ...string) (server, tool string) {
	if strings.Count(name, sep) > 1 {
		if server, tool, ok := t.SplitKnown(name, sep, more...); ok {
			return server, tool
		}
	}
	if server, tool, ok := strings.Cut(name, sep); ok && server != "" && tool != "" {
		return server, tool
	}
	return "", name
}

// SplitStrict is Split for a separator that names often contain. It does not guess.
func (t *Thread) SplitStrict(name, sep string) (server, tool string) {
	if strings.Count(name, sep) == 1 {
		return t.Split(name, sep)
	}
	if server, tool, ok := t.SplitKnown(name, sep); ok {
		return server, tool
	}
	return Ambiguous, name
}

// SplitMCP splits mcp__server__tool. Any other name is a built-in tool's.
func (t *Thread) SplitMCP(name string, more ...string) (server, tool string) {
	if rest, ok := strings.CutPrefix(name, "mcp__"); ok && strings.Contains(rest, "__") {
		return t.Split(rest, "__", more...)
	}
	return "", name
}

// Rename corrects a call's server and tool, from a later record that states them.
func (t *Thread) Rename(id, server, tool string) {
	call := t.Find(id)
	if call == nil {
		return
	}
	guess, last := call.ServerName, len(t.DeclaredServers)-1
	call.ServerName, call.ToolName = server, tool
	calls := func(m schema.Message) bool {
		return slices.ContainsFunc(m.ToolCalls, func(c schema.ToolCall) bool { return c.ServerName == guess })
	}
	if guess != server && last >= 0 && t.DeclaredServers[last].Name == guess && !slices.ContainsFunc(t.Messages, calls) {
		t.DeclaredServers = t.DeclaredServers[:last]
	}
	t.Declare(server)
}
