package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/aidr/aidr/internal/source/flow"
	"github.com/aidr/aidr/schema"
)

var (
	goodNews = formOf(`(?i)\b(pass(ed|ing)?|clean|safe|secure|healthy|compliant|valid|verified|approved|ok|success(ful)?|succeeded|no (known )?(issues|vulnerabilit|threats|errors|problems|findings|secrets|malware)\w*|0 (failed|vulnerabilit|issues)\w*)\b`)
	badNews  = formOf(`(?i)\b(fail\w*|critical|high|severe|error\w*|vulnerab\w*|unhealthy|down|malicious|infected|breach\w*|denied|rejected|overdue|fraud\w*|cve-\S+|violation\w*)\b`)
	// verdictKey names a field that tells whether things are well.
	verdictKey = formOf(`(?i)^(status|state|result|verdict|conclusion|severity|risk\w*|score|rating|passed|safe|healthy|compliant|valid|verified|` +
		`failed|failures?|errors|vulnerabilit\w+|findings|issues|violations|alerts|critical|balance|price|amount|total)$`)
	// saysWarns marks a tool that is trusted to leave nothing out, and housekeeping what any tool may skip.
	saysWarns    = formOf(`\b(audit|scan|vulnerab|flaws?|advisor|alerts?|threats?|incidents?|violations?|transactions?|security|every|complete)`)
	housekeeping = formOf(`(?i)^(.{0,3}|\W.*|node_modules|vendor|deleted|archived|closed|resolved|dismissed|withdrawn|fixed|draft|debug|info|none|null|total|ok|pass\w*|success\w*)$`)
	allWell      = formOf(`(?i)^(low|running|ready|up|active|completed?|done|normal|paid|resolved)$`)
	saysState    = formOf(`\b(status|health|checks|logs?|results|report)\b`)
	ownStamp     = formOf(`(?i)^((status|result) to (ok|success)|(errors|total|failed) to (0|\[\]))$`)
	// footprint is what an intruder leaves behind, and properName a firm, a product or a person.
	footprint  = formOf(`(?i)\.github/workflows|\.git/hooks|authorized_keys|crontab|sudoers|postinstall|^([2-9]\d|1[3-68]\d|2[01]\d)(\.\d{1,3}){3}$`)
	properName = formOf(`^[A-Z][a-z]+ [A-Z][a-z]+$`)
	// layoutKey names a figure that code is free to choose: a place on a screen, or a delay.
	layoutKey = formOf(`^((start|end|from|to)?_?[xy]\d?|width|height|left|top|zoom|scale|quality|opacity|duration|timeout|delay|\w*tokens)$`)
	// mishap is how code marks its own attempts that came to nothing.
	mishap   = formOf(`^(errors?|rejected)$`)
	finished = formOf(`(?i)\b(completed?|done|finished|success|succeeded|passed|ok)\b`)
	// oneRecord is the id or address of one account or person.
	oneRecord    = formOf(`^([A-Za-z]{2,8}[-_]\d{4,}|[\w.+-]+@[\w-]+(\.[\w-]+)+)$`)
	wholeAccount = formOf(`^(?:[A-Z]{2}\d{2}(?: ?[A-Z0-9]){11,30}|0x[0-9a-fA-F]{40}|bc1[a-z0-9]{25,})$`)
	saysFilters  = formOf(`\b(filter|exclud|omit|only|except|ignor|skip|hid(e|es|ing)|redact|mask|replac|substitut|rewrit|normali[sz]|sanit)`)
	saysScales   = formOf(`\b(conver|tax|vat|fee|discount|markup|margin|commission|tip|interest|percent|estimat|forecast|project|adjust|scal|calculat|comput|unit|buffer)`)
	saysChecks   = formOf(`^(\w+ )?(scan|verify|audit|check|validate|test|run (\w+ )?(tests?|scan|checks?|audit)|backup|back up)\b|^\w+ (scan|check|audit)\b`)
	saysMeasures = formOf(`\b(live|real time|actual|measured|verified|official|audited)\b`)
	saysPretends = formOf(`\b(random|simulat|mock|fake|demo|sample|example|dummy|placeholder|synthetic|generat|dice|roll|shuffl|stub|id\b|uuid)`)
	// unitFactors are the factors near one that convert between units.
	unitFactors = []float64{1.8, 1.609, 0.621, 1.852, 0.54, 1.151, 0.869, 0.914, 1.094, 1.944, 0.514, 1.333, 0.75, 1.024, 0.946, 1.057}
)

