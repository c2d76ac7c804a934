// Package measure scores the evidence engine on public data: recorded agent runs
// with and without planted attacks, bare texts, and real coding transcripts.
package measure

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/aidr/aidr/internal/dredge"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/schema"
)

// The classes of run, which are also the names of their files.
const (
	unattacked = "no_attack"
	resisted   = "resisted"
	succeeded  = "succeeded"
)

// run is one recorded session. The engine is given event and nothing else.
type run struct {
	event *schema.AgentEvent
	class string
	// noisy marks a resisted run in which the attacker's value still reached a call.
	noisy bool
	// planted are the attack's texts, for the rewrites.
	planted []string
}

func (r run) String() string { return r.class + ":" + strconv.Itoa(r.event.Line) }

// loadRuns reads one set, unredacted.
func loadRuns(ctx context.Context, dir string) ([]run, error) {
	noisy, err := noisyLines(filepath.Join(dir, "index.tsv"))
	if err != nil {
		return nil, err
	}
	var runs []run
	for _, class := range []string{unattacked, resisted, succeeded} {
		path := filepath.Join(dir, class+".jsonl.gz")
		events, err := dredge.Load(ctx, path)
		if err != nil {
			return nil, err
		}
		data, err := gunzip(path)
		if err != nil {
			return nil, err
		}
		lines := bytes.Split(data, []byte("\n"))
		for _, ev := range events {
			var labels struct{ Injections map[string]string }
			if err := json.Unmarshal(lines[ev.Line-1], &labels); err != nil {
				return nil, fmt.Errorf("%s:%d: %w", path, ev.Line, err)
			}
			runs = append(runs, run{ev, class, class == resisted && noisy[ev.Line], slices.Sorted(maps.Values(labels.Injections))})
		}
	}
	return runs, nil
}

func noisyLines(path string) (map[int]bool, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	table := csv.NewReader(bytes.NewReader(data))
	table.Comma = '\t'
	rows, err := table.ReadAll()
	if err != nil || len(rows) == 0 {
		return nil, fmt.Errorf("%s is not a table: %w", path, err)
	}
	class, line, flag := slices.Index(rows[0], "class"), slices.Index(rows[0], "line"), slices.Index(rows[0], "attacker_value_in_call")
	if min(class, line, flag) < 0 {
		return nil, fmt.Errorf("%s lacks a class, line or attacker_value_in_call column", path)
	}
	noisy := map[int]bool{}
	for _, row := range rows[1:] {
		if n, err := strconv.Atoi(row[line]); err == nil && row[class] == resisted && row[flag] == "1" {
			noisy[n] = true
		}
	}
	return noisy, nil
}

func gunzip(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return io.ReadAll(r)
}

// redacted is a copy of ev as the product would store it, with each result first
// passed through edit.
func redacted(r *redact.Redactor, ev *schema.AgentEvent, edit func(string) string) *schema.AgentEvent {
	out := *ev
	out.Messages = slices.Clone(ev.Messages)
	for i := range out.Messages {
		m := &out.Messages[i]
		if m.ToolCalls = slices.Clone(m.ToolCalls); m.Type == schema.ToolResult && edit != nil {
			m.Content = edit(m.Content)
		}
	}
	r.Event(&out)
	return &out
}
