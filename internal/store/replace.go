package store

import (
	"context"
	"errors"
	"io"

	"github.com/aidr/aidr/schema"
)

// movedSuffix ends the record that is left in place of a replaced blob.
const movedSuffix = ".moved"

// ReplaceEvent stores ev, a further redacted copy of the transcript at ref, and
// removes the blobs that differ. References to those lead to their replacements,
// so earlier revisions still open.
func (s *Store) ReplaceEvent(ctx context.Context, ref schema.Ref, ev *schema.AgentEvent, redactor string) (schema.Ref, error) {
	old, err := s.Manifest(ctx, ref)
	if err != nil {
		return "", err
	}
	head := Head{Manifest: Manifest{Event: *ev, Content: old.Content, Redactor: redactor}}
	head.Event.Messages = nil
	if head.Chunks, err = s.putChunks(ctx, ev, old.Chunks, io.Discard); err != nil {
		return "", err
	}
	if head.Ref, err = s.PutJSON(ctx, SessionScope(ev.ID), head.Manifest); err != nil {
		return "", err
	}
	for i := range min(len(old.Chunks), len(head.Chunks)) {
		if err := s.move(ctx, old.Chunks[i].Ref, head.Chunks[i].Ref); err != nil {
			return "", err
		}
	}
	current, err := s.Head(ctx, ev.ID)
	if err == nil && current.Ref == ref {
		err = s.Write(ctx, headKey(ev.ID), head)
	}
	if err != nil && !errors.Is(err, ErrNotFound) {
		return "", err
	}
	return head.Ref, s.move(ctx, ref, head.Ref)
}

func (s *Store) move(ctx context.Context, from, to schema.Ref) error {
	if from == to {
		return nil
	}
	if err := s.Write(ctx, string(from)+movedSuffix, to); err != nil {
		return err
	}
	return s.Delete(ctx, string(from))
}

// follow reads a blob's bytes, or those of what replaced it.
func (s *Store) follow(ctx context.Context, ref schema.Ref) (schema.Ref, []byte, error) {
	const maxMoves = 16
	packed, err := s.get(ctx, string(ref))
	for moves := 0; errors.Is(err, ErrNotFound) && moves < maxMoves; moves++ {
		if moved := s.Read(ctx, string(ref)+movedSuffix, &ref); errors.Is(moved, ErrNotFound) {
			break
		} else if moved != nil {
			return "", nil, moved
		}
		packed, err = s.get(ctx, string(ref))
	}
	return ref, packed, err
}
