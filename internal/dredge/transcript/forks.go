package transcript

import (
	"cmp"
	"slices"
	"time"

	"github.com/aidr/aidr/schema"
)

// Unfork removes the history that forked and resumed sessions copied. Each becomes
// a child of the session that it left, so the history is still its context. A copy
// that adds nothing stays whole, or it would vanish.
func Unfork(threads []*Thread) {
	dropReplays(threads)
	var mains []*Thread
	for _, t := range threads {
		if t.forks && t.Parent == nil && t.Thread == "" {
			mains = append(mains, t)
		}
	}
	if len(mains) < 2 {
		return
	}
	slices.SortStableFunc(mains, olderFirst)
	cuts := make([]int, len(mains))
	origins := make([]int, len(mains))
	for i, t := range mains {
		for j, earlier := range mains[:i] {
			if n := cleanCut(t, sharedOpening(earlier, t)); n > cuts[i] && n > cuts[j] && t.SessionID != earlier.SessionID {
				cuts[i], origins[i] = n, j
			}
			if cuts[i] == len(t.Messages) {
				cuts[i] = 0
				break
			}
		}
	}
	for i, t := range mains {
		if cuts[i] > 0 {
			t.Parent, t.ParentSeq = new(mains[origins[i]].Key()), cuts[i]-cuts[origins[i]]
			t.DropFirst(cuts[i])
		}
	}
}

// dropReplays handles the forks that name their parent and replay some of its messages, with new times.
func dropReplays(threads []*Thread) {
	type cut struct{ n, parentSeq int }
	cuts := map[*Thread]cut{}
	parents := map[*Thread]*Thread{}
	for _, t := range threads {
		if !t.Copy || t.Parent == nil || t.Thread != "" {
			continue
		}
		i := slices.IndexFunc(threads, func(p *Thread) bool { return p != t && p.Key() == *t.Parent })
		if i < 0 {
			continue
		}
		var c cut
		for _, m := range threads[i].Messages {
			if c.n < len(t.Messages) && !m.Timestamp.After(t.Timestamp) && sameText(&m, &t.Messages[c.n]) {
				c = cut{c.n + 1, m.Seq}
			}
		}
		if c.n = cleanCut(t, c.n); c.n < len(t.Messages) {
			cuts[t], parents[t] = c, threads[i]
		}
	}
	for t, c := range cuts {
		t.DropFirst(c.n)
		if parents[t].Children[t.SessionID] == "" {
			t.ParentSeq = max(0, c.parentSeq-cuts[parents[t]].n)
		}
	}
}

// olderFirst takes the session that went on sooner after the split to be the original.
func olderFirst(a, b *Thread) int {
	if a.Copy != b.Copy {
		if a.Copy {
			return 1
		}
		return -1
	}
	n := sharedOpening(a, b)
	next := func(t *Thread) time.Time {
		if n < len(t.Messages) {
			return t.Messages[n].Timestamp
		}
		return time.Time{}
	}
	return cmp.Or(next(a).Compare(next(b)), cmp.Compare(a.SessionID, b.SessionID))
}

// cleanCut moves a cut back until it parts no call from its result.
func cleanCut(t *Thread, n int) int {
	for i := n - 1; i >= 0; i-- {
		if slices.ContainsFunc(t.Messages[i].ToolCalls, func(c schema.ToolCall) bool { return c.ResultSeq > n }) {
			n = i
		}
	}
	return n
}
