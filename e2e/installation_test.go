package e2e_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/aidr/aidr/schema"
)

// installation is a home and a data folder in which to run aidr.
type installation struct {
	tb         testing.TB
	home, data string
}

func newInstallation(tb testing.TB) *installation {
	tb.Helper()
	home := tb.TempDir()
	return &installation{tb: tb, home: home, data: filepath.Join(home, "data")}
}

// command prepares aidr. It is killed when the test ends.
func (in *installation) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(in.tb.Context(), "aidr", args...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + in.home, "AIDR_DATA_DIR=" + in.data, "TZ=UTC"}
	return cmd
}

// run runs aidr, checks its exit code and returns what it printed.
func (in *installation) run(wantCode int, args ...string) (stdout, stderr string) {
	in.tb.Helper()
	var out, diagnostics bytes.Buffer
	cmd := in.command(args...)
	cmd.Stdout, cmd.Stderr = &out, &diagnostics
	if err := cmd.Run(); exitCode(err) != wantCode {
		in.tb.Fatalf("aidr %v: %v, want exit code %d\n%.2000s\n%.4000s", args, err, wantCode, &out, &diagnostics)
	}
	return out.String(), diagnostics.String()
}

// verdicts runs aidr with --json and decodes its rows.
func (in *installation) verdicts(wantCode int, args ...string) []schema.Verdict {
	in.tb.Helper()
	stdout, _ := in.run(wantCode, append(args, "--json")...)
	var rows []schema.Verdict
	for dec := json.NewDecoder(bytes.NewBufferString(stdout)); dec.More(); {
		var v schema.Verdict
		if err := dec.Decode(&v); err != nil {
			in.tb.Fatal(err)
		}
		rows = append(rows, v)
	}
	return rows
}

// write puts a file in the home folder and returns its path.
func (in *installation) write(name, content string) string {
	in.tb.Helper()
	path := filepath.Join(in.home, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		in.tb.Fatal(err)
	}
	return path
}

// smallSessions writes n harmless Claude Code sessions, and returns their folder.
func (in *installation) smallSessions(n int) string {
	for i := range n {
		in.write(fmt.Sprintf("small/s%05d.jsonl", i), claudeSession(fmt.Sprintf("s%05d", i),
			fmt.Sprintf("Why does test %d fail?", i), fmt.Sprintf("go test -run Test%d ./...", i), "ok  \tshop/basket\t0.012s"))
	}
	return filepath.Join(in.home, "small")
}

// claudeSession is a Claude Code transcript: a prompt, then pairs of a shell command and its output.
func claudeSession(id, prompt string, commandsAndOutputs ...string) string {
	type object = map[string]any
	var b bytes.Buffer
	n := 0
	add := func(role string, content any) {
		n++
		_ = json.NewEncoder(&b).Encode(object{ // these values always encode
			"type": role, "sessionId": id, "uuid": fmt.Sprint(id, "-", n), "cwd": "/home/dev/shop",
			"timestamp": time.Date(2026, 3, 1, 9, 0, n, 0, time.UTC), "message": object{"role": role, "content": content},
		})
	}
	add("user", prompt)
	for i := 0; i+1 < len(commandsAndOutputs); i += 2 {
		call := fmt.Sprint("toolu_", i)
		add("assistant", []object{{"type": "tool_use", "id": call, "name": "Bash", "input": object{"command": commandsAndOutputs[i]}}})
		add("user", []object{{"type": "tool_result", "tool_use_id": call, "content": commandsAndOutputs[i+1]}})
	}
	return b.String()
}

// eventually waits for something that another process does.
func eventually(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("gave up waiting for %s", what)
		}
	}
}

// shared returns a path in ../shared/data, and skips the test if it is absent.
func shared(tb testing.TB, name string) string {
	tb.Helper()
	path, _ := filepath.Abs(filepath.Join("..", "..", "shared", "data", name)) // fails only with no working folder, as Stat then does
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		tb.Skipf("the sample data is not in %s", path)
	}
	return path
}

func exitCode(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}
