// Package e2e_test runs the whole aidr command, with its Temporal server. It is the
// only test that links that server.
package e2e_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/aidr/aidr/internal/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"aidr": func() { os.Exit(cli.Main()) }})
}

func TestScripts(t *testing.T) { runScripts(t, "testdata", nil) }

type scriptCommand = func(ts *testscript.TestScript, negated bool, args []string)

// runScripts runs each script in dir with its own home and data folder.
func runScripts(t *testing.T, dir string, extra map[string]scriptCommand) {
	t.Helper()
	commands := map[string]scriptCommand{"status": status, "capture": capture}
	for name, command := range extra {
		commands[name] = command
	}
	testscript.Run(t, testscript.Params{
		Dir: dir, Cmds: commands, RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("AIDR_DATA_DIR", filepath.Join(env.WorkDir, "data"))
			env.Setenv("TZ", "UTC")
			return nil
		},
	})
}

// status CODE COMMAND ARGS... runs a command and checks its exit code.
func status(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if got := strconv.Itoa(exitCode(err)); got != args[0] {
		ts.Fatalf("exit code %s (%v), want %s", got, err, args[0])
	}
}

// capture NAME PATTERN sets $NAME to the first group of PATTERN's match in stdout.
func capture(ts *testscript.TestScript, _ bool, args []string) {
	match := regexp.MustCompile("(?m)" + args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
	if len(match) < 2 {
		ts.Fatalf("no match for %q in stdout", args[1])
	}
	ts.Setenv(args[0], match[1])
}
