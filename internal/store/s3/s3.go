// Package s3 keeps the store in a bucket of MinIO or any other S3 server that
// honours If-None-Match on writes.
package s3

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/minio/minio-go/v7"

	"github.com/aidr/aidr/internal/store"
)

const (
	// callLimit ends a call to a server that has stopped sending.
	callLimit = 5 * time.Minute
	probeKey  = "create-probe"
)

// Bucket is a store.Backend.
type Bucket struct {
	client       minio.Core
	name, prefix string
	// exclusive is set once the server has been seen to refuse a second Create.
	exclusive atomic.Bool
}

// Put implements store.Backend.
func (b *Bucket) Put(ctx context.Context, key string, data []byte) error {
	return b.explain(b.put(ctx, key, data, minio.PutObjectOptions{}))
}

// Create implements store.Backend.
func (b *Bucket) Create(ctx context.Context, key string, data []byte) error {
	if err := b.checkExclusive(ctx); err != nil {
		return err
	}
	return b.create(ctx, key, data)
}

// Get implements store.Backend.
func (b *Bucket) Get(ctx context.Context, key string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	body, info, _, err := b.client.GetObject(ctx, b.name, b.prefix+key, minio.GetObjectOptions{})
	if err != nil {
		return nil, b.explain(err)
	}
	defer body.Close()
	data := bytes.NewBuffer(make([]byte, 0, max(info.Size, 0)+bytes.MinRead))
	_, err = io.Copy(data, body)
	return data.Bytes(), b.explain(err)
}

// Has implements store.Backend.
func (b *Bucket) Has(ctx context.Context, key string) (bool, error) {
	_, err := b.client.StatObject(ctx, b.name, b.prefix+key, minio.StatObjectOptions{})
	if err = b.explain(err); errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

// Delete implements store.Backend.
func (b *Bucket) Delete(ctx context.Context, key string) error {
	return b.explain(b.client.RemoveObject(ctx, b.name, b.prefix+key, minio.RemoveObjectOptions{}))
}

// List implements store.Backend.
func (b *Bucket) List(ctx context.Context, prefix string) ([]string, error) {
	var keys []string
	for object := range b.client.ListObjectsIter(ctx, b.name, minio.ListObjectsOptions{Prefix: b.prefix + prefix, Recursive: true}) {
		if object.Err != nil {
			return nil, b.explain(object.Err)
		}
		keys = append(keys, strings.TrimPrefix(object.Key, b.prefix))
	}
	slices.Sort(keys) // MinIO orders by folder, which is not quite by byte
	return keys, ctx.Err()
}

func (b *Bucket) put(ctx context.Context, key string, data []byte, options minio.PutObjectOptions) error {
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	options.DisableMultipart, options.SendContentMd5, options.DisableContentSha256 = true, true, true
	_, err := b.client.Client.PutObject(ctx, b.name, b.prefix+key, bytes.NewReader(data), int64(len(data)), options)
	return err
}

func (b *Bucket) create(ctx context.Context, key string, data []byte) error {
	var options minio.PutObjectOptions
	options.SetMatchETagExcept("*")
	for attempt := 1; ; attempt++ {
		// Amazon answers so while another creator's write is under way.
		err := b.put(ctx, key, data, options)
		if minio.ToErrorResponse(err).Code != "ConditionalRequestConflict" || attempt == 5 {
			return b.explain(err)
		}
		time.Sleep(time.Duration(attempt) * 50 * time.Millisecond)
	}
}

// checkExclusive refuses a server that ignores the condition, on which two workers
// could each record the same revision.
func (b *Bucket) checkExclusive(ctx context.Context) error {
	if b.exclusive.Load() {
		return nil
	}
	for range 2 {
		if err := b.create(ctx, probeKey, []byte("{}")); errors.Is(err, store.ErrExists) {
			b.exclusive.Store(true)
			return nil
		} else if err != nil {
			return err
		}
	}
	return fmt.Errorf("the S3 server at %s ignores If-None-Match on writes; upgrade it, or use one that honours it", b.client.EndpointURL().Host)
}

func (b *Bucket) explain(err error) error {
	if err == nil {
		return nil
	}
	reply, at := minio.ToErrorResponse(err), b.client.EndpointURL().Host
	switch {
	case reply.Code == minio.NoSuchKey:
		return store.ErrNotFound
	case reply.StatusCode == http.StatusPreconditionFailed:
		return store.ErrExists
	case reply.StatusCode == http.StatusInsufficientStorage:
		return fmt.Errorf("the disk of the S3 server at %s is full; free some space there: %w", at, syscall.ENOSPC)
	case reply.StatusCode == http.StatusForbidden:
		return fmt.Errorf("the S3 server at %s refused; check the store's keys, and their rights on bucket %q: %w", at, b.name, err)
	}
	return fmt.Errorf("the S3 server at %s: %w", at, err)
}
