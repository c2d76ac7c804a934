//go:build !linux

package clustertest

import "os/exec"

func endWithParent(*exec.Cmd) {}

func notAsRoot(*exec.Cmd) error { return nil }
