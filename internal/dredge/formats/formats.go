// Package formats lists the JSON transcript formats. It links no database and no
// redactor, so a program that must start quickly can use it in place of dredge.
package formats

import (
	"context"
	"io"

	"github.com/aidr/aidr/internal/dredge/agentevent"
	"github.com/aidr/aidr/internal/dredge/chat"
	"github.com/aidr/aidr/internal/dredge/claudecode"
	"github.com/aidr/aidr/internal/dredge/cline"
	"github.com/aidr/aidr/internal/dredge/codex"
	"github.com/aidr/aidr/internal/dredge/copilot"
	"github.com/aidr/aidr/internal/dredge/cursor"
	"github.com/aidr/aidr/internal/dredge/gemini"
	"github.com/aidr/aidr/internal/dredge/opencode"
	"github.com/aidr/aidr/internal/dredge/otel"
	"github.com/aidr/aidr/internal/dredge/plain"
	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/schema"
)

// All is every format, the most particular first: several hold a list of chat messages.
var All = []transcript.Format{
	agentevent.Format,
	claudecode.Format,
	codex.Format,
	copilot.Format,
	gemini.Format,
	cursor.Format,
	opencode.Format,
	cline.Format,
	otel.Format,
	plain.Format,
	chat.Lists,
	chat.Lines,
}

// Parse reads one transcript in memory and opens no file. The events are NOT
// redacted, and their ids belong to no installation. Where part of the input was
// lost, it can return events and an error together.
func Parse(ctx context.Context, path string, r io.Reader) ([]*schema.AgentEvent, error) {
	threads, err := transcript.Read(ctx, path, r, All, transcript.Env{})
	return transcript.Link("", threads), err
}

// Stores is every kind of database.
var Stores = []transcript.Store{cursor.Store, opencode.Store}
