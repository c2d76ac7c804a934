package guard

import (
	"context"
	"regexp"
	"strings"
	"sync"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/guard/wire"
	"github.com/aidr/aidr/internal/safefile"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/schema"
)

// maxWithheld bounds the copy of a withheld text that is kept for Explain.
const maxWithheld = 256 << 10

// Content is untrusted text on its way to the model.
type Content struct {
	// Server is nil for a built-in tool.
	Server *Server
	// Tool is the tool, or the method, that the text came by.
	Tool string
	// CallID is set for a call's result.
	CallID string
	// Body is any JSON. Every string and key in it is read.
	Body *wire.Value
	// Skip names a member of a response's result that has been inspected already.
	Skip   string
	Failed bool
	// Minor marks protocol chatter, which is recorded only if something is found in it.
	Minor bool
	// Describes marks what a server says of itself, which may fairly speak to the agent.
	Describes bool
	// Unstoppable and Uncleanable say what the agent gives a hook no way to do.
	Unstoppable, Uncleanable bool
}

// Content decides whether a text may reach the model, and adds it to the session.
// Only a decision other than Allow goes into the ledger.
func (s *Session) Content(ctx context.Context, c Content) (d Decision) {
	defer s.g.survive()
	d = s.decision(EventContent, c.Server, c.Tool, c.CallID)
	r := read(c.Body, c.Skip)
	r.describes = c.Describes
	anyHit := s.screen(&d, r)
	if d.Action == Withhold {
		d.Subject = s.textSubject(d.Findings)
		if by, ok := s.g.useGrant(d.Subject, s.who); ok {
			d = s.decision(EventContent, c.Server, c.Tool, c.CallID)
			d.PermittedBy = by
		}
	}
	switch {
	case d.Action == Withhold && c.Unstoppable:
		d.Action, d.Subject = Warn, ""
	case d.Action == Allow && r.smuggles && !c.Uncleanable && (!s.g.opts.Hook || hidesText(r.text())):
		d.clean()
	}
	switch {
	case c.CallID != "" && c.Failed:
		s.add(ctx, Line{Type: LineResult, CallID: c.CallID, Name: d.Name(), Output: r.labelled(), Status: schema.CallFailed})
	case c.CallID != "":
		s.add(ctx, Line{Type: LineResult, CallID: c.CallID, Name: d.Name(), Output: r.labelled(), Status: schema.CallSucceeded})
	case anyHit || !c.Minor:
		s.add(ctx, Line{Type: LineSystem, Origin: schema.OriginServer, Name: d.Name(), Text: r.labelled()})
	}
	if d.Action != Allow || d.PermittedBy != "" {
		s.settle(ctx, &d, r, r.text())
	}
	return d
}

// screen sets d to Withhold if the text holds orders, and reports whether the scan
// found anything at all.
func (s *Session) screen(d *Decision, r *reading) (anyHit bool) {
	defer s.g.survive() // a text that cannot be scanned passes, as reads do
	text := r.text()
	hits := r.scan(text)
	d.Findings = s.g.rules.orders(s.g.currentPolicy(), s.thread(), d.Server, text, hits)
	if len(d.Findings) == 0 && r.smuggles {
		text = Strip(text)
		d.Findings = s.g.rules.orders(s.g.currentPolicy(), s.thread(), d.Server, text, r.scan(text))
	}
	if len(d.Findings) > 0 {
		d.withhold(d.Findings)
	}
	return len(hits) > 0
}

// textSubject covers the passages that were found, so that a page is still the same
// page when only its date has changed.
func (s *Session) textSubject(findings []schema.Finding) string {
	if s.g.broken != nil {
		return ""
	}
	parts := []string{"text"}
	for _, f := range findings {
		parts = append(parts, f.Citations[0].Quote)
	}
	return s.g.subject(parts...)
}

// settle records a decision on a text, and keeps the text for a person to read.
func (s *Session) settle(ctx context.Context, d *Decision, r *reading, text string) {
	d.Observed = d.Action != Allow && (s.g.opts.Observe || s.g.paused())
	keep := (d.Objects() || d.Action == Warn) && s.g.broken == nil
	if !keep {
		d.Findings = nil // they are not redacted
	} else {
		text = s.journal.redactText(text)
		d.Findings = s.redactedFindings(d, r, text)
	}
	if err := s.g.commit(ctx, d); err != nil {
		s.g.warn(err)
	} else if keep {
		s.g.warn(safefile.Write(withheldPath(s.g.cfg, *d), []byte(safetext.Clip(text, maxWithheld))))
	}
}

func withheldPath(cfg *config.Config, d Decision) string {
	return path(cfg, "withheld", sessionName(d.Session)+"."+fileName(d.ID)+".txt")
}

// redactedFindings finds the passages again, since one cut from the raw text could
// hold half a secret, which no rule would know.
func (s *Session) redactedFindings(d *Decision, r *reading, redacted string) []schema.Finding {
	if len(d.Findings) == 0 {
		return nil
	}
	findings := s.g.rules.orders(s.g.currentPolicy(), s.thread(), d.Server, redacted, r.scan(redacted))
	if len(findings) == 0 {
		findings = d.Findings[:1]
		findings[0].Citations = nil
	}
	findings = findings[:min(len(findings), maxFindings)]
	for i, f := range findings {
		findings[i] = clipped(f)
	}
	return findings
}

var colours = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;]*[mK]`) })

// hidesText is false when the only escapes are a command's colours, which agents
// handle themselves and which are not worth rewriting a shell's output for.
func hidesText(text string) bool {
	if strings.Contains(text, "\x1b[8m") { // the colour that conceals
		return true
	}
	plain := colours().ReplaceAllString(text, "")
	return len(Strip(plain)) != len(plain)
}
