//go:build !linux

package sandbox

import "os"

func selfPath() (string, error) { return os.Executable() }

// limitData does nothing: only Linux counts the runtime's mappings against RLIMIT_DATA.
func limitData(uint64) {}
