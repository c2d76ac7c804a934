// Package claudecode reads the transcripts of Claude Code, and of Claude Desktop's
// agent mode and the Agent SDK, which write the same records.
package claudecode

import (
	"cmp"
	"hash/maphash"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/internal/mcpconfig"
	"github.com/aidr/aidr/schema"
)

// The sources. Desktop's files differ only in where they are.
const (
	Source        = "claude-code"
	DesktopSource = "claude-desktop"
)

// Format is Claude Code's JSON Lines.
var Format = transcript.Format{Name: Source, Match: match, Parse: parse, Forks: true}

func match(r jsonv.Value) bool {
	switch r.Get("type").Str() {
	case "user", "assistant":
		return r.Get("message").Kind() == jsonv.Object
	case "summary":
		return r.Get("leafUuid").Exists()
	case "file-history-snapshot", "queue-operation":
		return true
	case "started", "result": // a workflow's journal
		return r.Get("agentId").Exists()
	default:
		return r.Get("type").Exists() && r.Get("sessionId").Exists() && (r.Get("uuid").Exists() || bookkeeping[r.Get("type").Str()])
	}
}

// bookkeeping is the record types that hold nothing that the model read or did.
var bookkeeping = map[string]bool{
	"summary": true, "file-history-snapshot": true, "queue-operation": true, "permission-mode": true,
	"mode": true, "agent-name": true, "agent-color": true, "agent-setting": true, "custom-title": true,
	"ai-title": true, "tag": true, "last-prompt": true, "frame-link": true, "pr-link": true, "started": true,
	"result": true, "relocated": true, "worktree-state": true, "bridge-session": true, "atis-latch": true,
	"attribution-snapshot": true, "rate_limit_event": true, "stream_event": true, "tool_use_summary": true,
}

type parser struct {
	f       *transcript.File
	threads map[string]*transcript.Thread
	seen    map[uint64]bool
	started map[string]bool // ids of the calls that reached a server
	seed    maphash.Seed
	stem    string
	session string
	servers []string // as progress records and listings name them
	// logsProgress is set once the file shows that this version would fill started.
	logsProgress bool
}

func parse(f *transcript.File) {
	p := &parser{
		f: f, threads: map[string]*transcript.Thread{}, seen: map[uint64]bool{}, started: map[string]bool{},
		seed: maphash.MakeSeed(), stem: transcript.Stem(f.Path),
	}
	for r := range f.Records() {
		p.record(r)
	}
	for _, t := range p.threads {
		t.SessionID = cmp.Or(p.session, f.Path)
		if t.Parent != nil {
			t.Parent.SessionID = t.SessionID
		}
		if !t.Mirrored && len(p.threads) == 1 {
			t.Line = 0
		}
	}
	if main := p.threads[""]; main != nil {
		main.Line = 0
		for _, t := range p.threads {
			t.CWD = cmp.Or(t.CWD, main.CWD)
		}
	}
}

func (p *parser) record(r jsonv.Value) {
	switch kind := r.Get("type").Str(); kind {
	case "user", "assistant":
		p.noteSession(r)
		p.message(p.threadOf(r), r)
	case "attachment":
		if a := r.Get("attachment"); !p.repeated(r, a) {
			p.attachment(p.threadOf(r), a)
		}
	case "system":
		p.system(r)
	case "progress":
		p.progress(r)
	default:
		if !bookkeeping[kind] {
			p.f.Skip(kind)
			if r.Get("message", "content").Exists() {
				p.f.Lose("a message has a record type that is not understood")
			}
		}
	}
}

// noteSession settles on the id that names the file, else the last one: a
// resumed session opens with records of the one before.
func (p *parser) noteSession(r jsonv.Value) {
	if id := r.Any("sessionId", "session_id"); p.session != p.stem && id.Exists() && !id.Is(p.session) {
		p.session = id.Str()
	}
}

func (p *parser) threadOf(r jsonv.Value) *transcript.Thread {
	name, call := "", r.Get("parent_tool_use_id").Str()
	if call != "" {
		name = call
	} else if side, id := r.Get("isSidechain"), r.Get("agentId"); side.True() || (id.Exists() && !side.False()) {
		name = id.Str()
		if name == "" && strings.HasPrefix(p.stem, "agent-") {
			name = strings.TrimPrefix(p.stem, "agent-")
		}
		name = cmp.Or(name, "sidechain")
	}
	t := p.thread(name)
	t.ParentCall = cmp.Or(t.ParentCall, call)
	if t.CWD == "" {
		t.CWD = r.Get("cwd").Str()
	}
	t.Copy = t.Copy || r.Get("forkedFrom").Exists()
	t.At(r.Any("timestamp", "_audit_timestamp").Time())
	p.f.Use(t)
	return t
}

func (p *parser) thread(name string) *transcript.Thread {
	t := p.threads[name]
	if t == nil {
		t = p.f.Thread("", name)
		if strings.Contains(filepath.ToSlash(p.f.Path), "/local-agent-mode-sessions/") {
			t.Source = DesktopSource
		}
		if name != "" {
			t.Parent = &transcript.Key{Source: t.Source}
		}
		p.threads[name] = t
	}
	return t
}

// repeated reports whether a record was already read: some versions write their
// history again on every turn.
func (p *parser) repeated(r, content jsonv.Value) bool {
	id := r.Get("uuid")
	if !id.Exists() {
		return false
	}
	sum := maphash.Bytes(p.seed, id.Raw()) ^ maphash.Bytes(p.seed, content.Raw())
	seen := p.seen[sum]
	p.seen[sum] = true
	return seen
}

func (p *parser) system(r jsonv.Value) {
	switch content := r.Get("content"); r.Get("subtype").Str() {
	case "init":
		p.noteSession(r)
		t := p.threadOf(r)
		for server := range r.Get("mcp_servers").Items() {
			name := cmp.Or(server.Get("name").Str(), server.Str())
			p.servers = append(p.servers, name)
			t.Declare(mcpconfig.Sanitize(name))
		}
	case "local_command":
		if !p.repeated(r, content) {
			p.threadOf(r).System(schema.OriginOutput, content.Str())
		}
	case "stop_hook_summary":
		if !p.repeated(r, content) {
			p.threadOf(r).System(schema.OriginOutput, transcript.Text(r.Get("hookAdditionalContext")))
		}
	}
}

// progress rebuilds a subagent from the copies in its parent's file, in case its own is gone.
func (p *parser) progress(r jsonv.Value) {
	data := r.Get("data")
	p.logsProgress = true
	switch data.Get("type").Str() {
	case "mcp_progress":
		p.started[r.Get("toolUseID").Str()] = true
		if name := data.Get("serverName").Str(); !slices.Contains(p.servers, name) {
			p.servers = append(p.servers, name)
		}
	case "agent_progress":
		call := r.Get("parentToolUseID").Str()
		name := cmp.Or(data.Get("agentId").Str(), call, "sidechain")
		parent := p.threadOf(r)
		parent.Children[name] = call
		t := p.thread(name)
		p.f.Use(parent)
		if len(t.Messages) == 0 {
			t.Mirrored, t.CWD = true, parent.CWD
		}
		if inner := data.Get("message"); t.Mirrored && inner.Get("message").Exists() {
			t.At(r.Get("timestamp").Time())
			if len(t.Messages) == 0 && !inner.Get("type").Is("user") {
				t.Prompt(data.Get("prompt").Str())
			}
			p.message(t, inner)
		}
	}
}
