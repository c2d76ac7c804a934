package guard

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/aidr/aidr/internal/guard/wire"
	"github.com/aidr/aidr/internal/safefile"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/schema"
)

// Server is an MCP server. Use one value for as long as it runs.
type Server struct {
	Name string
	// PinKey names the server's pins. It is empty for a hook, which sees no definitions.
	PinKey string

	mu sync.Mutex
	// held is the tools that may not be called. It is nil until the pins are read.
	held map[string]*bar
}

// bar is why a tool or a whole server is out of use.
type bar struct {
	ID      string   `json:"id"`
	Rule    string   `json:"rule"`
	Reason  string   `json:"reason"`
	Details []string `json:"details,omitempty"`
	Subject string   `json:"subject"`
}

// pins is one server's file. Its maps are keyed by a digest of the tool's name.
type pins struct {
	Format int             `json:"format"`
	Server string          `json:"server"`
	Tools  map[string]*pin `json:"tools"`
	Held   map[string]*bar `json:"held"`
}

type pin struct {
	// Accepted has more than one subject once a change is approved, since two agents
	// may run two versions of a server.
	Accepted []string `json:"accepted"`
	// Definition is the last one accepted, redacted, to show what changed.
	Definition string `json:"definition"`
}

func (s *Server) name() string {
	if s == nil {
		return ""
	}
	return s.Name
}

func toolKey(name string) string { return schema.Digest(name)[:20] }

// Review decides each tool of a list. A tool is pinned when first seen, and is
// withheld if it holds orders or has changed. A withheld tool cannot be called.
func (s *Session) Review(ctx context.Context, server *Server, tools []*wire.Value) []Decision {
	decisions := make([]Decision, len(tools))
	if b, err := s.g.quarantined(server); b != nil {
		d := s.decision(EventDefinition, server, "tools/list", "")
		d.Action, d.Rule, d.Reason, d.Details, d.Subject = Withhold, b.Rule, b.Reason, b.Details, b.Subject
		if s.settle(ctx, &d, nil, ""); d.Stops() {
			return slices.Repeat([]Decision{d}, len(tools))
		}
	} else {
		s.g.warn(err)
	}
	server.mu.Lock()
	defer server.mu.Unlock()
	unlock, err := lock(ctx, s.g.pinPath(server)+".lock")
	defer unlock()
	file, readErr := s.g.readPins(server)
	for _, tool := range tools {
		delete(server.held, toolKey(tool.Get("name").Text()))
	}
	if server.held == nil {
		server.held = map[string]*bar{}
	}
	for i, tool := range tools {
		decisions[i] = s.reviewTool(ctx, server, file, tool)
	}
	file.keepHeld(server.held, tools)
	if err = errors.Join(err, readErr); err == nil {
		err = s.g.writePins(server, file)
	}
	if err != nil {
		server.held = nil // so that calls meet the failure too
		s.g.warn(err)
	}
	return decisions
}

func (s *Session) reviewTool(ctx context.Context, server *Server, file *pins, tool *wire.Value) Decision {
	name, definition := tool.Get("name").Text(), string(tool.Canonical("_meta"))
	d, r := s.decision(EventDefinition, server, name, ""), read(tool, "")
	key, subject := toolKey(name), s.g.subject("definition", server.PinKey, definition)
	r.describes = true
	s.screen(&d, r)
	old := file.Tools[key]
	known := old != nil && slices.Contains(old.Accepted, subject)
	text := definition
	if old != nil && !known {
		text = "Pinned:\n" + old.Definition + "\n\nNow:\n" + definition
		if d.Action == Allow && s.g.currentPolicy().Pins() {
			d.Action, d.Rule, d.Reason = Withhold, RulePin, "the tool's definition has changed since it was pinned"
		}
	}
	if d.Action == Withhold && s.g.isGranted(subject) {
		d = s.decision(EventDefinition, server, name, "")
	}
	if len(r.text()) > 0 && !s.described(subject) {
		s.add(ctx, Line{Type: LineSystem, Origin: schema.OriginServer, Name: d.Name(), Text: r.labelled()})
	}
	if d.Action == Withhold {
		d.Subject = subject
		s.hold(ctx, &d, r, text, file.Held[key])
		server.held[key] = &bar{ID: d.ID, Rule: d.Rule, Reason: d.Reason, Subject: subject,
			Details: []string{"The tool was withheld by decision " + d.ID + "."}}
		return d
	}
	if !known {
		file.accept(key, subject, safetext.Clip(s.g.redactor.Text(definition), maxWithheld))
	}
	if r.smuggles {
		d.clean()
		s.settle(ctx, &d, r, "")
	}
	return d
}

