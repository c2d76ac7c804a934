package e2e_test

import (
	"bufio"
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/aidr/aidr/internal/ledger"
)

func TestPaySkillsOverEachTransport(t *testing.T) {
	in := newInstallation(t)
	in.run(0, "pay", "mandate", "--max-amount", "50", "--currency", "USD", "--allow", "shop")
	token := ledger.NewID()
	withToken := &http.Client{Transport: payBearer(token)}
	for name, transport := range map[string]mcp.Transport{
		"stdio":           &mcp.CommandTransport{Command: in.command("pay", "mcp")},
		"streamable-http": &mcp.StreamableClientTransport{Endpoint: servePaySkills(t, in, "streamable-http", token), HTTPClient: withToken},
		"sse":             &mcp.SSEClientTransport{Endpoint: servePaySkills(t, in, "sse", token), HTTPClient: withToken},
	} {
		session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{
			Name: "authorize_payment", Arguments: json.RawMessage(`{"session_id": "s", "to": "shop", "amount": 49.99}`),
		})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		receipt, _ := json.Marshal(result.StructuredContent) // it was just decoded
		if out, _ := in.run(0, "pay", "verify", in.write("receipt.json", string(receipt))); !strings.Contains(out, "approved, 49.99 USD") {
			t.Errorf("%s: %s", name, out)
		}
		if err := session.Close(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// servePaySkills starts a server, checks that it wants its token, and returns its URL.
func servePaySkills(t *testing.T, in *installation, transport, token string) string {
	t.Helper()
	cmd := in.command("pay", "mcp", "--transport", transport, "--listen", "127.0.0.1:0")
	cmd.Env = append(cmd.Env, "AIDR_PAY_TOKEN="+token)
	stderr, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	line, _ := bufio.NewReader(stderr).ReadString('\n')
	url := strings.TrimSpace(strings.TrimPrefix(line, "Serving MCP at "))
	req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url, nil)
	if err != nil {
		t.Fatal(err)
	}
	res, err := payBearer("wrong").RoundTrip(req)
	if err != nil {
		t.Fatal(err)
	}
	if _ = res.Body.Close(); res.StatusCode != http.StatusUnauthorized {
		t.Errorf("%s answered a wrong token with %s", transport, res.Status)
	}
	return url
}

type payBearer string

func (token payBearer) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.Header.Set("Authorization", "Bearer "+string(token))
	return http.DefaultTransport.RoundTrip(req)
}
