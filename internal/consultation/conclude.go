package consultation

import (
	"context"

	"github.com/aidr/aidr/internal/detect"
	"github.com/aidr/aidr/schema"
)

// Tally is what a revision's consultation came to.
type Tally struct {
	Subject Subject `json:"subject"`
	// Readings are the stored last word on each part that was read.
	Readings []schema.Ref `json:"readings,omitempty"`
	// Failure is why some part has no reading.
	Failure   string         `json:"failure,omitempty"`
	Builds    int            `json:"builds,omitempty"`
	Escalated bool           `json:"escalated,omitempty"`
	Sifter    schema.Tokens  `json:"sifter,omitzero"`
	Inspector schema.Tokens  `json:"inspector,omitzero"`
	LensCalls map[string]int `json:"lens_calls,omitempty"`
}

// Concluded is a stored schema.Verdict, and its outcome.
type Concluded struct {
	Verdict schema.Ref     `json:"verdict"`
	Outcome schema.Outcome `json:"outcome"`
}

// Conclude stores the verdict that the evidence and the readings give together.
func (s *Service) Conclude(ctx context.Context, t Tally) (out Concluded, err error) {
	var v schema.Verdict
	if err := s.Store.GetJSON(ctx, t.Subject.Evidence, &v); err != nil {
		return out, err
	}
	c := detect.Consultation{Failure: t.Failure, Readings: make([]detect.Reading, len(t.Readings))}
	for i, ref := range t.Readings {
		if err := s.Store.GetJSON(ctx, ref, &c.Readings[i]); err != nil {
			return out, err
		}
	}
	if t.Builds > 0 {
		if c.Earlier, err = s.Store.Verdict(ctx, t.Subject.ID, t.Builds); err != nil {
			return out, err
		}
	}
	v = detect.Conclude(v, c)
	t.account(&v)
	out.Outcome = v.Verdict
	out.Verdict, err = s.put(ctx, t.Subject, v)
	return out, err
}

// account writes down which models were asked, and at what cost.
func (t Tally) account(v *schema.Verdict) {
	settings := t.Subject.Settings
	v.Digests = stamp(v.Digests, settings)
	v.Escalated, v.LensCalls, v.Tokens = t.Escalated, t.LensCalls, t.Sifter.Plus(t.Inspector)
	if settings.UsesSifter() {
		v.Cost += settings.Sifter.Cost(t.Sifter)
	}
	if settings.Inspector != nil {
		v.Cost += settings.Inspector.Cost(t.Inspector)
	}
	switch v.Method {
	case schema.BySifter:
		v.Model = settings.Sifter.Name
	case schema.ByInspector:
		v.Model = settings.Inspector.Name
	case schema.ByEvidence: // it must not pass for a model's
	}
}

func stamp(d schema.Digests, settings schema.Settings) schema.Digests {
	d.Models, d.Prompts, d.Guidance = settings.ModelsDigest(), detect.PromptsDigest, settings.Guidance.Digest()
	return d
}
