// Package clustertest runs a real Temporal server, MinIO and PostgreSQL on loopback,
// for tests. scripts/install-servers.sh installs them. Where one is absent the test
// is skipped, unless CI is true.
package clustertest

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

// patience is for a machine that is very busy.
const patience = 4 * time.Minute

// Process is a server that can be killed, and started again on its address and data.
type Process struct {
	// Command prepares each start, and Ready reports whether the server answers.
	Command func() *exec.Cmd
	Ready   func(context.Context) bool
	// Crash is the signal that Kill sends. Nil means SIGKILL.
	Crash os.Signal
	// Retries is how often it may give up as it starts, over the whole test.
	Retries int

	tb  testing.TB
	log string
	// logged is the log's length at the latest start.
	logged int
	cmd    *exec.Cmd
	exited chan struct{}
}

// Launch starts p without waiting for it, and has it killed when the test ends.
func Launch(tb testing.TB, name string, p *Process) *Process {
	tb.Helper()
	p.tb, p.log = tb, filepath.Join(tb.TempDir(), name+".log")
	tb.Cleanup(func() {
		if p.Kill(); tb.Failed() {
			log := p.Log()
			tb.Logf("the log of %s ends:\n%s", name, log[max(0, len(log)-3000):])
		}
	})
	p.launch()
	return p
}

// Wait returns once the server answers.
func (p *Process) Wait() {
	p.tb.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(100 * time.Millisecond) {
		ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
		ready := p.Ready(ctx)
		if cancel(); ready {
			return
		} else if !p.Running() && p.Retries > 0 {
			p.Retries--
			p.launch()
		} else if !p.Running() || time.Now().After(deadline) {
			p.tb.Fatalf("%s did not come up", p.cmd)
		}
	}
}

// Start brings back a server that was killed.
func (p *Process) Start() {
	p.tb.Helper()
	p.launch()
	p.Wait()
}

// Kill ends the server as a crash would.
func (p *Process) Kill() { p.Signal(cmp.Or(p.Crash, os.Kill)) }

// Signal sends s, and returns the exit code once the process has ended.
func (p *Process) Signal(s os.Signal) int {
	if p.exited == nil {
		return -1
	}
	_ = p.cmd.Process.Signal(s) // it may have ended already
	<-p.exited
	return p.cmd.ProcessState.ExitCode()
}

// Running reports whether the process has yet to end.
func (p *Process) Running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

// Pid is the latest process's id.
func (p *Process) Pid() int { return p.cmd.Process.Pid }

// Log is all that the server has printed, over every start.
func (p *Process) Log() string {
	data, _ := os.ReadFile(p.log) // no file is no output
	return string(data)
}

func (p *Process) launch() {
	p.tb.Helper()
	log, err := os.OpenFile(p.log, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		p.tb.Fatal(err)
	}
	defer log.Close()
	p.logged = len(p.Log())
	cmd, exited := p.Command(), make(chan struct{})
	cmd.Stdout, cmd.Stderr = log, log
	endWithParent(cmd)
	if err := cmd.Start(); err != nil {
		p.tb.Fatal(err)
	}
	p.cmd, p.exited = cmd, exited
	go func() { _ = cmd.Wait(); close(exited) }() // Signal reports how it ended
}

var givenOut sync.Map

// Address returns a free address on loopback. Its port is below those that systems
// lend to clients, so none takes it while its server is down.
func Address(tb testing.TB) string {
	tb.Helper()
	for range 100 {
		address := fmt.Sprint("127.0.0.1:", 12000+rand.N(20000))
		if _, taken := givenOut.LoadOrStore(address, true); taken {
			continue
		}
		if l, err := net.Listen("tcp", address); err == nil && l.Close() == nil {
			return address
		}
	}
	tb.Fatal("no port is free")
	return ""
}

// Answers returns a Ready that wants status 200 from url.
func Answers(client *http.Client, url string) func(context.Context) bool {
	return func(ctx context.Context) bool {
		request, _ := http.NewRequestWithContext(ctx, http.MethodGet, url, nil) // the tests' URLs parse
		response, err := client.Do(request)
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	}
}

func find(tb testing.TB, program string) string {
	tb.Helper()
	debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/" + program) // the pattern is valid
	installed := filepath.Join(cmp.Or(os.Getenv("AIDR_SERVERS"), "/var/tmp/aidr-servers"), "bin", program)
	for _, candidate := range append([]string{installed, program}, debian...) {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	if os.Getenv("CI") == "true" {
		tb.Fatalf("%s is not installed; run scripts/install-servers.sh", program)
	}
	tb.Skipf("%s is not installed; run scripts/install-servers.sh", program)
	return ""
}
