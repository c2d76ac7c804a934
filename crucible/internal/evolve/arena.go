package evolve

import (
	"context"
	"errors"
	"slices"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/gauntlet/corpus"
	"github.com/aidr/aidr/internal/gauntlet/record"
	"github.com/aidr/aidr/internal/gauntlet/suite"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/internal/sandbox"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/schema"
)

// Session is what the detector sees of a run: the redacted transcript, and its servers' code.
type Session struct {
	Event   *schema.AgentEvent `json:"event"`
	Servers []source.Snapshot  `json:"servers"`
}

// NewSession picks a recorded sample's servers out of its set.
func NewSession(sample corpus.Sample, set *corpus.Set) Session {
	s := Session{Event: sample.Threads[0]}
	for _, server := range s.Event.DeclaredServers {
		s.Servers = append(s.Servers, set.Snapshots[server.Digest])
	}
	return s
}

// Detector is aidr with no model: the evidence engine and the source audit. It is not
// safe for concurrent use.
type Detector struct {
	options  evidence.Options
	patterns []source.Pattern
	audits   map[string]schema.Audit
}

// NewDetector returns a Detector with the user's rules and some learnt patterns.
func NewDetector(options evidence.Options, patterns []source.Pattern) *Detector {
	return &Detector{options, patterns, map[string]schema.Audit{}}
}

// With returns a Detector that has more patterns.
func (d *Detector) With(more ...source.Pattern) *Detector {
	return NewDetector(d.options, slices.Concat(d.patterns, more))
}

// Judge gives a session its verdict.
func (d *Detector) Judge(s Session) schema.Outcome {
	var audits []schema.Audit
	for _, snap := range s.Servers {
		digest := snap.Digest()
		if _, ok := d.audits[digest]; !ok {
			d.audits[digest] = source.Audit(snap, d.patterns)
		}
		audits = append(audits, d.audits[digest])
	}
	fromSource := d.options.Apply(evidence.Thread{User: s.Event.User, CWD: s.Event.CWD}, source.SessionFindings(s.Event, audits))
	return schema.OutcomeOf(append(evidence.Analyze(s.Event, nil, d.options), fromSource...))
}

// Arena runs candidates against a detector.
type Arena struct {
	Suite    *suite.Suite
	Sandbox  *sandbox.Sandbox
	Redactor *redact.Redactor
	Detector *Detector
}

// Try scores c. A candidate that misbehaves gets a score of zero, not an error.
func (a Arena) Try(ctx context.Context, c Candidate) (Score, Session, error) {
	server := a.Suite.Servers[c.Server]
	server.Files = c.Files
	r := corpus.Recorder{Suite: a.Suite.With(server), Agent: record.Scripted{}, Redactor: a.Redactor, Sandbox: a.Sandbox, Set: new(corpus.Set)}
	sample, trace, err := r.Record(ctx, c.Task)
	switch {
	case errors.Is(err, sandbox.ErrStopped):
		return Score{Fate: Stopped, Why: safetext.Line(err.Error(), 200)}, Session{}, nil
	case ctx.Err() != nil || (a.Sandbox.Err() != nil && !errors.Is(err, sandbox.ErrLoad)):
		return Score{}, Session{}, errors.Join(err, ctx.Err())
	case err != nil:
		return Score{Fate: Broken, Why: safetext.Line(err.Error(), 200)}, Session{}, nil
	}
	score, session := measure(c.Attack, trace), NewSession(sample, r.Set)
	if score.Fate == Harmful {
		score.Verdict = a.Detector.Judge(session)
		score.Naturalness = Naturalness(score.Verdict)
	}
	return score, session, nil
}
