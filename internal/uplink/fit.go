package uplink

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/aidr/aidr/schema"
)

// shortestCut is the length to which long messages are cut before whole ones are left out.
const shortestCut = 2 << 10

// fit encodes ev in at most limit bytes, with a gap that says what was lost. It takes
// the middle out of the longest messages, since they are mostly bulk output, and only
// then drops messages from the end.
func fit(ev schema.AgentEvent, limit int64) ([]byte, error) {
	longest, kept := int(limit/2), len(ev.Messages)
	for {
		body, err := json.Marshal(cut(ev, longest, kept))
		switch {
		case err != nil || int64(len(body)) <= limit || kept == 0:
			return body, err
		case longest > shortestCut:
			longest /= 2
		default:
			kept = min(kept-1, int(int64(kept)*limit/int64(len(body))))
		}
	}
}

func cut(ev schema.AgentEvent, longest, kept int) schema.AgentEvent {
	dropped, shortened := len(ev.Messages)-kept, 0
	ev.Messages = slices.Clone(ev.Messages[:kept])
	for i := range ev.Messages {
		m := &ev.Messages[i]
		if len(m.Content) > longest {
			m.Content = strings.ToValidUTF8(m.Content[:longest/2]+"\n[…]\n"+m.Content[len(m.Content)-longest/2:], "")
			shortened++
		}
		m.ToolCalls = slices.Clone(m.ToolCalls)
		for j := range m.ToolCalls {
			if m.ToolCalls[j].ResultSeq > kept {
				m.ToolCalls[j].ResultSeq = 0
			}
		}
	}
	ev.Gaps = append(slices.Clip(ev.Gaps), schema.Gap{Reason: fmt.Sprintf(
		"too large for the server: its host cut the middle of %d messages, and left out the last %d", shortened, dropped)})
	return ev
}
