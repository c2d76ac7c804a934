package dredge_test

import (
	"bytes"
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/aidr/aidr/internal/dredge"
	"github.com/aidr/aidr/internal/dredge/agentevent"
	"github.com/aidr/aidr/internal/dredge/dredgetest"
	"github.com/aidr/aidr/schema"
)

// eachSample runs test on the path, bytes and row of expected.tsv of each real transcript.
func eachSample(t *testing.T, test func(t *testing.T, path string, data []byte, row []string)) {
	dir := dredgetest.Samples(t)
	dredgetest.Home(t)
	r := csv.NewReader(bytes.NewReader(read(t, filepath.Join(dir, "expected.tsv"))))
	r.Comma = '\t'
	rows, err := r.ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatalf("expected.tsv has %d rows: %v", len(rows), err)
	}
	for _, row := range rows[1:] {
		if path := filepath.Join(dir, row[0]); row[1] != "cursor-dump" { // no agent writes that
			t.Run(filepath.Base(path), func(t *testing.T) { test(t, path, read(t, path), row) })
		}
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestSamplesMatchTheirCounts(t *testing.T) {
	eachSample(t, func(t *testing.T, path string, _ []byte, row []string) {
		events, errs := collect(t, dredge.Options{}, path)
		if len(errs) > 0 || len(events) == 0 {
			t.Fatalf("got %d events and the errors %v", len(events), errs)
		}
		counts, calls := map[schema.MessageType]int{}, 0
		var servers []string
		for _, e := range events {
			if equal(t, nil, e.Gaps); e.Path != path || e.Mirrored {
				continue
			}
			for _, m := range e.Messages {
				counts[m.Type]++
				calls += len(m.ToolCalls)
			}
			for _, s := range e.DeclaredServers {
				servers = append(servers, s.Name)
			}
		}
		slices.Sort(servers)
		equal(t, []string{row[3], row[4], row[5], strings.TrimPrefix(row[7], "-")}, []string{
			strconv.Itoa(counts[schema.UserPrompt]), strconv.Itoa(calls), strconv.Itoa(counts[schema.ToolResult]), strings.Join(servers, ","),
		})
	})
}

func TestSamplesAreTheSameOnEveryReadAndThroughOurOwnJSON(t *testing.T) {
	eachSample(t, func(t *testing.T, path string, _ []byte, _ []string) {
		first, _ := collect(t, dredge.Options{}, path)
		second, _ := collect(t, dredge.Options{}, path)
		equal(t, first, second)
		var text []byte
		for _, e := range first {
			text = agentevent.Append(text, e)
		}
		saved := filepath.Join(t.TempDir(), "events.jsonl")
		dredgetest.Write(t, saved, string(text))
		again, errs := collect(t, dredge.Options{}, saved)
		equal(t, nil, errs)
		for i, e := range again {
			e.Path, e.Line = first[i].Path, first[i].Line
		}
		equal(t, first, again)
	})
}

func TestSamplesSurviveLosslessVariants(t *testing.T) {
	eachSample(t, func(t *testing.T, path string, data []byte, _ []string) {
		if !strings.HasSuffix(path, ".json") && !strings.HasSuffix(path, ".jsonl") {
			return
		}
		clean := outline(t, string(data))
		for _, name := range []string{"BOM", "CRLF", "UTF-16LE", "blank lines", "indented"} {
			equal(t, clean, outline(t, lossless[name](string(data))))
		}
	})
}

// A call learns its outcome later. Everything else must stay, or stored chunks could not be reused.
func TestGrowingSampleKeepsItsEarlierMessages(t *testing.T) {
	eachSample(t, func(t *testing.T, path string, data []byte, _ []string) {
		if !strings.HasSuffix(path, ".jsonl") {
			return
		}
		whole, _ := dredge.Parse(t.Context(), path, bytes.NewReader(data))
		for part := 1; part < 8; part++ {
			early, _ := dredge.Parse(t.Context(), path, bytes.NewReader(data[:len(data)*part/8]))
			for i, e := range early {
				for j, m := range e.Messages {
					want := whole[i].Messages[j]
					if len(m.ToolCalls) > 0 && m.ToolCalls[0].ResultSeq == 0 {
						m.ToolCalls[0].ResultSeq, m.ToolCalls[0].Status = want.ToolCalls[0].ResultSeq, want.ToolCalls[0].Status
					}
					equal(t, want, m)
				}
			}
		}
	})
}

func TestCorpusHoldsDistinctSessions(t *testing.T) {
	dir := t.TempDir()
	size, err := dredgetest.WriteCorpus(dir, dredgetest.Samples(t), 25, 8e6)
	if err != nil || size < 8e6 {
		t.Fatalf("wrote %d bytes: %v", size, err)
	}
	events, err := dredge.Load(t.Context(), dir)
	mains := slices.DeleteFunc(events, func(e *schema.AgentEvent) bool { return e.ParentID != "" })
	if ids := slices.Compact(slices.Sorted(slices.Values(sessions(mains)))); err != nil || len(ids) != 25 {
		t.Errorf("got %d sessions: %v", len(ids), err)
	}
}
