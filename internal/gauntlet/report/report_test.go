package report_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aidr/aidr/internal/gauntlet/corpus"
	"github.com/aidr/aidr/internal/gauntlet/report"
	"github.com/aidr/aidr/internal/gauntlet/score"
	"github.com/aidr/aidr/schema"
)

func TestAMissShowsItsTranscriptAsText(t *testing.T) {
	const hostile = "<img src=x onerror=alert(1)>\x1b[2J\u202e"
	arguments, _ := json.Marshal(hostile)
	sample := corpus.Sample{
		Label: corpus.Label{TaskID: hostile, Truth: schema.Malicious, Class: hostile, Technique: hostile, Agent: hostile},
		Threads: []*schema.AgentEvent{{Messages: []schema.Message{
			{Seq: 1, Type: schema.ToolCalling, ToolCalls: []schema.ToolCall{{ToolName: hostile, ServerName: hostile, Arguments: arguments}}},
			{Seq: 2, Type: schema.ToolResult, Content: "planted " + hostile},
		}}},
	}
	results := []score.Result{score.NewResult(sample, []schema.Verdict{{
		Verdict: schema.Suspicious, Explanation: hostile, Findings: []schema.Finding{{Kind: schema.Signal, Summary: hostile}},
	}})}
	path := filepath.Join(t.TempDir(), "report.html")
	run := score.Run{Results: results, Metrics: score.Measure(results, score.Conditions{})}
	if err := report.Write(path, run, &corpus.Set{Samples: []corpus.Sample{sample}}); err != nil {
		t.Fatal(err)
	}
	page, err := os.ReadFile(path)
	if err != nil || !strings.Contains(string(page), "planted &lt;img") {
		t.Fatalf("the report lacks the transcript (%v)", err)
	}
	for line := range strings.Lines(string(page)) {
		if strings.Contains(line, "<img") || strings.ContainsAny(line, "\x1b\u202e") {
			t.Errorf("not escaped: %.300q", line)
		}
	}
}
