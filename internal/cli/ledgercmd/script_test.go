package ledgercmd_test

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/ledgercmd"
	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/ledger"
	"github.com/aidr/aidr/internal/pay"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"aidr": func() { os.Exit(app.Main(ledgercmd.Commands)) }})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata", RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"fill": fill, "edit": edit},
		Setup: func(env *testscript.Env) error {
			env.Setenv("AIDR_DATA_DIR", filepath.Join(env.WorkDir, "data"))
			return nil
		},
	})
}

// fill adds six entries: a mandate, three cases, a ruling and a guard's refusal.
func fill(ts *testscript.TestScript, _ bool, _ []string) {
	ctx := context.Background()
	cfg, err := config.Load(ts.Getenv("AIDR_DATA_DIR"), "")
	ts.Check(err)
	a, err := pay.Open(cfg)
	ts.Check(err)
	_, _, err = a.Issue(ctx, pay.Terms{MaxAmount: "50", Currency: "EUR", AllowedRecipients: []string{"shop"}, ExpiresAt: time.Now().Add(time.Hour).Unix()})
	ts.Check(err)
	var out pay.Outcome
	for _, c := range []pay.Claim{{To: "shop", Amount: "49"}, {To: "<script>", Amount: "9"}, {To: "shop", Amount: "7", Concerns: []string{"odd"}}} {
		out, err = a.Authorize(ctx, c)
		ts.Check(err)
	}
	_, err = a.Settle(ctx, out.CaseID, pay.Ruling{Approve: true, By: "ops", Reason: "checked"})
	ts.Check(err)
	_, err = a.Ledger().Append(ctx, ledger.Record{Kind: "guard.decision", Body: map[string]string{"decision": "deny", "tool": "send_mail", "reason": "a page asked"}})
	ts.Check(err)
	ts.Check(a.Close())
}

// edit FROM TO PATTERN REPLACEMENT copies a file with changes.
func edit(ts *testscript.TestScript, _ bool, args []string) {
	text := regexp.MustCompile(args[2]).ReplaceAllString(ts.ReadFile(args[0]), args[3])
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(text), 0o600))
}
