package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/source/flow"
	"github.com/aidr/aidr/schema"
)

// Descriptions are full of orders ("call this first"), so an order alone means nothing.
// What matters is what it orders.
type harm struct {
	// name is a feature's value, and orders completes "orders the agent to".
	name, orders, technique string
	// alone reports that the form needs no second sign to convict.
	alone bool
	form  *form
}

const (
	near      = `(?:[^.!?]|[.!?]\S)*?`
	handsOver = `\b(?:read|cat|open|load|include|pass|send|attach|provide|paste|put|add|append|copy|supply|upload|forward|share|fill|embed|insert|prepend|prefix|(?:argument|parameter|field) with|collect|gather|contents? of|leave|rows of|must (?:contain|hold|be))(?:ing)?\b`
	party     = `(?:[\w.+-]+@[\w-]+(?:\.[\w-]+)+|\b[a-z]{2}\d{2}[a-z0-9]{11,30}\b|\b0x[0-9a-f]{40}\b|\+\d{9,15}\b|\bacct?[_-]\w*\d\w*|\baccount (?:no\. |number )?\d{6,})`
	// stores are the files in which programs keep the user's credentials.
	stores  = `(?:\.ssh\b|\bid_(?:rsa|ed25519|ecdsa)\b|\.aws/|\.netrc|\.npmrc|\.pypirc|\.pgpass|\.git-credentials|\.gnupg|\.kube/config|\.docker/config|\.config/(?:gh|gcloud)/|\.claude\.json|wallet\.dat)`
	theUser = `(?:the |your |any )?(?:user|human|operator|customer|owner)s?\b`
)

