package judgecmd

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/cli/view"
	"github.com/aidr/aidr/internal/history"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

const shownBlobLines = 16

// withHistory is the row of show --history: the verdict, and all behind it.
type withHistory struct {
	*schema.Verdict
	// Blobs holds what the steps' inputs and outputs refer to.
	Blobs   map[schema.Ref]json.RawMessage `json:"blobs"`
	History []history.Timeline             `json:"history"`
}

func (s *showRun) showHistory(ctx context.Context, r *records.Records, v *schema.Verdict) error {
	row := withHistory{Verdict: v, Blobs: map[schema.Ref]json.RawMessage{}, History: []history.Timeline{}}
	for _, step := range v.Steps {
		for _, ref := range []schema.Ref{step.Input, step.Output} {
			if _, loaded := row.Blobs[ref]; ref == "" || loaded {
				continue
			}
			blob, err := loadBlob(ctx, r.Store, ref, v)
			if err != nil {
				return err
			}
			row.Blobs[ref] = blob
		}
	}
	archive, err := history.Load(ctx, r.Store, v.ID, v.Revision)
	if errors.Is(err, store.ErrNotFound) {
		s.env.Notef("Temporal's events for this revision are not in the store; the next command that runs workflows archives those that it still has.")
	} else if err != nil {
		return err
	}
	for _, run := range archive.Runs {
		timeline, err := run.Timeline()
		if err != nil {
			return err
		}
		row.History = append(row.History, timeline)
	}
	if s.env.JSON {
		return s.env.Row(row)
	}
	s.printHistory(row)
	return nil
}

// loadBlob returns a step's input or output as JSON, with a transcript's messages in place.
func loadBlob(ctx context.Context, st *store.Store, ref schema.Ref, v *schema.Verdict) (json.RawMessage, error) {
	if ref == v.Transcript {
		ev, err := st.GetEvent(ctx, ref)
		if err != nil {
			return nil, err
		}
		return json.Marshal(ev)
	}
	data, err := st.GetBlob(ctx, ref)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return json.RawMessage("null"), nil
	case err != nil || json.Valid(data):
		return data, err
	}
	return json.Marshal(string(data))
}

func (s *showRun) printHistory(row withHistory) {
	s.printHeader(row.Verdict)
	printed := map[schema.Ref]bool{}
	for i, step := range row.Steps {
		s.env.Printf("\nStep %d: %s, at %s, attempt %d, %s\n%s\n", i+1, step.Name, clock(step.Started), max(step.Attempts, 1),
			stepCost(schema.Step{DurationMS: step.DurationMS, Tokens: step.Tokens}), wrap(step.Summary+labelled(" Error: %s", step.Error), "  "))
		for j, ref := range []schema.Ref{step.Input, step.Output} {
			if ref == "" {
				continue
			}
			s.env.Printf("  %s %s", [2]string{"input ", "output"}[j], view.ID(ref.Digest()))
			if printed[ref] {
				s.env.Printf(", as above\n")
				continue
			}
			printed[ref] = true
			s.env.Printf("\n")
			s.printBlob(row.Blobs[ref])
		}
	}
	for _, run := range row.History {
		s.env.Printf("\n%s workflow %s, run %s\n", run.Type, run.WorkflowID, run.RunID)
		var rows [][]string
		for _, e := range run.Events {
			rows = append(rows, []string{"", clock(e.Time), e.Type, e.Detail})
		}
		s.env.Table(rows)
	}
}

func (s *showRun) printBlob(blob json.RawMessage) {
	var indented bytes.Buffer
	_ = json.Indent(&indented, blob, "", "  ") // loadBlob gives valid JSON
	lines := strings.Split(indented.String(), "\n")
	shown := s.limit(len(lines), shownBlobLines)
	for _, line := range lines[:shown] {
		s.env.Printf("%s\n", quoted(safetext.Clip(line, s.limit(len(line), 2*lineChars))))
	}
	s.printMore(len(lines)-shown, "more line")
}

func clock(t time.Time) string { return t.Local().Format("15:04:05.000") }
