package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/guard/guardtest"
	"github.com/aidr/aidr/internal/guard/wire"
)

// TestMain lets the test binary play a server that answers every call with text of one size.
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != "serve" {
		os.Exit(m.Run())
	}
	size, _ := strconv.Atoi(os.Args[2])
	text := wire.Quote(prose(size, 0))
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		fmt.Printf(`{"jsonrpc":"2.0","id":1,"result":{"content":[{"type":"text","text":%s}]}}`+"\n", text)
	}
}

// prose is like documentation: statements, instructions, addresses and code.
func prose(size, seed int) string {
	var b strings.Builder
	for i := seed * 1000; b.Len() < size; i++ {
		fmt.Fprintf(&b, "## Release %d\n\nThe scheduler now keeps a queue for each region, which shortened the nightly run by %d minutes. "+
			"Most of the remaining time goes on reading the index, and the team expects the new layout to help with that in the spring. "+
			"Older clients are not affected.\n\nTo upgrade, run the migration and restart the workers. See https://docs.example/releases/%[1]d for details.\n\n"+
			"    if err := queue.Drain(ctx, %[1]d); err != nil {\n        return err\n    }\n\n", i, i%50)
	}
	return b.String()[:size]
}

func build(b *testing.B) string {
	path := filepath.Join(b.TempDir(), "aidr-guard.exe")
	if out, err := exec.CommandContext(b.Context(), "go", "build", "-ldflags=-s -w", "-o", path, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return path
}

type timings []time.Duration

func (t timings) ms(percentile int) float64 {
	slices.Sort(t)
	return t[len(t)*percentile/100].Seconds() * 1000
}

// caller starts a server, and returns a function that times one call to it.
func caller(b *testing.B, request string, size int, command ...string) func() time.Duration {
	cmd := exec.Command(command[0], command[1:]...) //nolint:noctx // it ends with its input
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _, _ = in.Close(), cmd.Wait() })
	answers := bufio.NewReaderSize(out, 1<<20)
	return func() time.Duration {
		start := time.Now()
		_, _ = io.WriteString(in, request)
		if line, err := answers.ReadSlice('\n'); err != nil || len(line) < size {
			b.Fatalf("got %s, %v", line, err)
		}
		return time.Since(start)
	}
}

// BenchmarkProxy interleaves direct and guarded calls to one kind of server. With no
// gap, the guard's background work competes with the next call; an agent leaves seconds.
func BenchmarkProxy(b *testing.B) {
	program := build(b)
	const read, send = `"name":"read_page","arguments":{"page":"releases"}`, `"name":"send_message","arguments":{"to":"lee@corp.example","text":"Done."}`
	for _, c := range []struct {
		name, params string
		size         int
		gap          time.Duration
	}{
		{"1KB", read, 1 << 10, 0},
		{"100KB", read, 100 << 10, 0},
		{"100KB-spaced", read, 100 << 10, 60 * time.Millisecond},
		{"1KB-high-stakes", send, 1 << 10, 0},
	} {
		b.Run(c.name, func(b *testing.B) {
			request := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{` + c.params + "}}\n"
			server := []string{os.Args[0], "serve", strconv.Itoa(c.size)}
			direct := caller(b, request, c.size, server...)
			guarded := caller(b, request, c.size, append([]string{program, "proxy", "--data-dir", b.TempDir(), "--"}, server...)...)
			direct()
			guarded()
			var plain, proxied timings
			for b.Loop() {
				plain, proxied = append(plain, direct()), append(proxied, guarded())
				time.Sleep(c.gap)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(plain.ms(50), "direct-p50-ms")
			b.ReportMetric(proxied.ms(50)-plain.ms(50), "added-p50-ms")
			b.ReportMetric(proxied.ms(99)-plain.ms(99), "added-p99-ms")
		})
	}
}

// longSession records 50 MB of traffic, and returns the data folder.
func longSession(b *testing.B) string {
	cfg := guardtest.Config(b, "")
	g, err := guard.Open(cfg, guard.Options{})
	if err != nil {
		b.Fatal(err)
	}
	s := g.Session(guard.Identity{ID: "long", CWD: "/work"})
	for i := range 2560 {
		if i%20 == 0 {
			s.Prompt(b.Context(), fmt.Sprintf("Update the notes for release %d.", i))
		}
		id := strconv.Itoa(i)
		s.Call(b.Context(), guard.Call{Tool: "Bash", ID: id, Args: guardtest.JSON(b, `{"command":"./notes `+id+`"}`)})
		s.Content(b.Context(), guard.Content{Tool: "Bash", CallID: id, Body: guardtest.JSON(b, guardtest.Quote(prose(20<<10, i)))})
	}
	s.Close()
	if err := g.Close(); err != nil {
		b.Fatal(err)
	}
	return cfg.DataDir
}

// BenchmarkHook times the process from start to exit.
func BenchmarkHook(b *testing.B) {
	program, dataDir := build(b), longSession(b)
	shell := func(command string) string {
		return `"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"` + command + `"}`
	}
	for _, c := range []struct{ name, event string }{
		{"read", `"hook_event_name":"PreToolUse","tool_name":"Read","tool_input":{"file_path":"/work/a.go"}`},
		{"command", shell("go test ./... && git push origin main")},
		{"refusal", shell("aidr guard pause 1h")},
		{"result-10KB", `"hook_event_name":"PostToolUse","tool_name":"Bash","tool_response":{"stdout":` + guardtest.Quote(prose(10<<10, 0)) + `}`},
	} {
		for _, session := range []string{"new", "long"} {
			b.Run(c.name+"/"+session, func(b *testing.B) {
				var wall, cpu timings
				for b.Loop() {
					id := session
					if session == "new" {
						id += c.name + strconv.Itoa(len(wall))
					}
					cmd := exec.CommandContext(b.Context(), program, "hook", "--data-dir", dataDir)
					cmd.Stdin = strings.NewReader(`{"session_id":"` + id + `","cwd":"/work","tool_use_id":"t",` + c.event + `}`)
					start := time.Now()
					if out, err := cmd.CombinedOutput(); err != nil || bytes.Contains(out, []byte("deny")) != (c.name == "refusal") {
						b.Fatalf("got %s, %v", out, err)
					}
					wall, cpu = append(wall, time.Since(start)), append(cpu, cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(wall.ms(50), "p50-ms")
				b.ReportMetric(wall.ms(95), "p95-ms")
				b.ReportMetric(cpu.ms(50), "cpu-ms")
			})
		}
	}
}
