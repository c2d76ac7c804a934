package uplink

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

const (
	// turn is how long a backlog is sent before new sessions are looked for.
	turn = 2 * time.Second
	// leastLimit is the smallest body that a session is cut down to.
	leastLimit = 256 << 10
)

// flush sends all that is due. It stops at a failure that the next session would meet too.
func (u *Uplink) flush(ctx context.Context) error {
	for due := u.spool.due(); len(due) > 0; due = u.spool.due() {
		began := time.Now()
		for _, e := range due {
			if err := u.settle(ctx, e, u.send(ctx, e)); err != nil {
				return err
			} else if time.Since(began) > turn {
				break
			}
		}
	}
	return nil
}

func (u *Uplink) settle(ctx context.Context, e *entry, failure error) error {
	switch status := statusOf(failure); {
	case failure == nil, errors.Is(failure, fs.ErrNotExist):
		return u.spool.remove(e)
	case refusedForItself(failure):
		u.spool.postpone(e, true)
	case status >= http.StatusInternalServerError && status != http.StatusInsufficientStorage && u.client.ready(ctx):
		u.spool.postpone(e, false)
	default:
		return failure
	}
	u.Warn(failure)
	return nil
}

// refusedForItself reports whether the fault is in what was sent.
func refusedForItself(err error) bool {
	return errors.Is(err, errDamaged) || slices.Contains([]int{http.StatusBadRequest, http.StatusRequestEntityTooLarge}, statusOf(err))
}

func (u *Uplink) send(ctx context.Context, e *entry) error {
	h, packed, err := u.spool.read(e)
	if err != nil {
		return err
	}
	if err := u.sendSnapshots(ctx, h.Digests); err != nil {
		return err
	}
	limit := h.Size
	if known := u.maxBody.Load(); known > 0 {
		limit = min(limit, known)
	}
	var accepted fleet.Accepted
	// A proxy on the way may have a lower limit than the server's.
	for ; ; limit /= 2 {
		body := packed
		if limit < h.Size {
			if body, err = shrink(packed, limit); err != nil {
				return fmt.Errorf("%s: %w", h.Path, err)
			}
		}
		err = u.client.send(ctx, http.MethodPost, "/v1/sessions?backlog="+strconv.FormatBool(e.backlog), body, &accepted)
		if statusOf(err) != http.StatusRequestEntityTooLarge || limit/2 < leastLimit {
			break
		}
	}
	switch {
	case refusedForItself(err):
		return fmt.Errorf("%s: %w", h.Path, err)
	case err != nil:
		return err
	case accepted.ID == "":
		return u.client.notAidr()
	case limit < h.Size:
		u.Warn(fmt.Errorf("%s is too large for the server, which judges a part of it; raise its serve.max_body_mib", h.Path))
	}
	u.sent(Sent{accepted, h.Path})
	return nil
}

// sendSnapshots sends those that the server lacks. One that cannot be sent does not
// hold its session back, and the server notes that it is missing.
func (u *Uplink) sendSnapshots(ctx context.Context, digests []string) error {
	if len(digests) == 0 {
		return nil
	}
	var missing fleet.Digests
	if err := u.client.call(ctx, http.MethodPost, "/v1/snapshots/missing", fleet.Digests{Digests: digests}, &missing); err != nil {
		return err
	}
	for _, digest := range digests {
		if !slices.Contains(missing.Digests, digest) {
			continue
		}
		snap, err := source.Load(ctx, u.store, digest)
		if err == nil {
			err = u.client.call(ctx, http.MethodPut, "/v1/snapshots/"+digest, snap, nil)
		}
		if refusedForItself(err) || errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrUnreadable) {
			u.Warn(fmt.Errorf("send the source snapshot %s: %w", source.ShortDigest(digest), err))
		} else if err != nil {
			return err
		}
	}
	return nil
}

func shrink(packed []byte, limit int64) ([]byte, error) {
	reader, err := zstd.NewReader(bytes.NewReader(packed), zstd.WithDecoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	var ev schema.AgentEvent
	if json.NewDecoder(reader).Decode(&ev) != nil {
		return nil, errDamaged
	}
	body, err := fit(ev, limit)
	return pack(body), err
}
