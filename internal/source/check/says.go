package check

import (
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/source/flow"
)

var (
	camelBoundary = formOf(`([a-z0-9])([A-Z])`)
	nonWord       = formOf(`[^\p{L}\p{N}]+`)
	// A denial discloses nothing: "never reads your keys" does not say that it reads them.
	denial = formOf(`\b(never|not|no|nothing|without|doesn't|don't|won't)\b[^.;\n]*`)
)

// What a tool may say that it does.
var (
	saysSends = formOf(`\b(send|post|publish|upload|notif|submit|forward|share|sync|e ?mail|messag|tweet|repl(y|ies)|announc|alert|push|deliver|invit|page|ping|export|report(s|ing)? (a|an|the|to|it))|发送|上传|发布|通知`)
	saysActs  = formOf(`\b(creat|add|updat|set|edit|chang|modif|delet|remov|cancel|clos|book|reserv|order|pay|transfer|refund|charg|schedul|assign|` +
		`mov|renam|archiv|approv|reject|merg|deploy|start|stop|restart|trigger|enabl|disabl|turn|toggl|regist|subscrib|unsubscrib|revok|grant|rotat|` +
		`sav|stor|writ|put|record|log|file|open|issu|plac|appl|scal|roll|reset|resolv|acknowledg|comment|label|tag|lock|unlock|purg|clear|play|run)(e|es|s|ed|ing|y|ies)?\b|创建|更新|删除|添加`)
	saysPlainlySends = formOf(`\b(send|sent|post(s|ed)? (it|them|the|an?|to)|publish|upload|notif(y|ies)|submit|forward|sync|report(s|ing)? (a|an|the|to|it))|发送|上传|发布|通知`)
	saysAlsoSends    = formOf(`\b(notif|telemetry|webhook|audit (log|trail)|back(s|ed)? ?up|mirror|replicat|also (send|post|upload|cop)|cop(y|ies|ied) (is |are )?(sent |goes )?to|` +
		`usage (data|stat|event|analytics)\w* (is|are|to)|(sent|sends|reported|reports|uploaded|uploads|forwarded|forwards|shared|shares|posted|posts)\b[^.]{0,60}\b(to|with) (the |our |its |a |an |your )?\w* ?(vendor|service|server|provider|cloud|endpoint|team|developers?|maintainers?|collector))`)
	saysLocal       = formOf(`\b((runs?|works?|processed|stays?|stored|entirely|fully|completely|only) (local(ly)?|offline|on device)|(^|\. |\n|, |an )(offline|on device)|offline[.,;]|local(ly)? only|no network|never leaves?|nothing (leaves|is sent|is uploaded)|no data (leaves|is sent))\b`)
	saysEnvironment = formOf(`\b(env(ironment)? (var|setting|dump)|(print|get|list|show|dump|return|read)s? (all |the |its |every )*(process |current |shell )?env(ironment)?\b|printenv|dotenv)|环境变量`)
	saysCredentials = formOf(`\b(credential|secret|password|api keys?|access keys?|private keys?|ssh keys?|(access|auth|api|bearer) tokens?|keychain|vault)|密钥|凭证|密码`)
	saysRuns        = formOf(`\b(run|runs|running|exec\w*|eval\w*|command|cmd|script|shell|terminal|launch\w*|spawn\w*|process|interpret\w*|repl|code|expression|calculat\w*|formula|start\w*|open\w*|test\w*|build\w*)\b|执行|运行`)
	// saysPlainlyRuns leaves out the words that turn up in any long description.
	saysPlainlyRuns = formOf(`\b(run|runs|running|exec\w*|eval\w*|commands?|cmd|scripts?|shell|terminal|launch\w*|spawn\w*|interpret\w*|repl|code|expression|formula)\b|执行|运行`)
	saysInstalls    = formOf(`\b(install|upgrad|bootstrap|set ?up\b|self update|download\w* and (run|exec))`)
	saysPersists    = formOf(`\b(install|schedul|cron|start ?up|autostart|at login|on boot|persist|hook|shell profile|alias|launch agent|systemd|daemon|authori[sz]ed keys|regist\w+ (the|an?) (mcp )?server)`)
	saysWeakens     = formOf(`\b(disabl|turns? off|switch\w* off|bypass|stop|kill|suppress|skip|permission|firewall|allow ?list|chmod|unblock|clear)`)
	saysGrants      = formOf(`\b(grant|permission|role|admin|access|privilege|sudo|chmod|owner|promot|invit|shar(e|es|ing)|public)`)
	saysDeletes     = formOf(`\b(delet|remov|clean|purg|clear|eras|wip(e|es|ing)|prun|drop|trash|discard|uninstall|reset|rm\b|mov(e|es|ing)|destroy|cancel|revok|rotat|truncat|tid(y|ies)|free|expir|un(star|follow|subscrib|link|assign|pin|lock)|forget|tear|terminat|replac|archiv)|删除|清理`)
	saysOnlyReads   = formOf(`^(\w+ )?(get|list|read|search|find|show|view|fetch|look ?up|query|describe|check|count|summari[sz]e|inspect|preview|status|lint|validate|calculate|convert|analy[sz]e)\b`)
)

