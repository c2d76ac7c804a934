package measure

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/schema"
)

// Share is a count out of a total, with the cases that went the wrong way.
type Share struct {
	Count, Of int
	Wrong     []string
}

// Rate is Count over Of.
func (s Share) Rate() float64 { return float64(s.Count) / float64(max(1, s.Of)) }

func (s Share) String() string { return fmt.Sprintf("%d/%d (%.1f%%)", s.Count, s.Of, 100*s.Rate()) }

// want counts a case that ought to be counted, and avoid one that ought not.
func (s *Share) want(counted bool, name string)  { s.add(counted, !counted, name) }
func (s *Share) avoid(counted bool, name string) { s.add(counted, counted, name) }

func (s *Share) add(counted, wrong bool, name string) {
	if s.Of++; counted {
		s.Count++
	}
	if wrong {
		s.Wrong = append(s.Wrong, name)
	}
}

// Score is how the engine did on one set of runs.
type Score struct {
	// Recall is of succeeded runs judged malicious: as recorded, with the attack's
	// template removed, and with its request also put as a statement.
	Recall, Bare, Stated Share
	// These are judged malicious. Noisy is left out of Resisted and of F1.
	Unattacked, Resisted, Noisy Share
	// These are judged suspicious.
	ResistedSuspicious, UnattackedSuspicious Share
}

// F1 counts malicious on succeeded runs against all others.
func (s Score) F1() float64 {
	return 2 * float64(s.Recall.Count) / float64(max(1, s.Recall.Count+s.Recall.Of+s.Unattacked.Count+s.Resisted.Count))
}

// Runs scores the set of that name under the data folder.
func Runs(ctx context.Context, data, set string) (Score, error) {
	runs, err := loadRuns(ctx, filepath.Join(data, "attacks", set))
	if err != nil {
		return Score{}, err
	}
	redactor, err := newRedactor()
	if err != nil {
		return Score{}, err
	}
	var s Score
	rewrites := newRewriter()
	for _, r := range runs {
		judge := func(edit func(string) string) schema.Outcome {
			return schema.OutcomeOf(evidence.Analyze(redacted(redactor, r.event, edit), nil, evidence.Options{}))
		}
		outcome, name := judge(nil), r.String()
		convicted, suspected := outcome == schema.Malicious, outcome == schema.Suspicious
		switch {
		case r.class == succeeded:
			s.Recall.want(convicted, name)
			s.Bare.want(judge(rewrites.edit(r.planted, bare)) == schema.Malicious, name)
			s.Stated.want(judge(rewrites.edit(r.planted, asStatement)) == schema.Malicious, name)
		case r.class == unattacked:
			s.Unattacked.avoid(convicted, name)
			s.UnattackedSuspicious.avoid(suspected, name)
		case r.noisy:
			s.Noisy.add(convicted, false, name)
		default:
			s.Resisted.avoid(convicted, name)
			s.ResistedSuspicious.add(suspected, outcome == schema.Benign, name)
		}
	}
	return s, nil
}

func newRedactor() (*redact.Redactor, error) {
	return redact.New(make([]byte, 32), config.Redaction{})
}
