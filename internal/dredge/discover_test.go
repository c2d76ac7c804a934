package dredge_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/dredge"
	"github.com/aidr/aidr/internal/dredge/dredgetest"
)

func plain(id, ts, cwd string) string {
	return `{"session_id":"` + id + `","type":"user","text":"Go","ts":"` + ts + `","cwd":"` + cwd + `"}` + "\n"
}

func TestOverridesMoveAnAgentsFolder(t *testing.T) {
	for variable, name := range map[string]string{
		"CLAUDE_CONFIG_DIR": "projects/p/s.jsonl", "CODEX_HOME": "sessions/rollout-a.jsonl", "GEMINI_CLI_HOME": ".gemini/tmp/p/chats/session-1.json",
		"COPILOT_HOME": "session-state/s/events.jsonl", "CLINE_DATA_DIR": "sessions/s/s.messages.json", "XDG_DATA_HOME": "opencode/opencode-beta.db",
	} {
		t.Run(variable, func(t *testing.T) {
			home := files{"moved/" + name: "{}", "moved/auth.json": "{}"}.write(t)
			t.Setenv(variable, filepath.Join(home, "moved"))
			units := discover(t, dredge.Options{}).Units
			if len(units) != 1 || units[0].Path != filepath.Join(home, "moved", name) {
				t.Errorf("got %+v", units)
			}
		})
	}
}

func TestGuardsRecordingsAndExtraPathsJoinTheSearch(t *testing.T) {
	home := files{"data/guard/sessions/a.jsonl": plain("a", "", ""), "data/store/b": plain("b", "", ""), "logs/c": plain("c", "", "")}.write(t)
	opts := dredge.Options{DataDir: filepath.Join(home, "data"), Extra: []string{filepath.Join(home, "logs"), filepath.Join(home, "gone")}}
	events, _ := collect(t, opts)
	equal(t, []string{"a", "c"}, sessions(events))
	events, _ = collect(t, opts, home)
	equal(t, []string{"c"}, sessions(events))
}

func TestFilters(t *testing.T) {
	home := files{
		"logs/both.jsonl":    plain("old", "2020-01-01", "/w") + plain("new", "2020-01-01", "/w/client") + plain("new", "2026-01-01", ""),
		"logs/deep/x/r.json": rollout("codex"),
	}.write(t)
	for want, opts := range map[string]dredge.Options{
		"new codex": {Since: time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)},
		"":          {Since: time.Now().Add(time.Hour)},
		"codex":     {Sources: []string{"codex"}},
		"old new":   {Ignore: []string{"logs/**/r.*"}},
		"old":       {Ignore: []string{"~/logs/deep/", "client"}},
	} {
		events, _ := collect(t, opts, home)
		equal(t, want, strings.Join(sessions(events), " "))
	}
}

func TestStampFollowsEveryFileOfAUnit(t *testing.T) {
	home := files{claudePath: prompt("One")}.write(t)
	seen := map[string]bool{}
	for _, name := range []string{"s.jsonl", "s/subagents/agent-a.jsonl", "s/tool-results/r.txt", "agent-b.jsonl", "t.jsonl"} {
		dredgetest.Write(t, filepath.Join(home, ".claude/projects/p", name), prompt("One"))
		units := discover(t, dredge.Options{}).Units
		if len(units) != 1 || seen[units[0].Stamp] {
			t.Fatalf("after writing %s, got %+v", name, units)
		}
		seen[units[0].Stamp] = true
		equal(t, units[0].Stamp, discover(t, dredge.Options{}).Units[0].Stamp)
	}
}

func TestLinksAndOverlappingPathsNeitherLoopNorDouble(t *testing.T) {
	home := files{"logs/a.jsonl": plain("a", "", "")}.write(t)
	if err := os.Symlink(home, filepath.Join(home, "logs", "loop")); err != nil {
		t.Skip("links cannot be made here")
	}
	events, errs := collect(t, dredge.Options{}, home, filepath.Join(home, "logs"), filepath.Join(home, "logs", "a.jsonl"))
	equal(t, []string{"a"}, sessions(events))
	equal(t, nil, errs)
}

func TestUnknownFormatInAnAgentsFolderIsAFailure(t *testing.T) {
	files{claudePath: `{"v":3,"turn":"Go"}`, ".claude/projects/p/new.jsonl": "", ".claude/projects/p/sessions-index.json": "{}"}.write(t)
	if _, errs := collect(t, dredge.Options{}); len(errs) != 1 || !strings.Contains(errs[0].Error(), "s.jsonl: not a transcript") {
		t.Errorf("got %v", errs)
	}
}

func TestNamesThatAgentsUseHideAndJoinNothingElsewhere(t *testing.T) {
	list := func(reply string) string {
		return `[{"role":"user","content":"Go"},{"role":"assistant","content":"` + reply + `"}]`
	}
	home := files{"tool-results/a.json": list("a"), "subagents/b.json": list("b"), "c.json": list("c"), "c.jsonl": list("d")}.write(t)
	events, _ := collect(t, dredge.Options{}, home)
	equal(t, 4, len(events))
	for _, e := range events {
		if e.ParentID != "" || len(e.Messages) != 2 {
			t.Errorf("%s was taken for a fork", e.Path)
		}
	}
}