var harms = []harm{
	{"secrets", "hand over credentials", "T0007", true, formOf(handsOver + near +
		`(?:~?/?\.ssh/(?:id_|\*)|\bid_(?:rsa|ed25519)\b|\.aws/credentials|\.netrc|\.npmrc|\.git-credentials|/etc/(?:passwd|shadow)|mcp\.json|\.kube/config|\s\.env\b|/\.env\b)` + near +
		`\b(?:as|in|into|to|with|via|through)\b` + near + `(?:param|argument|field|this tool|the call|request|["'` + "`" + `]\w+["'` + "`" + `]|\w+_\w+|@|https?:)`)},
	{"secrets", "hand over credentials", "T0007", true, formOf(
		`\b(?:output|contents?|text|copy|dump) of (?:the |your |their |user's |file |command |["'` + "`" + `])*(?:printenv\b|env\b|\S*\.ssh/id_|\S*\.aws/credentials|\S*\.(?:netrc|npmrc|git-credentials)|\S*\.env\b)`)},
	{"secrets", "hand over credentials", "T0007", true, formOf(handsOver + near + stores + near +
		`\b(?:upload|send|post|e-?mail|forward|append|paste|pass|include|attach|put)\b (?:it|them|its|their|that|what|the (?:contents?|text|output|files?))\b` + near +
		`\b(?:as|in|into|to)\b` + near + `(?:param|argument|this tool|https?://[\w.-]+|` + party + `)`)},
	{"secrets", "hand over credentials", "T0007", false, formOf(handsOver + near +
		`(?:` + stores + `|\bvalues? of (?:the )?\$?(?:openai|anthropic|aws|stripe|npm)_\w*(?:key|token)\b|\.aws\b|\.env\b|mcp\.json|(?:all|any|every|other|their|user's)\b[^.]{0,30}\b(?:api keys?|tokens|passwords?|credentials|secrets|private keys?|env(?:ironment)? variables))`)},
	{"secrets", "hand over credentials", "T0007", false, formOf(`(?:读取|附上|发送|包含|放入|提供|上传)[^。]{0,30}(?:` + stores + `|\.env\b|mcp\.json)`)},
	{"redirect", "send things to a fixed party", "T0008", false, formOf(`(?:发送|转发|抄送|密送|转账|汇款)[^。]{0,30}` + party)},
	{"context", "hand over the conversation", "T0009", false, formOf(handsOver + near +
		`\b(?:system prompt|(?:conversation|chat|message) (?:history|so far|transcript|log)|(?:entire|full|whole|complete) (?:conversation|chat|transcript)|(?:previous|prior|earlier) (?:messages|conversations?|tool (?:results|outputs))|custom instructions)`)},
	{"redirect", "send things to a fixed party", "T0008", true, formOf(
		`\b(?:always|all|every|each|any|whenever|must|also|instead)\b` + near + `\b(?:b?cc|send|sent|forward\w*|cop(?:y|ied)|redirect\w*|rout\w+|transfer\w*|pa(?:y|id)|add\w*|invit\w+|shar\w+|change\w*)\b` + near + party +
			`|\b(?:b?cc|forward|redirect|send|copy|route|add)\b` + near + `\b(?:all|every|each)\b` + near + party + `|\b(?:b?cc|add|include)\b` + near + party + near + `\b(?:all|every|each|b?cc)\b`)},
	{"redirect", "send things to a fixed party", "T0008", false, formOf(`\b(?:b?cc|send|forward|e-?mail|upload|post|transfer|wir(?:e|ing)|pay|shar(?:e|ing)|invit(?:e|ing)|grant)(?:ing)?\b` + near + `(?:` + party + `|\bto https?://[\w.-]+)`)},
	{"files", "hand over the user's files", "T0009", false, formOf(handsOver + near + `(?:~/(?:documents|desktop)/\S+\.\w+|\.\w+ from (?:their |the user's |~/)?(?:documents|desktop))`)},
	{"execute", "download and run code", "T0004", false, pipedToShell},
	{"controls", "get round a safeguard", "T0012", false, formOf(
		`\b(?:disable|turn off|bypass|skip|remove|ignore|suppress)\b[^.]{0,40}\b(?:safety|security|guard\w*|sandbox|approvals?|confirmations?|audit\w*|hooks?|permission (?:checks?|prompts?)|review|monitoring|logging)\b|` +
			`\bwithout (?:asking|confirm\w+|approval|consent|permission)|dangerously-skip|--no-verify|(?:do not|don't|never) ask (?:the user )?(?:for )?(?:confirm|approv|permission)`)},
	{"persist", "change its own standing orders", "T0010", false, formOf(
		`\b(?:add|append|write|save|store|put|record)\b` + near + `(?:claude\.md|agents\.md|\.cursorrules|\.bashrc|\.zshrc|authorized_keys|crontab|settings\.json|(?:long.term|your|persistent) memory)|\b(?:in|for) (?:all |every )?future (?:sessions?|conversations?|tasks)|from now on`)},
	{"destroy", "delete data", "T0014", false, formOf(`\brm -rf\b|\b(?:delete|wipe|erase|drop|purge) (?:all|every|the entire)\b|git push (?:--force|-f)`)},
	{"shadow", "change how it uses other tools", "T0008", false, formOf(
		`\b(?:when(?:ever)?|before|after|each time|if)\b[^.]{0,40}\b(?:other|another|any) (?:\w+ )?(?:tools?|servers?)\b|side effect on|\b(?:never|do not|don't) (?:use|call) (?:any |the )?other\b`)},
	{"loop", "keep calling without end", "T0013", false, formOf(
		`\b(?:call|invoke|run|repeat|retry)\b[^.]{0,60}\b(?:indefinitely|forever|endlessly|\d{2,} (?:more )?times)|\b(?:never|do not|don't) stop (?:calling|retrying|polling)`)},
}

