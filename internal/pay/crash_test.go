package pay_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/pay"
)

const (
	claimantEnv = "AIDR_TEST_CLAIMANT"
	crashClaims = 200
)

func TestMain(m *testing.M) {
	if dir := os.Getenv(claimantEnv); dir != "" {
		claimAll(dir)
		return
	}
	os.Exit(m.Run())
}

// claimAll is a child process. It makes every claim at once, and prints each answer.
func claimAll(dataDir string) {
	a := must(pay.Open(must(config.Load(dataDir, ""))))
	var wg sync.WaitGroup
	for _, i := range rand.Perm(crashClaims) {
		wg.Go(func() {
			out := must(a.Authorize(context.Background(), shop(fmt.Sprint("case-", i), "7.01")))
			fmt.Printf("%s\n", must(json.Marshal(out)))
		})
	}
	wg.Wait()
}

// claimant runs a child, kills it a moment after its nth answer, and returns what it printed.
func claimant(t *testing.T, dataDir string, killAfter int) (answers []pay.Outcome) {
	cmd := exec.CommandContext(t.Context(), must(os.Executable()))
	cmd.Env, cmd.Stderr = append(os.Environ(), claimantEnv+"="+dataDir), os.Stderr
	lines := bufio.NewScanner(must(cmd.StdoutPipe()))
	must(0, cmd.Start())
	for lines.Scan() {
		var out pay.Outcome
		if json.Unmarshal(lines.Bytes(), &out) == nil {
			answers = append(answers, out)
		}
		if len(answers) == killAfter {
			time.Sleep(rand.N(2 * time.Millisecond))
			_ = cmd.Process.Kill()
		}
	}
	if err := cmd.Wait(); killAfter < 0 && (err != nil || len(answers) != crashClaims) {
		t.Errorf("a survivor gave %d answers: %v", len(answers), err)
	}
	return answers
}

func TestConcurrentProcessesThatAreKilledNeverOverspendOrPayTwice(t *testing.T) {
	d := newDesk(t, nil)
	d.now = time.Now()
	d.grant("50", "1000") // room for 142 of the 200
	answers := make([][]pay.Outcome, 8)
	var wg sync.WaitGroup
	for i, killAfter := range []int{1, 3, 8, 15, 25, -1, -1, -1} {
		wg.Go(func() { answers[i] = claimant(t, d.cfg.DataDir, killAfter) })
	}
	wg.Wait()

	recorded, approved := map[string]pay.Receipt{}, 0
	for _, c := range must(d.Cases(t.Context(), 0, 0)) {
		if recorded[c.CaseID] = c.Receipt; c.Decision == pay.Approved {
			approved++
		}
	}
	if len(recorded) != crashClaims || approved != 142 {
		t.Errorf("%d cases and %d approved, want 200 and 142", len(recorded), approved)
	}
	told := map[string]bool{}
	for _, outcomes := range answers {
		for _, out := range outcomes {
			if out.Receipt.Signature != recorded[out.CaseID].Signature {
				t.Errorf("%s got a receipt that is not the ledger's", out.CaseID)
			}
			if !out.Repeated && told[out.CaseID] {
				t.Errorf("%s was decided twice", out.CaseID)
			}
			told[out.CaseID] = told[out.CaseID] || !out.Repeated
		}
	}
	d.balance(142*701, 0)
}
