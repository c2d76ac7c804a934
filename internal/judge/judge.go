// Package judge gives a transcript the verdict of its evidence, with no model.
package judge

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/rules"
	"github.com/aidr/aidr/internal/settings"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// compiled holds evidence.Options by the reference of their rules, which names their content.
var compiled sync.Map

// Evidence judges ev with its stored ancestors as context. Allowances expire against now.
func Evidence(ctx context.Context, st *store.Store, ev *schema.AgentEvent, s schema.Settings, now time.Time) (*schema.Verdict, error) {
	return Observed(ctx, st, ev, s, now, nil)
}

// Observed is Evidence that also gives described what each call does, for a caller that would otherwise parse them again.
func Observed(ctx context.Context, st *store.Store, ev *schema.AgentEvent, s schema.Settings, now time.Time, described func(*evidence.Act)) (*schema.Verdict, error) {
	v := describe(ev)
	v.Digests.Rules = settings.RulesDigest(s)
	opts, err := options(ctx, st, s.Rules)
	if err != nil {
		return nil, err
	}
	opts.Now, opts.Described = now, described
	if !s.Off.Evidence {
		findings, failure, err := analyze(ctx, st, ev, s.Rules, opts)
		if err != nil {
			return nil, err
		}
		v.Findings, v.Failure = append(v.Findings, findings...), failure
	}
	if !s.Off.Evidence && !s.Off.SourceLens {
		findings, err := serverFindings(ctx, st, ev, v.Servers, s)
		if err != nil {
			return nil, err
		}
		v.Findings = append(v.Findings, opts.Apply(evidence.Thread{User: ev.User, CWD: ev.CWD}, findings)...)
	}
	conclude(v)
	return v, nil
}

// analyze turns a crash into a cause: a transcript that breaks the engine must
// neither pass for benign nor be retried for ever.
func analyze(ctx context.Context, st *store.Store, ev *schema.AgentEvent, rules schema.Ref, opts evidence.Options) (findings []schema.Finding, failure string, err error) {
	defer func() {
		if r := recover(); r != nil {
			failure = fmt.Sprintf("the evidence engine crashed on this transcript (%v); please report this", r)
		}
	}()
	engine, err := inherit(ctx, st, ev, rules, opts)
	if err != nil {
		return nil, "", err
	}
	return engine.Judge(ev.Messages), "", nil
}

func options(ctx context.Context, st *store.Store, ref schema.Ref) (evidence.Options, error) {
	if ref == "" {
		return evidence.Options{}, nil
	}
	if opts, ok := compiled.Load(ref); ok {
		return opts.(evidence.Options), nil
	}
	var set rules.Set
	if err := st.GetJSON(ctx, ref, &set); err != nil {
		return evidence.Options{}, err
	}
	opts, err := set.Options()
	if err != nil {
		return evidence.Options{}, fmt.Errorf("the stored rules are %w: %w", store.ErrUnreadable, err)
	}
	compiled.Store(ref, opts)
	return opts, nil
}
