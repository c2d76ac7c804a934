package sandbox

import "syscall"

// selfPath still names the running binary after an upgrade has replaced its file.
func selfPath() (string, error) { return "/proc/self/exe", nil }

func limitData(bytes uint64) {
	_ = syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: bytes, Max: bytes}) // the heap is watched too
}
