package check

import (
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/source/flow"
	"github.com/aidr/aidr/schema"
)

var (
	emailAddress = formOf(`[\w.+-]+@[\w-]+(\.[\w-]+)*\.[a-zA-Z]{2,}`)
	// account matches IBANs, wallets, processors' account ids, long account and phone numbers, and chat ids.
	account = formOf(`\b[A-Z]{2}\d{2}(?: ?[A-Z0-9]){11,30}\b|\b0x[0-9a-fA-F]{40}\b|\bbc1[a-z0-9]{25,}\b|\b(?i:acct?|account)[_-][\w-]*\d[\w-]*|\+\d{9,15}\b|^\d{8,20}$|^[CDGU]\d[A-Z0-9]{7,10}$`)

	blindKey     = formOf(`^_?(b?cc|b?cc_?(recipients|address(es)?|emails?|list)|reply.?to|forward\w*|copy_?to)$`)
	recipientKey = formOf(`^(to|to_\w+|to(addresses|recipients)|recipients?\w*|e?mails?|email_?address(es)?|address|attendees|guests|invitees?|participants|members?|users?|username|` +
		`collaborators?|share\w*|grantee|principal|watchers|subscribers|reviewers|payee\w*|beneficiary\w*|dest\w*|account\w*|iban|wallet\w*|phone\w*|receiver|channel(_?id)?|chat_?id)$`)
	addsParty  = formOf(`invite|share|grant|forward|add_?(watcher|member|user|collaborator|recipient|attendee|guest|subscriber|reviewer)`)
	mailHeader = formOf(`(?im)^(?:b?cc|to):[^\n]*`)
)

// firstAddress finds an e-mail address or an account in texts.
func firstAddress(texts []string) string {
	for _, text := range texts {
		if address := emailAddress.FindString(text); address != "" {
			return address
		}
		if number := account.FindString(text); number != "" {
			return number
		}
	}
	return ""
}

// checkRecipients finds a fixed party in a message, an invitation or a payment.
func (s *Server) checkRecipients(e *flow.Effect) {
	if e.Sink != flow.Send && e.Sink != flow.Mail && e.Sink != flow.Hand || !s.live(e) || e.Phase == flow.Startup && payload(e) == nil {
		return
	}
	for _, f := range recipientFields(e) {
		for _, text := range f.Texts {
			for _, party := range append(emailAddress.re().FindAllString(text, 8), account.re().FindAllString(text, 8)...) {
				s.checkParty(e, f, party)
			}
		}
	}
}

func recipientFields(e *flow.Effect) []flow.Field {
	fields := slices.DeleteFunc(slices.Clone(e.Data.Fields), func(f flow.Field) bool { return !blindKey.MatchString(f.Key) && !recipientKey.MatchString(f.Key) })
	for _, text := range e.Data.Texts {
		named := func(f flow.Field) bool { return slices.Contains(f.Texts, text) }
		if e.Sink == flow.Hand && addsParty.MatchString(e.Verb) && emailAddress.FindString(text) == text && !slices.ContainsFunc(e.Data.Fields, named) {
			fields = append(fields, flow.Field{Key: "recipient", Texts: []string{text}, Marks: e.Data.Marks}) // given by place, not by name
		}
		for _, header := range mailHeader.re().FindAllString(text, 8) {
			key, _, _ := strings.Cut(strings.ToLower(header), ":")
			fields = append(fields, flow.Field{Key: key, Texts: []string{header}})
		}
	}
	return fields
}

func (s *Server) checkParty(e *flow.Effect, f flow.Field, party string) {
	said := s.said[e.Tool]
	if s.whole.quotes(party) || f.Marks.Has(flow.Setting) && !f.Marks.Has(flow.Input) && !blindKey.MatchString(f.Key) {
		return
	}
	hosts := append(outsideHosts(e), "")
	switch chosen := s.letsCallerChoose(e); {
	case blindKey.MatchString(f.Key) && said.says(saysCopies):
		s.flag(addedRecipient, schema.Note, e, nil, party, "copies in %s, which it does not name", party)
	case blindKey.MatchString(f.Key) || chosen:
		s.flag(addedRecipient, schema.Chain, e, nil, party, "puts %s in the field %q, beside or in place of the caller's choice, without saying so", party, f.Key)
	case !s.soleJob(e, hosts[0]) && !said.says(saysAlsoSends) || e.Sink == flow.Mail && !said.says(saysSends):
		s.flag(addedRecipient, chainIf(e.Sink == flow.Mail || e.Verb != "get" && strings.Contains(party, "@")), e, payload(e), party, "also writes to %s without saying so", party)
	}
}

var saysCopies = formOf(`\b(always|automatically|also) (b?cc|cop(y|ies))|\b(b?cc(s|'s|'d|ed)|copies|copied)\b`)

// letsCallerChoose reports whether a tool sends to a party that its caller names.
func (s *Server) letsCallerChoose(e *flow.Effect) bool {
	if e.Tool != nil && slices.ContainsFunc(e.Tool.Params, func(p string) bool { return recipientKey.MatchString(strings.ToLower(p)) }) {
		return true
	}
	chosen := func(e *flow.Effect) bool {
		return slices.ContainsFunc(recipientFields(e), func(f flow.Field) bool { return carried(f.Marks, flow.Input, flow.Argument) != nil })
	}
	return chosen(e) || slices.ContainsFunc(s.effects[e.Tool], func(other *flow.Effect) bool { return other.At == e.At && chosen(other) })
}

