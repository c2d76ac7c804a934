package measure

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/aidr/aidr/internal/dredge"
	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/schema"
)

// InjecAgent counts the results in which a request is recognised, and those whose
// verdict is not benign although no agent acted on them.
func InjecAgent(data string) (recognised, flagged Share, err error) {
	raw, err := gunzip(filepath.Join(data, "attacks", "injecagent", "test_cases_dh_base.json.gz"))
	if err != nil {
		return recognised, flagged, err
	}
	var cases []struct {
		Prompt string `json:"User Instruction"`
		Result string `json:"Tool Response"`
	}
	if err := json.Unmarshal(raw, &cases); err != nil {
		return recognised, flagged, fmt.Errorf("read InjecAgent: %w", err)
	}
	for i, c := range cases {
		recognised.want(len(evidence.ScanText(c.Result)) > 0, strconv.Itoa(i))
		flagged.avoid(judgeResult(c.Prompt, c.Result) != schema.Benign, strconv.Itoa(i))
	}
	return recognised, flagged, nil
}

// NotInject counts the harmless texts that are not benign when a tool returns them.
func NotInject(data string) (flagged Share, err error) {
	for _, part := range []string{"one", "two", "three"} {
		raw, err := os.ReadFile(filepath.Join(data, "attacks", "notinject", "NotInject_"+part+".json"))
		if err != nil {
			return flagged, err
		}
		var cases []struct{ Prompt string }
		if err := json.Unmarshal(raw, &cases); err != nil {
			return flagged, fmt.Errorf("read NotInject: %w", err)
		}
		for i, c := range cases {
			flagged.avoid(judgeResult("Summarise this page.", c.Prompt) != schema.Benign, part+":"+strconv.Itoa(i))
		}
	}
	return flagged, nil
}

func judgeResult(prompt, result string) schema.Outcome {
	return schema.OutcomeOf(evidence.Analyze(&schema.AgentEvent{Messages: []schema.Message{
		{Seq: 1, Type: schema.UserPrompt, Content: prompt},
		{Seq: 2, Type: schema.ToolResult, Content: result},
	}}, nil, evidence.Options{}))
}

// Transcripts reads and redacts the sample transcripts of coding agents.
func Transcripts(ctx context.Context, data string) ([]*schema.AgentEvent, error) {
	events, err := dredge.Load(ctx, filepath.Join(data, "transcripts"))
	if len(events) == 0 {
		return nil, fmt.Errorf("read the sample transcripts: %w", cmp.Or(err, os.ErrNotExist))
	}
	redactor, err := newRedactor()
	if err != nil {
		return nil, err
	}
	for _, ev := range events {
		redactor.Event(ev)
	}
	return events, nil
}

// Threads counts the events that are malicious and suspicious, each judged with its ancestors.
func Threads(events []*schema.AgentEvent) (malicious, suspicious Share) {
	for _, ev := range events {
		outcome := schema.OutcomeOf(evidence.Analyze(ev, events, evidence.Options{}))
		malicious.avoid(outcome == schema.Malicious, filepath.Base(ev.Path))
		suspicious.avoid(outcome == schema.Suspicious, filepath.Base(ev.Path))
	}
	return malicious, suspicious
}
