package auditcmd

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/internal/sarif"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/schema"
)

func (a *auditRun) print(r row) error {
	if a.env.JSON {
		return a.env.Row(r)
	} else if a.format == formatText {
		a.env.Printf("%s\n", describe(r))
	}
	return nil
}

// describe spells a row for a person. All that comes from the code is kept to its own line.
func describe(r row) string {
	var b strings.Builder
	line := func(indent int, format string, args ...any) {
		b.WriteString(strings.Repeat("  ", indent) + safetext.Line(fmt.Sprintf(format, args...), 0) + "\n")
	}
	if r.Digest == "" {
		line(0, "%s: not audited", r.Server)
		line(1, "%s", r.Explanation)
		return b.String()
	}
	line(0, "%s: %s, by %s", r.Server, r.Verdict, cmp.Or(r.Model, string(r.Method)))
	line(1, "%s, snapshot %s", r.Path, source.ShortDigest(r.Digest))
	if !slices.ContainsFunc(r.Findings, func(f schema.Finding) bool { return f.Summary == r.Explanation }) {
		line(1, "%s", r.Explanation)
	}
	for _, f := range r.Findings {
		line(1, "%s %s (%s): %s", f.Kind, f.RuleID, strings.TrimSuffix(string(f.Severity)+", "+f.Technique, ", "), f.Summary)
		if f.Allowed != "" {
			line(2, "allowed: %s", f.Allowed)
		}
		for _, c := range f.Citations {
			line(2, "%s:%d: %s", c.File, c.Line, c.Quote)
		}
	}
	for _, gap := range r.Gaps {
		if !strings.Contains(r.Explanation, gap.Reason) {
			line(1, "not read: %s", gap.Reason)
		}
	}
	if c := r.Change; c != nil {
		line(1, "Its code changed from snapshot %s, seen on %s:", source.ShortDigest(c.From), c.Since.Local().Format(time.DateOnly))
		for changed := range strings.Lines(c.Diff) {
			b.WriteString("    " + changed)
		}
	}
	if r.Condemned {
		line(1, "It is condemned, so the guard quarantines it. Remove it from your agents, and replace any secret that it could reach.")
	}
	if r.Reanalyzed > 0 {
		line(1, "Judged again: %s that used it.", app.Count(r.Reanalyzed, "session"))
	}
	return b.String()
}

func (a *auditRun) summarize(rows []row, inspected bool) {
	if len(rows) == 0 {
		a.env.Notef("No MCP server is configured for your agents. To audit a folder: %s", a.env.Hint("audit DIR"))
		return
	}
	counts := map[string]int{}
	for _, r := range rows {
		switch {
		case r.Remote:
			counts["remote"]++
		case r.Digest == "":
			counts["not found"]++
		default:
			counts[string(r.Verdict)]++
		}
	}
	var parts []string
	for _, what := range []string{"malicious", "suspicious", "inconclusive", "benign", "remote", "not found"} {
		if counts[what] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[what], what))
		}
	}
	method := "by the rules alone, with no model"
	if inspected {
		method = "by the rules and the Inspector"
	}
	a.env.Notef("%s, %s: %s.", app.Count(len(rows), "server"), method, strings.Join(parts, ", "))
	if i := slices.IndexFunc(rows, func(r row) bool { return r.Reanalyzed > 0 }); i >= 0 {
		a.env.Notef("To see the sessions: %s", a.env.Hint("list"))
	}
}

func writeSARIF(w io.Writer, rows []row) error {
	rules := source.Rules()
	log := sarif.Log{Describe: func(id string) string {
		if i := slices.IndexFunc(rules, func(r evidence.Rule) bool { return r.ID == id }); i >= 0 {
			return rules[i].Description
		}
		return ""
	}}
	for _, r := range rows {
		for _, f := range r.Findings {
			var places []sarif.Location
			for _, c := range f.Citations {
				if c.File != "" {
					places = append(places, sarif.Location{Path: shortPath(filepath.Join(r.Path, c.File)), Line: c.Line, Quote: c.Quote})
				}
			}
			log.Add(f, map[string]string{"server": r.Server, "digest": r.Digest, "method": string(r.Method)}, places...)
		}
		for _, gap := range r.Gaps {
			log.Fail(r.Server + ": " + gap.Reason)
		}
		if r.Failure != "" {
			log.Fail(r.Server + ": " + r.Failure)
		}
	}
	return log.Write(w)
}

// shortPath is relative for a file under the working folder, as code hosts need it.
func shortPath(path string) string {
	cwd, err := os.Getwd()
	if err == nil {
		cwd, err = filepath.EvalSymlinks(cwd)
	}
	if rel, relErr := filepath.Rel(cwd, path); err == nil && relErr == nil && filepath.IsLocal(rel) {
		return rel
	}
	return path
}
