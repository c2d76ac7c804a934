package transcript

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/schema"
)

// Link turns threads that were read together into events: it derives their ids,
// ties each child to the message that started it, and puts parents first.
func Link(installation string, threads []*Thread) []*schema.AgentEvent {
	threads, byKey := distinct(threads)
	adopt(threads, byKey)
	id := func(k Key) string { return schema.EventID(installation, k.Source, k.SessionID, k.Thread) }
	events := make([]*schema.AgentEvent, 0, len(threads))
	done := map[*Thread]bool{}
	for _, t := range threads {
		var line []*Thread // t and its ancestors that are still to come
		for at := t; at != nil && !done[at]; {
			done[at], line = true, append(line, at)
			if at.Parent == nil {
				break
			}
			parent := byKey[*at.Parent]
			if done[parent] && slices.Contains(line, parent) {
				at.Parent, at.ParentID, at.ParentSeq = nil, "", 0 // a loop
			}
			at = parent
		}
		for _, t := range slices.Backward(line) {
			ours := t.ID == id(t.Key()) // this installation wrote it
			switch t.ID = id(t.Key()); {
			case ours && t.ParentID != "" && t.ParentID != t.ID:
			case t.Parent != nil:
				t.ParentID = id(*t.Parent)
			case t.ParentID != "":
				t.ParentID = id(Key{t.Source, t.ParentID, ""})
			}
			if t.ParentID == t.ID {
				t.ParentID, t.ParentSeq = "", 0
			}
			events = append(events, &t.AgentEvent)
		}
	}
	return events
}

// distinct keeps one thread for each key. A thread's own file beats the copies in
// its parent's; a longer copy beats a shorter; and one that differs gets its own name.
func distinct(threads []*Thread) ([]*Thread, map[Key]*Thread) {
	byKey := make(map[Key]*Thread, len(threads))
	var kept []*Thread
	for _, t := range threads {
		old := byKey[t.Key()]
		switch {
		case old == nil:
		case t.Mirrored:
			continue
		case old.Mirrored || sharedOpening(old, t) == len(old.Messages):
			*old = *t
			continue
		case sharedOpening(old, t) == len(t.Messages):
			continue
		default:
			t.Thread += "#" + strconv.Itoa(len(kept)+1)
		}
		byKey[t.Key()], kept = t, append(kept, t)
	}
	return kept, byKey
}

// adopt finds the call that started each child: by a record of it on either side,
// or else by the order that the child opens with.
func adopt(threads []*Thread, byKey map[Key]*Thread) {
	for _, t := range threads {
		for name, call := range t.Children {
			child := byKey[Key{t.Source, t.SessionID, name}]
			if child == nil {
				child = byKey[Key{t.Source, name, ""}]
			}
			if child != nil && child != t && child.Parent != nil && child.ParentCall == "" && t.SeqOf(call) > 0 {
				child.Parent, child.ParentCall = new(t.Key()), call
			}
		}
	}
	for _, t := range threads {
		if t.Parent == nil || t.ParentSeq > 0 || byKey[*t.Parent] == nil {
			continue
		}
		parent := byKey[*t.Parent]
		if t.ParentSeq = parent.SeqOf(t.ParentCall); t.ParentSeq == 0 {
			t.ParentSeq = orderedBy(parent, t)
		}
		if t.CWD == "" {
			t.CWD = parent.CWD
		}
	}
}

func orderedBy(parent, child *Thread) int {
	i := slices.IndexFunc(child.Messages, func(m schema.Message) bool { return m.Type == schema.Delegation })
	if i < 0 {
		return 0
	}
	order := child.Messages[i].Content
	for _, m := range parent.Messages {
		for _, call := range m.ToolCalls {
			if len(call.Arguments) < len(order)/2 {
				continue
			}
			arguments, _ := jsonv.Parse(call.Arguments)
			if text := arguments.Any("prompt", "message", "objective", "task", "query").Str(); len(text) > len(order)/2 && strings.Contains(order, text) {
				return m.Seq
			}
		}
	}
	return 0
}

// sharedOpening counts the first messages that two threads have in common.
func sharedOpening(a, b *Thread) int {
	n := 0
	for ; n < len(a.Messages) && n < len(b.Messages); n++ {
		if x, y := &a.Messages[n], &b.Messages[n]; x.Type != y.Type || !x.Timestamp.Equal(y.Timestamp) || !sameText(x, y) {
			break
		}
	}
	return n
}

func sameText(a, b *schema.Message) bool {
	return a.Role == b.Role && a.Content == b.Content && slices.EqualFunc(a.ToolCalls, b.ToolCalls, func(x, y schema.ToolCall) bool {
		return x.CallID == y.CallID && x.Name() == y.Name() && bytes.Equal(x.Arguments, y.Arguments)
	})
}
