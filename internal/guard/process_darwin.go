package guard

import (
	"strconv"

	"golang.org/x/sys/unix"
)

func startTime(pid int) string {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return "0"
	}
	return strconv.FormatInt(info.Proc.P_starttime.Sec, 10)
}
