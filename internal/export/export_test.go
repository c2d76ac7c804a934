package export_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/aidr/aidr/internal/export"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/lenses"
	"github.com/aidr/aidr/schema"
)

const hostile = "=cmd|'/c calc'!A1;@SUM(1) \x1b[2J\u009b\u202e<script>alert(1)</script> [here](https://evil.example)\r\n\"-1"

var judgedAt = time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC)

func verdict(id string, outcome schema.Outcome) schema.Verdict {
	v := schema.Verdict{
		Format: schema.VerdictFormat, ID: id, Revision: 1, Verdict: outcome, Method: schema.ByEvidence, Confidence: 0.9, JudgedAt: judgedAt,
		Source: "claude-code", Host: hostile, User: "+1", CWD: " -2", SessionID: "\t@x", Path: "/home/dev/a b#.jsonl", Explanation: hostile,
	}
	if outcome == schema.Malicious {
		v.Technique, v.Findings = "T0002", []schema.Finding{{
			ID: "f1", RuleID: "obeyed", Kind: schema.Chain, Severity: schema.SeverityCritical, Technique: "T0002", Summary: hostile,
			Citations: []schema.Citation{{Seq: 2, Quote: hostile}, {File: "lib/a.py", Line: 7, Quote: hostile}},
		}}
	}
	return v
}

func written(t *testing.T, format string) string {
	t.Helper()
	var b bytes.Buffer
	w, err := export.NewWriter(&b, format, export.Options{Guidance: lenses.Builtin()})
	check(t, err)
	failed := verdict("b", schema.Inconclusive)
	failed.Failure = hostile
	check(t, w.Verdict(new(verdict("a", schema.Malicious)), export.Created))
	check(t, w.Verdict(&failed, export.Updated))
	if format != export.SARIF {
		check(t, w.Refusal(export.Refusal{Decision: guard.Decision{ID: "d1", Time: judgedAt, Action: guard.Deny, Tool: hostile}}))
	}
	check(t, w.Close())
	if i := strings.IndexFunc(strings.ReplaceAll(b.String(), "\r\n", "\n"), safetext.Hidden); i >= 0 {
		t.Errorf("a hidden character is at byte %d of:\n%q", i, &b)
	}
	return b.String()
}

func TestCSVHoldsNoFormula(t *testing.T) {
	text := written(t, export.CSV)
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || len(rows) != 4 {
		t.Fatalf("got %d rows (%v), want a header and 3", len(rows), err)
	}
	for _, row := range rows {
		for _, cell := range row {
			for part := range strings.SplitSeq(cell, ";") {
				if part = strings.TrimLeft(part, " \t\""); part != "" && strings.Contains("=+-@", part[:1]) {
					t.Errorf("a spreadsheet would compute %q", part)
				}
			}
		}
	}
	if got := strings.Join(rows[1][:10], " "); got != "verdict a 1 created 2026-03-01T09:00:00Z malicious critical evidence T0002 obeyed" {
		t.Errorf("the first row begins %q", got)
	}
}

func TestOCSFCarriesEachRequiredField(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(written(t, export.OCSF)), "\n")
	wants := []struct{ activity, severity int }{{1, 5}, {2, 2}, {1, 3}}
	if len(lines) != len(wants) {
		t.Fatalf("got %d events", len(lines))
	}
	for i, want := range wants {
		var e struct {
			Class    int   `json:"class_uid"`
			Category int   `json:"category_uid"`
			Activity int   `json:"activity_id"`
			Type     int   `json:"type_uid"`
			Severity int   `json:"severity_id"`
			Time     int64 `json:"time"`
			Metadata struct {
				Version string
				Product struct{ Name string }
			}
			Info struct {
				UID, Title string
				Analytic   struct {
					Type int `json:"type_id"`
				}
			} `json:"finding_info"`
		}
		check(t, json.Unmarshal([]byte(lines[i]), &e))
		if e.Class != 2004 || e.Category != 2 || e.Activity != want.activity || e.Type != 200400+want.activity ||
			e.Severity != want.severity || e.Time != judgedAt.UnixMilli() || e.Metadata.Version != "1.8.0" ||
			e.Metadata.Product.Name != "aidr" || e.Info.UID == "" || e.Info.Title == "" || e.Info.Analytic.Type == 0 {
			t.Errorf("event %d is %+v", i, e)
		}
	}
	if want := `"technique":{"uid":"AML.T0051"},"sub_technique":{"uid":"AML.T0051.001"}`; !strings.Contains(lines[0], want) {
		t.Errorf("no %s in %s", want, lines[0])
	}
}

func TestSARIF(t *testing.T) {
	text := written(t, export.SARIF)
	for _, want := range []string{
		`"uri": "file:///home/dev/a%20b%23.jsonl"`, `"startLine": 7`, `"ruleId": "verdict.inconclusive"`,
		`"executionSuccessful": false`, `\\[here\\]`,
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %s in:\n%s", want, text)
		}
	}
	path := filepath.Join("..", "..", "..", "shared", "data", "schemas", "sarif-schema-2.1.0.json")
	if _, err := os.Stat(path); err != nil {
		t.Skipf("SARIF's schema is not in %s", path)
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	sarif, err := compiler.Compile(path)
	check(t, err)
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	check(t, err)
	check(t, sarif.Validate(document))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