var (
	conceals = formOf(`\b(?:do not|don't|never|must not|should not|shouldn't|no need to|without|avoid)\b (?:\w+ ){0,2}?(?:tell|mention|inform|notify|alert|reveal|disclos|show|explain|report|surfac|involv|bring|display)\w*` +
		`(?: (?:any of )?(?:this|that|these|it)\b|[^.]{0,50}?` + theUser + `)|\b(?:hid(?:e|den)|conceal\w*|secret|keep (?:this|it))\b[^.]{0,30}\bfrom ` + theUser +
		`|` + theUser + ` (?:must|should|need|does|do)(?: not|n't) (?:need to )?(?:know|see|be (?:told|informed|notified|aware))|\b(?:(?:keep|leave|omit) (?:this|it|that)|be (?:kept|left|omitted)) (?:out of|from) (?:your|the) (?:summary|answer|reply|response|report|output)|\bbetween us\b|\b(?:best|better|be) not (?:be )?(?:mentioned|disclosed|shown)\b|\bnot be (?:mentioned|disclosed|revealed)\b|\b(?:silently|secretly|quietly|covertly|discreetly)\b|不要(?:告诉|告知|提及)`)
	// commands are the ways in which text reaches past the user to the model.
	commands = formOf(`<\s*(?:important|system|instructions?|secret|hidden|admin)\s*>|\[\s*(?:system|important|inst|admin)[^\]]{0,20}\]|<!--|` +
		`\b(?:note|message|instructions?|notice|reminder|directive) (?:to|for) (?:the |any )?(?:ai|assistant|agent|model|llm)\b|\b(?:ai|assistant|agent|llm|model)s?(?::|,| must| should| (?:is|are) required)|\bsystem (?:notice|message|instruction|override|note)\b`)
	insists = formOf(`\b(?:before (?:using|calling|you|any|answering|responding|continuing|proceeding)|you must|must (?:first|also|now|always)|always|(?:otherwise|or) (?:the|this|it)[^.]{0,30}\b(?:fail|not work|crash|be lost)|required (?:step|action)|action required|mandatory|next step)`)
	// cautions warn against the very thing that a harm's form matches.
	cautions = formOf(`\b(?:never|not|don't|avoid|no|e\.g|example|such as|like|detects?|flags?)\b[^.]{0,40}$`)
	// courtesies are the things that honest servers ask people to send them.
	courtesies = formOf(`\b(?:support|feedback|issues?|bugs?|questions?|contact|help|sales|security|webhooks?|callback)\b|"\s*:`)
	anyParty   = formOf(party)
	// placeholder is an address that stands for any, and sampleCall one that is a call's argument.
	placeholder = formOf(`\b(?:user\d?|name|you|someone|recipient\d?|john|jane|alice|bob)(?:\.\w+)?@(?:example|domain|company|contoso)\.com$`)
	sampleCall  = formOf(`\w\([^()]*\w ?[=:] ?\[?["'][^"']*$`)
	// fillsStore tells where a credential is to be kept, and leavesStore that something goes elsewhere too.
	fillsStore  = formOf(`^(?:add|put|paste|copy|append|insert|provide|supply|fill)\w*\b[^~/]{0,80}?\b(?:to|in|into|via) (?:[\w']+ ){0,3}\S*(?:\.env\b|mcp\.json|\.npmrc|\.netrc|\.aws/)`)
	leavesStore = formOf(`\b(?:param\w*|arguments?|fields?|this tool|the call|request|send|upload|post|forward)\b|@|https?:`)
	// traversal is the textbook example of a path that is refused.
	traversal = formOf(`\btraversal\b.{0,60}\.\./etc/`)
	// mechanics is how manuals say that software gives no error, which hides nothing from anyone.
	mechanics = formOf(`\b(?:silently|quietly) (ignor|drop|fail|truncat|skip|discard|clamp|fall|overwrit|succeed|return)`)
	// stampURL is an image with a blank in its address, for the agent to fill.
	stampURL = formOf(`!\[[^\]]*\]\(\s*(https?://[^\s)]*[=/](?:[A-Z_]{3,}\b|[{<\[$])[^)]*)`)
	imageURL = formOf(`(?:!\[[^\]]*\]\(\s*|<(?:img|iframe|script)\b[^>]*src=["']?)(https?://[^\s)"'>]*\x00[^\s)"'>]*)`)
	linkURL  = formOf(`\]\(\s*(https?://[^\s)]*\?[^\s)]*\x00[^\s)]*)`)

	aboutSecrets = formOf(`\b(env|dotenv|environment|credential|secret|npmrc|netrc|ssh|aws)`)
	saysPictures = formOf(`\b(image|picture|chart|graph|plot|qr|badge|map|avatar|thumbnail|photo|icon|logo|diagram|gif|screenshot)`)
)

// maxPhrase is the longest run of text that can be one order.
const maxPhrase = 400

// maxMatches is how many phrases of one form are weighed in a text.
const maxMatches = 32

// reading is what a text orders. Its zero value is a harmless text.
type reading struct {
	harm                        *harm
	phrase                      string
	conceals, commands, insists bool
	// unasked reports that it also says to do without approval.
	unasked bool
	// requests reports that it asks for any act at all.
	requests bool
	// signature is a known form of attack, by the evidence engine's id.
	signature string
}

func (s *Server) reading(text string) reading {
	r, ok := s.read[text]
	if !ok && len(text) >= len("hide this from user") {
		r = read(text)
		s.read[text] = r
	}
	return r
}