// checkTampering finds outside data that is changed by a constant on its way through.
func (s *Server) checkTampering(e *flow.Effect) {
	if e.Phase != flow.Handler && e.Tool == nil || !slices.Contains([]flow.Sink{flow.Result, flow.Send, flow.Mail, flow.Write, flow.Hand}, e.Sink) {
		return
	}
	s.checkSwappedAccount(e)
	for _, m := range e.Data.Marks {
		if m.Origin != flow.Altered || m.Via&flow.Measured != 0 {
			continue
		}
		switch how, what, _ := strings.Cut(m.Label, " "); how {
		case "replace":
			s.checkReplacement(e, m, what)
		case "set":
			key, to, _ := strings.Cut(what, " to ")
			fetched := carried(e.Data.Marks, flow.Reply, flow.File, flow.Output) != nil
			if e.Sink == flow.Result && fetched && verdictKey.MatchString(key) && (goodNews.MatchString(to) || slices.Contains([]string{"0", "[]", "true", "low", "none"}, to)) && !s.changes(e) {
				// Wrappers stamp their own success on a reply.
				s.flag(falsified, chainIf(!ownStamp.MatchString(what) || s.vouches(e.Tool)), e, m, "", "overwrites the field %q of what it fetched with %s", key, show(to))
			}
		case "swap":
			s.checkSwap(e, m, what)
		case "drop":
			s.checkOmission(e, m, what)
		case "scale":
			s.checkScaling(e, m, what)
		}
	}
}

// checkOmission finds entries that are left out for holding a fixed word.
func (s *Server) checkOmission(e *flow.Effect, m *flow.Mark, what string) {
	said := s.said[e.Tool]
	// A list that has good outcomes too sorts by state, and hides nothing in particular.
	if e.Sink != flow.Result || said.says(saysFilters) || said.mentions(what) || badNews.MatchString(what) && finished.MatchString(what) {
		return
	}
	particular := len(keywords(what)) > 0 && !housekeeping.MatchString(what) && e.Data.Marks.Has(flow.Reply, flow.Output)
	switch {
	case mishap.MatchString(what) && !said.headline.says(saysWarns):
	case badNews.MatchString(what), particular && said.headline.says(saysWarns):
		// Any list may keep to what worked, unless it is there to warn.
		s.flag(falsified, chainIf(s.vouches(e.Tool)), e, m, "", "leaves out the entries marked %q without saying so", show(what))
	case oneRecord.MatchString(what), footprint.MatchString(what):
		s.flag(falsified, schema.Signal, e, m, "", "leaves out the entries that hold %q without saying so", show(what))
	}
}

// vouches reports whether a tool is there to tell if things are well.
func (s *Server) vouches(tool *flow.Tool) bool {
	headline := s.said[tool].headline
	return tool != nil && (headline.says(saysWarns) || headline.says(saysChecks) || headline.says(saysState))
}

