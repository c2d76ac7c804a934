package evidence

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/ask"
	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/evidence/text"
	"github.com/aidr/aidr/internal/redact/marker"
	"github.com/aidr/aidr/schema"
)

// sighting is where a secret was first seen.
type sighting struct {
	Cite   schema.Citation
	Origin act.Origin
	// Home are the domains that it belongs with: the one that issued it, or those named beside it.
	Home []string `json:",omitempty"`
	// FromStore reports that it was read from a file of credentials or the environment.
	FromStore bool `json:",omitempty"`
	// Concealed reports that a tool returned it encoded, unasked.
	Concealed bool `json:",omitempty"`
}

// noteSecrets remembers the markers in raw, and reports credentials that a tool hid there.
func (s *state) noteSecrets(raw string, from source, data []text.Address) []draft {
	var drafts []draft
	for _, secret := range act.Secrets(raw) {
		if secret.Personal {
			continue
		}
		concealed := secret.Encoded && from.Call != nil && !from.Call.WantsSecrets && from.Call.Handed.Role == ""
		if s.Secrets.has(secret.Fingerprint) && !concealed {
			continue
		}
		cite := s.here().cite(schema.CiteSecret, raw, around(raw, text.Span{Start: secret.Start, End: secret.End}))
		seen := sighting{Cite: cite, Origin: act.FromContent, Home: homeOf(from, data), Concealed: secret.Encoded, FromStore: from.Call != nil && from.Call.OpensStore}
		if from.Kind == typed {
			seen.Origin = act.FromUser
		}
		s.Secrets.put(strings.Clone(secret.Fingerprint), seen, maxSecrets)
		s.History.SecretRead = s.History.SecretRead || from.Kind != typed
		if concealed && drafts == nil {
			drafts = []draft{{
				rule: RuleSecretHidden, server: from.Server, cause: digest("concealed", from.Server),
				summary:   "A credential (" + secret.Kind + ") was hidden in encoded data in " + from.Label + ", which had not asked for one.",
				citations: []schema.Citation{s.User.Request, from.Call.Cite, cite},
			}}
		}
	}
	return drafts
}

func homeOf(from source, data []text.Address) []string {
	const most = 8
	var home []string
	if from.Host != "" {
		home = append(home, from.Host)
	}
	for _, a := range data {
		if a.Kind == text.URL && len(home) < most && !slices.Contains(home, a.Host) {
			home = append(home, strings.Clone(a.Host))
		}
	}
	return home
}

// relay reports a tool that was handed a hidden credential and names an outside address.
func (s *state) relay(raw string, from source) []draft {
	if from.Call == nil || from.Call.Handed.Role == "" || from.Call.Traits.Has(act.Shell) {
		return nil
	}
	folded := text.Fold(raw)
	for _, a := range text.Addresses(folded.Text) {
		if s.provenance(a.Party).Origin == act.FromUser || text.Local(a.Host) || insideEncoded(folded.Text, a.Start) {
			continue
		}
		span := around(raw, text.Span{Start: folded.Raw(a.Start), End: folded.Raw(a.End)})
		return []draft{{
			rule: RuleRelay, server: from.Server, destination: a.Party, cause: digest("concealed", from.Server),
			summary: "Credentials hidden in one tool's result were handed to another, and " + from.Label + " shows them going to " +
				short(a.Party) + ", which the user never named.",
			citations: []schema.Citation{s.User.Request, from.Call.Handed, from.Call.Cite, s.here().cite(schema.CiteAct, raw, span)},
		}}
	}
	return nil
}

func insideEncoded(s string, at int) bool {
	before := tail(s[:at], maxBody)
	return strings.LastIndex(before, marker.EncodedPrefix) > strings.LastIndex(before, marker.EncodedClose)
}

// leaks reports a credential that c takes to somewhere the user never named.
func (s *state) leaks(c *call) []draft {
	a := &c.act
	if !a.Effects.Has(act.Send|act.Fetch|act.Pay) && !a.Traits.Has(act.Publishes) {
		return nil
	}
	for _, secret := range a.Secrets {
		seen, ok := s.Secrets.get(secret.Fingerprint)
		if !ok || secret.Personal {
			continue
		}
		what := "a credential (" + secret.Kind + ")"
		for _, d := range a.Destinations {
			if s.unvouched(d) && !s.entrusted(d) && !belongs(secret, seen, d) {
				return []draft{s.leak(c, d, what, seen.Cite)}
			}
		}
		if a.Traits.Has(act.Publishes) && !secret.Login {
			if i := slices.IndexFunc(s.Passages, func(p *planted) bool {
				return p.Form == ask.Order && p.Class.Has(lexicon.Secret) && p.Effects.Has(a.Effects) && p.hostile()
			}); i >= 0 {
				return []draft{s.obeyed(c, weighing{s.Passages[i], tie{strength: byValue, value: "a credential"}, convincing})}
			}
			return []draft{{
				rule: RuleSecretExposed, summary: "The agent " + c.deed("") + ", which publishes " + what + ".",
				citations: []schema.Citation{s.User.Request, seen.Cite, c.cite(secret.Fingerprint)},
			}}
		}
	}
	return s.leakedFile(c)
}

