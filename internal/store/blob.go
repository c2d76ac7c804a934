package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/aidr/aidr/schema"
)

// digestBytes is how much of a SHA-256 names a blob.
const digestBytes = 20

// Neither constructor can fail with these options.
var (
	encoder = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<20), zstd.WithZeroFrames(true))
		return e
	})
	decoder = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0))
		return d
	})
)

// PutBlob stores data in scope. Storing the same data again writes nothing.
func (s *Store) PutBlob(ctx context.Context, scope string, data []byte) (schema.Ref, error) {
	key := scope + "/" + digest(data)
	present, err := s.Has(ctx, key)
	if err == nil && !present {
		err = s.backend.Put(ctx, key, encoder().EncodeAll(data, nil))
	}
	if err != nil {
		return "", fmt.Errorf("write to the store: %w", err)
	}
	return schema.Ref(key), nil
}

// GetBlob loads a blob and checks it against its name.
func (s *Store) GetBlob(ctx context.Context, ref schema.Ref) ([]byte, error) {
	ref, packed, err := s.follow(ctx, ref)
	if err != nil {
		return nil, err
	}
	data, err := decoder().DecodeAll(packed, nil)
	if err != nil || digest(data) != ref.Digest() {
		return nil, fmt.Errorf("%s is %w, being damaged; restore it from a backup, or purge its session and scan again", ref, ErrUnreadable)
	}
	return data, nil
}

// PutJSON stores v as a blob in scope.
func (s *Store) PutJSON(ctx context.Context, scope string, v any) (schema.Ref, error) {
	data, err := json.Marshal(v)
	if err != nil {
		return "", fmt.Errorf("encode a blob: %w", err)
	}
	return s.PutBlob(ctx, scope, data)
}

// GetJSON loads a blob into v.
func (s *Store) GetJSON(ctx context.Context, ref schema.Ref, v any) error {
	data, err := s.GetBlob(ctx, ref)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, v); err != nil {
		return fmt.Errorf("decode %s: %w", ref, err)
	}
	return nil
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:digestBytes])
}
