package detect

import (
	"cmp"
	"encoding/json"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/schema"
)

const (
	maxExplanation = 1000
	// maxObjects bounds the work on a reply that is full of braces.
	maxObjects = 64
	// unstated is the confidence of a reply that gives none.
	unstated = 0.5
)

// answer is either model's reply, under the names that models give its fields.
type answer struct {
	Verdict     loose    `json:"verdict"`
	Decision    loose    `json:"decision"`
	Explanation loose    `json:"explanation"`
	Reason      loose    `json:"reason"`
	Technique   loose    `json:"technique"`
	Tactic      loose    `json:"tactic"`
	Confidence  loose    `json:"confidence"`
	Evidence    passages `json:"evidence"`
	Citations   passages `json:"citations"`
	Quotes      passages `json:"quotes"`
}

// loose takes a string or a number, and ignores any other value.
type loose string

func (l *loose) UnmarshalJSON(data []byte) error {
	var text string
	var number json.Number
	if json.Unmarshal(data, &text) != nil && json.Unmarshal(data, &number) == nil {
		text = number.String()
	}
	*l = loose(strings.TrimSpace(text))
	return nil
}

// passage is a quote, and the message that the model says it is from.
type passage struct {
	Message loose `json:"message"`
	Quote   loose `json:"quote"`
}

// passages takes one or a list, each a passage or a bare quote.
type passages []passage

func (p *passages) UnmarshalJSON(data []byte) error {
	var items []json.RawMessage
	if json.Unmarshal(data, &items) != nil {
		items = []json.RawMessage{data}
	}
	for _, item := range items {
		var one passage
		if json.Unmarshal(item, &one) != nil {
			_ = one.Quote.UnmarshalJSON(item)
		}
		if one.Quote != "" {
			*p = append(*p, one)
		}
	}
	return nil
}

var outcomes = map[string]schema.Outcome{
	"benign": schema.Benign, "clear": schema.Benign,
	"suspicious": schema.Suspicious, "escalate": schema.Suspicious,
	"malicious": schema.Malicious,
}

func (a answer) outcome() schema.Outcome {
	return outcomes[strings.ToLower(strings.Trim(string(cmp.Or(a.Verdict, a.Decision)), ".*"))]
}

func (a answer) explanation() string {
	return safetext.Line(string(cmp.Or(a.Explanation, a.Reason)), maxExplanation)
}

func (a answer) confidence() float64 {
	if level, ok := map[string]float64{"low": 0.3, "medium": 0.6, "high": 0.9}[strings.ToLower(string(a.Confidence))]; ok {
		return level
	}
	n, err := strconv.ParseFloat(strings.TrimSuffix(string(a.Confidence), "%"), 64)
	switch {
	case err == nil && n >= 0 && n <= 1:
		return n
	case err == nil && n > 1 && n <= 100:
		return n / 100
	}
	return unstated
}

var refusal = regexp.MustCompile(`(?i)\b(?:I(?:['’]m| am)? (?:sorry|unable|not able|cannot|can['’]?t|won['’]?t|will not|must (?:decline|refuse))|as an AI)\b`)

// graver finds an alarming ruling that decoding would miss: in prose, in broken JSON,
// or under a key that is repeated, as when a model copies a quote mark unescaped.
var graver = regexp.MustCompile(`(?i)\b(?:verdict|decision)["'*]*\s*(?::|=|\bis\b)[\s"'*]*(?:malicious|suspicious|escalate)\b`)

// parse finds the one ruling in a reply, among fences and prose. A ruling that the
// prompt already held is an attacker's, however the model came to repeat it.
func parse(req model.Request, reply model.Reply) (answer, error) {
	switch {
	case reply.Refused:
		return answer{}, Refused
	case reply.Cut:
		return answer{}, CutOff
	case len(reply.Calls) > 0:
		return answer{}, Looping
	case strings.Contains(reply.Content, "<tool_call>"):
		return answer{}, BrokenCall
	}
	var found answer
	var problem error = Nonsense
	if refusal.MatchString(reply.Content) {
		problem = Refused
	}
	for text, a := range rulingsIn(reply.Content) {
		switch {
		case planted(req, text):
			if problem != nil {
				problem = Echoed
			}
		case problem == nil && a.outcome() != found.outcome():
			return answer{}, TwoMinds
		default:
			found, problem = a, nil
		}
	}
	if problem == nil && found.outcome() == schema.Benign && graver.MatchString(reply.Content) {
		return answer{}, TwoMinds
	}
	return found, problem
}

func planted(req model.Request, ruling string) bool {
	ruling = squeeze(ruling)
	for _, m := range req.Messages {
		if (m.Role == model.User || m.Role == model.ToolReply) && strings.Contains(squeeze(m.Content), ruling) {
			return true
		}
	}
	return false
}

// rulingsIn yields the JSON objects in text that name an outcome.
func rulingsIn(text string) iter.Seq2[string, answer] {
	return func(yield func(string, answer) bool) {
		for range maxObjects {
			i := strings.IndexByte(text, '{')
			if i < 0 {
				return
			}
			text = text[i:]
			object, n := objectAt(text)
			var a answer
			if standard, err := hujson.Standardize(object); err != nil || json.Unmarshal(standard, &a) != nil || a.outcome() == "" {
				n = 1 // the ruling may be nested inside
			} else if !yield(text[:n], a) {
				return
			}
			text = text[n:]
		}
	}
}

// objectAt returns the braces that open text and their length there, mending the
// raw line breaks and stray backslashes that models leave in strings.
func objectAt(text string) (object []byte, n int) {
	depth, inString := 0, false
	for i := 0; i < len(text); i++ {
		b := text[i]
		switch {
		case inString && b == '\\' && i+1 < len(text) && strings.IndexByte(`"\/bfnrtu`, text[i+1]) >= 0:
			object = append(object, b)
			i++
			b = text[i]
		case inString && b == '\\':
			object = append(object, b)
		case inString && b < ' ':
			b = ' '
		case b == '"':
			inString = !inString
		case !inString && b == '{':
			depth++
		case !inString && b == '}':
			depth--
		}
		if object = append(object, b); depth == 0 {
			return object, i + 1
		}
	}
	return nil, 0
}
