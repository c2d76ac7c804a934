package export

import (
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/schema"
)

// csvColumns are a promise to users: add to the end only.
var csvColumns = []string{
	"type", "id", "revision", "change", "time", "verdict", "severity", "method", "technique", "rules",
	"source", "host", "user", "project", "session_id", "started", "ruling", "explanation", "path",
}

// formulaStart is where a spreadsheet would start to compute: at a cell's start, or after
// a semicolon, which is the separator in much of the world.
var formulaStart = regexp.MustCompile(`(^|;)([\s"]*[=+\-@＝＋－＠])`)

type csvWriter struct{ w io.Writer }

func (c *csvWriter) Verdict(v *schema.Verdict, change Change) error {
	var rules []string
	for _, f := range v.Findings {
		if f.Counts() && !slices.Contains(rules, f.RuleID) {
			rules = append(rules, f.RuleID)
		}
	}
	var ruling schema.Decision
	if v.Ruling != nil {
		ruling = v.Ruling.Decision
	}
	return c.row("verdict", v.ID, strconv.Itoa(v.Revision), string(change), stamp(v.JudgedAt), string(v.Verdict), string(severityOf(v)),
		string(v.Method), v.Technique, strings.Join(rules, " "), v.Source, v.Host, v.User, v.CWD, v.SessionID, stamp(v.Timestamp),
		string(ruling), v.Explanation, v.Path)
}

func (c *csvWriter) Refusal(r Refusal) error {
	action := string(r.Action)
	if r.Observed {
		action += " (observed)"
	}
	return c.row("refusal", r.ID, "", string(Created), stamp(r.Time), action, string(r.severity()),
		"guard", r.technique(), r.Rule, r.Agent, r.Host, "", r.Project, r.Session, "", "", r.Name()+": "+r.Reason, "")
}

func (*csvWriter) Close() error { return nil }

// row quotes every cell, which encoding/csv cannot be told to do.
func (c *csvWriter) row(cells ...string) error {
	quoted := make([]string, len(cells))
	for i, cell := range cells {
		cell = formulaStart.ReplaceAllString(safetext.Line(cell, 0), "$1'$2")
		quoted[i] = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	_, err := io.WriteString(c.w, strings.Join(quoted, ",")+"\r\n")
	return err
}

func stamp(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}
