package e2e_test

import (
	"crypto/tls"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/embedded/folder"
)

// startWatch returns once watch is running.
func startWatch(t *testing.T, in *installation, args ...string) *exec.Cmd {
	t.Helper()
	log, err := os.CreateTemp(in.home, "watch")
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	cmd := in.command(append([]string{"watch"}, args...)...)
	cmd.Stderr = log
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	eventually(t, "watch to start", func() bool {
		said, _ := os.ReadFile(log.Name())
		return strings.Contains(string(said), "Watching")
	})
	return cmd
}

func awaitMessages(t *testing.T, in *installation, messages int) (revision int) {
	t.Helper()
	eventually(t, "a verdict", func() bool {
		for _, v := range in.verdicts(0, "list") {
			if revision = v.Revision; v.Messages >= messages {
				return true
			}
		}
		return false
	})
	return revision
}

func TestWatchFollowsASessionAcrossARestart(t *testing.T) {
	t.Parallel()
	in := newInstallation(t)
	const file = ".claude/projects/-shop/s.jsonl"
	watch := startWatch(t, in, "--quiet", "200ms")
	in.write(file, claudeSession("s", "List the files.", "ls", "a.go"))
	awaitMessages(t, in, 3)
	_ = watch.Process.Kill()

	in.write(file, claudeSession("s", "List the files.", "ls", "a.go", "ls docs", "a.md"))
	watch = startWatch(t, in, "--quiet", "200ms")
	if revision := awaitMessages(t, in, 5); revision != 2 {
		t.Errorf("revision %d, want 2", revision)
	}
	_ = watch.Process.Signal(os.Interrupt)
	if err := watch.Wait(); err != nil {
		t.Errorf("an interrupted watch: %v", err)
	}
}

func TestWatchSubmitsASessionThatNeverRests(t *testing.T) {
	t.Parallel()
	in := newInstallation(t)
	startWatch(t, in, "--quiet", "1h", "--interval", "100ms")
	in.write(".claude/projects/-shop/s.jsonl", claudeSession("s", "List the files.", "ls", "a.go"))
	if revision := awaitMessages(t, in, 3); revision != 1 {
		t.Errorf("revision %d, want 1", revision)
	}
}

func TestOthersAttachAndTakeOver(t *testing.T) {
	t.Parallel()
	in := newInstallation(t)
	in.data = filepath.Join(in.home, "data #1 at 50%")
	owner := startWatch(t, in, t.TempDir())
	startWatch(t, in, "--quiet", "200ms")
	wantOneRevisionEach(t, in.verdicts(1, "scan", "--demo"), 5)

	_ = owner.Process.Kill()
	in.write(".claude/projects/-shop/s.jsonl", claudeSession("s", "List.", "ls", "a", "ls", "b", "ls", "c", "ls", "d", "ls", "e"))
	awaitMessages(t, in, 11)
}

func TestServerRefusesAClientWithNoKey(t *testing.T) {
	t.Parallel()
	in := newInstallation(t)
	startWatch(t, in)
	server := folder.In(in.data)
	address, err := server.Address()
	if err != nil {
		t.Fatal(err)
	}
	ours, err := server.TLS()
	if err != nil {
		t.Fatal(err)
	}
	ours.NextProtos = []string{"h2"}
	stranger := ours.Clone()
	stranger.Certificates = nil
	for config, admitted := range map[*tls.Config]bool{ours: true, stranger: false} {
		conn, err := tls.Dial("tcp", address, config)
		if err == nil {
			_ = conn.SetDeadline(time.Now().Add(time.Minute))
			_, err = conn.Read(make([]byte, 1)) // TLS 1.3 reports a refusal at the first read
			_ = conn.Close()
		}
		if (err == nil) != admitted {
			t.Errorf("with %d certificates: %v", len(config.Certificates), err)
		}
	}
}
