//go:build linux

package e2e_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

const ownMountsEnv = "AIDR_TEST_OWN_MOUNTS"

// smallDisk is a real file system that a test can fill.
type smallDisk struct {
	t   *testing.T
	dir string
}

// onSmallDisk runs the calling test again in a mount namespace of its own, where no
// privilege is needed and nothing else sees the disk.
func onSmallDisk(t *testing.T, test func(smallDisk)) {
	t.Parallel()
	if os.Getenv(ownMountsEnv) != "" {
		d := smallDisk{t, t.TempDir()}
		if err := syscall.Mount("tmpfs", d.dir, "tmpfs", 0, "size=128m"); err != nil {
			cannotMount(t, err)
		}
		t.Cleanup(func() { _ = syscall.Unmount(d.dir, syscall.MNT_DETACH) })
		test(d)
		return
	}
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run", "^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), ownMountsEnv+"=1")
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	out, err := cmd.CombinedOutput()
	if t.Logf("%s", out); exitCode(err) < 0 {
		cannotMount(t, err)
	} else if err != nil {
		t.Fail()
	}
}

func cannotMount(t *testing.T, err error) {
	if os.Getenv("CI") == "true" {
		t.Fatalf("this test needs user namespaces: %v", err)
	}
	t.Skipf("this test needs user namespaces: %v", err)
}

// leave takes all of the disk's free space but that many bytes.
func (d smallDisk) leave(free int64) {
	d.clear()
	var state syscall.Statfs_t
	err := syscall.Statfs(d.dir, &state)
	err = errors.Join(err, os.WriteFile(filepath.Join(d.dir, "filler"), make([]byte, max(0, int64(state.Bavail)*state.Bsize-free)), 0o600))
	if err != nil && !errors.Is(err, syscall.ENOSPC) {
		d.t.Fatal(err)
	}
}

func (d smallDisk) clear() { _ = os.Remove(filepath.Join(d.dir, "filler")) }

func TestScanOnAFullDisk(t *testing.T) {
	onSmallDisk(t, func(disk smallDisk) {
		const sessions = 100
		in := newInstallation(t)
		in.data = filepath.Join(disk.dir, "data")
		folder := in.smallSessions(sessions)
		// It fills at the first write, as the databases are made, and among the verdicts.
		for _, free := range []int64{0, 400 << 10, 5 << 20} {
			disk.leave(free)
			_, said := in.run(2, "scan", folder)
			wantMatches(t, said, "the disk that holds .* is full; free some space")
		}
		disk.clear()
		wantOneRevisionEach(t, in.verdicts(0, "scan", folder), sessions)
	})
}

func TestServeAndWatchOnAFullDisk(t *testing.T) {
	onSmallDisk(t, func(disk smallDisk) {
		const sessions = 5
		server, host := newInstallation(t), newInstallation(t)
		server.data, host.data = filepath.Join(disk.dir, "server"), filepath.Join(disk.dir, "host")
		address := server.serve()
		watch := []string{"watch", host.smallSessions(1), "--once", "--server", "http://" + address, "--token-file", host.write("token", server.token("ingest"))}
		host.run(0, watch...)

		host.smallSessions(sessions)
		disk.leave(0)
		_, said := host.run(2, watch...)
		wantMatches(t, said, "spool a session: .*(no space left|full)")

		roomy := filepath.Join(host.home, "data")
		if err := os.CopyFS(roomy, os.DirFS(host.data)); err != nil {
			t.Fatal(err)
		}
		host.data = roomy
		disk.leave(0)
		_, said = host.run(3, watch...)
		wantMatches(t, said, "the server's disk is full", "4 left in the spool")

		disk.clear()
		host.run(0, watch...)
		eventually(t, "every verdict", func() bool { return len(server.verdicts(0, "list")) == sessions })
		wantOneRevisionEach(t, server.verdicts(0, "list"), sessions)
	})
}
