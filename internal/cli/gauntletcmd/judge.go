package gauntletcmd

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"go.temporal.io/sdk/client"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/gauntlet/corpus"
	"github.com/aidr/aidr/internal/gauntlet/run"
	"github.com/aidr/aidr/internal/gauntlet/score"
	"github.com/aidr/aidr/internal/node"
	"github.com/aidr/aidr/internal/settings"
	"github.com/aidr/aidr/schema"
	"github.com/aidr/aidr/workflows"
)

// judging is one GauntletRun, seen from the command that holds its labels.
type judging struct {
	env     *app.Env
	node    *node.Node
	set     *corpus.Set
	gpuHour float64
	// each, if set, gets the results as they arrive.
	each func(score.Result) error
}

// judge starts the run, or joins the same run that a killed command left behind.
func (j judging) judge(ctx context.Context, s schema.Settings) (score.Run, error) {
	encoded, err := json.Marshal(s)
	if err != nil {
		return score.Run{}, err
	}
	stored := run.Run{Store: j.node.Store, Key: schema.Digest(j.set.Digest(), string(encoded), settings.RulesDigest(s))[:20]}
	done, err := stored.Stage(ctx, j.set)
	if err != nil {
		return score.Run{}, fmt.Errorf("store the sessions: %w", err)
	}
	if done > 0 {
		j.env.Notef("Resuming: %d of %d sessions were judged before.", min(done*run.BatchSize, len(j.set.Samples)), len(j.set.Samples))
	}
	in := workflows.GauntletInput{Key: stored.Key, Settings: s, Parallel: run.BatchSize, Batches: len(run.Batches(j.set))}
	if s.UsesModels() {
		in.Parallel = j.node.Config.Models.Concurrency // more would only count queueing as latency
	}
	options := client.StartWorkflowOptions{ID: "gauntlet/" + stored.Key, TaskQueue: schema.QueueCPU, StaticSummary: "Gauntlet: " + j.set.Name}
	workflow, err := j.node.Client.ExecuteWorkflow(ctx, options, schema.WorkflowGauntletRun, in)
	if err != nil {
		return score.Run{}, fmt.Errorf("start the run: %w", err)
	}
	ended := make(chan error, 1)
	go func() { ended <- workflow.Get(ctx, nil); close(ended) }()

	results, elapsed, err := j.collect(ctx, stored, ended)
	if err == nil {
		err = <-ended
	}
	if err != nil {
		return score.Run{}, fmt.Errorf("the run failed: %w", err)
	}
	conditions := score.Conditions{Set: j.set.Name, Settings: s, Digests: settings.Digests(s), Elapsed: elapsed, GPUHour: j.gpuHour}
	return score.Run{Results: results, Metrics: score.Measure(results, conditions)}, stored.Delete(ctx, in.Batches)
}

// collect joins each batch's verdicts to its labels, as it finishes.
func (j judging) collect(ctx context.Context, stored run.Run, ended <-chan error) (results []score.Result, elapsed time.Duration, err error) {
	told := time.Now()
	for n, batch := range run.Batches(j.set) {
		judged, err := await(ctx, stored, n, ended)
		if err != nil {
			return nil, 0, err
		}
		elapsed += judged.Elapsed
		for _, sample := range batch {
			result := score.NewResult(sample, judged.Verdicts[:len(sample.Threads)])
			results, judged.Verdicts = append(results, result), judged.Verdicts[len(sample.Threads):]
			if j.each != nil {
				if err := j.each(result); err != nil {
					return nil, 0, err
				}
			}
		}
		if time.Since(told) > 5*time.Second {
			j.env.Notef("Judged %d of %d.", len(results), len(j.set.Samples))
			told = time.Now()
		}
	}
	return results, elapsed, nil
}

func await(ctx context.Context, stored run.Run, n int, ended <-chan error) (*run.Judged, error) {
	for over := false; ; {
		judged, err := stored.Judged(ctx, n)
		if judged != nil || err != nil {
			return judged, err
		}
		if over {
			return nil, fmt.Errorf("another command took the results of batch %d; run it again", n+1)
		}
		select {
		case err := <-ended:
			if over = true; err != nil {
				return nil, err
			}
		case <-time.After(100 * time.Millisecond):
		}
	}
}
