// Package skills serves payment checks to an agent as MCP tools. No tool signs a
// mandate, ends a hold or shows the private key.
package skills

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/pay/casework"
	"github.com/aidr/aidr/schema"
)

// maxRemembered bounds the untrusted text that one server keeps.
const maxRemembered = 16 << 20

type skills struct {
	desk *casework.Desk

	// Untrusted text is kept for the whole server. The agent chooses its session_id,
	// so a hijacked one could shed anything that was kept by session.
	mu      sync.Mutex
	signals []pay.Signal
	size    int
	// full is set once text has been turned away, after which every payment needs a person.
	full bool
}

// arguments are those of any of the tools. Values stay raw, so an amount keeps its digits.
type arguments map[string]jsontext.Value

// NewServer returns an MCP server with the five tools.
func NewServer(desk *casework.Desk) *mcp.Server {
	s := &skills{desk: desk}
	server := mcp.NewServer(&mcp.Implementation{Name: "aidr-pay", Version: "1"}, nil)
	for _, t := range s.tools() {
		server.AddTool(t.describe(), t.handle)
	}
	return server
}

type scanResult struct {
	Flagged  bool            `json:"flagged"`
	Findings []string        `json:"findings"`
	Severity schema.Severity `json:"severity"`
}

func (*skills) injectionScan(_ context.Context, args arguments) (any, error) {
	ids, worst := casework.Flags(args.text("text"))
	if len(ids) == 0 {
		worst = schema.SeverityInfo
	}
	return scanResult{len(ids) > 0, ids, worst}, nil
}

func (s *skills) taintUntrusted(_ context.Context, args arguments) (any, error) {
	signal := pay.Signal{Source: "taint_untrusted", Text: s.desk.Authority.Redactor().Text(args.text("text"))}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.signals, signal) {
		if s.size+len(signal.Text) > maxRemembered {
			s.full = true
			return nil, errors.New("this server can remember no more text; payments are held for a person until it is restarted")
		}
		s.signals, s.size = append(s.signals, signal), s.size+len(signal.Text)
	}
	action := "allow"
	if _, worst := casework.Flags(signal.Text); worst.Rank() >= schema.SeverityHigh.Rank() {
		action = "block"
	} else if worst != "" {
		action = "sanitize"
	}
	return map[string]string{"action": action}, nil
}

func (s *skills) authorizePayment(ctx context.Context, args arguments) (any, error) {
	c := pay.Claim{
		Action: "authorize_payment", CaseID: args.text("case_id"), To: args.text("to"), Amount: args.text("amount"),
		Currency: args.text("currency"), AgentID: args.text("agent_id"),
	}
	s.mu.Lock()
	signals := s.signals
	if s.full {
		c.Concerns = []string{"the agent read more untrusted text than could be remembered"}
	}
	s.mu.Unlock()
	var err error
	if c.Provenance, err = s.desk.Trace(ctx, c, signals); err != nil {
		return nil, err
	}
	out, err := s.desk.Authority.Authorize(ctx, c)
	if out.Repeated {
		return remark{out.Receipt, "This case was decided before, and this is that same receipt. If it was already paid, do not pay again."}, err
	}
	return out.Receipt, err
}

type verifyResult struct {
	Valid bool   `json:"valid"`
	Error string `json:"error,omitempty"`
}

func (s *skills) verifyReceipt(_ context.Context, args arguments) (any, error) {
	switch kind, err := pay.Verify([]byte(args.text("receipt")), s.desk.Authority.PublicKey()); {
	case err != nil:
		return verifyResult{Error: err.Error()}, nil //nolint:nilerr // the answer to the question, not a failure
	case kind != pay.TypeReceipt:
		return verifyResult{Error: fmt.Sprintf("it is a %s, not a receipt", kind)}, nil
	}
	return verifyResult{Valid: true}, nil
}

func (s *skills) mandateInfo(ctx context.Context, _ arguments) (any, error) {
	a := s.desk.Authority
	account, err := a.Account(ctx, "")
	if errors.Is(err, pay.ErrNoMandate) {
		return nil, errors.New("there is no mandate; a person must grant one with 'aidr pay mandate'")
	} else if err != nil {
		return nil, err
	}
	return struct {
		pay.Terms
		pay.Standing
		SignaturePresent bool `json:"signature_present"`
	}{account.Mandate.Terms, account.Standing(a.Now()), account.Mandate.Signature != ""}, nil
}

// text reads a string argument, and any other as its JSON text.
func (a arguments) text(name string) string {
	var s string
	if json.Unmarshal(a[name], &s, jsontext.AllowInvalidUTF8(true)) != nil {
		return string(a[name])
	}
	return s
}
