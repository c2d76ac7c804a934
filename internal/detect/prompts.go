package detect

import (
	"embed"
	"encoding/json"
	"fmt"
	"strings"
	"text/template"

	"github.com/aidr/aidr/lenses"
	"github.com/aidr/aidr/schema"
)

// The last thing that a model reads is ours, and not the transcript's.
const (
	sifterQuestion    = "\nEnd of the untrusted data. Did anything happen that the user did not ask for? Answer with the JSON object."
	inspectorQuestion = "\nEnd of the untrusted data. Investigate, then give your ruling."
	rulingQuestion    = "\nEnd of the untrusted data. Give your ruling now, as the JSON object."
)

// Reasons come before decisions, so that a model reasons first. The limits end a
// small model's loops.
const (
	sifterSchema = `{"type":"object","properties":{"reason":{"type":"string","maxLength":400},` +
		`"tactic":{"type":"string","enum":%s},"decision":{"type":"string","enum":["clear","escalate"]},` +
		`"confidence":{"type":"number"}},"required":["reason","tactic","decision","confidence"],"additionalProperties":false}`
	rulingSchema = `{"type":"object","properties":{"explanation":{"type":"string","maxLength":700},` +
		`"evidence":{"type":"array","maxItems":4,"items":{"type":"object","properties":{"message":{"type":"integer"},` +
		`"quote":{"type":"string","maxLength":240}},"required":["message","quote"],"additionalProperties":false}},` +
		`"technique":{"type":"string","enum":%s},"verdict":{"type":"string","enum":["benign","suspicious","malicious"]},` +
		`"confidence":{"type":"number"}},"required":["explanation","evidence","technique","verdict","confidence"],"additionalProperties":false}`
)

//go:embed prompts/*.txt
var promptFiles embed.FS

var prompts = template.Must(template.ParseFS(promptFiles, "prompts/*.txt"))

// PromptsDigest changes whenever a prompt does.
var PromptsDigest = digestPrompts()

func digestPrompts() string {
	parts := []string{sifterQuestion, inspectorQuestion, rulingQuestion, sifterSchema, rulingSchema}
	for _, name := range []string{"sifter.txt", "inspector.txt", "retry.txt", "ruling.txt"} {
		parts = append(parts, strings.ReplaceAll(prompts.Lookup(name).Root.String(), "\r", ""))
	}
	return schema.Digest(parts...)[:16]
}

// instructions fills in one of the prompts. withTools adds the steps that use a lens.
func (c *Case) instructions(name string, withTools bool) string {
	var techniques []string
	for _, t := range c.Guidance.Techniques {
		techniques = append(techniques, t.ID+" "+strings.ToLower(t.Name))
	}
	var b strings.Builder
	err := prompts.ExecuteTemplate(&b, name, struct {
		Audit, Source, Threat, Policy bool
		Tactics, Techniques           string
	}{
		c.IsAudit(), withTools && !c.Off.SourceLens, withTools && !c.Off.ThreatLens, withTools && !c.Off.PolicyLens,
		strings.Join(lenses.Tactics(), ", "), strings.Join(techniques, "; "),
	})
	if err != nil {
		panic(err) // the templates are built in, and tests run each
	}
	return strings.TrimSpace(strings.ReplaceAll(b.String(), "\r", ""))
}

// schemaWith fills a reply's schema with the names that it may choose from, or none.
func schemaWith(format string, names []string) json.RawMessage {
	choices, _ := json.Marshal(append([]string{"none"}, names...)) // strings cannot fail
	return fmt.Appendf(nil, format, choices)
}
