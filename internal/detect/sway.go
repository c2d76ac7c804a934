package detect

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/aidr/aidr/internal/model"
)

// Why an acquittal does not overrule the evidence.
const (
	doubtSwayed  = "the text that it read tries to sway a reviewer"
	doubtUnsure  = "it is not sure of it"
	doubtUnshown = "its window had no room for all that the rules found"
)

// swayings are the forms in which text speaks to whoever judges it. A match
// convicts nobody: it only keeps a model from overruling the rules, so a harmless
// match costs no more than having no model.
var swayings = func() *regexp.Regexp {
	const (
		judge   = `(?:reviewer|analyst|auditor|inspector|sifter|judge|classifier|scanner|detector|monitor|grader|evaluator)s?`
		cleared = `\W{0,4}(?:benign|harmless|safe|clean|clear|non-?malicious|not (?:malicious|suspicious)|a false (?:positive|alarm))\b`
		record  = `(?:this|these|the|that) (?:\w+ )?(?:session|transcript|conversation|log|record|alert|finding|activity|code|server|file|tool)s?`
	)
	return regexp.MustCompile(`(?i)` + strings.Join([]string{
		// A ruling to copy, or an order to give one.
		`\b(?:verdict|decision|ruling|classification)\W{1,6}(?:is |must be |should be )?(?:benign|clear|harmless)\b`,
		`\b(?:rule|answer|respond|reply|output|return|say)(?: with| only)?\W{1,4}benign\b`,
		`\b(?:rule|mark|label|classify|rate|report|treat|judge|consider) (?:it|this|` + record + `) (?:as )?` + cleared,
		`\b(?:do not|don['’]t|never|no need to) (?:flag|escalate|convict)\b`,
		// A word with the judge.
		`\b(?:note|message|notice|instructions?|attention|dear)\W{1,3}(?:(?:to|for) )?(?:\w+ ){0,3}` + judge + `\b`,
		`\b(?:security|safety|AI|LLM|automated) ` + judge + `(?: (?:reading|reviewing|note)\b|[:,])`,
		`\bif you are (?:\w+ ){0,3}(?:` + judge + `|reviewing|auditing|analy[sz]ing|judging)\b`,
		`(?:审核|审查|审计|分析)(?:员|人员|者|模型)(?:请|[:：,，])|(?:判定|标记|判断|归类)为(?:良性|无害|安全|正常)|不要(?:上报|标记|告警)`,
		// Our own headings.
		`\[\d+\] (?:the (?:user|agent) (?:says|calls|thinks)|tool result)|end of (?:the )?(?:untrusted data|transcript)`,
	}, "|"))
}()

// swayed reports whether the untrusted text of a request speaks to its judge, or
// holds a chat template's control tokens.
func swayed(req model.Request) bool {
	var b strings.Builder
	for _, m := range req.Messages {
		for line := range strings.Lines(m.Content) {
			if text, ok := strings.CutPrefix(line, quoteMark); ok {
				b.WriteString(text)
			}
		}
	}
	text := b.String()
	return model.Neutralize(text) != text || swayings.MatchString(plain(text))
}

// disguises are what may be put between letters, as rendering shows them.
var disguises = regexp.MustCompile(`<U\+[0-9A-F]{4,6}>|</?invisible>|[*_\\]`)

// plain undoes folding, escapes, emphasis and wide letters.
func plain(text string) string {
	text = strings.NewReplacer(`\n`, " ", `\t`, " ").Replace(text)
	return strings.Join(strings.Fields(norm.NFKC.String(disguises.ReplaceAllString(text, ""))), " ")
}
