// Package model talks to the OpenAI-compatible servers that users host: vLLM,
// llama.cpp, Ollama and their like.
//
// Start with [New], or a [Pool] in a worker. Every failure of a call is an [*Error],
// whose text never holds any of the request or the reply, so it is safe in logs
// and workflow histories.
package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"time"

	openai "github.com/sashabaranov/go-openai"

	"github.com/aidr/aidr/schema"
)

const (
	defaultTimeout   = 5 * time.Minute
	defaultMaxTokens = 1000
)

// Client calls one model. It is safe for concurrent use.
type Client struct {
	model   schema.Model
	key     string
	host    string
	http    *http.Client
	api     *openai.Client
	breaker breaker

	probing sync.Mutex
	info    Info
	probed  time.Time
}

// New returns a client for m. It connects to nothing yet.
func New(m schema.Model, key string) (*Client, error) {
	u, err := url.Parse(m.URL)
	if err != nil || u.Host == "" {
		return nil, &Error{Kind: Rejected, Reason: "the model's url is not an address"}
	}
	m.Timeout = cmp.Or(m.Timeout, defaultTimeout)
	m.MaxTokens = cmp.Or(m.MaxTokens, defaultMaxTokens)
	c := &Client{model: m, key: key, host: u.Host, http: newHTTPClient(m.AllowPublic)}
	cfg := openai.DefaultConfig(key)
	cfg.BaseURL = m.URL
	cfg.HTTPClient = amender{c.http}
	c.api = openai.NewClientWithConfig(cfg)
	return c, nil
}

// call runs one request under the timeout and the breaker.
func (c *Client) call(ctx context.Context, request func(context.Context) error) error {
	if err := c.breaker.admit(time.Now(), c.model.Timeout); err != nil {
		return err
	}
	limited, cancel := context.WithTimeout(ctx, c.model.Timeout)
	defer cancel()
	err := request(limited)
	if ctx.Err() != nil {
		return fmt.Errorf("call %s: %w", c.host, ctx.Err())
	}
	return c.record(err)
}

// record classifies the outcome of a request and tells the breaker.
func (c *Client) record(err error) error {
	if err == nil {
		c.breaker.succeeded()
		return nil
	}
	failure := c.classify(err)
	c.breaker.failed(time.Now(), failure, c.model.Timeout)
	return failure
}

// Pool shares clients, and so connections and breakers, between calls. The zero
// value is ready to use.
type Pool struct {
	mu      sync.Mutex
	clients map[poolKey]*Client
}

type poolKey struct {
	model schema.Model
	key   string
}

// Get returns the client for m.
func (p *Pool) Get(m schema.Model, key string) (*Client, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if c, ok := p.clients[poolKey{m, key}]; ok {
		return c, nil
	}
	c, err := New(m, key)
	if err != nil {
		return nil, err
	}
	if p.clients == nil {
		p.clients = map[poolKey]*Client{}
	}
	p.clients[poolKey{m, key}] = c
	return c, nil
}

// KindOf returns the kind of a model's failure, or "" for any other error.
func KindOf(err error) Kind {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Kind
	}
	return ""
}
