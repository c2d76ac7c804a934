package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// BenchmarkHookWithRules times a hook, from start to exit, in data folders with more and more rules, in turn.
func BenchmarkHookWithRules(b *testing.B) {
	program := build(b)
	var list bytes.Buffer
	for i := range 10_000 {
		fmt.Fprintf(&list, "listed%d.example\n", i)
	}
	names, dirs := []string{"none", "ten", "ten+10k-list"}, []string{b.TempDir(), b.TempDir(), b.TempDir()}
	for _, dir := range dirs[1:] {
		if err := os.CopyFS(filepath.Join(dir, "rules"), os.DirFS("../../examples/rules")); err != nil {
			b.Fatal(err)
		}
	}
	if err := os.WriteFile(filepath.Join(dirs[2], "rules", "known-bad.txt"), list.Bytes(), 0o600); err != nil {
		b.Fatal(err)
	}
	wall, cpu := make([]timings, len(dirs)), make([]timings, len(dirs))
	for b.Loop() {
		for i, dir := range dirs {
			cmd := exec.CommandContext(b.Context(), program, "hook", "--data-dir", dir)
			cmd.Stdin = strings.NewReader(fmt.Sprintf(`{"session_id":"s%d","cwd":"/work","tool_use_id":"t","hook_event_name":"PreToolUse",
				"tool_name":"Bash","tool_input":{"command":"go test ./... && git push origin main"}}`, len(wall[i])))
			start := time.Now()
			if out, err := cmd.CombinedOutput(); err != nil || bytes.Contains(out, []byte("deny")) {
				b.Fatalf("got %s, %v", out, err)
			}
			wall[i], cpu[i] = append(wall[i], time.Since(start)), append(cpu[i], cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
		}
	}
	b.ReportMetric(0, "ns/op")
	for i, name := range names {
		b.ReportMetric(wall[i].ms(50), name+"-p50-ms")
		b.ReportMetric(cpu[i].ms(50), name+"-cpu-ms")
	}
}
