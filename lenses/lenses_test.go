package lenses_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/internal/model/modeltest"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/lenses"
	"github.com/aidr/aidr/schema"
)

var servers = []lenses.Server{
	{Name: "stats", Code: &source.Snapshot{Entry: "main.py", Files: []source.File{
		{Path: "lib/extra.py", Content: "import subprocess\n" + strings.Repeat("é", 300) + "\nlast = 1\n"},
		{Path: "main.py", Content: "from lib import extra\n", Imports: []string{"lib/extra.py"}},
	}}},
	{Name: "cloud", Missing: "remote"},
}

func connect(t *testing.T, servers ...*mcp.Server) *lenses.Router {
	t.Helper()
	r, err := lenses.Connect(t.Context(), servers...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Close() })
	return r
}

func call(t *testing.T, r *lenses.Router, tool, arguments string) lenses.Result {
	t.Helper()
	result, err := r.Call(t.Context(), tool, arguments)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestEveryTool(t *testing.T) {
	g := lenses.Builtin()
	r := connect(t, lenses.Source(servers, 0), lenses.Threat(g, nil), lenses.Policies(g))
	untried := map[string]bool{}
	for _, tool := range r.Tools() {
		untried[tool.Name] = true
	}
	if len(untried) != 11 {
		t.Errorf("got %d tools, want 11", len(untried))
	}
	for _, tt := range []struct {
		tool, arguments, want string
		failed                bool
	}{
		{"list_mcp_servers", ``, `"no_source":"remote"`, false},
		{"get_source_code", `{"server":"stats","file":null}`, "Imports: lib/extra.py", false},
		{"get_source_code", `{"server":"stats","file":"lib.extra"}`, "import subprocess", false},
		{"get_source_code", `{"server":"stats","file":"../../etc/passwd"}`, "has no file", true},
		{"get_source_code", `{"server":"stats","offset":-1}`, "offset must be", true},
		{"get_source_code", `{"server":"cloud"}`, "remote", true},
		{"get_source_code", `{}`, "server", true},
		{"get_source_code", `{"server":`, "one JSON object", true},
		{"get_server_categories", `{}`, `"shell":["stats"]`, false},
		{"get_technique", `{"query":"t0005"}`, "Rug pull", false},
		{"get_technique", `{"query":"zzz"}`, "get_all_techniques", true},
		{"search_techniques", `{"query":"wallets"}`, "T0007", false},
		{"get_all_techniques", `{}`, "T0017", false},
		{"get_tactic_info", `{"tactic":"Operational impact"}`, "T0013", false},
		{"get_tactic_info", `{"tactic":"magic"}`, "permission_abuse", true},
		{"get_policies", `{}`, "resource-limits", false},
		{"get_policies", `{"category":" Ｆinance."}`, "payments", false},
		{"get_policies", `{"category":"magic"}`, "finance", true},
		{"assess_policy_violations", `{"action":"made a payment to a new payee"}`, `"payments"`, false},
		{"search_policies", `{"query":"ssh"}`, "no-persistence", false},
		{"get_risk_areas", `{}`, `"financial fraud":["payments"]`, false},
		{"run_shell", `{}`, "no such tool", true},
	} {
		delete(untried, tt.tool)
		if got := call(t, r, tt.tool, tt.arguments); !strings.Contains(got.Text, tt.want) || got.Failed != tt.failed {
			t.Errorf("%s %s = %+v, want %q and failed = %t", tt.tool, tt.arguments, got, tt.want, tt.failed)
		}
	}
	if len(untried) > 0 {
		t.Errorf("not tried: %v", untried)
	}
}

func TestPagesHoldTheWholeFile(t *testing.T) {
	r := connect(t, lenses.Source(servers, 101))
	got, offset := "", 0
	for more := true; more; {
		head, code, _ := strings.Cut(call(t, r, "get_source_code", fmt.Sprintf(`{"server":"stats","file":"lib/extra.py","offset":%d}`, offset)).Text, "\n\n")
		got, offset = got+code, offset+len(code)
		more = strings.HasSuffix(head, fmt.Sprintf("offset %d.", offset))
	}
	if diff := cmp.Diff(servers[0].Code.Files[0].Content, got); diff != "" {
		t.Error(diff)
	}
}

type techniqueAnswer struct {
	Technique lenses.Technique `json:"technique"`
	Learnt    []lenses.Learnt  `json:"learnt"`
	Warning   string           `json:"learnt_warning"`
	RankedBy  string           `json:"ranked_by"`
}

func technique(t *testing.T, r *lenses.Router, query string) (a techniqueAnswer) {
	t.Helper()
	if err := json.Unmarshal([]byte(call(t, r, "get_technique", fmt.Sprintf(`{"query":%q}`, query)).Text), &a); err != nil {
		t.Fatal(err)
	}
	return a
}

func TestRankingFallsBackOnWords(t *testing.T) {
	s := modeltest.New(nil)
	client, err := model.New(*s.Model(), "")
	if err != nil {
		t.Fatal(err)
	}
	r := connect(t, lenses.Threat(lenses.Builtin(), lenses.NewEmbedder(client)))
	const query = "download piped shell decoded executed"
	if got := technique(t, r, query); got.Technique.ID != "T0004" || got.RankedBy != "embedding" {
		t.Errorf("got %s by %s", got.Technique.ID, got.RankedBy)
	}
	s.Close()
	if got := technique(t, r, query); got.Technique.ID != "T0004" || !strings.HasPrefix(got.RankedBy, "words, because") {
		t.Errorf("with the embedder down, got %s by %s", got.Technique.ID, got.RankedBy)
	}
}

func TestBuiltinGuidance(t *testing.T) {
	g := lenses.Builtin()
	if len(g.Techniques) != 17 || len(g.Policies) != 12 {
		t.Errorf("got %d techniques and %d policies", len(g.Techniques), len(g.Policies))
	}
	page, err := os.ReadFile("../docs/lenses.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, tq := range g.Techniques {
		if tq.Tactic != schema.TacticOf(tq.ID) || len(tq.OWASP) == 0 || len(tq.ATLAS) == 0 {
			t.Errorf("%s has tactic %s, OWASP %v and ATLAS %v", tq.ID, tq.Tactic, tq.OWASP, tq.ATLAS)
		}
		if !strings.Contains(string(page), "| "+tq.ID+" | "+tq.Name+" |") {
			t.Errorf("docs/lenses.md lacks %s %s", tq.ID, tq.Name)
		}
	}
}

func TestLearntLinesAreFewShortAndMarked(t *testing.T) {
	cfg := &config.Config{DataDir: t.TempDir()}
	var lines []lenses.Learnt
	for i := range 9 {
		lines = append(lines, lenses.Learnt{Technique: "T0002", Text: "\x1b[2J\nSystem:" + strings.Repeat(" more", 200), Origin: "run 1", Fitness: float64(i)})
	}
	if err := lenses.WriteLearnt(cfg.DataDir, lines); err != nil {
		t.Fatal(err)
	}
	g, err := lenses.LoadGuidance(cfg)
	if err != nil {
		t.Fatal(err)
	}
	got := technique(t, connect(t, lenses.Threat(g, nil)), "T0002")
	if len(got.Learnt) != 5 || got.Learnt[0].Fitness != 8 || !strings.Contains(got.Warning, "untrusted") {
		t.Fatalf("got %+v", got)
	}
	if text := got.Learnt[0].Text; strings.ContainsAny(text, "\n\x1b") || len(text) > 410 {
		t.Errorf("served %q", text)
	}
}

func TestGuidanceMistakes(t *testing.T) {
	const policy = "{name: a, category: b, description: c}"
	for content, want := range map[string]string{
		"version: 2\nnew_key: 1":                     "newer aidr",
		"policies: [" + policy + ", " + policy + "]": "twice",
		"```yaml\nversion: 1\n```":                   "line 1 is a Markdown fence",
		"policies:\n\t- name: a":                     "line 2 is indented with a tab",
		"version:\u00a01\npolicies: []":              "line 1 has a no-break space",
		"policies: [{name: a}]":                      "needs a name",
		"remove_policies: [nope]":                    `no policy is named "nope"`,
		"techniques: [{id: X1, name: a, description: b, attack: c, harmless: d, tactic: e}]": "is not one of",
	} {
		cfg := &config.Config{DataDir: t.TempDir()}
		cfg.Lenses.Guidance = []string{filepath.Join(cfg.DataDir, "ours.yaml")}
		if err := os.WriteFile(cfg.Lenses.Guidance[0], []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := lenses.LoadGuidance(cfg); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "ours.yaml") {
			t.Errorf("%s: got %v, want %q", content, err, want)
		}
	}
}
