package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/aidr/aidr/schema"
)

// maxAncestors ends a chain of parents that is a loop.
const maxAncestors = 16

// Ancestor is a thread above another. Its chunks end at the message that started its
// child, if that is known.
type Ancestor struct {
	Manifest
	// Until is set if it is not: messages from the first one after this time are left out.
	Until time.Time
}

// Known cuts a's messages to those that its child could know of.
func (a Ancestor) Known(messages []schema.Message) []schema.Message {
	later := func(m schema.Message) bool { return !a.Until.IsZero() && m.Timestamp.After(a.Until) }
	if i := slices.IndexFunc(messages, later); i >= 0 {
		return messages[:i]
	}
	return messages
}

// Lineage finds the threads above ev, the root first, and loads none of their messages.
// The chain ends at a parent that is not stored.
func (s *Store) Lineage(ctx context.Context, ev *schema.AgentEvent) ([]Ancestor, error) {
	var chain []Ancestor
	for child := ev; child.ParentID != "" && child.ParentID != ev.ID && len(chain) < maxAncestors; {
		head, err := s.Head(ctx, child.ParentID)
		if errors.Is(err, ErrNotFound) {
			break
		} else if err != nil {
			return nil, err
		}
		parent := Ancestor{Manifest: head.Manifest}
		if child.ParentSeq > 0 {
			parent.Chunks = firstMessages(parent.Chunks, child.ParentSeq)
		} else {
			parent.Until = child.Timestamp
		}
		chain, child = append(chain, parent), &head.Event
	}
	slices.Reverse(chain)
	return chain, nil
}

// Ancestors loads the Lineage of ev.
func (s *Store) Ancestors(ctx context.Context, ev *schema.AgentEvent) ([]*schema.AgentEvent, error) {
	lineage, err := s.Lineage(ctx, ev)
	if err != nil {
		return nil, err
	}
	var chain []*schema.AgentEvent
	for _, a := range lineage {
		for _, c := range a.Chunks {
			if a.Event.Messages, err = s.AppendChunk(ctx, a.Event.Messages, c); err != nil {
				return nil, err
			}
		}
		a.Event.Messages = a.Known(a.Event.Messages)
		chain = append(chain, &a.Event)
	}
	return chain, nil
}

func firstMessages(chunks []Chunk, n int) (first []Chunk) {
	for _, c := range chunks {
		if c.Messages = min(c.Messages, n); c.Messages > 0 {
			first, n = append(first, c), n-c.Messages
		}
	}
	return first
}
