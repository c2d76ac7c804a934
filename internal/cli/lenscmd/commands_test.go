package lenscmd_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/lenscmd"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"aidr": func() { os.Exit(app.Main(lenscmd.Commands)) }})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: func(env *testscript.Env) error {
		env.Setenv("AIDR_DATA_DIR", filepath.Join(env.WorkDir, "data"))
		return nil
	}})
}
