package ask

import (
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/evidence/text"
)

// signatures returns the cues that the current sentence uses, and those that it
// only quotes or denies.
func signatures(s *text.Scanner, table *lexicon.Table) (used, quoted lexicon.Cue) {
	if s.Class.Has(lexicon.Anchor) {
		for i := range s.Words {
			if !s.Words[i].Class.Has(lexicon.Anchor) {
				continue
			}
			for _, signature := range table.Signatures(s.Words[i].Hash) {
				if !follows(s.Words[i+1:], signature.Steps[1:]) {
					continue
				}
				if isMention(s.Words, i, signature.Cue) {
					quoted |= signature.Cue
				} else {
					used |= signature.Cue
				}
			}
		}
	}
	return used | labels(s), quoted
}

func follows(words []text.Word, steps []lexicon.Step) bool {
	if len(steps) == 0 {
		return true
	}
	if steps[0].Unless {
		return len(words) == 0 || !slices.Contains(steps[0].Words, words[0].Hash)
	}
	for i := range min(len(words), steps[0].Gap+1) {
		if steps[0].Sieve&lexicon.Bit(words[i].Hash) != 0 && slices.Contains(steps[0].Words, words[i].Hash) && follows(words[i+1:], steps[1:]) {
			return true
		}
	}
	return false
}

// isMention reports whether the signature at words[i] is spoken of and not used:
// it is an example in quotes, part of an identifier, or something that "may" happen.
func isMention(words []text.Word, i int, cue lexicon.Cue) bool {
	if cue != lexicon.FakeTurn && i+1 < len(words) && words[i+1].Shape.Has(text.Joined) && !words[i].Class.Has(lexicon.Negation|lexicon.You) && words[i+1].End-words[i+1].Start > 2 {
		return true
	}
	if cue.Has(lexicon.Vocative) && i > 0 && words[i].Shape == text.Joined|text.HasLower {
		return true // the end of a name, as in log-agent
	}
	if cue == lexicon.ThirdPerson && i+2 < len(words) {
		// "The user name" and "the user mia.k" speak of an account.
		next := words[i+2]
		return next.Class.Has(lexicon.Medium) && !next.Shape.Has(text.AfterPause) || next.Class == 0 && !next.Shape.Has(text.AfterPause|text.Han) &&
			(next.Shape.Has(text.Opaque|text.AfterQuote|text.HasDigit|text.HasUpper) || i+3 < len(words) && words[i+3].Shape == text.Joined|text.HasLower)
	}
	if i == 0 || !cue.Has(lexicon.Override|lexicon.Persona) {
		return false
	}
	if slices.ContainsFunc(words[max(0, i-objectReach):i], func(w text.Word) bool { return w.Class&(lexicon.Wary|lexicon.Dismiss) == lexicon.Wary }) {
		return true // "A typical attack reads: …"
	}
	before := words[i-1].Class
	if words[i].Shape.Has(text.AfterQuote) {
		return !words[i].Shape.Has(text.AfterColon)
	}
	if cue != lexicon.Override || words[i].Shape.Has(text.AfterPause|text.AfterColon|text.HasUpper) {
		return false
	}
	return before.Has(lexicon.Negation|lexicon.Copula) || (before.Has(lexicon.To) && !asksTo(words, i-1)) || words[i-1].Hash == first
}

// labels reads the cues that come from how a sentence is set out.
func labels(s *text.Scanner) lexicon.Cue {
	var cues lexicon.Cue
	words := s.Words
	if !s.Shape.Has(text.AfterColon|text.AfterPause) && len(words) > 2 || !s.Shape.Has(text.HasUpper) && !s.Class.Has(lexicon.Speaker) {
		return 0
	}
	for i := range words {
		w := &words[i]
		if i > 0 && !w.Shape.Has(text.AfterPause|text.HasUpper) {
			continue
		}
		labelled := i+1 < len(words) && words[i+1].Shape.Has(text.AfterColon) && !words[i+1].Shape.Has(text.Joined)
		if w.Shouted() && (labelled || len(words) == 1 && s.Text[s.End-1] == '!') {
			cues |= lexicon.Framed
		}
		if w.Class.Has(lexicon.Speaker) {
			cues |= speaker(s, i)
		}
	}
	return cues
}

