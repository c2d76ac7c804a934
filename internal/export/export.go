// Package export writes verdicts and guard refusals in the forms that other tools take in.
package export

import (
	"fmt"
	"io"

	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/lenses"
	"github.com/aidr/aidr/schema"
)

// Change says how a verdict stands to those exported before it.
type Change string

// The changes.
const (
	Created Change = "created"
	Updated Change = "updated"
	// Closed means that the session was picked once, and no longer is.
	Closed Change = "closed"
)

// Refusal is a guard's objection, and the host that it was made on.
type Refusal struct {
	guard.Decision
	Host string
}

// Writer writes one format. But for SARIF, each call's output is out when it returns.
type Writer interface {
	Verdict(v *schema.Verdict, change Change) error
	Refusal(r Refusal) error
	Close() error
}

// The formats.
const (
	SARIF = "sarif"
	OCSF  = "ocsf"
	CSV   = "csv"
)

// Options are what the formats need besides the verdicts.
type Options struct {
	// Guidance names the techniques.
	Guidance lenses.Guidance
	// ConsoleURL, if set, gives each OCSF event a link.
	ConsoleURL string
	// Resumed leaves out CSV's header, which an earlier run wrote.
	Resumed bool
}

// NewWriter returns the writer of a format.
func NewWriter(w io.Writer, format string, opts Options) (Writer, error) {
	switch format {
	case SARIF:
		return newSARIF(w), nil
	case OCSF:
		return &ocsfWriter{w, opts}, nil
	case CSV:
		c := &csvWriter{w}
		if opts.Resumed {
			return c, nil
		}
		return c, c.row(csvColumns...)
	}
	return nil, fmt.Errorf("--format %q: use sarif, ocsf or csv", format)
}

// severityOf is that of the finding that weighs most, or failing one, of the outcome.
func severityOf(v *schema.Verdict) schema.Severity {
	lead := schema.Lead(v.Findings)
	switch {
	case v.Verdict == schema.Benign:
		return schema.SeverityInfo
	case lead != nil:
		return lead.Severity
	case v.Verdict == schema.Malicious:
		return schema.SeverityHigh
	case v.Verdict == schema.Suspicious:
		return schema.SeverityMedium
	}
	return schema.SeverityLow
}

func (r Refusal) severity() schema.Severity {
	if lead := schema.Lead(r.Findings); lead != nil {
		return lead.Severity
	}
	return schema.SeverityMedium
}

func (r Refusal) technique() string {
	if lead := schema.Lead(r.Findings); lead != nil {
		return lead.Technique
	}
	return ""
}
