package guard

import (
	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/guard/policy"
	"github.com/aidr/aidr/schema"
)

// TextReport is what the guard makes of one text.
type TextReport struct {
	// Action is Allow, Clean or Withhold.
	Action Action `json:"decision"`
	// Severity is that of the worst hit, or empty.
	Severity schema.Severity `json:"severity,omitempty"`
	Hits     []evidence.Hit  `json:"findings"`
	// Text is what the hits' offsets refer to.
	Text string `json:"-"`
}

// CheckText says what would become of text if a tool returned it.
func CheckText(p *policy.Policy, text string) TextReport {
	r := scanText(p, text)
	if stripped := Strip(text); r.Action == Allow && stripped != text {
		if again := scanText(p, stripped); again.Action == Withhold {
			return again
		}
		r.Action = Clean
	}
	return r
}

func scanText(p *policy.Policy, text string) TextReport {
	r := TextReport{Action: Allow, Text: text, Hits: append([]evidence.Hit{}, evidence.ScanText(text)...)}
	for _, h := range r.Hits {
		if h.Severity.Rank() > r.Severity.Rank() {
			r.Severity = h.Severity
		}
	}
	if len(r.Hits) > 0 && p.Thresholds.Withhold.Met(r.Severity) {
		r.Action = Withhold
	}
	return r
}
