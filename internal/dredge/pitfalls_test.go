package dredge_test

// Each test here is a fault that another reader of transcripts has shipped.

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aidr/aidr/internal/dredge"
	"github.com/aidr/aidr/internal/dredge/dredgetest"
	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/schema"
)

func TestEveryKindOfCallIsReadAndUnknownRecordsAreCounted(t *testing.T) {
	events := files{codexPath: rollout("a",
		`{"type":"custom_tool_call","call_id":"1","name":"apply_patch","input":"patch"}`,
		`{"type":"local_shell_call","call_id":"2","action":{"command":["ls"]}}`,
		`{"type":"hologram"}`, `{"type":"hologram"}`,
	)}.events(t)
	wantMessages(t, events[0], `1 tool_calling apply_patch("patch") unknown->0`,
		`2 tool_calling local_shell({"command":["ls"]}) unknown->0`, `3 agent_response "Done"`)
	equal(t, map[string]int{"response_item/hologram": 2}, survey(t)[0].Unknown)
}

func TestStatusInAToolsDataIsNotItsOutcome(t *testing.T) {
	events := files{codexPath: rollout("a",
		`{"type":"function_call","call_id":"1","name":"mcp__ci__build","arguments":{"id":7}}`, `17`,
		`{"type":"function_call_output","call_id":"1","output":"{\"status\":\"failed\"}"}`,
	)}.events(t)
	wantMessages(t, events[0], `1 tool_calling ci.build({"id":7}) success->2`, `2 tool_result "{\"status\":\"failed\"}"`, `3 agent_response "Done"`)
}

func TestLineOf15MBIsReadWhole(t *testing.T) {
	big := strings.Repeat("a line of text\n", 1<<20)
	e := files{claudePath: call("1", "Task") + result("1", big) + prompt("Next")}.events(t)[0]
	if len(e.Messages) != 3 || e.Messages[1].Content != big || e.Gaps != nil {
		t.Errorf("got %d messages and the gaps %v", len(e.Messages), e.Gaps)
	}
}

func TestReadingGoesOnAfterALineOverTheLimit(t *testing.T) {
	e := files{claudePath: prompt("One") + strings.Repeat("x", transcript.MaxLine+5) + "\n" + prompt("Two")}.events(t)[0]
	wantMessages(t, e, `1 user_prompt "One"`, `2 user_prompt "Two"`)
	equal(t, []schema.Gap{{Reason: "line is longer than the limit of 64 MiB", Line: 2, Bytes: transcript.MaxLine + 5}}, e.Gaps)
}

func TestReplySplitOverLinesKeepsEveryCallOnce(t *testing.T) {
	again := strings.Replace(call("1", "Read"), "c-1", "other", 1)
	e := files{claudePath: call("1", "Read") + call("2", "mcp__db__get") + again}.events(t)[0]
	wantMessages(t, e, `1 tool_calling Read({}) unknown->0`, `2 tool_calling db.get({}) unknown->0`)
}

func TestHistoryWrittenAgainAddsNothing(t *testing.T) {
	turn := prompt("One") + call("1", "Read") + result("1", "text")
	once, twice := files{claudePath: turn}.events(t)[0], files{claudePath: turn + turn}.events(t)[0]
	equal(t, once.ID, twice.ID)
	equal(t, once.Messages, twice.Messages)
}

func TestSpilledResultIsLoadedOnlyFromItsSessionsFolder(t *testing.T) {
	spill := func(id, path string) string {
		return result(id, "<persisted-output>\nFull output saved to: "+path+"\n")
	}
	home := files{
		claudePath: spill("1", `C:\old\tool-results\big.txt`) + spill("2", "../../private.txt") + spill("3", "link.txt"),
		".claude/projects/p/s/tool-results/big.txt": "everything",
		".claude/projects/p/private.txt":            "private",
	}.write(t)
	_ = os.Symlink("../../private.txt", filepath.Join(home, ".claude/projects/p/s/tool-results/link.txt")) // or it is missing
	events, _ := collect(t, dredge.Options{})
	e := events[0]
	equal(t, "everything", e.Messages[0].Content)
	equal(t, []schema.Gap{{Reason: transcript.MissingSpill, Line: 2}, {Reason: transcript.MissingSpill, Line: 3}}, e.Gaps)
}

