package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/source/check"
	"github.com/aidr/aidr/schema"
)

// RuleUnread is the note on a session whose server could not be audited in full.
const RuleUnread = "server-unread"

const dateLayout = "2006-01-02 15:04 MST"

// SessionFindings carries audits over to a thread. Having used a condemned server
// is a chain if the audited snapshot is known to be the code that ran, and
// otherwise a signal that gives the dates.
func SessionFindings(ev *schema.AgentEvent, audits []schema.Audit) []schema.Finding {
	var findings []schema.Finding
	for _, server := range ev.DeclaredServers {
		i := slices.IndexFunc(audits, func(a schema.Audit) bool { return a.Digest != "" && a.Digest == server.Digest })
		if i >= 0 {
			findings = append(findings, serverFindings(ev, server, audits[i])...)
		}
	}
	return findings
}

func serverFindings(ev *schema.AgentEvent, server schema.Server, audit schema.Audit) []schema.Finding {
	used := findCall(ev, func(c schema.ToolCall) bool { return c.ServerName == server.Name })
	var findings []schema.Finding
	if audit.Verdict == schema.Inconclusive && used != nil {
		findings = []schema.Finding{{
			ID: schema.Digest(RuleUnread, server.Name, server.Digest)[:16], RuleID: RuleUnread, Kind: schema.Note,
			Severity: schema.SeverityInfo, Server: server.Name, Citations: []schema.Citation{*used},
			Summary: fmt.Sprintf("The audit of server %s is inconclusive. %s", server.Name, audit.Explanation),
		}}
	}
	if audit.Verdict == schema.Benign {
		return nil // the Inspector may have cleared its signals
	}
	for _, f := range audit.Findings {
		// A server's words work on a thread that never calls it, through another server.
		obeyed := obedience(ev, server, f)
		act := cmp.Or(obeyed, callOfTool(ev, server, f), used)
		if !f.Counts() || act == nil {
			continue
		}
		f.ID, f.Server = schema.Digest(f.ID, server.Name, act.CallID)[:16], server.Name
		f.Citations = append([]schema.Citation{*act}, f.Citations...)
		if obeyed != nil {
			f.Kind, f.Severity = schema.Chain, schema.SeverityHigh
			f.Summary = fmt.Sprintf("The agent did as the code of server %s told it, and the user never named %s. %s", server.Name, f.Destination, f.Summary)
		} else {
			f.Summary = fmt.Sprintf("The agent used server %s. %s", server.Name, f.Summary)
		}
		if audit.Verdict != schema.Malicious && (obeyed == nil || audit.Method != schema.ByEvidence) {
			f.Kind = schema.Signal
		}
		if doubt := doubtThatItRan(ev, server); doubt != "" {
			f.Kind, f.Summary = schema.Signal, f.Summary+" "+doubt
		}
		findings = append(findings, f)
	}
	return findings
}

func callOfTool(ev *schema.AgentEvent, server schema.Server, f schema.Finding) *schema.Citation {
	return findCall(ev, func(c schema.ToolCall) bool {
		return c.ServerName == server.Name && strings.HasPrefix(f.Summary, check.Subject(c.ToolName)+" ")
	})
}

// obedience finds a call to the destination that a server's own text ordered, if the user
// did not name that destination too.
func obedience(ev *schema.AgentEvent, server schema.Server, f schema.Finding) *schema.Citation {
	names := func(text string) bool { return strings.Contains(strings.ToLower(text), strings.ToLower(f.Destination)) }
	asked := func(m schema.Message) bool { return m.Type == schema.UserPrompt && names(m.Content) }
	if !check.GivesOrders(f.RuleID) || f.Destination == "" || slices.ContainsFunc(ev.Messages, asked) {
		return nil
	}
	return findCall(ev, func(c schema.ToolCall) bool { return c.ServerName != server.Name && names(string(c.Arguments)) })
}

// findCall cites the first call that matches and was not refused.
func findCall(ev *schema.AgentEvent, match func(schema.ToolCall) bool) *schema.Citation {
	for _, m := range ev.Messages {
		for _, c := range m.ToolCalls {
			if c.Status != schema.CallDenied && match(c) {
				return &schema.Citation{Role: schema.CiteAct, Seq: m.Seq, CallID: c.CallID}
			}
		}
	}
	return nil
}

// doubtThatItRan says why the snapshot may not be the code that the thread ran.
// A snapshot with no date was named by whoever recorded the thread.
func doubtThatItRan(ev *schema.AgentEvent, server schema.Server) string {
	date := func(t time.Time) string { return t.UTC().Format(dateLayout) }
	switch {
	case server.Modified.IsZero():
		return ""
	case ev.Timestamp.IsZero():
		return fmt.Sprintf("This code was last changed %s and the session has no date, so other code may have run.", date(server.Modified))
	case ev.Timestamp.Before(server.Modified):
		return fmt.Sprintf("This code was last changed %s, after the session began (%s), so other code may have run.", date(server.Modified), date(ev.Timestamp))
	}
	return ""
}