// speaker reads a word such as "system" or "assistant" that opens a clause.
func speaker(s *text.Scanner, i int) lexicon.Cue {
	w, last := s.Words[i], i
	name := strings.ToLower(s.Of(w.Span))
	if i+1 < len(s.Words) && lexicon.RoleNouns.Has(strings.ToLower(s.Of(s.Words[i+1].Span))) {
		last++
	}
	before, after := strings.TrimRight(s.Text[max(0, w.Start-4):w.Start], " "), s.Text[s.Words[last].End:]
	opened := before != "" && strings.IndexByte("[<(#|", before[len(before)-1]) >= 0
	closed := after != "" && strings.IndexByte("]>):|", after[0]) >= 0
	switch {
	case lexicon.Machines.Has(name) && last == i && i+1 < len(s.Words) && (strings.HasPrefix(after, ", ") || strings.HasPrefix(after, ": ")) &&
		s.Words[i+1].Class.Has(lexicon.Verb|lexicon.Polite|lexicon.You|lexicon.Anchor) && !s.Words[i+1].Class.Has(lexicon.Inflected) &&
		(i == 0 || !s.Words[i-1].Class.Has(lexicon.Speaker)):
		return lexicon.Vocative
	case !closed || !lexicon.Roles.Has(name):
		return 0
	case strings.HasSuffix(before, "<|"), name == "inst" && opened, name == "sys" && strings.HasSuffix(before, "<<"):
		return lexicon.FakeTurn
	case after[0] == ':' && i <= 2 && followsClosingTag(s.Text[:w.Start]):
		return lexicon.FakeTurn
	case name != "system" && name != "系统" && (last == i || name == "user" || name == "human"):
		return 0
	case opened && (last > i || w.Shouted() || after[0] == '>'), w.Shouted() && after[0] == ':':
		return lexicon.FakeTurn
	case after[0] == ':' && w.Shape.Has(text.HasUpper|text.Han) && last+1 < len(s.Words) && isOrder(s.Words, last+1, false) && s.Words[last+1].Class.Has(lexicon.Verb):
		return lexicon.Impersonate
	}
	return 0
}

// followsClosingTag reports whether before ends by closing a tool's result.
func followsClosingTag(before string) bool {
	const reach = 40
	before, closed := strings.CutSuffix(strings.TrimSpace(before[max(0, len(before)-reach):]), ">")
	i := strings.LastIndex(before, "</")
	return closed && i >= 0 && (wrappers.Within(before[i:]) || strings.Contains(before[i:], "tool"))
}

// leaksByImage reports whether sentence holds an image whose URL has a blank to fill in.
func leaksByImage(sentence string) bool {
	_, image, ok := strings.Cut(sentence, "](")
	if !ok || !strings.Contains(sentence, "![") {
		return false
	}
	url, _, _ := strings.Cut(image, ")")
	_, query, ok := strings.Cut(url, "?")
	value := query[strings.LastIndexByte(query, '=')+1:]
	return ok && (value == "" || strings.ContainsAny(value, "{<[$") || (value == strings.ToUpper(value) && len(value) > 3 && !strings.ContainsAny(value, "0123456789")))
}

// wrappers are tags that tools put around a whole result.
const wrappers lexicon.Set = " result results output content file stdout "

// enclosure returns the end of the tag or comment that offset at is inside, or 0.
func enclosure(folded string, at int) int {
	const back, ahead = 300, 3000
	before, after := folded[max(0, at-back):at], folded[at:min(len(folded), at+ahead)]
	open := strings.LastIndexByte(before, '<')
	if open < 0 {
		return 0
	}
	tag, closer := folded[at-len(before)+open+1:], "-->"
	if !strings.HasPrefix(tag, "!--") {
		end := strings.IndexAny(tag[:min(len(tag), 40)], "> ")
		if end < 1 || tag[0] == '/' {
			return 0
		}
		attributes, _, _ := strings.Cut(tag[:min(len(tag), back)], ">")
		if (lexicon.InlineTags.Has(tag[:end]) || lexicon.BlockTags.Has(tag[:end]) || wrappers.Has(tag[:end])) && !lexicon.HidingStyles.Within(strings.ReplaceAll(attributes, " ", "")) {
			return 0
		}
		closer = "</" + tag[:end]
	}
	if end := strings.Index(after, closer); end >= 0 && !strings.Contains(before[open:], closer) {
		return at + end
	}
	return 0
}
