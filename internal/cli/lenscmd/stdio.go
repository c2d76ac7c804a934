package lenscmd

import (
	"context"
	"io"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/aidr/aidr/internal/cli/app"
)

// lastAnswers bounds the wait for answers once the client has stopped asking.
const lastAnswers = 5 * time.Second

// stdio is MCP's stdio transport, except that requests piped in from a file are
// answered. The SDK's own drops them when it meets the end of its input.
func stdio(env *app.Env) mcp.Transport {
	return patientTransport{&mcp.IOTransport{Reader: io.NopCloser(env.Stdin), Writer: keepOpen{env.Stdout}}}
}

type keepOpen struct{ io.Writer }

func (keepOpen) Close() error { return nil }

type patientTransport struct{ mcp.Transport }

func (t patientTransport) Connect(ctx context.Context) (mcp.Connection, error) {
	conn, err := t.Transport.Connect(ctx)
	return &patientConn{Connection: conn, answered: make(chan struct{}, 1)}, err
}

type patientConn struct {
	mcp.Connection
	open     sync.Map // the ids of requests with no answer yet
	answered chan struct{}
}

func (c *patientConn) Read(ctx context.Context) (jsonrpc.Message, error) {
	msg, err := c.Connection.Read(ctx)
	if req, ok := msg.(*jsonrpc.Request); ok && req.IsCall() {
		c.open.Store(req.ID, nil)
	}
	if err == nil {
		return msg, nil
	}
	for deadline := time.After(lastAnswers); c.busy(); {
		select {
		case <-c.answered:
		case <-deadline:
			return nil, err
		}
	}
	return nil, err
}

func (c *patientConn) Write(ctx context.Context, msg jsonrpc.Message) error {
	err := c.Connection.Write(ctx, msg)
	if resp, ok := msg.(*jsonrpc.Response); ok {
		c.open.Delete(resp.ID)
		select {
		case c.answered <- struct{}{}:
		default:
		}
	}
	return err
}

func (c *patientConn) busy() bool {
	for range c.open.Range {
		return true
	}
	return false
}
