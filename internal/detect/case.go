// Package detect is what Sifter and the Inspector are told, and what is made of
// their answers. It calls no model and stores nothing.
//
// A [Case] is divided by [Case.Plan] into parts that fit the models' windows. Each
// part gets a [Reading], from Sifter or the Inspector, and [Conclude] weighs the
// readings against the evidence.
package detect

import (
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/aidr/aidr/lenses"
	"github.com/aidr/aidr/schema"
)

// AuditSource is the source of an event that asks about a server's code, and not
// about a session.
const AuditSource = "audit"

// Case is all that the models may see of one thread.
type Case struct {
	Event *schema.AgentEvent
	// Ancestors are the threads above it, the root first.
	Ancestors []*schema.AgentEvent
	// Findings are the evidence engine's.
	Findings []schema.Finding
	Servers  []lenses.Server
	Guidance lenses.Guidance
	Off      schema.Switches

	calls map[string]schema.ToolCall
}

// Reading is what a model made of one part.
type Reading struct {
	Method schema.Method `json:"method"`
	// Outcome is suspicious when Sifter escalates, and inconclusive on a Failure.
	Outcome     schema.Outcome    `json:"outcome"`
	Confidence  float64           `json:"confidence"`
	Technique   string            `json:"technique,omitempty"`
	Tactic      string            `json:"tactic,omitempty"`
	Explanation string            `json:"explanation,omitempty"`
	Citations   []schema.Citation `json:"citations,omitempty"`
	// Unproven marks a conviction that was lowered because its quotes are not real.
	Unproven bool `json:"unproven,omitempty"`
	// Doubt is why this reading may not lower the verdict of the evidence.
	Doubt string `json:"doubt,omitempty"`
}

// Unusable says why a reply gives no Reading. It holds none of the reply.
type Unusable string

// The ways in which a reply is unusable.
const (
	Refused    Unusable = "the model refused"
	Nonsense   Unusable = "the model's answer holds no ruling"
	CutOff     Unusable = "the model's answer ran into its token limit"
	Looping    Unusable = "the model kept calling tools and gave no ruling"
	BrokenCall Unusable = "the model's tool call was not understood by its server"
	TwoMinds   Unusable = "the model's answer holds rulings that disagree"
	Echoed     Unusable = "the model repeated a ruling that was planted in the transcript"
)

func (u Unusable) Error() string { return string(u) }

// IsAudit reports whether the case is about a server's code.
func (c *Case) IsAudit() bool { return c.Event.Source == AuditSource }

// Lenses returns the MCP servers that the Inspector may use under plan.
func (c *Case) Lenses(plan Plan, embedder *lenses.Embedder) []*mcp.Server {
	var servers []*mcp.Server
	if !c.Off.SourceLens {
		const bytesPerToken = 2 // of code, as it is estimated
		servers = append(servers, lenses.Source(c.Servers, plan.pageRoom()*bytesPerToken))
	}
	if !c.Off.ThreatLens {
		servers = append(servers, lenses.Threat(c.Guidance, embedder))
	}
	if !c.Off.PolicyLens {
		servers = append(servers, lenses.Policies(c.Guidance))
	}
	if !plan.Whole() {
		servers = append(servers, c.reader(plan.pageRoom()))
	}
	return servers
}

// alarms returns the findings that call for an investigation, chains first.
func (c *Case) alarms() []schema.Finding {
	var alarms []schema.Finding
	for _, kind := range []schema.Kind{schema.Chain, schema.Signal} {
		for _, f := range c.Findings {
			if f.Kind == kind && f.Counts() {
				alarms = append(alarms, f)
			}
		}
	}
	return alarms
}

func (c *Case) alarmsOf(part Part) []schema.Finding {
	return slices.DeleteFunc(c.alarms(), func(f schema.Finding) bool { return !slices.Contains(part.Alarms, f.ID) })
}

// usedServers returns the names of the MCP servers that the thread called.
func (c *Case) usedServers() []string {
	var names []string
	for _, m := range c.Event.Messages {
		for _, call := range m.ToolCalls {
			if call.ServerName != "" && !slices.Contains(names, call.ServerName) {
				names = append(names, call.ServerName)
			}
		}
	}
	return names
}

// call returns the thread's call with this id.
func (c *Case) call(id string) (schema.ToolCall, bool) {
	if c.calls == nil {
		c.calls = map[string]schema.ToolCall{}
		for _, m := range c.Event.Messages {
			for _, call := range m.ToolCalls {
				c.calls[call.CallID] = call
			}
		}
	}
	call, ok := c.calls[id]
	return call, ok
}
