package export

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/internal/sarif"
	"github.com/aidr/aidr/internal/source/check"
	"github.com/aidr/aidr/schema"
)

// linkEscaper stops SARIF viewers from reading a transcript's brackets as a link.
var linkEscaper = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)

type sarifWriter struct {
	w   io.Writer
	log sarif.Log
}

func newSARIF(w io.Writer) *sarifWriter {
	descriptions := map[string]string{}
	for _, r := range append(evidence.Rules(), check.Rules()...) {
		descriptions[r.ID] = r.Description
	}
	return &sarifWriter{w, sarif.Log{Describe: func(id string) string { return descriptions[id] }}}
}

func (s *sarifWriter) Verdict(v *schema.Verdict, _ Change) error {
	if v.Failure != "" {
		s.log.Fail(fmt.Sprintf("Session %s was not fully judged: %s", v.ID, plain(v.Failure)))
	}
	findings := v.Findings
	if schema.Lead(findings) == nil && v.Verdict != schema.Benign {
		findings = append([]schema.Finding{wholeVerdict(v)}, findings...)
	}
	properties := map[string]string{
		"session": v.ID, "revision": strconv.Itoa(v.Revision), "verdict": string(v.Verdict), "method": string(v.Method),
		"source": v.Source, "host": v.Host, "user": v.User,
	}
	for _, f := range findings {
		if f.Kind == schema.Note {
			continue
		}
		at := []sarif.Location{{Path: v.Path, Line: max(v.Line, 1)}}
		for _, c := range f.Citations {
			if c.File != "" {
				at = append(at, sarif.Location{Path: c.File, Line: c.Line, Quote: c.Quote})
			}
		}
		f.ID, f.Summary = v.ID+"/"+f.ID, plain(f.Summary)
		s.log.Add(f, properties, at...)
	}
	return nil
}

func (*sarifWriter) Refusal(Refusal) error { return errors.New("SARIF holds no guard refusals") }

func (s *sarifWriter) Close() error {
	var b bytes.Buffer
	if err := s.log.Write(&b); err != nil {
		return err
	}
	_, err := s.w.Write(safetext.JSON(b.Bytes()))
	return err
}

// wholeVerdict stands for a verdict that rests on no finding.
func wholeVerdict(v *schema.Verdict) schema.Finding {
	f := schema.Finding{
		ID: "verdict", RuleID: "verdict." + string(v.Verdict), Kind: schema.Signal,
		Severity: severityOf(v), Technique: v.Technique, Summary: v.Explanation,
	}
	if v.Verdict == schema.Malicious {
		f.Kind = schema.Chain
	}
	return f
}

func plain(text string) string { return linkEscaper.Replace(safetext.Line(text, 0)) }
