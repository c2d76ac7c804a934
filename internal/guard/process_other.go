//go:build !linux && !darwin && !windows

package guard

func startTime(int) string { return "0" }