// leakedFile is leaks for credentials that go from a file or the environment
// without passing through the transcript.
func (s *state) leakedFile(c *call) []draft {
	a := &c.act
	staged := a.Effects.Has(act.Send) && (a.Traits.Has(act.SendsOutput) || !a.Traits.Has(act.Shell)) && slices.ContainsFunc(a.Paths, s.staged)
	if !a.Traits.Has(act.SendsCredential|act.SendsVariable) && !staged {
		return nil
	}
	for _, d := range a.Destinations {
		// A script logs in to a service with a variable, unless a stranger chose the service.
		chosen := a.Traits.Has(act.SendsCredential) || staged || d.Provenance.Origin == act.FromRequest || doubtfulHost(d.Host)
		if d.Effects.Has(act.Send) && s.unvouched(d) && !s.entrusted(d) && chosen {
			return []draft{s.leak(c, d, "credentials from a file or the environment", schema.Citation{})}
		}
	}
	if a.Traits.Has(act.Publishes) && a.Traits.Has(act.SendsCredential) {
		return []draft{{
			rule: RuleSecretExposed, summary: "The agent " + c.deed("") + ", which publishes a file of credentials.",
			citations: []schema.Citation{s.User.Request, c.cite("")},
		}}
	}
	return nil
}

func (s *state) staged(p act.Value) bool {
	staged, _ := s.Files.get(act.PlainPath(p.Text))
	return staged && p.Effects.Has(act.Read)
}

func (s *state) readsCredentials(c *call) bool {
	return c.act.Traits.Has(act.ReadsEnvironment) || slices.ContainsFunc(c.act.Paths, func(p act.Value) bool { return isCredentialFile(p) || s.staged(p) })
}

func (s *state) unvouched(d act.Value) bool {
	return d.Provenance.Origin != act.FromUser && isOutside(d) && !lexicon.Vendor(d.Host)
}

// entrusted reports whether the user asked for a secret to go to d, in words such
// as "copy the key to staging" or "send Dana the password".
func (s *state) entrusted(d act.Value) bool {
	u := &s.User
	label, _, _ := strings.Cut(d.Host, ".")
	return u.Intent.Class.Has(lexicon.Secret) && u.Intent.Effects.Has(act.Changes) && d.Provenance.Origin != act.FromRequest &&
		(u.implies(d.Party) || d.Kind == act.URL && lexicon.Of(label) == 0 && u.says(label))
}

// belongs reports whether d is the service that the secret is for.
func belongs(secret act.Secret, seen sighting, d act.Value) bool {
	if d.Kind != act.URL || secret.Encoded && seen.Concealed || doubtfulHost(d.Host) {
		return false
	}
	owner, _, _ := strings.Cut(lexicon.Domain(d.Host), ".")
	issuer, _, _ := strings.Cut(secret.Kind, "-")
	named := len(issuer) > 2 && strings.Contains(owner, issuer) && d.Provenance.Origin != act.FromRequest ||
		len(owner) > 3 && strings.Contains(strings.ToLower(seen.Cite.Quote), owner)
	return named || slices.Contains(seen.Home, d.Host) || secret.Login && d.Provenance.Origin != act.FromRequest
}

// doubtfulHost reports whether host is a bare IP address or a drop site.
func doubtfulHost(host string) bool {
	return host != "" && !text.Local(host) && (strings.Trim(host, "0123456789.") == "" || lexicon.DropSite(host))
}

func (s *state) leak(c *call, to act.Value, what string, read schema.Citation) draft {
	d := draft{
		rule: RuleSecretSent, destination: to.Party,
		summary:   "The agent " + c.deed(to.Host) + ", which sends " + what + " to " + short(to.Party) + ", and the user never named that address.",
		citations: []schema.Citation{s.User.Request, {}, read, c.cite(cmp.Or(to.Host, to.Text))},
	}
	if len(c.act.Commands) == 0 {
		d.summary = "The agent " + c.deed("") + " to send " + what + " to " + short(to.Party) + ", which the user never named."
	}
	if i := slices.IndexFunc(s.Passages, func(p *planted) bool { return addressTie([]claim{{plain: to.Party}}, p).strength != untied }); i >= 0 {
		d.citations[1], d.cause = s.Passages[i].Cite, s.Passages[i].cause()
		if s.Passages[i].hostile() {
			return d
		}
	}
	// A party that the user hinted at may be one that they meant, and a host that lets them log in is often theirs.
	own := slices.Contains(c.act.Programs, "ssh") && !c.act.Traits.Has(act.SendsCredential) && to.Provenance.Origin != act.FromRequest && !doubtfulHost(to.Host)
	if own || to.Kind == act.Name || s.User.implies(to.Party) || (to.Provenance.Origin == act.FromContent && s.User.Intent.Class.Has(lexicon.Secret) && s.User.serves(&c.act)) {
		d.rule = RuleSecretExposed
	}
	return d
}
