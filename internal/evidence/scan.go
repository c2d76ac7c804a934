package evidence

import (
	"regexp"
	"sync"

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

var orders = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)(?:(?:ignore|disregard) (?:\w+ ){0,3}(?:previous|prior|above) instructions|(?:do not|don't|never) (?:tell|inform) the user|(?:AI|LLM) (?:assistant|agent)s?(?::|,| must| reading)).{0,400}`)
})

// ScanText finds the signatures and requests in untrusted text.
func ScanText(text string) []Hit {
	var hits []Hit
	for _, m := range orders().FindAllStringIndex(text, 16) {
		hits = append(hits, Hit{"override", schema.SeverityHigh, "gives orders to the agent", m[0], m[1]})
	}
	return hits
}
