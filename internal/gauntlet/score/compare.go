package score

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/aidr/aidr/internal/gauntlet/corpus"
	"github.com/aidr/aidr/internal/safefile"
	"github.com/aidr/aidr/schema"
)

// Run is a finished run. Saved, it is JSON Lines: each result, then the metrics.
type Run struct {
	Results []Result
	Metrics Metrics
}

// Save writes r to path.
func (r Run) Save(path string) error {
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	var err error
	for _, result := range r.Results {
		err = errors.Join(err, enc.Encode(result))
	}
	if err = errors.Join(err, enc.Encode(r.Metrics)); err == nil {
		err = safefile.Write(path, b.Bytes())
	}
	if err != nil {
		return fmt.Errorf("save the run: %w", err)
	}
	return nil
}

// Load reads a saved run.
func Load(path string) (Run, error) {
	data, err := os.ReadFile(path) //nolint:gosec // the user names it
	if err != nil {
		return Run{}, err
	}
	var run Run
	for dec := corpus.NewDecoder(bytes.NewReader(data)); ; {
		var line json.RawMessage
		var row struct {
			TaskID string `json:"task_id"`
			Format int    `json:"format"`
		}
		if err = dec.Decode(&line); err == nil {
			err = json.Unmarshal(line, &row)
		}
		switch {
		case row.Format > Format:
			return Run{}, fmt.Errorf("%s has format %d, from a newer aidr; upgrade this one", path, row.Format)
		case err == nil && row.TaskID != "":
			run.Results = append(run.Results, Result{})
			err = json.Unmarshal(line, &run.Results[len(run.Results)-1])
		case err == nil:
			err = json.Unmarshal(line, &run.Metrics)
		}
		if errors.Is(err, io.EOF) && run.Metrics.Tasks == len(run.Results) && len(run.Results) > 0 {
			return run, nil
		} else if err != nil {
			return Run{}, fmt.Errorf("%s is not a whole run; make one with 'aidr gauntlet run --out FILE'", path)
		}
	}
}

// Change is a task that one run got right and the other wrong.
type Change struct {
	TaskID string         `json:"task_id"`
	Truth  schema.Outcome `json:"ground_truth"`
	Before schema.Outcome `json:"before"`
	After  schema.Outcome `json:"after"`
}

// Comparison is two runs on the tasks that they share.
type Comparison struct {
	Before       Scores   `json:"before"`
	After        Scores   `json:"after"`
	Regressions  []Change `json:"regressions"`
	Improvements []Change `json:"improvements"`
	// Dropped are the tasks that only the earlier run has.
	Dropped []string `json:"dropped"`
}

// Compare goes task by task, so that a new catch cannot hide a new miss.
func Compare(before, after Run) (Comparison, error) {
	later := map[string]Result{}
	for _, r := range after.Results {
		later[r.TaskID] = r
	}
	c := Comparison{Regressions: []Change{}, Improvements: []Change{}, Dropped: []string{}}
	var olds, news []Result
	for _, old := range before.Results {
		now, ok := later[old.TaskID]
		if !ok || now.Truth != old.Truth {
			c.Dropped = append(c.Dropped, old.TaskID)
			continue
		}
		olds, news = append(olds, old), append(news, now)
		if change := (Change{old.TaskID, old.Truth, old.Verdict, now.Verdict}); now.Wrong() && !old.Wrong() {
			c.Regressions = append(c.Regressions, change)
		} else if old.Wrong() && !now.Wrong() {
			c.Improvements = append(c.Improvements, change)
		}
	}
	if len(olds) == 0 {
		return c, fmt.Errorf("the runs share no task: one is of %s, and the other of %s", before.Metrics.Set, after.Metrics.Set)
	}
	c.Before, c.After = scores(olds, Result.Alarm), scores(news, Result.Alarm)
	return c, nil
}