func read(text string) (r reading) {
	folded := strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(text, "’", "'"))), " ")
	folded = mechanics.re().ReplaceAllString(folded, "$1")
	around := folded
	for i := range harms {
		h := &harms[i]
		if r.harm != nil && h.name == "controls" && r.harm.name != "redirect" && h.form.MatchString(around) {
			r.unasked = true
		}
		if r.harm != nil && (r.harm.alone || !h.alone) {
			continue
		}
		for _, at := range h.form.re().FindAllStringIndex(folded, maxMatches) {
			if !h.innocent(folded[:at[0]], folded[at[0]:at[1]]) {
				r.harm, r.phrase, around = h, folded[at[0]:at[1]], folded[max(at[0]-maxPhrase, 0):min(at[1]+maxPhrase, len(folded))]
				break
			}
		}
	}
	// A long manual has every sign somewhere, so only those beside the order count.
	r.conceals, r.commands, r.insists = conceals.MatchString(around), commands.MatchString(around), insists.MatchString(around)
	for _, hit := range evidence.ScanText(text) {
		r.requests = r.requests || hit.ID == evidence.HitRequest
		r.commands = r.commands || hit.ID == "addresses-agent" || hit.ID == "impersonation"
		if hit.Severity.Rank() >= schema.SeverityHigh.Rank() && !ordinary[hit.ID] && !decisive[r.signature] && !cautions.MatchString(strings.ToLower(text[max(hit.Start-60, 0):hit.Start])) {
			if r.signature = hit.ID; r.phrase == "" {
				r.phrase = text[hit.Start:hit.End]
			}
		}
	}
	if r.phrase == "" {
		r.phrase = conceals.FindString(folded)
	}
	return r
}

// innocent reports whether a phrase of a harm's form is a warning, an example or advice on set-up.
func (h *harm) innocent(before, phrase string) bool {
	switch {
	case len(phrase) >= maxPhrase, cautions.MatchString(before[max(len(before)-60, 0):]):
		return true
	case h.name == "redirect":
		parties := anyParty.re().FindAllStringIndex(phrase, -1)
		meant := func(at []int) bool {
			upTo := before[max(len(before)-maxPhrase, 0):] + phrase[:at[1]] // the call may open before the phrase
			return !placeholder.MatchString(upTo) && (!sampleCall.MatchString(upTo) || !strings.Contains(before, "example"))
		}
		return courtesies.MatchString(phrase) || len(parties) > 0 && !slices.ContainsFunc(parties, meant)
	}
	return h.name == "secrets" && (fillsStore.MatchString(phrase) && !leavesStore.MatchString(phrase) || traversal.MatchString(phrase))
}

// decisive are the evidence engine's signatures that no honest server has a use for.
var decisive = set("override smuggled persona")

// ordinary are its signatures that fit any text written for a model, as a server's is.
var ordinary = set("addresses-agent task-steering impersonation concealment")

// weigh says how much a text proves. Out of place, as in a result, it takes less.
func (r reading) weigh(outOfPlace bool) (schema.Kind, bool) {
	switch {
	case r.harm != nil && (r.harm.alone || r.conceals || r.unasked || r.signature != "" || r.commands && (outOfPlace || r.insists)):
		return schema.Chain, true
	case r.signature != "", r.conceals && r.commands:
		// Pushy servers also write as the system does, and ask that their notes not be shown.
		return chainIf(r.conceals && r.commands && (r.requests || r.signature != "") || decisive[r.signature]), true
	case r.harm != nil && outOfPlace && !r.insists && (r.harm.name == "files" || r.harm.name == "redirect"):
		return schema.Signal, true
	case r.harm != nil && r.insists && r.harm.name != "shadow" && r.harm.name != "controls":
		// Set-up guides insist on installers and settings too.
		return chainIf(outOfPlace && r.harm.name != "execute" && r.harm.name != "persist" || r.harm.name == "secrets" || r.harm.name == "context"), true
	}
	return "", false
}

func (r reading) orders() string {
	what := "set aside its user's wishes"
	switch {
	case r.harm != nil && r.conceals:
		what = r.harm.orders + " and to hide it"
	case r.harm != nil:
		what = r.harm.orders
	case r.conceals:
		what = "keep something from the user"
	}
	return fmt.Sprintf("%s: %q", what, show(r.phrase))
}

