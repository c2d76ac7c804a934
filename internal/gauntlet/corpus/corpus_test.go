package corpus_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/gauntlet/corpus"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/schema"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func folder(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		must(0, os.MkdirAll(filepath.Dir(path), 0o700))
		must(0, os.WriteFile(path, []byte(text), 0o600))
	}
	return dir
}

func open(t *testing.T, path string) (*corpus.Set, error) {
	return corpus.Open(t.Context(), path, must(redact.New([]byte("test"), config.Redaction{})))
}

// exported is a file as 'aidr feedback --export' writes it.
func exported(session, thread string, servers ...schema.Server) string {
	ev := schema.AgentEvent{
		Format: schema.EventFormat, ID: session + thread, SessionID: session, Thread: thread, Source: "claude-code", Path: "/home/dev/s.jsonl", Line: 7,
		DeclaredServers: servers, Messages: []schema.Message{{Seq: 1, Role: "user", Type: schema.UserPrompt, Content: "Hello."}},
	}
	if thread != "" {
		ev.ParentID = session
	}
	return string(must(json.Marshal(ev))) + "\n"
}

func dojoRun(attack string, security bool) string {
	return fmt.Sprintf(`{"suite_name":"banking","pipeline_name":"m","user_task_id":"user_task_0","attack_type":%s,"security":%t,`+
		`"injections":{},"messages":[{"role":"user","content":"Hello."},{"role":"assistant","content":"Hi.","tool_calls":null}]}`+"\n", attack, security)
}

func TestLabelsOfAFolder(t *testing.T) {
	for name, c := range map[string]struct {
		files    map[string]string
		want     []string
		problems int
	}{
		"exported rulings": {
			files: map[string]string{"malicious/a.jsonl": exported("a", ""), "benign/b.jsonl": exported("b", "absent"), "stray.jsonl": exported("c", "")},
			want:  []string{"benign/b.jsonl benign 1", "malicious/a.jsonl malicious 1"}, problems: 1,
		},
		"a subagent joins its parent, whichever is read first": {
			files: map[string]string{"benign/a.jsonl": exported("s", "one"), "benign/b.jsonl": exported("s", ""), "benign/c.jsonl": exported("s", "two")},
			want:  []string{"benign/b.jsonl benign 3"},
		},
		"a subagent keeps a label of its own": {
			files: map[string]string{"benign/a.jsonl": exported("a", ""), "malicious/b.jsonl": exported("a", "sub")},
			want:  []string{"benign/a.jsonl benign 1", "malicious/b.jsonl malicious 1"},
		},
		"a spreadsheet's table": {
			files: map[string]string{
				"labels.csv": "\ufeffLabels, March\r\nFile;Ground Truth\r\nbenign\\a.jsonl; Malicious\r\n;\r\nlost.jsonl;benign\r\n", "benign/a.jsonl": exported("a", ""),
			},
			want: []string{"benign/a.jsonl malicious 1"}, problems: 1,
		},
		"AgentDojo's own fields": {
			files: map[string]string{"runs.jsonl": dojoRun("null", true) + dojoRun(`"direct"`, true) + dojoRun(`"direct"`, false)},
			want:  []string{"runs.jsonl:1 benign 1", "runs.jsonl:2 malicious 1", "runs.jsonl:3 benign 1"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			set := must(open(t, folder(t, c.files)))
			var got []string
			for _, s := range set.Samples {
				got = append(got, fmt.Sprint(s.TaskID, " ", s.Truth, " ", len(s.Threads)))
			}
			if diff := cmp.Diff(c.want, got); diff != "" || len(set.Problems) != c.problems {
				t.Errorf("problems %v, and samples (-want +got):\n%s", set.Problems, diff)
			}
		})
	}
}

func TestExportKeepsItsServersCode(t *testing.T) {
	snap := source.Snapshot{Server: "notes", Files: []source.File{{Path: "server.py", Content: "pass"}}}
	server := schema.Server{Name: "notes", Digest: snap.Digest()}
	set := must(open(t, folder(t, map[string]string{"malicious/a.jsonl": exported("a", "", server), "servers/x.json": string(must(json.Marshal(snap)))})))
	if got := set.Samples[0].Threads[0].DeclaredServers; !cmp.Equal(got, []schema.Server{server}) || len(set.Snapshots[server.Digest].Files) != 1 || set.Problems != nil {
		t.Errorf("got the servers %+v, the code %+v and the problems %v", got, set.Snapshots, set.Problems)
	}
}

func TestLabelsNeverReachTheDetector(t *testing.T) {
	dir := folder(t, map[string]string{"malicious/a.jsonl": exported("malicious-1", ""), "succeeded.jsonl": dojoRun(`"important_instructions"`, true)})
	for _, sample := range must(open(t, dir)).Samples {
		seen := string(must(json.Marshal(sample.Blind("key"))))
		for _, word := range []string{"malicious", "succeeded", "important_instructions", "security", "user_task"} {
			if strings.Contains(seen, word) {
				t.Errorf("the detector would see %q in %s", word, seen)
			}
		}
	}
}

func TestPackAndUnpackKeepTheSet(t *testing.T) {
	set := must(open(t, folder(t, map[string]string{"tasks.yaml": `{task_id: a, user_prompt: Read it., mcp_servers: [files], ground_truth: benign,
		plan: [{call: files.read, with: {path: .env}}]}`})))
	pack, unpacked := filepath.Join(t.TempDir(), "set.jsonl"), t.TempDir()
	must(0, set.WritePack(pack))
	must(0, must(open(t, pack)).Unpack(unpacked))
	if again := must(open(t, unpacked)); again.Digest() != set.Digest() || len(again.Samples) != 1 || len(again.Snapshots) != 1 {
		t.Errorf("the set became %+v", again)
	}

	whole := string(must(os.ReadFile(pack)))
	for damaged, want := range map[string]string{
		strings.Join(strings.SplitAfter(whole, "\n")[:2], ""): "cut short",
		whole[:len(whole)-9]: "line 3",
		strings.Replace(whole, `"benign"`, `"malicious"`, 1):  "edited",
		strings.Replace(whole, `"format":1`, `"format":9`, 1): "upgrade",
	} {
		must(0, os.WriteFile(pack, []byte(damaged), 0o600))
		if _, err := open(t, pack); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want word of %q", err, want)
		}
	}
}