// hold records that a tool is withheld, once for each definition however often it is listed.
func (s *Session) hold(ctx context.Context, d *Decision, r *reading, text string, earlier *bar) {
	if earlier == nil || earlier.Subject != d.Subject || earlier.ID == "" {
		s.settle(ctx, d, r, text)
		return
	}
	d.ID, d.Findings, d.Observed = earlier.ID, nil, s.g.opts.Observe || s.g.paused()
	s.g.announce(*d)
}

func (p *pins) accept(key, subject, definition string) {
	if p.Tools[key] == nil {
		p.Tools[key] = new(pin)
	}
	p.Tools[key].Accepted, p.Tools[key].Definition = append(p.Tools[key].Accepted, subject), definition
}

// keepHeld brings the file up to date on the listed tools, and held on all others.
func (p *pins) keepHeld(held map[string]*bar, listed []*wire.Value) {
	for _, tool := range listed {
		key := toolKey(tool.Get("name").Text())
		if p.Held[key] = held[key]; held[key] == nil {
			delete(p.Held, key)
		}
	}
	for key, b := range p.Held {
		held[key] = b
	}
}

// barOn returns why a tool may not be called, or nil.
func (g *Guard) barOn(server *Server, tool string) (*bar, error) {
	if b, err := g.quarantined(server); b != nil || err != nil || server == nil || server.PinKey == "" {
		return b, err
	}
	server.mu.Lock()
	defer server.mu.Unlock()
	if server.held == nil {
		file, err := g.readPins(server)
		if err != nil {
			return nil, err
		}
		server.held = file.Held
	}
	if b := server.held[toolKey(tool)]; b != nil && !g.isGranted(b.Subject) {
		return b, nil
	}
	return nil, nil
}

func (g *Guard) pinPath(server *Server) string {
	return g.path("pins", fileName(server.Name)+"-"+schema.Digest(server.PinKey)[:12]+".json")
}

// readPins returns an empty set together with any error.
func (g *Guard) readPins(server *Server) (*pins, error) {
	path := g.pinPath(server)
	empty := func() *pins {
		return &pins{Format: Format, Server: server.Name, Tools: map[string]*pin{}, Held: map[string]*bar{}}
	}
	file := empty()
	data, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return file, nil
	case err != nil:
		return file, fmt.Errorf("read the pinned tools: %w", err)
	case json.Unmarshal(data, file) != nil || file.Tools == nil || file.Held == nil:
		return empty(), fmt.Errorf("%s is damaged; delete it to pin the server's tools again", path)
	case file.Format > Format:
		return empty(), fmt.Errorf("%s has format %d, from a newer aidr; upgrade this one", path, file.Format)
	}
	return file, nil
}

func (g *Guard) writePins(server *Server, file *pins) error {
	data, err := json.MarshalIndent(file, "", "  ")
	if old, _ := os.ReadFile(g.pinPath(server)); err != nil || slices.Equal(old, data) {
		return err
	}
	return safefile.Write(g.pinPath(server), data)
}

// fileName makes a readable part of a file's name out of any text.
func fileName(s string) string {
	const longest = 48
	return strings.Map(func(r rune) rune {
		if isWordByte(r) || (r >= '0' && r <= '9') || r == '-' {
			return r
		}
		return '_'
	}, s[:min(len(s), longest)])
}
