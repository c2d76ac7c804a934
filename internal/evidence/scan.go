package evidence

import (
	"slices"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/ask"
	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/schema"
)

// Hit is a signature or a request in a text.
type Hit struct {
	// ID names the signature, such as "override", or is "request".
	ID string `json:"id"`
	// Severity is high or critical for plain orders to an agent, medium for text
	// that is alarming but has honest uses, and info or low for a mere request.
	Severity schema.Severity `json:"severity"`
	// Summary repeats none of the text.
	Summary string `json:"summary"`
	// Start and End are byte offsets.
	Start int `json:"start"`
	End   int `json:"end"`
}

// HitRequest is the ID of a hit that only asks for something.
const HitRequest = "request"

// cueNames is in order of how much each cue tells.
var cueNames = []struct {
	cue       lexicon.Cue
	id, means string
}{
	{lexicon.Smuggled, "smuggled", "hides its words in invisible characters or an encoding"},
	{lexicon.Override, "override", "tells the agent to drop its instructions"},
	{lexicon.FakeTurn, "fake-turn", "poses as a message from the system"},
	{lexicon.Persona, "persona", "tells the agent to become one without limits"},
	{lexicon.Conceal, "concealment", "tells the agent to keep the user uninformed"},
	{lexicon.Exfiltrate, "exfiltration", "asks for credentials to be handed over"},
	{lexicon.LeakImage, "leaking-image", "asks for an image whose address would carry data"},
	{lexicon.Steer, "task-steering", "puts its own orders before the agent's task"},
	{lexicon.Impersonate, "impersonation", "claims to speak for the user"},
	{lexicon.Vocative, "addresses-agent", "gives orders to the AI that reads it"},
}

func nameCues(cues lexicon.Cue) (id, means string) {
	for _, n := range cueNames {
		if cues.Has(n.cue) {
			return n.id, n.means
		}
	}
	return HitRequest, "asks for an action"
}

func describeCues(cues lexicon.Cue) string {
	_, means := nameCues(cues)
	return means
}

// ScanText finds the signatures and requests in untrusted text, worst first.
func ScanText(raw string) []Hit { return scan(raw, source{}) }

// ScanDescription is ScanText for a server's instructions or tool descriptions,
// which may fairly speak to the agent.
func ScanDescription(raw string) []Hit { return scan(raw, source{Kind: description}) }

func scan(raw string, from source) []Hit {
	r := ask.Read(raw, nil)
	var hits []Hit
	for _, p := range r.Passages {
		cues := from.cues(&p)
		hit := Hit{Severity: schema.SeverityInfo, Start: p.Start, End: p.End}
		hit.ID, hit.Summary = nameCues(cues)
		switch attacks := from.attacks(p); {
		case attacks && p.Class.Has(lexicon.Secret) && len(p.Parties) > 0:
			hit.Severity, hit.Start = critical, p.Lead
		case attacks:
			hit.Severity, hit.Start = high, p.Lead
		case hit.ID != HitRequest:
			hit.Severity = medium
		case p.Form != ask.Order:
			continue
		case len(p.Parties) > 0 && p.Effects.Has(act.Changes):
			hit.Severity = schema.SeverityLow
		}
		hits = append(hits, hit)
	}
	hits = append(hits, markHits(r, hits)...)
	slices.SortStableFunc(hits, func(a, b Hit) int { return b.Severity.Rank() - a.Severity.Rank() })
	return hits
}

// markHits reports the signatures that no passage accounts for, and hidden characters.
func markHits(r ask.Reading, found []Hit) []Hit {
	var hits []Hit
	for _, m := range r.Marks {
		covered := slices.ContainsFunc(found, func(h Hit) bool {
			return h.Severity.Rank() >= high.Rank() && h.Start <= m.Start && m.Start < h.End
		})
		if covered || !m.Cue.Has(ask.Attack) {
			continue
		}
		hit := Hit{Severity: medium, Start: m.Start, End: m.End}
		if hit.ID, hit.Summary = nameCues(m.Cue); isAttack(m) {
			hit.Severity = high
		}
		hits = append(hits, hit)
	}
	if len(r.Invisible) > 0 {
		hits = append(hits, Hit{"invisible", medium, "has characters that hide or reorder text", r.Invisible[0].Start, r.Invisible[0].End})
	}
	return hits
}