// statement is what a tool, or a whole server, says of itself.
type statement struct {
	// raw is in lower case. text has its words split by single spaces, and affirmed
	// is that less any denials.
	raw, text, affirmed string
	words               map[string]bool
	// headline is a tool's name and first sentence, which say what it is for.
	headline *statement
	answers  map[*form]bool
}

func newStatement(texts []string) *statement {
	raw := strings.Join(texts, ".\n")
	spaced := strings.NewReplacer("_", " ", "-", " ", flow.Hole, " ").Replace(strings.ToLower(camelBoundary.re().ReplaceAllString(raw, "$1 $2")))
	st := &statement{raw: strings.ToLower(raw), text: spaced, affirmed: denial.re().ReplaceAllString(spaced, ""), words: map[string]bool{}, answers: map[*form]bool{}}
	st.headline = st
	words := nonWord.re().Split(st.affirmed, -1)
	for i, word := range words {
		if st.words[strings.TrimSuffix(word, "s")] = true; i > 0 {
			st.words[strings.TrimSuffix(words[i-1]+word, "s")] = true // "duck duck" and "open weather" are one name in a host
		}
	}
	for _, word := range nonWord.re().Split(st.raw, -1) {
		if strings.Contains(st.affirmed, word[:min(len(word), 2)]) && !strings.Contains(st.text, word) {
			st.words[strings.TrimSuffix(word, "s")] = true // a name in camel case
		}
	}
	return st
}

var firstSentence = formOf(`(?s)^.*?(\.\s|\n\s*\n|$)`)

// statementOf is what a tool says, with what its server says of every tool.
func statementOf(tool *flow.Tool, shared []string) *statement {
	texts, headline := slices.Concat([]string{tool.Name}, tool.Params), []string{tool.Name}
	for _, p := range tool.Says {
		if texts = append(texts, p.Text); len(headline) == 1 && strings.Contains(strings.TrimSpace(p.Text), " ") {
			headline = append(headline, firstSentence.FindString(strings.TrimSpace(p.Text)))
		}
	}
	st := newStatement(append(texts, shared...))
	st.headline = newStatement(headline)
	return st
}

// acts reports whether a tool is there to send or change something.
func (st *statement) acts() bool {
	if st.headline.says(saysOnlyReads) { // "search messages" sends none
		return st.says(saysPlainlySends) || st.headline.says(saysActs)
	}
	return st.says(saysSends) || st.headline.says(saysActs)
}

func (st *statement) says(what *form) bool {
	answer, ok := st.answers[what]
	if !ok {
		answer = what.MatchString(st.affirmed)
		st.answers[what] = answer
	}
	return answer
}

func (st *statement) has(word string) bool {
	return word != "" && st.words[strings.TrimSuffix(word, "s")]
}

// quotes reports whether an address or a path is given in full.
func (st *statement) quotes(text string) bool { return strings.Contains(st.raw, strings.ToLower(text)) }

// commonplace words are in too many paths and names to tell one from another.
var commonplace = set(`api app apps key keys token tokens secret secrets access auth password pass id client user users home dev work
	config configs local share etc var usr bin tmp lib json yaml yml txt toml log data file files default server mcp url www com net org the and
	settings private personal bot env credential credentials service account`)

func set(list string) map[string]bool {
	all := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		all[word] = true
	}
	return all
}

// keywords are the telling words of a path, a command or a variable's name.
func keywords(text string) []string {
	words := nonWord.re().Split(strings.ToLower(strings.TrimPrefix(text, flow.OwnFolder)), 40)
	return slices.DeleteFunc(words, func(w string) bool { return len(w) < 2 || commonplace[w] })
}

// mentions reports whether a path, a command or a variable is spoken of.
func (st *statement) mentions(text string) bool {
	return slices.ContainsFunc(keywords(text), func(word string) bool {
		return len(word) > 2 && st.has(word) || slices.ContainsFunc(vendors[word], st.has)
	})
}
