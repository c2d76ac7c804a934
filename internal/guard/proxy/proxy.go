// Package proxy puts the guard between an MCP client and a server, on stdio or HTTP.
//
// It relays frames and speaks no revision of its own, so it needs no handshake.
// A frame that the guard has nothing against goes on as the bytes that came in.
package proxy

import (
	"crypto/rand"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/guard/wire"
)

// Proxy guards one server.
type Proxy struct {
	session  *guard.Session
	server   *guard.Server
	maxFrame int
	warn     func(error)

	callPrefix string
	calls      atomic.Int64
	// questions are the calls that wait for the user's answer, by token.
	questions table[question]
	// interrupted are the call ids that the server asked more input for, by callKey.
	interrupted table[string]
}

// New returns a proxy for server, whose frames may be up to maxFrame bytes. warn
// hears of each frame that had to be dropped.
func New(session *guard.Session, server *guard.Server, maxFrame int, warn func(error)) *Proxy {
	return &Proxy{session: session, server: server, maxFrame: maxFrame, warn: warn, callPrefix: strings.ToLower(rand.Text()[:8])}
}

// nextCallID is unique in a session, which JSON-RPC ids are not.
func (p *Proxy) nextCallID() string {
	return p.callPrefix + "-" + strconv.FormatInt(p.calls.Add(1), 10)
}

// conn is one space of JSON-RPC ids: a stdio pair, an HTTP session or a lone POST.
type conn struct {
	*Proxy
	// duplex says that the client can be sent a request at any time.
	duplex bool

	mu       sync.Mutex
	pending  map[string]request
	revision string
	elicits  bool
}

// request is a client's request that the server has yet to answer.
type request struct {
	id        []byte
	method    string
	stateless bool // it is of revision 2026-07-28 or later
	call      guard.Call
}

// routed is what becomes of one frame. Either part may be nil.
type routed struct {
	onward []byte // for the other side
	back   []byte // for the sender
}

func (p *Proxy) newConn(duplex bool) *conn {
	return &conn{Proxy: p, duplex: duplex, pending: map[string]request{}}
}

// each routes a frame's one message, or every member of a batch.
func each(frame []byte, v *wire.Value, route func(*wire.Value) routed) routed {
	if v.Kind() != wire.Array {
		r := route(v)
		if same(r.onward, v.Raw) {
			r.onward = frame
		}
		return r
	}
	var onward, back [][]byte
	untouched := true
	for _, member := range v.Children() {
		r := route(member)
		untouched = untouched && same(r.onward, member.Raw)
		if r.onward != nil {
			onward = append(onward, r.onward)
		}
		if r.back != nil {
			back = append(back, r.back)
		}
	}
	if untouched {
		return routed{onward: frame}
	}
	return routed{onward: batch(onward), back: batch(back)}
}

func same(a, b []byte) bool { return len(a) == len(b) && len(a) > 0 && &a[0] == &b[0] }

func batch(messages [][]byte) []byte {
	if len(messages) == 0 {
		return nil
	}
	return wire.Join(messages)
}

func (c *conn) expect(id *wire.Value, r request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pending[wire.IDKey(id)] = r
}

func (c *conn) expects(id *wire.Value) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, ok := c.pending[wire.IDKey(id)]
	return ok
}

// take removes and returns the request that id answers. Clients accept "1" for 1.
func (c *conn) take(id *wire.Value) (request, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := wire.IDKey(id)
	r, ok := c.pending[key]
	if !ok {
		key = strings.TrimPrefix(key, `"`)
		r, ok = c.pending[key]
	}
	delete(c.pending, key)
	return r, ok
}

// abandon answers every pending request with an error.
func (c *conn) abandon(why string) [][]byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	var replies [][]byte
	for _, r := range c.pending {
		replies = append(replies, wire.Fail(r.id, wire.CodeInternal, "aidr guard: "+why))
	}
	clear(c.pending)
	return replies
}

func (c *conn) waiting() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.pending)
}
