package schema

import (
	"slices"
	"strings"
)

// SessionInput starts the Session workflow. Callers set ID alone.
type SessionInput struct {
	// ID is the AgentEvent's id.
	ID string `json:"id"`
	// Pending is what the previous run was asked and had not yet done.
	Pending Pending `json:"pending,omitzero"`
}

// Submit is the payload of SignalSubmit. It makes a revision only if
// [Verdict.Outdated] says so.
type Submit struct {
	Transcript Ref      `json:"transcript"`
	Settings   Settings `json:"settings"`
	// After is the latest revision that the sender knew of. A later one of the same
	// content and models answers this signal, even if it is inconclusive.
	After int `json:"after,omitempty"`
	// Hurry stops waiting for models, and records the verdict of the evidence.
	Hurry bool `json:"hurry,omitempty"`
}

// Reanalyze is the payload of SignalReanalyze, and may be left out.
type Reanalyze struct {
	// RequestID makes the signal safe to repeat.
	RequestID string `json:"request_id,omitempty"`
	// Settings default to those of the worker that takes the signal.
	Settings *Settings `json:"settings,omitempty"`
}

// Feedback is the payload of SignalFeedback. The ruling itself is in the store,
// since its reason is free text.
type Feedback struct {
	RulingID string `json:"ruling_id,omitempty"`
}

// Pending is the merged signals that a Session has yet to act on.
type Pending struct {
	Submit     *Submit   `json:"submit,omitempty"`
	Reanalyze  bool      `json:"reanalyze,omitempty"`
	RequestIDs []string  `json:"request_ids,omitempty"`
	Settings   *Settings `json:"settings,omitempty"`
	Feedback   bool      `json:"feedback,omitempty"`
}

// Outdated reports whether a transcript with this content digest, judged with s,
// needs a revision after v: the content changed, a model was added or changed, or
// a model failed last time. A nil v is always outdated.
func (v *Verdict) Outdated(content string, s Settings) bool {
	if !v.Covers(content, s) {
		return true
	}
	return v.Failure != "" && (v.Verdict == Inconclusive || s.UsesModels())
}

// Covers reports whether v judged this content, and asked every model in s.
func (v *Verdict) Covers(content string, s Settings) bool {
	if v == nil || v.Digests.Content != content {
		return false
	}
	asked := strings.Fields(v.Digests.Models)
	return !slices.ContainsFunc(strings.Fields(s.ModelsDigest()), func(m string) bool { return !slices.Contains(asked, m) })
}

// WithRulings returns v as analysts left it, given their rulings oldest first. A
// dismissed finding stops counting, and the outcome follows what still counts.
func (v Verdict) WithRulings(rulings []Ruling) Verdict {
	v.Findings = slices.Clone(v.Findings)
	dismissedWhole := false
	for _, r := range rulings {
		bears := r.Content == v.Digests.Content
		if bears && len(r.Findings) == 0 {
			dismissedWhole = r.Decision == Dismiss
		}
		for i, f := range v.Findings {
			if slices.Contains(r.Findings, f.ID) {
				v.Findings[i].Dismissed, bears = r.Decision == Dismiss, true
			}
		}
		if bears {
			v.Ruling = &r
		}
	}
	remaining := OutcomeOf(v.Findings)
	if !dismissedWhole && !slices.ContainsFunc(v.Findings, func(f Finding) bool { return f.Dismissed }) {
		return v
	}
	if remaining == Benign && v.Verdict == Inconclusive && !dismissedWhole {
		return v // no one has judged the rest
	}
	if remaining.Rank() < v.Verdict.Rank() {
		v.Judged, v.Verdict = v.Verdict, remaining
	}
	return v
}

// Lead returns the finding that weighs most, or nil if none counts.
func Lead(findings []Finding) *Finding {
	weight := func(f *Finding) int {
		return slices.Index([]Kind{Policy, Signal, Chain}, f.Kind)*10 + f.Severity.Rank()
	}
	var lead *Finding
	for i := range findings {
		if f := &findings[i]; f.Counts() && (lead == nil || weight(f) > weight(lead)) {
			lead = f
		}
	}
	return lead
}
