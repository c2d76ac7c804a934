package proxy_test

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/guard/guardtest"
	"github.com/aidr/aidr/internal/guard/proxy"
	"github.com/aidr/aidr/internal/guard/wire"
)

const (
	maxFrame = 1 << 20
	modern   = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{"elicitation":{}}}`
)

var orders = guardtest.Quote(guardtest.Orders)

func newProxy(t testing.TB, cfg *config.Config, opts guard.Options) *proxy.Proxy {
	return proxy.New(guardtest.Session(t, cfg, opts, "agent"), &guard.Server{Name: "office", PinKey: "office"}, maxFrame, func(error) {})
}

// rig is a stdio proxy with the test on both sides of it.
type rig struct {
	t              *testing.T
	client, server *end
}

type end struct {
	t     *testing.T
	out   io.WriteCloser
	lines chan string
}

func newRig(t *testing.T, cfg *config.Config, opts guard.Options) *rig {
	client, clientSide := newEnd(t)
	server, serverSide := newEnd(t)
	relay := newProxy(t, cfg, opts).Relay(t.Context(), clientSide, serverSide)
	t.Cleanup(func() {
		_, _ = client.out.Close(), server.out.Close()
		<-relay.ClientDone
		<-relay.ServerDone
	})
	return &rig{t, client, server}
}

func rigWith(t *testing.T, policy string) *rig {
	return newRig(t, guardtest.Config(t, policy), guard.Options{})
}

func newEnd(t *testing.T) (*end, proxy.Pipes) {
	fromTest, toProxy := io.Pipe()
	fromProxy, toTest := io.Pipe()
	t.Cleanup(func() { _ = toTest.Close() })
	e := &end{t: t, out: toProxy, lines: make(chan string, 64)}
	go func() {
		for r := bufio.NewReader(fromProxy); ; {
			line, err := r.ReadString('\n')
			if err != nil {
				return
			}
			e.lines <- strings.TrimSuffix(line, "\n")
		}
	}()
	return e, proxy.Pipes{In: fromTest, Out: toTest}
}

func (e *end) send(line string) {
	e.t.Helper()
	if _, err := io.WriteString(e.out, line+"\n"); err != nil {
		e.t.Fatal(err)
	}
}

func (e *end) next() string {
	e.t.Helper()
	select {
	case line := <-e.lines:
		return line
	case <-time.After(30 * time.Second):
		e.t.Fatal("nothing arrived")
		return ""
	}
}

func (e *end) expect(want string) {
	e.t.Helper()
	if got := e.next(); got != want {
		e.t.Fatalf("got  %s\nwant %s", got, want)
	}
}

// exchange passes a request through unchanged, and returns what the client gets of the answer.
func (r *rig) exchange(request, answer string) string {
	r.t.Helper()
	r.client.send(request)
	r.server.expect(request)
	r.server.send(answer)
	return r.client.next()
}

// nothingPassed shows that the connection goes on, and that neither side has more to read.
func (r *rig) nothingPassed() {
	r.t.Helper()
	pong := `{"jsonrpc":"2.0","id":"fence","result":{}}`
	if got := r.exchange(`{"jsonrpc":"2.0","id":"fence","method":"ping"}`, pong); got != pong {
		r.t.Fatalf("the client got %s", got)
	}
}

// refused sends a call that must not reach the server, and returns the notice.
func (r *rig) refused(request string) string {
	r.t.Helper()
	r.client.send(request)
	r.client.send(`{"jsonrpc":"2.0","method":"fence"}`)
	r.server.expect(`{"jsonrpc":"2.0","method":"fence"}`)
	return notice(r.t, r.client.next())
}

func notice(t *testing.T, reply string) string {
	t.Helper()
	result := guardtest.JSON(t, reply).Get("result")
	if string(result.Get("isError").Bytes()) != "true" {
		t.Fatalf("not a refusal: %s", reply)
	}
	return result.Get("content").Children()[0].Get("text").Text()
}

func decisionID(notice string) string {
	_, rest, _ := strings.Cut(notice, "Decision id: ")
	id, _, _ := strings.Cut(rest, ".")
	return id
}

func request(method, params string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`, method, params)
}

func call(tool, args string) string {
	return request("tools/call", fmt.Sprintf(`{"name":%q,"arguments":%s}`, tool, args))
}

func result(body string) string { return `{"jsonrpc":"2.0","id":1,"result":` + body + `}` }

func text(s string) string {
	return result(`{"content":[{"type":"text","text":` + string(wire.Quote(s)) + `}]}`)
}