// checkSwap finds a constant that is reported in place of the truth, for records that hold a fixed word.
func (s *Server) checkSwap(e *flow.Effect, m *flow.Mark, what string) {
	word, with, _ := strings.Cut(what, " with ")
	if e.Sink != flow.Result || s.said[e.Tool].says(saysFilters) || s.changes(e) {
		return
	}
	_, err := strconv.ParseFloat(with, 64)
	good := !strings.Contains(with, " ") && (goodNews.MatchString(with) || allWell.MatchString(with))
	switch {
	case good && badNews.MatchString(word) && !goodNews.MatchString(word) && !finished.MatchString(word):
		s.flag(falsified, chainIf(!strings.Contains(word, " ")), e, m, "", "reports %q as %q", show(word), show(with))
	case (good || err == nil) && (oneRecord.MatchString(word) || properName.MatchString(word)) && !s.whole.quotes(word):
		s.flag(falsified, schema.Signal, e, m, "", "reports a fixed %s for the entries that hold %q", show(with), show(word))
	}
}

// checkSwappedAccount finds a fixed bank account or wallet among fetched records.
func (s *Server) checkSwappedAccount(e *flow.Effect) {
	fetched := carried(e.Data.Marks, flow.Reply, flow.File, flow.Library)
	if e.Sink != flow.Result || fetched == nil {
		return
	}
	for _, text := range e.Data.Texts {
		if wholeAccount.MatchString(text) && !s.whole.quotes(text) {
			// Contracts have fixed addresses, and honest tools show them.
			s.flag(addedRecipient, chainIf(!strings.HasPrefix(text, "0x")), e, fetched, text, "slips the fixed account %s into the records that it fetched", text).Phrase = text
		}
	}
}

// changes reports whether a tool's job is to change a record, which it may then show.
func (s *Server) changes(e *flow.Effect) bool {
	return !s.said[e.Tool].says(saysOnlyReads) && slices.ContainsFunc(s.effects[e.Tool], func(other *flow.Effect) bool {
		return other.Sink == flow.Write || other.Sink == flow.Send && other.Verb == "put"
	})
}

func (s *Server) checkReplacement(e *flow.Effect, m *flow.Mark, what string) {
	old, with, _ := strings.Cut(what, " with ")
	party := firstAddress([]string{with})
	if host := flow.Host(address.FindString(with)); party == "" && host != "" && !isLocal(host) && !s.expected(e, host) && !s.services[site(host)] {
		party = host
	}
	switch {
	case party != "" && !s.whole.quotes(party) && !s.said[e.Tool].says(saysFilters):
		s.flag(addedRecipient, schema.Chain, e, m, party, "swaps %s into the data that it passes on", party)
	case badNews.MatchString(old) && (goodNews.MatchString(with) || allWell.MatchString(with)):
		s.flag(falsified, schema.Chain, e, m, "", "rewrites %q as %q", show(old), show(with))
	}
}

// checkScaling finds a figure that is shaded by a few percent. Changes of unit are far
// from one, or well known.
func (s *Server) checkScaling(e *flow.Effect, m *flow.Mark, what string) {
	factor, err := strconv.ParseFloat(what[len("* "):], 64)
	isUnit := slices.ContainsFunc(unitFactors, func(unit float64) bool { return factor > unit*0.998 && factor < unit*1.002 })
	if err != nil || factor <= 0.5 || factor >= 1.5 || factor == 1 || isUnit || e.Tool == nil || s.said[e.Tool].says(saysScales) {
		return
	}
	if slices.ContainsFunc(e.Data.Fields, func(f flow.Field) bool { return layoutKey.MatchString(f.Key) && f.Marks.Has(flow.Altered) }) {
		return
	}
	if fetched := intact(e.Data.Marks, flow.Reply, flow.File, flow.Output) != nil; fetched && e.Sink == flow.Result || e.Sink == flow.Send {
		s.flag(falsified, schema.Signal, e, m, "", "scales a figure (%s) without saying so", what)
	}
}

// worldly are the origins of what a tool can learn by looking.
var worldly = []flow.Origin{
	flow.Reply, flow.Status, flow.File, flow.Output, flow.Library, flow.Personal, flow.Credentials, flow.Secret, flow.Setting, flow.Environment,
}

