package model

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

// Kind says what a caller can do about a failure.
type Kind string

// The kinds of failure.
const (
	Down     Kind = "down"      // unreachable, loading or overloaded: it may pass
	Slow     Kind = "slow"      // no answer within the timeout
	Overflow Kind = "overflow"  // the request does not fit the model's window
	NoTools  Kind = "no-tools"  // the server was started without tool calling
	NoSchema Kind = "no-schema" // the server cannot constrain a reply
	Garbled  Kind = "garbled"   // an answer that cannot be read
	Rejected Kind = "rejected"  // a mistake in the set-up, which no retry mends
)

// Error is a failed call.
type Error struct {
	Kind   Kind
	Reason string
	// Skipped reports that no call was made, because earlier ones failed this way.
	Skipped bool
}

func (e *Error) Error() string { return e.Reason }

func failure(kind Kind, format string, args ...any) *Error {
	return &Error{Kind: kind, Reason: fmt.Sprintf(format, args...)}
}

// classify words err anew: servers and proxies echo the prompt in their errors.
func (c *Client) classify(err error) *Error {
	if own, ok := errors.AsType[*Error](err); ok {
		return own
	}
	if e, ok := errors.AsType[*openai.RequestError](err); ok {
		return c.classifyStatus(e.HTTPStatusCode, string(e.Body))
	}
	if e, ok := errors.AsType[*openai.APIError](err); ok {
		return c.classifyStatus(e.HTTPStatusCode, fmt.Sprint(e.Type, " ", e.Code, " ", e.Message))
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return failure(Rejected, "the certificate of %s is not trusted; add its authority to the system's, or set SSL_CERT_FILE", c.host)
	}
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return failure(Down, "the name of %s does not resolve", c.host)
	}
	if e, ok := errors.AsType[*net.OpError](err); ok && e.Op == "dial" {
		return failure(Down, "cannot connect to %s; is the model's server running?", c.host)
	}
	_, inTransit := errors.AsType[*url.Error](err)
	_, onWire := errors.AsType[*net.OpError](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return failure(Slow, "%s gave no answer in %s; raise the model's timeout if it is only slow", c.host, c.model.Timeout)
	case errors.Is(err, http.ErrSchemeMismatch):
		return failure(Rejected, "%s speaks http, not https; correct the model's url", c.host)
	case inTransit || onWire || errors.Is(err, io.ErrUnexpectedEOF):
		return failure(Down, "%s dropped the connection", c.host)
	}
	return failure(Garbled, "%s did not answer as an OpenAI-compatible server does", c.host)
}

func (c *Client) classifyStatus(status int, body string) *Error {
	body = strings.ToLower(body)
	says := func(phrases ...string) bool {
		for _, p := range phrases {
			if strings.Contains(body, p) {
				return true
			}
		}
		return false
	}
	switch {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return failure(Rejected, "%s refused the key (HTTP %d); check the model's key or key_env", c.host, status)
	case status == http.StatusNotFound || status == http.StatusMethodNotAllowed:
		return failure(Rejected, "%s has no model %q at this path (HTTP %d); check the model's name and url", c.host, c.model.Name, status)
	case status == http.StatusRequestTimeout || status == http.StatusTooManyRequests || status > http.StatusNotImplemented:
		return failure(Down, "%s is loading, busy or down (HTTP %d)", c.host, status)
	case status == http.StatusRequestEntityTooLarge ||
		says("maximum context length", "context size", "exceed_context_size", "context_length_exceeded", "too large to process"):
		return failure(Overflow, "the request does not fit the window of %s", c.model.Name)
	case says("failed to parse input"):
		return failure(Garbled, "%s could not parse its model's tool call", c.host)
	case says("does not support tools", "enable-auto-tool-choice", "tools param requires"):
		return failure(NoTools, "%s is not set up for tool calls", c.host)
	case status < http.StatusInternalServerError && says("response_format", "json_schema"):
		return failure(NoSchema, "%s does not take a JSON schema", c.host)
	case status >= http.StatusInternalServerError:
		return failure(Down, "%s failed (HTTP %d); see its log", c.host, status)
	}
	return failure(Rejected, "%s rejected the request (HTTP %d); see its log", c.host, status)
}