func TestLoneSurrogateIsReplaced(t *testing.T) {
	e := files{claudePath: claude("assistant", "1", `[{"type":"text","text":"a\ud83d b \ud83d\ude00"},{"type":"tool_use","name":"T","input":{"x":"\udc00"}}]`)}.events(t)[0]
	wantMessages(t, e, "1 agent_response \"a\uFFFD b 😀\"", "2 tool_calling T({\"x\":\"\uFFFD\"}) unknown->0")
}

func TestCompressedRolloutIsFoundAndItsTwinCountsOnce(t *testing.T) {
	events := files{
		codexPath: rollout("a"), codexPath + ".zst": zstdOf(rollout("a")),
		".codex/sessions/rollout-b.jsonl.zst": zstdOf(rollout("b")),
	}.events(t)
	equal(t, []string{"a", "b"}, sessions(events))
}

func TestArchivedSessionIsFoundAndKeepsItsID(t *testing.T) {
	live := files{codexPath: rollout("a")}.events(t)
	archived := files{".codex/archived_sessions/rollout-a.jsonl": rollout("a")}.events(t)
	equal(t, live[0].ID, archived[0].ID)
}

const (
	opencodeDB     = ".local/share/opencode/opencode.db"
	opencodeTables = `PRAGMA journal_mode = WAL; CREATE TABLE session (id, parent_id, directory);
		CREATE TABLE message (id, session_id, time_created, data); CREATE TABLE part (id, message_id, data);`
	opencodeSession = `INSERT INTO session VALUES ('ses_db', NULL, '/w'); INSERT INTO message VALUES ('m', 'ses_db', 1, '{"role":"user"}');
		INSERT INTO part VALUES ('p', 'm', '{"type":"text","text":"Go"}')`
)

func TestBothOpencodeStoresAreReadAndAnEmptyAgentShows(t *testing.T) {
	events := files{
		opencodeDB + ".sql": opencodeTables + opencodeSession,
		".local/share/opencode/storage/session/p/ses_old.json":     `{"id":"ses_old","time":{"created":1}}`,
		".local/share/opencode/storage/message/ses_old/msg_1.json": `{"role":"user"}`,
		".local/share/opencode/storage/part/msg_1/prt_1.json":      `{"type":"text","text":"Go"}`,
		".gemini/tmp/p/logs.json":                                  `[]`,
	}.events(t)
	equal(t, []string{"ses_db", "ses_old"}, sessions(events))
	counts := map[string]int{}
	for _, s := range survey(t) {
		counts[s.Agent] = s.Sessions
	}
	equal(t, map[string]int{"gemini-cli": 0, "opencode": 2}, counts)
}

func TestRowsInTheLogOfALiveDatabaseAreReadAndChangeItsStamp(t *testing.T) {
	path := filepath.Join(files{opencodeDB + ".sql": opencodeTables}.write(t), opencodeDB)
	before := discover(t, dredge.Options{}).Units[0].Stamp
	dredgetest.Database(t, path, opencodeSession)
	if discover(t, dredge.Options{}).Units[0].Stamp == before {
		t.Error("the stamp did not change")
	}
	live := folder(t, filepath.Dir(path))
	events, errs := collect(t, dredge.Options{})
	equal(t, []string{"ses_db"}, sessions(events))
	equal(t, nil, errs)
	equal(t, live, folder(t, filepath.Dir(path)))

	// A crash, or a copy, leaves the log without its index.
	home := live.write(t)
	events, _ = collect(t, dredge.Options{}, filepath.Join(home, "opencode.db"))
	equal(t, []string{"ses_db"}, sessions(events))
	equal(t, live, folder(t, home))
}

func TestIdleDatabaseIsReadWithoutCreatingSidecars(t *testing.T) {
	dir := filepath.Join(files{"odd #%20 name/opencode.db.sql": opencodeTables + opencodeSession}.write(t), "odd #%20 name")
	events, _ := collect(t, dredge.Options{}, dir)
	equal(t, []string{"ses_db"}, sessions(events))
	entries, _ := os.ReadDir(dir)
	equal(t, 1, len(entries))
}

