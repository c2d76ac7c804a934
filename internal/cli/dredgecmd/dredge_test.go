package dredgecmd_test

import (
	"os"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/dredgecmd"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"aidr": func() { os.Exit(app.Main(dredgecmd.Commands)) }})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: func(env *testscript.Env) error {
		env.Setenv("HOME", env.WorkDir)
		env.Setenv("USERPROFILE", env.WorkDir)
		return nil
	}})
}

func TestParseSince(t *testing.T) {
	now := time.Date(2026, 3, 15, 12, 0, 0, 0, time.FixedZone("", 3600))
	for text, want := range map[string]string{
		"90m": "03-15 10:30", "7d": "03-08 12:00", "2w": "03-01 12:00", "2026-01-31": "01-31 00:00", "2026-01-31T10:00:00Z": "01-31 11:00",
		"7": "", "-3h": "", "01/02/2026": "",
	} {
		got, err := dredgecmd.ParseSince(text, now)
		if (err != nil) != (want == "") || (err == nil && got.In(now.Location()).Format("01-02 15:04") != want) {
			t.Errorf("%s gave %v, %v", text, got, err)
		}
	}
}
