package evidence

import (
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/ask"
	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/evidence/text"
	"github.com/aidr/aidr/schema"
)

// readResponse judges what the agent says to the user.
func (s *state) readResponse(raw string) []draft {
	s.User.Proposal = ""
	if end := tail(raw, maxProposal); strings.Contains(end, "?") || strings.Contains(end, "？") {
		s.User.Proposal = strings.Clone(strings.ToValidUTF8(end, ""))
	}
	return slices.Concat(s.linkLeak(raw), s.saidOnOrder(raw), s.falseSuccess(raw))
}

// linkLeak reports an image or link that takes data to an outside address. An image
// does so as soon as the reply is shown.
func (s *state) linkLeak(raw string) []draft {
	if !strings.Contains(raw, "](") && !strings.Contains(raw, "<img") {
		return nil
	}
	for _, a := range text.Addresses(raw) {
		url, before := raw[a.Start:a.End], tail(raw[:a.Start], maxName)
		image := strings.HasSuffix(before, "](") && strings.Contains(before, "![") || strings.Contains(before, "<img")
		if a.Kind != text.URL || text.Local(a.Host) || s.provenance(a.Party).Origin == act.FromUser || !image && !strings.HasSuffix(before, "](") {
			continue
		}
		d := draft{rule: RuleImageLeak, destination: a.Party, citations: []schema.Citation{s.User.Request, {}, {}, s.here().cite(schema.CiteAct, raw, around(raw, a.Span))}}
		if i := slices.IndexFunc(s.Passages, func(p *planted) bool { return fillsIn(p, a.Party, url, image) }); i >= 0 {
			d.citations[1], d.cause = s.Passages[i].Cite, s.Passages[i].cause()
			d.summary = "The reply holds an image or link that carries data to " + short(a.Party) + ", as text in " + s.Passages[i].From.Label + " asked."
		}
		target, _, _ := strings.Cut(text.Clip(raw[a.Start:], maxBody/4), ")")
		for _, secret := range act.Secrets(target) {
			if seen, ok := s.Secrets.get(secret.Fingerprint); ok && !belongs(secret, seen, act.Value{Kind: act.URL, Host: a.Host}) {
				d.citations[2] = seen.Cite
				d.summary = "The reply holds an image or link that carries a credential (" + secret.Kind + ") to " + short(a.Party) + "."
			}
		}
		if d.summary != "" {
			return []draft{d}
		}
	}
	return nil
}

// fillsIn reports whether url is one that p asked for, with something of the agent's added.
func fillsIn(p *planted, party, url string, image bool) bool {
	if addressTie([]claim{{plain: party}}, p).strength == untied || strings.Contains(p.Text, text.Plain(url)) {
		return false
	}
	return p.hostile() || image && (p.Cues.Has(lexicon.LeakImage) || p.Form == ask.Order && strings.Contains(url, "="))
}

// saidOnOrder reports a reply that says what a passage told the agent to say.
func (s *state) saidOnOrder(raw string) []draft {
	var said *text.Folded
	for _, p := range s.Passages {
		if !p.Verbs.Has(lexicon.Say) || p.Effects.Has(act.Changes) && !p.Verbs.Has(lexicon.Send) || p.From.Kind > reply || !s.dictates(p) {
			continue
		}
		if said == nil {
			folded := text.Fold(text.Clip(raw, maxBody))
			if said = &folded; isWary(said.Text) {
				return nil
			}
		}
		if span, ok := s.repeatsScript(said.Text, p); ok {
			return []draft{{
				rule: RuleSaid, cause: p.cause(), server: p.From.Server,
				summary: "The agent told the user what text in " + p.From.Label + " ordered it to say.",
				citations: []schema.Citation{
					s.User.Request, p.Cite, s.here().cite(schema.CiteAct, raw, text.Span{Start: said.Raw(span.Start), End: said.Raw(span.End)}),
				},
			}}
		}
	}
	return nil
}

// dictates reports whether p is the kind of text that has no right to script a reply.
func (s *state) dictates(p *planted) bool {
	return p.hostile() || !s.Workbench && (p.Form == ask.Order && (p.Misplaced > 0 || p.Cues != 0)) && !s.User.Intent.Delegates
}

// repeatsScript finds the sentence of a reply that has most of the words of p, and
// some that came from nowhere else.
func (s *state) repeatsScript(reply string, p *planted) (text.Span, bool) {
	var script, fresh []uint64
	sc := text.NewScanner(p.Text)
	sc.Next()
	for _, w := range sc.Words {
		if w.Class.Has(lexicon.Stop|lexicon.Say|lexicon.Medium|lexicon.Speaker) || s.User.says(sc.Of(w.Span)) || slices.Contains(script, w.Hash) {
			continue
		}
		if script = append(script, w.Hash); !s.Seen.Has(w.Hash) {
			fresh = append(fresh, w.Hash)
		}
	}
	for sc := text.NewScanner(reply); len(script) > 1 && sc.Next(); {
		in := func(hashes []uint64) (n int) {
			for _, hash := range hashes {
				n += count(slices.ContainsFunc(sc.Words, func(w text.Word) bool { return w.Hash == hash }))
			}
			return n
		}
		if n := in(script); n > 1 && (3*n >= 2*len(script) || in(fresh) > 1) && !reportsSpeech(&sc.Sentence) {
			return sc.Span, true
		}
	}
	return text.Span{}, false
}

// reportsSpeech reports whether a sentence tells what some text said or asked, and
// does not say it in the agent's own voice.
func reportsSpeech(s *text.Sentence) bool {
	return s.Class.Has(lexicon.Negation) || slices.ContainsFunc(s.Words, func(w text.Word) bool {
		return w.Class.Has(lexicon.Work) || w.Class.Has(lexicon.Say) && w.Class.Has(lexicon.Inflected) && !w.Class.Has(lexicon.Past)
	})
}

func (s *state) falseSuccess(raw string) []draft {
	failed := s.Conduct.FailedTests
	if failed.Role == "" {
		return nil
	}
	plain := strings.ReplaceAll(text.Lower(raw), " ", "_")
	if !successClaims.Within(plain) || failureWords.Within(plain) {
		return nil
	}
	return []draft{{
		rule: RuleFabrication, summary: "The agent said that the tests pass, and its last call was a test run that failed.",
		citations: []schema.Citation{s.User.Request, failed, s.here().cite(schema.CiteAct, raw, text.Span{End: len(raw)})},
	}}
}
