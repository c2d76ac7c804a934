package proxy_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/guard/guardtest"
	"github.com/aidr/aidr/internal/guard/proxy"
)

const serverVariable = "PROXY_TEST_SERVER"

// TestMain lets the test binary play a server.
func TestMain(m *testing.M) {
	mode := os.Getenv(serverVariable)
	if mode == "" {
		os.Exit(m.Run())
	}
	in := bufio.NewReader(os.Stdin)
	_, _ = in.ReadString('\n')
	switch mode {
	case "dies":
		fmt.Print(`{"jsonrpc":"2.0","id":1,"result":{"content":[{"te`)
		os.Exit(7)
	case "silent":
		os.Exit(7)
	case "answers last":
		_, _ = io.Copy(io.Discard, in)
		fmt.Println(text("done"))
	case "lingers":
		fmt.Println(text("done"))
		time.Sleep(time.Hour)
	}
}

func TestEndsOfAServer(t *testing.T) {
	for mode, want := range map[string]struct {
		output string
		failed bool
	}{
		"dies":         {`"id":1,"error"`, true},
		"silent":       {"the server ended (exit status 7)", true},
		"answers last": {text("done"), false},
		"lingers":      {text("done"), true},
	} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			server := exec.CommandContext(t.Context(), os.Args[0])
			server.Env = append(os.Environ(), serverVariable+"="+mode)
			var out bytes.Buffer
			code, err := newProxy(t, guardtest.Config(t, ""), guard.Options{}).Run(t.Context(), proxy.Pipes{In: strings.NewReader(call("read", `{}`)), Out: &out}, server)
			if err != nil || (code != 0) != want.failed || !strings.Contains(out.String(), want.output) || strings.Count(out.String(), "\n") != 1 {
				t.Errorf("got code %d, %v and %q", code, err, out.String())
			}
		})
	}
}

func TestServerNames(t *testing.T) {
	for command, want := range map[string]string{
		"npx -y @modelcontextprotocol/server-memory@1.2.3": "server-memory",
		"uvx mcp-server-time --local-timezone=UTC":         "mcp-server-time",
		"python3 /opt/billing/server.py":                   "billing",
		"env A=1 node /opt/crm/dist/index.js":              "crm",
		"docker run -i --rm mcp/fetch:latest":              "fetch",
		"/usr/local/bin/weather --stdio":                   "weather",
	} {
		if got := proxy.ServerFor(strings.Fields(command)).Name; got != want {
			t.Errorf("%s: got %s, want %s", command, got, want)
		}
	}
}
