// Package workers connects aidr's workflows and activities to Temporal's task queues.
package workers

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"time"

	"go.temporal.io/sdk/worker"

	"github.com/aidr/aidr/activities"
	"github.com/aidr/aidr/internal/history"
	"github.com/aidr/aidr/schema"
)

// cachedWorkflows bounds memory. Thousands of sessions stay open after their
// verdict, and few are signalled again soon.
const cachedWorkflows = 256

// The process's first worker fixes the size for all, and the embedded server starts
// its own before ours.
func init() { worker.SetStickyWorkflowCacheSize(cachedWorkflows) }

// registrars say what runs on each queue.
var registrars = []func(r worker.Registry, queue string, deps *activities.Deps){
	registerSessions, registerModels, registerAudits, registerGauntlet, registerCrucible, registerAlerts,
}

// Pool is the running workers of one process.
type Pool struct {
	deps         *activities.Deps
	grace        time.Duration
	workers      []worker.Worker
	stopArchiver func()
}

// Start polls the queues. When the pool stops, running activities get the grace
// period to finish.
func Start(deps *activities.Deps, grace time.Duration, queues ...string) (*Pool, error) {
	p := &Pool{deps: deps, grace: grace, stopArchiver: func() {}}
	for _, queue := range queues {
		err := p.Add(queue, func(r worker.Registry) {
			for _, register := range registrars {
				register(r, queue, deps)
			}
		})
		if err != nil {
			p.Stop()
			return nil, err
		}
		if queue == schema.QueueCPU {
			p.startArchiver()
		}
	}
	return p, nil
}

// Add polls one more queue, for what register puts on it.
func (p *Pool) Add(queue string, register func(worker.Registry)) error {
	w := worker.New(p.deps.Client, queue, p.options(queue))
	register(w)
	if err := w.Start(); err != nil {
		return fmt.Errorf("start the worker for queue %s: %w", queue, err)
	}
	p.workers = append(p.workers, w)
	return nil
}

// Stop takes no more work, and waits for the workers to end.
func (p *Pool) Stop() {
	var wg sync.WaitGroup
	wg.Go(p.stopArchiver)
	for _, w := range p.workers {
		wg.Go(w.Stop)
	}
	wg.Wait()
}

func (p *Pool) options(queue string) worker.Options {
	cores := runtime.GOMAXPROCS(0)
	o := worker.Options{
		WorkerStopTimeout:                      p.grace,
		MaxConcurrentWorkflowTaskPollers:       4,
		MaxConcurrentWorkflowTaskExecutionSize: max(32, 4*cores),
		// A local activity may hold a whole transcript, so this bounds memory.
		MaxConcurrentLocalActivityExecutionSize: max(6, 2*cores),
		MaxConcurrentActivityExecutionSize:      64,
		MaxHeartbeatThrottleInterval:            2 * time.Second,  // cancellation arrives with a heartbeat
		DeadlockDetectionTimeout:                30 * time.Second, // a busy laptop is not a deadlock
	}
	if fail := p.deps.Fail; fail != nil {
		o.OnFatalError = func(err error) { fail(fmt.Errorf("the worker for queue %s stopped: %w", queue, err)) }
	}
	if queue == schema.QueueSifter || queue == schema.QueueInspector {
		o.DisableWorkflowWorker = true
		o.MaxConcurrentActivityExecutionSize = p.deps.Config.Models.Concurrency
	}
	return o
}

func (p *Pool) startArchiver() {
	ctx, cancel := context.WithCancel(context.Background())
	var done sync.WaitGroup
	done.Go(func() { history.Archiver{Records: p.deps.Records, Client: p.deps.Client}.Run(ctx, p.deps.Log) })
	p.stopArchiver = func() { cancel(); done.Wait() }
}
