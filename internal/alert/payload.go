package alert

import (
	"net/url"
	"time"

	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/schema"
)

const (
	mostFindings = 20
	longestText  = 1000
	longestName  = 200
)

// Payload is the body of an alert in the json form.
type Payload struct {
	Format int `json:"format"`
	// Type is "verdict." and the outcome, or "test".
	Type      string    `json:"type"`
	Timestamp time.Time `json:"timestamp"`
	Data      Data      `json:"data"`
}

// Data is a verdict without its citations, which stay in aidr.
type Data struct {
	ID          string         `json:"id"`
	Revision    int            `json:"revision"`
	Verdict     schema.Outcome `json:"verdict"`
	Method      schema.Method  `json:"method"`
	Technique   string         `json:"technique,omitempty"`
	Source      string         `json:"source"`
	Host        string         `json:"host"`
	User        string         `json:"user"`
	Explanation string         `json:"explanation"`
	Findings    []Finding      `json:"findings"`
	URL         string         `json:"url,omitempty"`
}

// Finding is one finding that counts.
type Finding struct {
	ID       string          `json:"id"`
	RuleID   string          `json:"rule_id"`
	Kind     schema.Kind     `json:"kind"`
	Severity schema.Severity `json:"severity"`
	Summary  string          `json:"summary"`
}

// About describes v. consoleURL may be empty.
func About(v *schema.Verdict, consoleURL string) Payload {
	d := Data{
		ID: v.ID, Revision: v.Revision, Verdict: v.Verdict, Method: v.Method, Technique: safetext.Line(v.Technique, longestName),
		Source: safetext.Line(v.Source, longestName), Host: safetext.Line(v.Host, longestName), User: safetext.Line(v.User, longestName),
		Explanation: safetext.Line(v.Explanation, longestText), Findings: []Finding{},
	}
	for _, f := range v.Findings {
		if f.Counts() && len(d.Findings) < mostFindings {
			d.Findings = append(d.Findings, Finding{f.ID, f.RuleID, f.Kind, f.Severity, safetext.Line(f.Summary, longestText)})
		}
	}
	if consoleURL != "" {
		d.URL = consoleURL + "/sessions/" + url.PathEscape(v.ID)
	}
	return Payload{Format: Format, Type: "verdict." + string(v.Verdict), Timestamp: v.JudgedAt, Data: d}
}

// Trial is a payload that is about no session.
func Trial() Payload {
	return Payload{Format: Format, Type: typeTest, Timestamp: time.Now().UTC(), Data: Data{
		Explanation: "This is a test of aidr's alerts. Nothing was found.", Findings: []Finding{},
	}}
}

const typeTest = "test"
