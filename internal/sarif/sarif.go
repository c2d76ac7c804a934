// Package sarif writes findings as a SARIF 2.1.0 log, which code hosts and editors show
// beside the lines that they cite.
package sarif

import (
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aidr/aidr/schema"
)

const schemaURL = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// Location is a line of a file.
type Location struct {
	// Path is absolute, or relative to the folder that the log is read in.
	Path string
	// Line counts from 1. Zero means the whole file.
	Line  int
	Quote string
}

// Log is one run of aidr. Its zero value is an empty log.
type Log struct {
	// Describe returns a rule's one-sentence description, or "". It may be nil.
	Describe func(ruleID string) string

	rules    []rule
	results  []result
	failures []notification
}

// Add records a finding, which is at the first of its locations. Properties are kept with it.
func (l *Log) Add(f schema.Finding, properties map[string]string, locations ...Location) {
	r := result{
		RuleID: f.RuleID, RuleIndex: l.rule(f), Level: levelOf(f), Message: message{f.Summary},
		Fingerprints: map[string]string{"aidrFinding/v1": f.ID},
		Properties:   map[string]string{"kind": string(f.Kind), "severity": string(f.Severity), "technique": f.Technique},
	}
	for key, value := range properties {
		r.Properties[key] = value
	}
	for i, at := range locations {
		if i == 0 {
			r.Locations = []location{locationOf(at, 0)}
		} else {
			r.Related = append(r.Related, locationOf(at, i))
		}
	}
	if f.Allowed != "" || f.Dismissed {
		r.Suppressions = []suppression{{"external", f.Allowed}}
	}
	l.results = append(l.results, r)
}

// Fail records something that could not be judged, so that an empty log does not pass for a clean one.
func (l *Log) Fail(reason string) {
	l.failures = append(l.failures, notification{"error", message{reason}})
}

// Write writes the log.
func (l *Log) Write(w io.Writer) error {
	var r run
	r.Tool.Driver = driver{Name: "aidr", Rules: l.rules}
	r.Results = append([]result{}, l.results...)
	r.Invocations = []invocation{{len(l.failures) == 0, l.failures}}
	enc := json.NewEncoder(w)
	enc.SetIndent("", "  ")
	enc.SetEscapeHTML(false)
	if err := enc.Encode(document{schemaURL, "2.1.0", []run{r}}); err != nil {
		return fmt.Errorf("write SARIF: %w", err)
	}
	return nil
}

func (l *Log) rule(f schema.Finding) int {
	if i := slices.IndexFunc(l.rules, func(r rule) bool { return r.ID == f.RuleID }); i >= 0 {
		return i
	}
	r := rule{ID: f.RuleID}
	r.Properties.Tags = []string{"security"}
	r.Properties.Severity = [...]string{"0.0", "0.0", "3.0", "5.5", "8.0", "9.5"}[f.Severity.Rank()]
	if l.Describe != nil && l.Describe(f.RuleID) != "" {
		r.Description = &message{l.Describe(f.RuleID)}
	}
	l.rules = append(l.rules, r)
	return len(l.rules) - 1
}

func levelOf(f schema.Finding) string {
	switch f.Kind {
	case schema.Chain:
		return "error"
	case schema.Note:
		return "note"
	}
	return "warning"
}

func locationOf(at Location, id int) (l location) {
	u := url.URL{Path: filepath.ToSlash(at.Path)}
	if filepath.IsAbs(at.Path) {
		u.Scheme, u.Path = "file", "/"+strings.TrimPrefix(u.Path, "/")
	}
	l.ID, l.Physical.Artifact.URI = id, u.String()
	if at.Line > 0 {
		l.Physical.Region = &region{StartLine: at.Line}
		if at.Quote != "" {
			l.Physical.Region.Snippet = &message{at.Quote}
		}
	}
	return l
}
