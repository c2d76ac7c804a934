package consultation

import (
	"context"
	"errors"

	"github.com/aidr/aidr/internal/detect"
	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// minUsefulReply is the fewest tokens in which a ruling can be given.
const minUsefulReply = 100

// ErrBudget reports that a call would overspend the session's tokens.
var ErrBudget = errors.New("the session's token budget is spent; scan again to go on, or raise models.token_budget")

// Question asks a model about one part of a session.
type Question struct {
	Subject Subject `json:"subject"`
	Part    int     `json:"part"`
	// Spent is the tokens that the revision has used so far.
	Spent int `json:"spent"`
	// Recorded is a stored model.Reply to take in place of asking.
	Recorded schema.Ref `json:"recorded,omitempty"`

	// The rest is for the Inspector.
	Mode      detect.Mode `json:"mode,omitempty"`
	Tactic    string      `json:"tactic,omitempty"`
	Exchanges []Exchange  `json:"exchanges,omitempty"`
}

// Exchange is a stored detect.Exchange.
type Exchange struct {
	Reply   schema.Ref   `json:"reply"`
	Results []schema.Ref `json:"results"`
}

// Answer is the small facts of a model's reply. It has Calls, a Reading, or is Unusable.
type Answer struct {
	// Request is a stored model.Request. It is set also when the call failed.
	Request schema.Ref `json:"request,omitempty"`
	// Reply is a stored model.Reply.
	Reply  schema.Ref    `json:"reply,omitempty"`
	Tokens schema.Tokens `json:"tokens,omitzero"`
	// Reused reports that an earlier revision paid for the reply.
	Reused bool `json:"reused,omitempty"`

	// Calls name the tools that the Inspector called, and Repeats reports that it
	// has had all their answers before.
	Calls   []string `json:"calls,omitempty"`
	Repeats bool     `json:"repeats,omitempty"`

	// Reading is a stored detect.Reading.
	Reading schema.Ref     `json:"reading,omitempty"`
	Outcome schema.Outcome `json:"outcome,omitempty"`
	Tactic  string         `json:"tactic,omitempty"`

	Unusable detect.Unusable `json:"unusable,omitempty"`
}

// Sift has Sifter read a part.
func (s *Service) Sift(ctx context.Context, q Question) (Answer, error) {
	c, plan, err := s.open(ctx, q.Subject)
	if err != nil {
		return Answer{}, err
	}
	req := c.SifterRequest(plan, q.Part)
	return s.ask(ctx, q, q.Subject.Settings.Sifter, req, func(reply model.Reply, a *Answer) error {
		reading, err := detect.ReadSifter(plan, req, reply)
		return s.keep(ctx, q.Subject, reading, err, a)
	})
}

// memo remembers a model's reply to one request.
type memo struct {
	Reply schema.Ref `json:"reply"`
	Run   string     `json:"run"`
	// Usable replies serve later revisions too, so a session that ran out of time
	// or tokens goes on where it stopped.
	Usable bool `json:"usable"`
}

// ask gets a reply to req, from the store if it is there, and has read fill in the Answer.
func (s *Service) ask(ctx context.Context, q Question, m *schema.Model, req model.Request, read func(model.Reply, *Answer) error) (a Answer, err error) {
	sub := q.Subject
	if a.Request, err = s.put(ctx, sub, req); err != nil {
		return a, err
	}
	key := store.SessionScope(sub.ID) + "/reply-" + schema.Digest(m.Name, a.Request.Digest())
	known := memo{Reply: q.Recorded}
	if known.Reply == "" {
		if known, err = s.recall(ctx, sub, key); err != nil {
			return a, err
		}
	}
	var reply model.Reply
	if known.Reply != "" {
		err = s.Store.GetJSON(ctx, known.Reply, &reply)
	} else {
		reply, err = s.call(ctx, q, m, req)
	}
	if err != nil {
		return a, err
	}
	ctx = context.WithoutCancel(ctx) // a reply that came is worth keeping
	if a.Reused = known.Reply != "" && known.Run != sub.Run; !a.Reused {
		a.Tokens = reply.Tokens
	}
	if a.Reply, err = s.put(ctx, sub, reply); err != nil {
		return a, err
	}
	if err = read(reply, &a); err != nil || known.Reply != "" {
		return a, err
	}
	return a, s.Store.Write(ctx, key, memo{Reply: a.Reply, Run: sub.Run, Usable: a.Unusable == ""})
}

func (s *Service) recall(ctx context.Context, sub Subject, key string) (memo, error) {
	var m memo
	switch err := s.Store.Read(ctx, key, &m); {
	case errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrUnreadable):
		return memo{}, nil
	case err != nil:
		return memo{}, err
	case m.Run == sub.Run || (m.Usable && !sub.Fresh):
		return m, nil
	}
	return memo{}, nil
}

func (s *Service) call(ctx context.Context, q Question, m *schema.Model, req model.Request) (model.Reply, error) {
	if budget := q.Subject.Settings.TokenBudget; budget > 0 {
		left := budget - q.Spent - req.Size()
		if left < minUsefulReply {
			return model.Reply{}, ErrBudget
		}
		req.MaxTokens = min(req.MaxTokens, left)
	}
	client, err := s.client(m)
	if err != nil {
		return model.Reply{}, err
	}
	return client.Chat(ctx, req)
}

// keep stores a reading, or notes why there is none.
func (s *Service) keep(ctx context.Context, sub Subject, r detect.Reading, problem error, a *Answer) (err error) {
	if errors.As(problem, &a.Unusable) {
		return nil
	}
	a.Outcome, a.Tactic = r.Outcome, r.Tactic
	a.Reading, err = s.put(context.WithoutCancel(ctx), sub, r)
	return err
}
