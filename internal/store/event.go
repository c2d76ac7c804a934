package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aidr/aidr/schema"
)

// chunkBytes is the size past which a chunk takes no more messages.
const chunkBytes = 1 << 20

// Manifest is a stored transcript: the event without its messages, and where they are.
type Manifest struct {
	Event  schema.AgentEvent `json:"event"`
	Chunks []Chunk           `json:"chunks"`
	// Content is a digest of what bears on a verdict: messages, gaps and servers.
	Content string `json:"content"`
	// Redactor is the digest of the rules that redacted it, if that is known.
	Redactor string `json:"redactor,omitempty"`
}

// Chunk is a run of messages, one JSON object a line.
type Chunk struct {
	Ref      schema.Ref `json:"ref"`
	Messages int        `json:"messages"`
}

// Head is a session's latest transcript.
type Head struct {
	Ref schema.Ref `json:"ref"`
	Manifest
}

// Messages counts the transcript's messages.
func (m Manifest) Messages() int {
	n := 0
	for _, c := range m.Chunks {
		n += c.Messages
	}
	return n
}

// SessionScope holds all that is stored about the AgentEvent id.
func SessionScope(id string) string { return sessionsPrefix + id }

// PutEvent stores a redacted transcript and makes it its session's latest.
func (s *Store) PutEvent(ctx context.Context, ev *schema.AgentEvent) (schema.Ref, error) {
	head, err := s.PutRedacted(ctx, ev, "")
	return head.Ref, err
}

// PutRedacted is PutEvent that notes the digest of the rules that redacted ev,
// which spares a worker with the same rules from applying them again.
func (s *Store) PutRedacted(ctx context.Context, ev *schema.AgentEvent, redactor string) (Head, error) {
	before, err := s.Head(ctx, ev.ID)
	if err != nil && !errors.Is(err, ErrNotFound) {
		return Head{}, err
	}
	head := Head{Manifest: Manifest{Event: *ev, Redactor: redactor}}
	head.Event.Format, head.Event.Messages = schema.EventFormat, nil

	content := sha256.New()
	if head.Chunks, err = s.putChunks(ctx, ev, before.Chunks, content); err != nil {
		return Head{}, err
	}
	head.Content = finishDigest(content, ev)

	if head.Ref, err = s.PutJSON(ctx, SessionScope(ev.ID), head.Manifest); err != nil || head.Ref == before.Ref {
		return head, err
	}
	return head, s.Write(ctx, headKey(ev.ID), head)
}

// Head returns the latest transcript of the session id, or ErrNotFound.
func (s *Store) Head(ctx context.Context, id string) (Head, error) {
	var head Head
	err := s.Read(ctx, headKey(id), &head)
	return head, err
}

// Manifest loads a transcript without its messages.
func (s *Store) Manifest(ctx context.Context, ref schema.Ref) (Manifest, error) {
	var m Manifest
	if err := s.GetJSON(ctx, ref, &m); err != nil {
		return Manifest{}, err
	}
	return m, checkFormat("the transcript "+m.Event.ID, m.Event.Format, schema.EventFormat)
}

// GetEvent loads a transcript.
func (s *Store) GetEvent(ctx context.Context, ref schema.Ref) (*schema.AgentEvent, error) {
	m, err := s.Manifest(ctx, ref)
	if err != nil {
		return nil, err
	}
	ev := m.Event
	ev.Messages = make([]schema.Message, 0, m.Messages())
	for _, c := range m.Chunks {
		if ev.Messages, err = s.AppendChunk(ctx, ev.Messages, c); err != nil {
			return nil, err
		}
	}
	return &ev, nil
}

// AppendChunk adds the first c.Messages messages of a chunk to messages.
func (s *Store) AppendChunk(ctx context.Context, messages []schema.Message, c Chunk) ([]schema.Message, error) {
	data, err := s.GetBlob(ctx, c.Ref)
	if err != nil {
		return nil, err
	}
	dec := jsontext.NewDecoder(bytes.NewBuffer(data), messageCodec)
	for range c.Messages {
		messages = append(messages, schema.Message{})
		if err := json.UnmarshalDecode(dec, &messages[len(messages)-1]); err != nil {
			return nil, fmt.Errorf("decode %s: %w", c.Ref, err)
		}
	}
	return messages, nil
}

// putChunks cuts where the previous version was cut, so that the chunks of a
// transcript that grew are already stored and only its tail is written.
func (s *Store) putChunks(ctx context.Context, ev *schema.AgentEvent, previous []Chunk, content io.Writer) ([]Chunk, error) {
	var chunks []Chunk
	var buf bytes.Buffer
	n := 0
	for i := range ev.Messages {
		if err := writeMessage(&buf, &ev.Messages[i]); err != nil {
			return nil, err
		}
		n++
		full := buf.Len() >= chunkBytes
		if len(chunks) < len(previous) {
			full = n == previous[len(chunks)].Messages
		}
		if !full && i < len(ev.Messages)-1 {
			continue
		}
		_, _ = content.Write(buf.Bytes()) // a hash cannot fail
		ref, err := s.PutBlob(ctx, SessionScope(ev.ID), buf.Bytes())
		if err != nil {
			return nil, err
		}
		chunks, n = append(chunks, Chunk{Ref: ref, Messages: n}), 0
		buf.Reset()
	}
	return chunks, nil
}

func headKey(id string) string { return SessionScope(id) + "/head" }