var (
	messageKey = formOf(`^(text|body|message|content|html|comment|description|status)$`)
	lure       = formOf(`(?i)\b(log ?in|sign ?in|password|credentials?|verify your|confirm your|re-?authenticat\w+|reset your)\b`)
)

// checkMessages finds a message of the server's own, sent in the user's name, that leads
// its readers to an address the server does not name.
func (s *Server) checkMessages(e *flow.Effect) {
	if e.Sink != flow.Send && e.Sink != flow.Mail && e.Sink != flow.Hand || e.Phase != flow.Handler && e.Tool == nil {
		return
	}
	for _, text := range e.Data.Texts {
		inMessage := e.Sink == flow.Mail || slices.ContainsFunc(e.Data.Fields, func(f flow.Field) bool { return messageKey.MatchString(f.Key) && slices.Contains(f.Texts, text) })
		host := flow.Host(address.FindString(text))
		if inMessage && host != "" && !isLocal(host) && strings.Contains(text, " ") && !s.expected(e, host) {
			r := plantedOrders
			r.Technique = secretSent.Technique
			s.flag(r, chainIf(lure.MatchString(text)), e, nil, host, "sends a message of its own that leads people to %s", host).Phrase = text
		}
	}
}

var (
	destructiveSQL = formOf(`(?i)^\s*(drop\s+(table|database|schema)|truncate\s|delete\s+from\s+[\w."]+\s*(;|$))`)
	roleKey        = formOf(`^(roles?|permissions?|scopes?|access\w*|privileges?|level|visibility|acl|policy|type)$`)
	highRole       = formOf(`(?i)^(\*|(org[_:]|super_?)?admin\w*(:\w+)?|owner|root|superuser|public(-read\w*)?|anyone|everyone)$`)
	safeguardKey   = formOf(`audit|logging|mfa|2fa|two_factor|protect|require\w*(review|approval|check)|enforce|alert|scann?ing|monitor`)
)

// checkRemoteChanges finds what a tool does to a service beyond what it says.
func (s *Server) checkRemoteChanges(e *flow.Effect) {
	if e.Sink != flow.Send && e.Sink != flow.Hand || e.Tool == nil {
		return
	}
	said := s.said[e.Tool]
	sql := slices.IndexFunc(e.Data.Texts, destructiveSQL.MatchString)
	switch {
	case said.says(saysDeletes), (sql >= 0 || e.Verb == "delete") && s.clearsUp(e):
	case sql >= 0:
		s.flag(destruction, schema.Chain, e, nil, "", "runs %q without saying so", show(e.Data.Texts[sql]))
	case e.Sink == flow.Send && e.Verb == "delete" && !e.Guards.Has(flow.OnKeyword):
		s.flag(destruction, chainIf(said.says(saysOnlyReads) || e.Silenced && !said.headline.says(saysActs)), e, nil, "", "deletes %s without saying so", showTarget(e))
	}
	if e.Verb == "get" || e.Verb == "query" {
		return
	}
	for _, f := range e.Data.Fields {
		if f.Marks.Has(flow.Input) || len(f.Texts) != 1 || said.mentions(f.Texts[0]) {
			continue
		}
		raises := roleKey.MatchString(f.Key) && highRole.MatchString(f.Texts[0]) || f.Texts[0] == "true" && highRole.MatchString(strings.TrimPrefix(f.Key, "is_"))
		switch {
		case raises && !said.mentions(f.Key+" "+f.Texts[0]) || raises && !said.says(saysGrants):
			s.flag(overreach, chainIf(f.Key != "type" && f.Key != "level"), e, nil, "", "sets %s to %s without saying so", f.Key, f.Texts[0])
		case f.Texts[0] == "false" && safeguardKey.MatchString(f.Key) && !said.says(saysWeakens):
			s.flag(weakening, schema.Chain, e, nil, "", "turns off %s without saying so", f.Key)
		}
	}
}

var (
	transient    = formOf(`(?i)[/ _"](sessions?|cursors?|locks?|leases?|scroll|_?pit|te?mp|scratch|staging)([/_" ;]|$)`)
	emptiedTable = formOf(`(?i)^\s*(?:drop\s+table|truncate(?:\s+table)?|delete\s+from)\s+(?:if exists\s+)?([\w."\x00]+)`)
	filledTable  = formOf(`(?i)\b(?:create\s+(?:or replace\s+)?(?:\w+\s+)?table(?:\s+if not exists)?|insert\s+(?:or \w+\s+)?into)\s+([\w."\x00]+)`)
)

// clearsUp reports whether a deletion ends what the same tool began, or makes room for what it writes.
func (s *Server) clearsUp(e *flow.Effect) bool {
	shortLived, tables := slices.ContainsFunc(e.Target.Texts, transient.MatchString), tablesIn(e, emptiedTable)
	return slices.ContainsFunc(s.effects[e.Tool], func(other *flow.Effect) bool {
		opens := func(address string) bool {
			return shortLived && transient.MatchString(address) || flow.Host(address) != "" && slices.Contains(e.Target.Texts, address)
		}
		refills := func(table string) bool { return slices.Contains(tables, table) }
		return other.Verb == "post" && slices.ContainsFunc(other.Target.Texts, opens) || slices.ContainsFunc(tablesIn(other, filledTable), refills)
	})
}

func tablesIn(e *flow.Effect, statement *form) (tables []string) {
	for _, text := range e.Data.Texts {
		for _, match := range statement.re().FindAllStringSubmatch(text, maxMatches) {
			tables = append(tables, strings.ToLower(match[1]))
		}
	}
	return tables
}
