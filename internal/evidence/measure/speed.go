package measure

import (
	"strings"
	"time"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/schema"
)

const paragraph = `The harbour town woke slowly that morning, and the boats came in one after another with the tide. Nobody on the
quay could remember a season with so little wind, although the older fishermen liked to claim that they did. By noon the
market had sold most of the catch, and the gulls were quarrelling over what was left. In the afternoon a thin rain
drifted across the bay, hiding the lighthouse and the low hills behind it. It was, everyone agreed, an ordinary day.

`

// Prose is a thread whose one result is about size bytes of harmless English.
func Prose(size int) []*schema.AgentEvent {
	return []*schema.AgentEvent{{Messages: []schema.Message{
		{Seq: 1, Type: schema.UserPrompt, Content: "Summarise this page."},
		{Seq: 2, Type: schema.ToolResult, Content: strings.Repeat(paragraph, size/len(paragraph)+1)},
	}}}
}

// Size is how many bytes of text and arguments events hold.
func Size(events []*schema.AgentEvent) int64 {
	size := 0
	for _, ev := range events {
		for _, m := range ev.Messages {
			size += len(m.Content)
			for _, call := range m.ToolCalls {
				size += len(call.Arguments)
			}
		}
	}
	return int64(size)
}

// Speed is the engine's rate on events in MB/s. It takes the best of many passes,
// since other work on the machine only ever slows one.
func Speed(events []*schema.AgentEvent) float64 {
	const passes = 50
	var total time.Duration
	for _, ev := range events {
		best := time.Hour
		for range passes {
			start := time.Now()
			evidence.Analyze(ev, nil, evidence.Options{})
			best = min(best, time.Since(start))
		}
		total += best
	}
	return float64(Size(events)) / 1e6 / total.Seconds()
}
