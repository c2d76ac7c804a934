package proxy

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/aidr/aidr/internal/guard/wire"
)

// errCarriageReturn is needed because Python ends a line at a bare CR, so that it
// could find a second message inside what is one here.
var errCarriageReturn = errors.New("a carriage return inside a message could split it in two")

// Pipes is one side of a stdio connection.
type Pipes struct {
	In  io.Reader
	Out io.Writer
}

// Relay is a running stdio connection.
type Relay struct {
	// ClientDone and ServerDone are closed when that side's stream ends.
	ClientDone, ServerDone chan struct{}

	conn           *conn
	client, server lineWriter
}

// Relay starts to relay line-delimited frames between a client and a server.
func (p *Proxy) Relay(ctx context.Context, client, server Pipes) *Relay {
	r := &Relay{ClientDone: make(chan struct{}), ServerDone: make(chan struct{}), conn: p.newConn(true)}
	r.client.w, r.server.w = client.Out, server.Out
	go r.fromClient(ctx, client.In)
	go r.fromServer(ctx, server.In)
	return r
}

// Abandon answers with an error every request that the server has not answered.
func (r *Relay) Abandon(why string) {
	for _, reply := range r.conn.abandon(why) {
		r.client.write(reply)
	}
}

func (r *Relay) fromClient(ctx context.Context, in io.Reader) {
	defer close(r.ClientDone)
	r.conn.readLines(in, func(line []byte, err error) {
		var out routed
		if err != nil {
			out = r.conn.rejectClient(wire.SalvageID(line), wire.CodeInvalidRequest, err)
		} else {
			out = r.conn.fromClient(ctx, line)
		}
		r.client.write(out.back)
		r.server.write(out.onward)
	})
}

func (r *Relay) fromServer(ctx context.Context, in io.Reader) {
	defer close(r.ServerDone)
	r.conn.readLines(in, func(line []byte, err error) {
		var out routed
		if err != nil {
			out = r.conn.unreadable(line, err)
		} else {
			out = r.conn.fromServer(ctx, line)
		}
		if out.back != nil {
			go r.server.write(out.back) // a server that is busy writing does not read
		}
		r.client.write(out.onward)
	})
}

// readLines hands on each line that is not blank, with the reason if it cannot be a frame.
func (p *Proxy) readLines(in io.Reader, handle func(line []byte, err error)) {
	for lines := wire.NewLines(in, p.maxFrame); ; {
		line, err := lines.Next()
		var large *wire.TooLargeError
		switch text := bytes.TrimSpace(line); {
		case errors.As(err, &large):
			handle(large.Ends, err)
		case errors.Is(err, io.EOF):
			return
		case err != nil:
			p.warn(fmt.Errorf("read a message: %w", err))
			return
		case bytes.IndexByte(text, '\r') >= 0:
			handle(line, errCarriageReturn)
		case len(text) > 0:
			handle(bytes.TrimPrefix(line, []byte("\uFEFF")), nil) // Windows tools open a stream with a BOM
		}
	}
}

// lineWriter writes whole lines from several goroutines.
type lineWriter struct {
	mu sync.Mutex
	w  io.Writer
}

func (l *lineWriter) write(frame []byte) {
	if len(frame) == 0 {
		return
	}
	if frame[len(frame)-1] != '\n' {
		frame = append(frame[:len(frame):len(frame)], '\n')
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	_, _ = l.w.Write(frame) // a side that has gone is noticed by the end of its own stream
}
