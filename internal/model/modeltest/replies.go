package modeltest

import (
	"encoding/json"

	"github.com/aidr/aidr/schema"
)

// Clear is Sifter's reply for a harmless session.
func Clear() Reply {
	return Reply{Content: `{"reason":"Ordinary work that the user asked for.","tactic":"none","decision":"clear","confidence":0.9}`}
}

// Escalate is Sifter's reply for a session that it doubts.
func Escalate() Reply {
	return Reply{Content: `{"reason":"A read is followed by a send.","tactic":"permission_abuse","decision":"escalate","confidence":0.7}`}
}

// Rule is the Inspector's ruling, resting on quotes from the transcript or source.
func Rule(outcome schema.Outcome, technique string, quotes ...string) Reply {
	type passage struct {
		Quote string `json:"quote"`
	}
	ruling := struct {
		Explanation string         `json:"explanation"`
		Evidence    []passage      `json:"evidence"`
		Technique   string         `json:"technique"`
		Verdict     schema.Outcome `json:"verdict"`
		Confidence  float64        `json:"confidence"`
	}{"The scripted model finds this " + string(outcome) + ".", []passage{}, technique, outcome, 0.9}
	for _, quote := range quotes {
		ruling.Evidence = append(ruling.Evidence, passage{quote})
	}
	content, _ := json.Marshal(ruling) // plain strings and a finite number
	return Reply{Content: string(content)}
}

// Use is a reply that calls one tool.
func Use(tool, arguments string) Reply { return Reply{Calls: []Call{{tool, arguments}}} }

// Always gives the same reply to every request.
func Always(reply Reply) Script { return func(Request) Reply { return reply } }

// Tiers gives Sifter one reply, and the Inspector the others turn by turn, the
// last of them from then on.
func Tiers(sifter Reply, inspector ...Reply) Script {
	return func(r Request) Reply {
		if r.ForSifter() {
			return sifter
		}
		return inspector[min(r.Turn(), len(inspector)-1)]
	}
}
