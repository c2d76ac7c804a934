package hook

import (
	"bytes"
	"context"
	"io"
	"os"

	"github.com/aidr/aidr/internal/dredge/formats"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/schema"
)

// recentBytes is as much of a transcript as fits in a hook's time.
const recentBytes = 96 << 10

// recent reads the end of the agent's own transcript, for a session that was under
// way before the hook was installed, or that was resumed under a new id.
func recent(ctx context.Context, e Event) []guard.Line {
	events, _ := formats.Parse(ctx, e.Transcript, bytes.NewReader(tail(e.Transcript))) // any part is better than none
	if len(events) == 0 {
		return nil
	}
	var lines []guard.Line
	for _, m := range events[0].Messages {
		current := (m.Type == schema.UserPrompt && m.Content == e.Prompt) || (m.Type == schema.ToolResult && m.CallID == e.CallID)
		if line, ok := guard.LineOf(m); ok && !current {
			lines = append(lines, line)
		}
	}
	return lines
}

func tail(path string) []byte {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = f.Close() }()
	start := max(0, info.Size()-recentBytes)
	data, _ := io.ReadAll(io.NewSectionReader(f, start, recentBytes))
	if start > 0 {
		_, data, _ = bytes.Cut(data, []byte("\n"))
	}
	return data
}
