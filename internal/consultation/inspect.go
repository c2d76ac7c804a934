package consultation

import (
	"context"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/aidr/aidr/internal/detect"
	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/lenses"
	"github.com/aidr/aidr/schema"
)

// UnknownTool stands for a name that a model made up, which could be transcript text.
const UnknownTool = "unknown_tool"

// Turn has the Inspector take its next turn on a part.
func (s *Service) Turn(ctx context.Context, q Question) (Answer, error) {
	c, plan, err := s.openForInspector(ctx, q.Subject)
	if err != nil {
		return Answer{}, err
	}
	inquiry := detect.Inquiry{Part: q.Part, Mode: q.Mode, Tactic: q.Tactic}
	if inquiry.Exchanges, err = s.exchanges(ctx, q.Exchanges); err != nil {
		return Answer{}, err
	}
	if q.Mode == detect.Explore {
		router, err := lenses.Connect(ctx, c.Lenses(plan, nil)...)
		if err != nil {
			return Answer{}, err
		}
		inquiry.Tools = router.Tools()
		_ = router.Close() // it is in memory
	}
	req, err := c.InspectorRequest(plan, inquiry)
	if err != nil {
		return Answer{}, err
	}
	return s.ask(ctx, q, q.Subject.Settings.Inspector, req, func(reply model.Reply, a *Answer) error {
		if len(reply.Calls) > 0 && len(req.Tools) > 0 && !reply.Cut {
			a.Calls, a.Repeats = toolNames(reply, inquiry.Tools), detect.Repeats(reply, inquiry.Exchanges)
			return nil
		}
		reading, err := c.ReadInspector(plan, q.Part, req, reply)
		return s.keep(ctx, q.Subject, reading, err, a)
	})
}

// ToolUse is one of the calls in a reply.
type ToolUse struct {
	Subject Subject    `json:"subject"`
	Reply   schema.Ref `json:"reply"`
	Index   int        `json:"index"`
}

// Used is a stored model.Call and its stored lenses.Result.
type Used struct {
	Call   schema.Ref `json:"call"`
	Result schema.Ref `json:"result"`
	Failed bool       `json:"failed,omitempty"`
}

// UseTool makes a call through an MCP client of the lenses.
func (s *Service) UseTool(ctx context.Context, in ToolUse) (out Used, err error) {
	var reply model.Reply
	if err := s.Store.GetJSON(ctx, in.Reply, &reply); err != nil {
		return out, err
	}
	c, plan, err := s.openForInspector(ctx, in.Subject)
	if err != nil {
		return out, err
	}
	router, err := lenses.Connect(ctx, c.Lenses(plan, s.embedder(in.Subject.Settings.Embedder))...)
	if err != nil {
		return out, err
	}
	defer func() { _ = router.Close() }() // it is in memory
	call := reply.Calls[in.Index]
	result, err := router.Call(ctx, call.Name, call.Arguments)
	if err != nil {
		return out, err
	}
	if out.Call, err = s.put(ctx, in.Subject, call); err != nil {
		return out, err
	}
	out.Failed = result.Failed
	out.Result, err = s.put(ctx, in.Subject, result)
	return out, err
}

func (s *Service) embedder(m *schema.Model) *lenses.Embedder {
	if m == nil {
		return nil
	}
	client, err := s.client(m)
	if err != nil {
		return nil // ThreatLens ranks by words, and says so
	}
	shared, _ := s.embedders.LoadOrStore(client, lenses.NewEmbedder(client))
	embedder, _ := shared.(*lenses.Embedder)
	return embedder
}

func (s *Service) exchanges(ctx context.Context, stored []Exchange) ([]detect.Exchange, error) {
	exchanges := make([]detect.Exchange, len(stored))
	for i, x := range stored {
		if err := s.Store.GetJSON(ctx, x.Reply, &exchanges[i].Reply); err != nil {
			return nil, err
		}
		for _, ref := range x.Results {
			result := lenses.Result{Text: "The tool failed. Go on without it.", Failed: true}
			if ref != "" {
				result = lenses.Result{}
				if err := s.Store.GetJSON(ctx, ref, &result); err != nil {
					return nil, err
				}
			}
			exchanges[i].Results = append(exchanges[i].Results, result)
		}
	}
	return exchanges, nil
}

func toolNames(reply model.Reply, offered []*mcp.Tool) []string {
	var names []string
	for _, call := range detect.Calls(reply) {
		if !slices.ContainsFunc(offered, func(t *mcp.Tool) bool { return t.Name == call.Name }) {
			call.Name = UnknownTool
		}
		names = append(names, call.Name)
	}
	return names
}
