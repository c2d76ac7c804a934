package guard

import (
	"strconv"

	"golang.org/x/sys/windows"
)

func startTime(pid int) string {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(pid))
	if err != nil {
		return "0"
	}
	defer func() { _ = windows.CloseHandle(process) }()
	var created, exited, kernel, user windows.Filetime
	if windows.GetProcessTimes(process, &created, &exited, &kernel, &user) != nil {
		return "0"
	}
	return strconv.FormatInt(created.Nanoseconds()/1e9, 10)
}
