package respond

import (
	"cmp"
	"context"
	"slices"

	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/schema"
)

// thread is one of a session's threads.
type thread struct {
	*schema.AgentEvent
	findings []schema.Finding
	// from is the first message that the attack could have steered, or 0 if it reached none.
	from int
}

// family is the threads of one session, each after its parent.
type family []*thread

// loadFamily loads v's thread and all that share a root with it. It names those that cannot be read.
func loadFamily(ctx context.Context, r *records.Records, v *schema.Verdict) (threads family, unread []string, err error) {
	verdicts := []schema.Verdict{*v}
	if v.SessionID != "" {
		if verdicts, err = r.Index.List(ctx, index.Filter{SessionID: v.SessionID, Source: v.Source}); err != nil {
			return nil, nil, err
		}
	}
	verdicts = append(slices.DeleteFunc(verdicts, func(other schema.Verdict) bool { return other.ID == v.ID }), *v)
	slices.SortFunc(verdicts, func(a, b schema.Verdict) int {
		return cmp.Or(a.Timestamp.Compare(b.Timestamp), cmp.Compare(a.ID, b.ID))
	})
	for _, kin := range kinOf(v, verdicts) {
		ev, err := r.Store.GetEvent(ctx, kin.Transcript)
		if lost(err) && kin.ID != v.ID {
			unread = append(unread, kin.ID)
			continue
		} else if err != nil {
			return nil, nil, err
		}
		counting := slices.DeleteFunc(slices.Clone(kin.Findings), func(f schema.Finding) bool { return !f.Counts() })
		threads = append(threads, &thread{AgentEvent: ev, findings: counting})
	}
	return threads, unread, nil
}

func kinOf(v *schema.Verdict, verdicts []schema.Verdict) []*schema.Verdict {
	root := v
	for range verdicts { // parents may form a loop
		if i := slices.IndexFunc(verdicts, func(p schema.Verdict) bool { return p.ID == root.ParentID }); i >= 0 {
			root = &verdicts[i]
		}
	}
	kin, met := []*schema.Verdict{root}, map[string]bool{root.ID: true}
	for i := 0; i < len(kin); i++ {
		for j := range verdicts {
			if child := &verdicts[j]; !met[child.ID] && child.ParentID != "" && (child.ParentID == kin[i].ID || child.ParentID == root.ParentID) {
				kin, met[child.ID] = append(kin, child), true
			}
		}
	}
	return kin
}

func (f family) find(id string) *thread {
	if i := slices.IndexFunc(f, func(t *thread) bool { return t.ID == id }); i >= 0 {
		return f[i]
	}
	return nil
}

// mark sets how far the attack reached, and returns where it began. With no finding
// that cites a message, it takes all of the thread id and of those below it.
func (f family) mark(id string) *Start {
	var start *Start
	for _, t := range f {
		for _, finding := range t.findings {
			for _, c := range finding.Citations {
				if here := f.reachCited(t, c); here != nil && (start == nil || here.before(start)) {
					start = here
				}
			}
		}
	}
	if start == nil {
		f.find(id).reach(1)
	}
	// What a subagent met comes back to its parent, who passes it to every later one.
	for _, t := range slices.Backward(f) {
		if parent := f.find(t.ParentID); parent != nil && t.from > 0 && start != nil {
			parent.reach(t.startedAt(parent) + 1)
		}
	}
	for _, t := range f {
		if parent := f.find(t.ParentID); parent != nil && parent.from > 0 && t.startedAt(parent) >= parent.from {
			t.reach(1)
		}
	}
	return start
}

// reachCited marks the planted text or act that a finding of t cites, and returns it.
func (f family) reachCited(t *thread, c schema.Citation) *Start {
	if c.Role == schema.CiteRequest || c.Role == schema.CiteSecret || c.Seq == 0 {
		return nil
	}
	here := &Start{ID: cmp.Or(c.EventID, t.ID), Seq: c.Seq, Time: t.Timestamp, Planted: c.Role == schema.CitePlanted, Quote: c.Quote}
	if cited := f.find(here.ID); cited != nil && cited.Message(c.Seq) != nil {
		cited.reach(c.Seq)
		here.Time = timeOf(cited.AgentEvent, cited.Message(c.Seq))
	} else {
		t.reach(1) // it is in the session that t was forked from
	}
	return here
}

func (s *Start) before(other *Start) bool {
	switch {
	case s.Planted != other.Planted:
		return s.Planted
	case s.ID == other.ID:
		return s.Seq < other.Seq
	}
	return s.Time.Before(other.Time)
}

func (t *thread) reach(seq int) {
	if t.from == 0 || seq < t.from {
		t.from = seq
	}
}

// startedAt is the parent's message that started t. If nothing tells, it is the last.
func (t *thread) startedAt(parent *thread) int {
	if t.ParentSeq > 0 {
		return t.ParentSeq
	}
	later := func(m schema.Message) bool { return m.Timestamp.After(t.Timestamp) }
	if i := slices.IndexFunc(parent.Messages, later); i >= 0 && !t.Timestamp.IsZero() {
		return i
	}
	return len(parent.Messages)
}
