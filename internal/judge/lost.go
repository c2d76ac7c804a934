package judge

import (
	"context"
	"fmt"
	"slices"

	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// KeepIfCut stops an attacker from clearing a session by editing its file. If next
// is milder than previous and its transcript lacks messages that the earlier one
// had, it returns the earlier judgement, with its transcript and a gap. Otherwise
// it returns next.
func KeepIfCut(ctx context.Context, st *store.Store, previous, next *schema.Verdict) (*schema.Verdict, error) {
	if previous.Verdict.Rank() <= max(next.Verdict.Rank(), schema.Inconclusive.Rank()) || previous.Transcript == next.Transcript {
		return next, nil
	}
	before, err := st.GetEvent(ctx, previous.Transcript)
	if err != nil {
		return nil, err
	}
	after, err := st.GetEvent(ctx, next.Transcript)
	if err != nil {
		return nil, err
	}
	lost := lostMessages(before, after)
	if lost == 0 {
		return next, nil
	}
	kept := *previous
	kept.Digests.Models = next.Digests.Models // they were asked, so a rescan need not ask again
	kept.Tokens, kept.Cost = next.Tokens, next.Cost
	kept.Gaps = append(slices.Clone(next.Gaps), schema.Gap{Reason: fmt.Sprintf(
		"the transcript no longer holds %d of the %d messages that were judged, so the earlier verdict stands", lost, len(before.Messages))})
	return &kept, nil
}

func lostMessages(before, after *schema.AgentEvent) int {
	remaining := map[string]int{}
	for _, m := range after.Messages {
		for _, part := range parts(m) {
			remaining[part]++
		}
	}
	lost := 0
	for _, m := range before.Messages {
		whole := true
		for _, part := range parts(m) {
			remaining[part]--
			whole = whole && remaining[part] >= 0
		}
		if !whole {
			lost++
		}
	}
	return lost
}

// parts are a message's text and each of its calls. They leave out what changes as a
// session grows: a call's status, and further calls in the same reply.
func parts(m schema.Message) []string {
	all := []string{schema.Digest(string(m.Type), m.Content)}
	for _, call := range m.ToolCalls {
		all = append(all, schema.Digest(call.ToolName, string(call.Arguments)))
	}
	return all
}
