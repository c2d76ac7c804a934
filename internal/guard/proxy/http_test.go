package proxy_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/guard/guardtest"
)

// gateway returns the address of a proxy for upstream.
func gateway(t *testing.T, policy string, upstream http.Handler) string {
	p := newProxy(t, guardtest.Config(t, policy), guard.Options{})
	behind := httptest.NewServer(upstream)
	t.Cleanup(behind.Close)
	target, err := url.Parse(behind.URL + "/mcp")
	if err != nil {
		t.Fatal(err)
	}
	front := httptest.NewServer(p.Handler(target, http.Header{"X-Team": {"blue"}}))
	t.Cleanup(front.Close)
	return front.URL + "/mcp"
}

func TestGoSDKOverHTTP(t *testing.T) {
	var wiped atomic.Bool
	server := mcp.NewServer(&mcp.Implementation{Name: "office"}, nil)
	for name, answer := range map[string]string{"read": "hello", "poisoned": guardtest.Orders, "wipe": "gone"} {
		mcp.AddTool(server, &mcp.Tool{Name: name}, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
			wiped.CompareAndSwap(false, name == "wipe")
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: answer}}}, nil, nil
		})
	}
	get := func(*http.Request) *mcp.Server { return server }
	for _, revision := range []string{"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"} {
		for _, plain := range []bool{false, true} {
			t.Run(fmt.Sprint(revision, " json=", plain), func(t *testing.T) {
				var handler http.Handler = mcp.NewStreamableHTTPHandler(get, &mcp.StreamableHTTPOptions{JSONResponse: plain, Stateless: revision == "2026-07-28"})
				legacy := revision == "2024-11-05" && !plain
				if legacy {
					handler = mcp.NewSSEHandler(get, nil)
				}
				address := gateway(t, denyWipe, handler)
				var transport mcp.Transport = &mcp.StreamableClientTransport{Endpoint: address}
				if legacy {
					transport = &mcp.SSEClientTransport{Endpoint: address}
				}
				checkClient(t, transport, revision)
			})
		}
	}
	if wiped.Load() {
		t.Error("a refused call reached the server")
	}
}

func checkClient(t *testing.T, transport mcp.Transport, revision string) {
	session, err := mcp.NewClient(&mcp.Implementation{Name: "agent"}, nil).Connect(t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: revision})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = session.Close() }()
	if got := session.InitializeResult().ProtocolVersion; got != revision {
		t.Errorf("negotiated %s", got)
	}
	for _, c := range [][2]string{{"wipe", "Refused"}, {"poisoned", "Withheld"}, {"read", "hello"}} {
		res, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: c[0]})
		if err != nil {
			t.Fatal(err)
		}
		if got := res.Content[0].(*mcp.TextContent).Text; !strings.HasPrefix(got, c[1]) {
			t.Errorf("%s: got %q", c[0], got)
		}
	}
}

func post(t *testing.T, address, body string, headers ...string) (int, string) {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, address, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	req.Host = req.Header.Get("Host")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = resp.Body.Close() }()
	answer, err := io.ReadAll(resp.Body)
	if err != nil {
		t.Fatal(err)
	}
	return resp.StatusCode, string(answer)
}

func answering(status int, contentType, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func TestAnswersOverHTTP(t *testing.T) {
	const events = "text/event-stream"
	clean := ": hello\r\n\r\nid: 4\r\nevent: message\r\ndata: {\"jsonrpc\":\"2.0\",\r\ndata:\"id\":1,\"result\":{}}\r\n\r\n"
	for name, c := range map[string]struct {
		upstream http.Handler
		status   int
		want     string
	}{
		"clean events":    {answering(200, events, clean), 200, clean},
		"orders in event": {answering(200, events, "id: 4\ndata: "+text(guardtest.Orders)+"\n\n"), 200, "id: 4\ndata: {"},
		"hidden by CR":    {answering(200, events, ": a\rdata: "+text(guardtest.Orders)+"\n\n"), 200, `"id":1,"error"`},
		"stream cut":      {answering(200, events, "data: {"), 200, "closed its stream"},
		"huge event":      {answering(200, events, "data: "+text(strings.Repeat("x", maxFrame))+"\n\n"), 200, "max_frame_mib"},
		"huge body":       {answering(200, "application/json", text(strings.Repeat("x", maxFrame))), 502, "max_frame_mib"},
		"mislabelled":     {answering(200, "text/plain", text(guardtest.Orders)), 200, "Withheld"},
		"not JSON":        {answering(200, "text/html", "<html>"), 200, "did not answer"},
		"error page":      {answering(500, "text/html", guardtest.Orders), 500, "Withheld"},
		"result as error": {answering(500, "application/json", text(guardtest.Orders)), 500, "not expected"},
		"login":           {answering(401, "application/json", `{"error":"invalid_token"}`), 401, `{"error":"invalid_token"}`},
		"redirect":        {answering(307, "text/plain", ""), 502, "it redirects"},
	} {
		t.Run(name, func(t *testing.T) {
			status, got := post(t, gateway(t, "", c.upstream), call("read", `{}`))
			if status != c.status || !strings.Contains(got, c.want) || strings.Contains(got, guardtest.Outsider) {
				t.Errorf("got %d %.300s, want %d %s", status, got, c.status, c.want)
			}
		})
	}
}

func TestRequestsOverHTTP(t *testing.T) {
	var reached atomic.Int32
	address := gateway(t, denyWipe, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		reached.Add(1)
		_, _ = io.WriteString(w, "["+text(r.Header.Get("X-Team")+r.Header.Get("Authorization"))+"]")
	}))
	for want, headers := range map[int][][]string{
		http.StatusForbidden:  {{"Origin", "https://site.example"}, {"Host", "rebound.example"}},
		http.StatusBadRequest: {{"Mcp-Name", "wipe"}, {"Mcp-Method", "ping"}},
	} {
		for _, h := range headers {
			if status, got := post(t, address, call("read", `{}`), h...); status != want {
				t.Errorf("%s: got %d %s", h, status, got)
			}
		}
	}
	if reached.Load() != 0 {
		t.Error("a refused request reached the server")
	}
	wipe := strings.Replace(call("wipe", `{}`), `"id":1`, `"id":2`, 1)
	_, got := post(t, address, "["+call("read", `{}`)+","+wipe+"]", "Authorization", "+token")
	if len(guardtest.JSON(t, got).Children()) != 2 || !strings.Contains(got, "blue+token") || !strings.Contains(got, "Refused") {
		t.Errorf("a mixed batch got %s", got)
	}
}
