package main

import (
	"os/exec"
	"strings"
	"testing"
)

// An agent waits for this binary to start on every call.
func TestStaysSlim(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, heavy := range []string{"go.temporal.io/", "google.golang.org/grpc", "github.com/minio/", "github.com/modelcontextprotocol/", "github.com/evanw/esbuild"} {
		if strings.Contains(string(out), "\n"+heavy) {
			t.Errorf("aidr-guard links %s", heavy)
		}
	}
}
