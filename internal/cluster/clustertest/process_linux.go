package clustertest

import (
	"os"
	"os/exec"
	"syscall"
)

const nobody = 65534

// endWithParent leaves no server behind a test that timed out.
func endWithParent(cmd *exec.Cmd) {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = new(syscall.SysProcAttr)
	}
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
}

// notAsRoot gives cmd and its folder to nobody, if the test runs as root.
func notAsRoot(cmd *exec.Cmd) error {
	if os.Geteuid() != 0 {
		return nil
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	return os.Chown(cmd.Dir, nobody, nobody)
}
