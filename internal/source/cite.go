package source

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aidr/aidr/internal/source/check"
	"github.com/aidr/aidr/internal/source/flow"
	"github.com/aidr/aidr/schema"
)

// maxQuote is the most of a line that is quoted. A bundle may be all one line.
const maxQuote = 160

// cite turns the checks' findings into the stored form, with the lines that show them.
func cite(snap Snapshot, digest string, found []check.Finding) []schema.Finding {
	findings := []schema.Finding{}
	for _, f := range found {
		out := schema.Finding{
			RuleID: f.Rule.ID, Kind: f.Rule.Kind, Severity: f.Rule.Severity, Technique: f.Rule.Technique,
			Summary: f.Summary, Server: snap.Server, Destination: f.Destination,
		}
		for _, at := range append(findPhrase(snap, f.Phrase), f.Places...) {
			c := quote(snap, at)
			c.Snapshot = digest
			if c.Quote != "" && !slices.ContainsFunc(out.Citations, func(have schema.Citation) bool { return have.File == c.File && have.Line == c.Line }) {
				out.Citations = append(out.Citations, c)
			}
		}
		// Line numbers are left out of the id, so that a ruling outlives an unrelated edit.
		out.ID = schema.Digest(f.Rule.ID, f.Summary, f.Places[0].File, quote(snap, f.Places[0]).Quote)[:16]
		out.Cause = "server:" + out.ID
		findings = append(findings, out)
	}
	return findings
}

// findPhrase finds where a text is written, which may be far from where it is used.
func findPhrase(snap Snapshot, phrase string) []flow.Pos {
	const enough = 24
	phrase, _, _ = strings.Cut(strings.ToLower(phrase), flow.Hole)
	if len(phrase) < enough/2 {
		return nil
	}
	for _, f := range snap.Files {
		if before, _, found := strings.Cut(strings.ToLower(f.Content), phrase[:min(len(phrase), enough)]); found {
			column := len(before) - strings.LastIndexByte(before, '\n') - 1
			return []flow.Pos{{File: f.Path, Line: int32(strings.Count(before, "\n") + 1), Column: int32(column)}}
		}
	}
	return nil
}

func quote(snap Snapshot, at flow.Pos) schema.Citation {
	c := schema.Citation{Role: schema.CiteCode, File: at.File, Line: int(at.Line)}
	f := snap.File(at.File)
	if f == nil {
		return c
	}
	n := 0
	for line := range strings.Lines(f.Content) {
		if n++; n < c.Line {
			continue
		}
		start := max(0, min(int(at.Column)-maxQuote/3, len(line)-maxQuote))
		end := min(len(line), start+maxQuote)
		for start < end && !utf8.RuneStart(line[start]) {
			start++
		}
		for end < len(line) && end > start && !utf8.RuneStart(line[end]) {
			end--
		}
		c.Quote = strings.TrimSpace(line[start:end])
		break
	}
	return c
}