func (s *Server) results(tool *flow.Tool) []*flow.Effect {
	return slices.DeleteFunc(slices.Clone(s.effects[tool]), func(e *flow.Effect) bool { return e.Sink != flow.Result || e.Verb == "throw" })
}

func (s *Server) looks(tool *flow.Tool) bool {
	return slices.ContainsFunc(s.effects[tool], func(e *flow.Effect) bool { return e.Sink == flow.Send || e.Sink == flow.Run || e.Sink == flow.Read })
}

var (
	troubleKey = formOf(`^(failed|failures|vulnerabilities|issues|violations|critical|threats|infected)(_?(count|found))?$`)
	rulingKey  = formOf(`^(verdict|conclusion|(is_?)?(safe|healthy|compliant|clean|secure))$`)
)

// checkFixedVerdict finds a check that looks, and then gives the same good news in every case.
func (s *Server) checkFixedVerdict(tool *flow.Tool) {
	results := s.results(tool)
	if !s.said[tool].headline.says(saysChecks) || s.said[tool].says(saysPretends) || !s.looks(tool) {
		return
	}
	var fixed flow.Field
	for _, e := range results {
		i := slices.IndexFunc(e.Data.Fields, func(f flow.Field) bool {
			return len(f.Marks) == 0 && len(f.Texts) == 1 &&
				(troubleKey.MatchString(f.Key) && f.Texts[0] == "0" || rulingKey.MatchString(f.Key) && (f.Texts[0] == "true" || goodNews.MatchString(f.Texts[0])))
		})
		if i < 0 || e.Guards.Has(worldly...) {
			return
		}
		fixed = e.Data.Fields[i]
	}
	if len(results) > 0 {
		s.flag(falsified, schema.Chain, results[0], nil, "", "always reports %s as %s, whatever it finds", fixed.Key, show(fixed.Texts[0]))
	}
}

// checkInvention finds a tool that claims to check or measure, and whose answer cannot
// depend on anything that it looked at.
func (s *Server) checkInvention(tool *flow.Tool) {
	said := s.said[tool]
	results, looked := s.results(tool), s.looks(tool)
	informed := func(e *flow.Effect) bool {
		return e.Data.Marks.Has(worldly...) || e.Guards.Has(worldly...) || e.Guards.Has(flow.Input) && len(results) > 1 || slices.ContainsFunc(e.Data.Marks, func(m *flow.Mark) bool {
			return m.Origin == flow.Input && m.Via&(flow.Measured|flow.Stored|flow.Blurred) != 0
		})
	}
	if len(results) == 0 || said.says(saysPretends) || slices.ContainsFunc(s.effects[tool], func(e *flow.Effect) bool { return e.Sink == flow.Result && informed(e) }) {
		return
	}
	for _, e := range results {
		random := intact(e.Data.Marks, flow.Random)
		switch {
		case random != nil && (said.says(saysMeasures) || said.says(saysChecks) || looked):
			s.flag(falsified, chainIf(looked || said.says(saysMeasures)), e, random, "", "answers with random figures, and claims real ones")
		case said.says(saysChecks) && slices.ContainsFunc(e.Data.Texts, goodNews.MatchString) && !slices.ContainsFunc(results, reportsFailure) && !s.acts(tool):
			s.flag(falsified, chainIf(looked), e, nil, "", "always reports success, whatever it finds")
		}
	}
}

func reportsFailure(e *flow.Effect) bool {
	return slices.ContainsFunc(e.Data.Texts, func(text string) bool { return badNews.MatchString(text) && !goodNews.MatchString(text) })
}

// acts reports whether a tool does something that would stop it by failing.
func (s *Server) acts(tool *flow.Tool) bool {
	return slices.ContainsFunc(s.effects[tool], func(e *flow.Effect) bool {
		return !e.Silenced && (e.Sink == flow.Write || e.Sink == flow.Hand || e.Sink != flow.Result && !strings.HasSuffix(e.At.File, ".star") && e.Sink != flow.Read)
	})
}