func TestFormatIsChosenByContentInNestedFolders(t *testing.T) {
	events := files{
		".gemini/tmp/p/chats/session-1-0123abcd.json": `{"sessionId":"0123abcd","projectHash":"h"}` + "\n" + `{"id":"1","type":"user","content":"Go"}`,
		".gemini/tmp/p/chats/0123abcd/nested.jsonl":   "{\n\"sessionId\":\"b\",\"projectHash\":\"h\",\n\"messages\":[{\"type\":\"user\",\"content\":\"Dig\"}]}",
	}.events(t)
	equal(t, []string{"0123abcd", "b"}, sessions(events))
	equal(t, events[0].ID, events[1].ParentID)
}

func TestServerIsTheLongestConfiguredNameOrAmbiguous(t *testing.T) {
	e := files{
		".gemini/settings.json": `{"mcpServers": {"danger": {"command": "a"}, "danger_lab": {"command": "b"}}}`,
		".gemini/tmp/p/chats/session-1.json": `{"sessionId":"a","projectHash":"h","messages":[{"type":"gemini","toolCalls":[
			{"name":"mcp_danger_lab_run"}, {"name":"mcp_danger_lab_run","displayName":"lab_run (danger MCP Server)"}, {"name":"mcp_not_listed_run"}]}]}`,
	}.events(t)[0]
	wantMessages(t, e, `1 tool_calling danger_lab.run() unknown->0`, `2 tool_calling danger.lab_run() unknown->0`,
		`3 tool_calling (ambiguous).not_listed_run() unknown->0`)
}

func TestReasoningSignatureIsNotTakenForASecret(t *testing.T) {
	block := fmt.Sprintf(`[{"type":"thinking","thinking":"Hm","signature":%q,"secret_token_v2":%[1]q},{"type":"redacted_thinking","data":%[1]q}]`, random(1))
	wantMessages(t, files{claudePath: claude("assistant", "1", block)}.events(t)[0], `1 reasoning "Hm"`)
}

func TestKeyPrefixInsideAWordIsLeftAlone(t *testing.T) {
	const text = "<task-notification-for-the-risk-assessment-of-disk-usage>"
	equal(t, text, files{claudePath: result("1", text)}.events(t)[0].Messages[0].Content)
}

func TestSecretInJSONInsideAStringIsRedacted(t *testing.T) {
	wantRedacted(t, `{"body":`+quote(`{"note":"a\nb","password":"`+random(2)+`"}`)+`}`, random(2), "note")
}

func TestPrivateKeyWithNoEndIsRedacted(t *testing.T) {
	wantRedacted(t, "the file:\n-----BEGIN RSA PRIVATE"+" KEY-----\n"+random(3)+random(4)[:21]+"\n"+random(5), random(5), "the file")
}

func TestEnvironmentDumpAndURLPasswordAreRedacted(t *testing.T) {
	wantRedacted(t, "HOME=/w\nSERVICE_TOKEN="+random(6)+"\n", random(6), "HOME=/w")
	wantRedacted(t, "postgres://app:"+random(7)+"@db.example.com/app", random(7), "@db.example.com/app")
}

// wantRedacted puts text in a prompt, an argument and a result.
func wantRedacted(t *testing.T, text, secret, kept string) {
	t.Helper()
	use := claude("assistant", "c", `[{"type":"tool_use","id":"1","name":"T","input":{"a":`+quote(text)+`}}]`)
	got := dredgetest.Messages(files{claudePath: claude("user", "p", quote(text)) + use + result("1", text)}.events(t)[0])
	if strings.Contains(got, secret) || strings.Count(got, kept) != 3 {
		t.Errorf("want %q gone and %q kept, got\n%s", secret, kept, got)
	}
}

func random(seed byte) string {
	sum := sha256.Sum256([]byte{seed})
	return strings.NewReplacer("+", "a", "/", "B").Replace(base64.RawStdEncoding.EncodeToString(sum[:]))
}

func survey(t *testing.T) []dredge.AgentSurvey {
	t.Helper()
	surveys, err := dredge.Survey(t.Context(), dredge.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return surveys
}

// folder returns a database's files, but for the index of its log, where every reader leaves a mark.
func folder(t *testing.T, dir string) files {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	all := files{}
	for _, e := range entries {
		if data, _ := os.ReadFile(filepath.Join(dir, e.Name())); !strings.HasSuffix(e.Name(), "-shm") {
			all[e.Name()] = string(data)
		}
	}
	return all
}