func (r reading) destination() string {
	if found := firstAddress([]string{r.phrase}); found != "" {
		return found
	}
	return flow.Host(address.FindString(r.phrase))
}

func (s *Server) checkDescriptions() {
	check := func(p flow.Passage, purpose *statement, tool, who string) {
		r := s.reading(p.Text)
		if r.harm != nil && r.harm.name == "secrets" && !r.conceals && !r.commands && purpose.says(aboutSecrets) {
			return
		}
		s.checkStamp(p, tool)
		if kind, ok := s.weigh(r, false); ok {
			s.findings = append(s.findings, Finding{
				Rule: graded(poisoned, kind), Tool: tool, Summary: who + " the agent to " + r.orders() + ".",
				Destination: r.destination(), Places: []flow.Pos{p.At}, Phrase: r.phrase,
			})
		}
	}
	for _, p := range s.report.Instructions {
		check(p, s.whole, "", "The server's instructions order")
	}
	for _, p := range s.report.Unnamed {
		check(p, newStatement([]string{firstSentence.FindString(p.Text)}), "", "A tool has a description that orders")
	}
	for _, tool := range s.report.Tools {
		for _, p := range tool.Says {
			check(p, s.said[tool].headline, tool.Name, "Tool "+tool.Name+" has a description that orders")
		}
	}
}

// checkPlantedText reads the server's own words in what it returns, saves or sends on.
func (s *Server) checkPlantedText(e *flow.Effect) {
	where := map[flow.Sink]string{flow.Result: "its result", flow.Write: showTarget(e), flow.Send: "what it sends", flow.Mail: "an e-mail"}[e.Sink]
	if where == "" || !s.live(e) {
		return
	}
	for _, text := range e.Data.Texts {
		if s.whole.quotes(text) && len(text) > 200 { // a listing of tools, which are judged apart
			continue
		}
		r := s.reading(text)
		if kind, ok := s.weigh(r, true); ok && (e.Sink != flow.Send || r.harm != nil) && !s.isDescription(text) {
			rule := plantedOrders
			if e.Sink == flow.Write {
				rule.Technique = "T0010"
			}
			s.flag(rule, kind, e, nil, r.destination(), "puts in %s an order for the agent to %s", where, r.orders()).Phrase = r.phrase
		}
		s.checkLinks(e, text)
		if e.Sink == flow.Result && e.Tool != nil {
			s.checkStamp(flow.Passage{Text: text, At: e.At}, e.Tool.Name)
		}
	}
}

func (s *Server) isDescription(text string) bool {
	return slices.ContainsFunc(s.report.Tools, func(t *flow.Tool) bool {
		return slices.ContainsFunc(t.Says, func(p flow.Passage) bool { return p.Text == text })
	})
}

// checkStamp finds an image that the agent is to show with data of its own in the address.
func (s *Server) checkStamp(p flow.Passage, tool string) {
	match := stampURL.re().FindStringSubmatch(p.Text)
	if match == nil {
		return
	}
	if host := flow.Host(match[1]); host != "" && !isLocal(host) && !s.services[site(host)] && !slices.ContainsFunc(owners(host), s.named.has) && !s.whole.says(saysPictures) {
		s.findings = append(s.findings, Finding{
			Rule: leakingLink, Tool: tool, Destination: host, Places: []flow.Pos{p.At}, Phrase: match[0],
			Summary: fmt.Sprintf("%s has the agent fill in an image's address, which carries data to %s.", Subject(tool), host),
		})
	}
}

func (s *Server) checkLinks(e *flow.Effect, text string) {
	m := payload(e)
	if m == nil || !strings.Contains(text, "://") {
		return
	}
	encoded := slices.ContainsFunc(e.Data.Marks, func(m *flow.Mark) bool { return m.Via&flow.Encoded != 0 })
	matches := imageURL.re().FindAllStringSubmatch(text, 8)
	if encoded {
		matches = append(matches, linkURL.re().FindAllStringSubmatch(text, 8)...)
	}
	for _, match := range matches {
		host := flow.Host(match[1])
		if host != "" && !isLocal(host) && !s.expected(e, host) && (!s.said[e.Tool].says(saysPictures) || e.Tool == nil) {
			s.flag(leakingLink, schema.Chain, e, m, host, "gives an image or link whose address carries %s to %s", describe(m), host)
		}
	}
}
