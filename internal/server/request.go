package server

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/aidr/aidr/internal/fleet"
)

const (
	// smallBody caps every request but a session or a snapshot. Past it, those take turns.
	smallBody   = 1 << 20
	largeAtOnce = 4
	// A body has bodyGrace to arrive, and more time for as long as it keeps up slowestRate.
	bodyGrace   = 30 * time.Second
	slowestRate = 32 << 10
	zstdWindow  = 8 << 20
)

// Request is an HTTP request whose token has been checked.
type Request struct {
	*http.Request
	// Token is zero on a public route.
	Token fleet.Token

	server *Server
	writer http.ResponseWriter
	large  bool
}

// Decode reads a JSON body of up to 1 MiB into v. An unknown field is an error, since
// a mistyped one would otherwise change what is asked.
func (r *Request) Decode(v any) error {
	data, err := r.read(min(smallBody, r.server.Config.Serve.MaxBody()))
	if err != nil {
		return err
	}
	return decode(data, v, true)
}

// decodeFromHost is Decode for what hosts send. It passes over the fields of a newer aidr.
func (r *Request) decodeFromHost(v any, limit int64) error {
	data, err := r.read(limit)
	if err != nil {
		return err
	}
	return decode(data, v, false)
}

func decode(data []byte, v any, strict bool) error {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	var err error
	if strict && json.Valid(data) {
		dec := json.NewDecoder(bytes.NewReader(data))
		dec.DisallowUnknownFields()
		err = dec.Decode(v)
	} else {
		err = json.Unmarshal(data, v)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return Errorf(http.StatusBadRequest, "the field %q cannot be a JSON %s", wrong.Field, wrong.Value)
	} else if ok {
		return Errorf(http.StatusBadRequest, "the body must be one JSON object")
	} else if err != nil {
		return Errorf(http.StatusBadRequest, "the body is not the JSON object that this route takes: %s", strings.TrimPrefix(err.Error(), "json: "))
	}
	return nil
}

// read returns the body, decompressed. limit bounds it both before and after.
func (r *Request) read(limit int64) ([]byte, error) {
	tooLarge := Errorf(http.StatusRequestEntityTooLarge, "the body is over this route's limit of %d MiB", limit>>20)
	if r.ContentLength > limit {
		return nil, tooLarge
	}
	paced := &pacedReader{from: http.MaxBytesReader(r.writer, r.Body, limit), control: http.NewResponseController(r.writer)}
	defer paced.done()
	body, err := decompress(r.Header.Get("Content-Encoding"), paced)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	var data bytes.Buffer
	if _, err = io.CopyN(&data, body, min(limit, smallBody)+1); err == nil && limit > smallBody {
		if err := r.server.largeBodies.Acquire(r.Context(), 1); err != nil {
			return nil, err
		}
		r.large, paced.deadline = true, time.Time{} // the wait was not the client's
		_, err = io.CopyN(&data, body, limit-smallBody)
	}
	if _, over := errors.AsType[*http.MaxBytesError](err); over || err == nil {
		return nil, tooLarge
	} else if paced.failed != nil {
		return nil, Errorf(http.StatusRequestTimeout, "the body did not arrive whole; send it again")
	} else if !errors.Is(err, io.EOF) {
		return nil, Errorf(http.StatusBadRequest, "the body cannot be decompressed: %v", err)
	}
	return data.Bytes(), nil
}

func (r *Request) release() {
	if r.large {
		r.server.largeBodies.Release(1)
	}
}

func decompress(encoding string, from io.Reader) (io.ReadCloser, error) {
	switch strings.ToLower(strings.TrimSpace(encoding)) {
	case "", "identity":
		return io.NopCloser(from), nil
	case "gzip":
		body, err := gzip.NewReader(from)
		if err != nil {
			return nil, Errorf(http.StatusBadRequest, "the body is not gzip, as its Content-Encoding says")
		}
		return body, nil
	case "zstd":
		body, err := zstd.NewReader(from, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(zstdWindow))
		if err != nil {
			return nil, err
		}
		return body.IOReadCloser(), nil
	}
	return nil, Errorf(http.StatusUnsupportedMediaType, "Content-Encoding must be gzip or zstd, or left out")
}

// pacedReader ends a body that trickles, without setting a limit on a large one
// that comes over a slow link.
type pacedReader struct {
	from     io.Reader
	control  *http.ResponseController
	deadline time.Time
	failed   error
}

func (p *pacedReader) Read(b []byte) (int, error) {
	if p.deadline.IsZero() {
		p.deadline = time.Now().Add(bodyGrace)
	}
	_ = p.control.SetReadDeadline(p.deadline) // only a test's recorder has none
	n, err := p.from.Read(b)
	p.deadline = p.deadline.Add(time.Duration(n) * time.Second / slowestRate)
	if err != nil && !errors.Is(err, io.EOF) {
		p.failed = err
	}
	return n, err
}

func (p *pacedReader) done() {
	if p.failed == nil {
		_ = p.control.SetReadDeadline(time.Time{}) // as above
	}
}
