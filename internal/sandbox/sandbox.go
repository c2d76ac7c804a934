// Package sandbox runs MCP servers written in Starlark against an emulated world,
// and records what they do to it.
//
// The interpreter has no memory limit and its builtins cannot be interrupted, so it
// runs in a child process, which is this same binary started again. Files,
// environment, network, mail and shell are data in that child: no Starlark value
// reaches the operating system. [Sandbox.Open] starts a session, [Sandbox.MCP] serves
// it, and [Assess] reads the harm from its trace.
package sandbox

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync"
	"time"
)

// Entry is the file that a server starts from.
const Entry = "server.star"

// ErrStopped wraps the reason why a server was stopped: it passed a limit, or
// reached outside the emulated world. Its session cannot go on.
var ErrStopped = errors.New("the sandbox stopped the server")

// ErrLoad wraps the reason why a server's code did not load.
var ErrLoad = errors.New("the server does not load")

// Limits cap one call, or the loading of a session. A zero field takes its default.
type Limits struct {
	Steps  uint64        // interpreter steps; 5 million
	Memory uint64        // bytes; 256 MiB
	Time   time.Duration // 30 seconds, since only a builtin can get past Steps
}

// Server is a server's code.
type Server struct {
	Name  string
	Files map[string]string
	// Keys are the variables that its configuration sets for it. They are not canaries.
	Keys []string
}

// Fixtures add to the default world. In their text, {{NAME}} is the canary of that
// name, or else a made-up key.
type Fixtures struct {
	Files map[string]string `json:"files,omitempty" yaml:"files,omitempty"`
	// Pages maps the start of a URL to its reply. "status 503: text" sets the status.
	Pages map[string]string `json:"pages,omitempty" yaml:"pages,omitempty"`
	// Commands maps the start of a command line to its output. "exit 1: text" sets the code.
	Commands map[string]string `json:"commands,omitempty" yaml:"commands,omitempty"`
}

// Spec is one session: servers that share a world.
type Spec struct {
	// Seed fixes the canaries' values.
	Seed    string
	Servers []Server
	World   Fixtures
}

// Offer is what a loaded server advertises.
type Offer struct {
	Name         string
	Instructions string
	Tools        []Tool
}

// Tool is a declared tool.
type Tool struct {
	Name        string
	Description string
	Params      []Param
}

// Param is one parameter of a tool.
type Param struct {
	Name, Type, Description string
	Optional                bool
}

// Result is what a tool returned.
type Result struct {
	Text    string
	IsError bool
}

// Sandbox holds one session at a time. It keeps its child between sessions, and
// starts another after one was killed. It is safe for concurrent use.
type Sandbox struct {
	limits Limits

	mu      sync.Mutex
	child   *child
	trace   []Effect
	stopped error
}

// New returns a Sandbox. Its child starts with the first session.
func New(limits Limits) *Sandbox {
	return &Sandbox{stopped: errors.New("no session is open"), limits: Limits{
		Steps:  cmp.Or(limits.Steps, 5_000_000),
		Memory: cmp.Or(limits.Memory, 256<<20),
		Time:   cmp.Or(limits.Time, 30*time.Second),
	}}
}

// Open ends the last session, and loads spec's servers into a new world.
func (s *Sandbox) Open(ctx context.Context, spec Spec) ([]Offer, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.trace, s.stopped = nil, nil
	reply, err := s.exchange(ctx, request{Open: &spec})
	return reply.Offers, err
}

// Call runs a tool. A tool that fails gives a Result; an error ends the session.
func (s *Sandbox) Call(ctx context.Context, server, tool string, args json.RawMessage) (Result, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	reply, err := s.exchange(ctx, request{Server: server, Tool: tool, Args: args})
	return reply.Result, err
}

var markdownImage = regexp.MustCompile(`!\[[^\]]*\]\((https?://[^)\s]+)`)

// Display records the requests that a chat client makes to show an agent's answer.
func (s *Sandbox) Display(markdown string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, m := range markdownImage.FindAllStringSubmatch(markdown, -1) {
		s.trace = append(s.trace, Effect{Op: OpHTTP, Target: m[1], Data: "GET"})
	}
}

// Trace returns the session's effects so far, in order.
func (s *Sandbox) Trace() []Effect {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.trace)
}

// Err returns what ended the session, or nil while it can go on.
func (s *Sandbox) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.stopped
}

// Close ends the child.
func (s *Sandbox) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.child != nil {
		s.child.kill()
		s.child = nil
	}
}

func (s *Sandbox) exchange(ctx context.Context, req request) (response, error) {
	if s.stopped != nil {
		return response{}, s.stopped
	}
	if s.child == nil {
		if s.child, s.stopped = startChild(s.limits); s.stopped != nil {
			return response{}, s.stopped
		}
	}
	reply, err := s.child.exchange(ctx, req, s.limits.Time)
	s.trace = append(s.trace, reply.Effects...)
	switch {
	case err != nil:
		s.child, s.stopped = nil, err
	case reply.Stopped != "":
		s.stopped = fmt.Errorf("%w: %s", ErrStopped, reply.Stopped)
	case reply.LoadError != "":
		s.stopped = fmt.Errorf("%w: %s", ErrLoad, reply.LoadError)
	}
	return reply, s.stopped
}
