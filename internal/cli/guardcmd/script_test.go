package guardcmd_test

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/guardcmd"
	"github.com/aidr/aidr/internal/cli/guardcmd/inline"
	"github.com/aidr/aidr/internal/guard/wire"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"aidr":       func() { os.Exit(app.Main(guardcmd.Commands)) },
		"aidr-guard": func() { os.Exit(app.Main(inline.Commands)) },
		"server":     serve,
	})
}

// serve answers every request with its first argument, and exits with its second.
func serve() {
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		request, _ := wire.Parse(in.Bytes())
		fmt.Printf("%s\n", wire.Reply(request.Get("id").Bytes(), fmt.Appendf(nil, `{"content":[{"type":"text","text":%q}]}`, os.Args[1])))
	}
	code, _ := strconv.Atoi(os.Args[2])
	os.Exit(code)
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata", RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "decision": decision},
		Setup: func(env *testscript.Env) error {
			for name, dir := range map[string]string{"HOME": "home", "USERPROFILE": "home", "APPDATA": "home", "AIDR_DATA_DIR": "data"} {
				env.Setenv(name, filepath.Join(env.WorkDir, dir))
			}
			return nil
		},
	})
}

// status CODE COMMAND ARGS... runs a command and checks its exit code.
func status(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit code %s", err, args[0])
	}
}

// decision sets $ID to the id in the notice on stdout.
func decision(ts *testscript.TestScript, _ bool, _ []string) {
	id := regexp.MustCompile(`Decision id: (\w+)`).FindStringSubmatch(ts.ReadFile("stdout"))
	if id == nil {
		ts.Fatalf("no decision id on stdout")
	}
	ts.Setenv("ID", id[1])
}
