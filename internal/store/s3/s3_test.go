package s3_test

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/aidr/aidr/internal/cluster/clustertest"
	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/internal/store/s3"
	"github.com/aidr/aidr/internal/store/storetest"
)

func TestMinIO(t *testing.T) {
	server := clustertest.LaunchMinIO(t)
	server.Wait()
	open := func(t *testing.T) store.Backend {
		cfg := server.Store
		cfg.Prefix = rand.Text()
		bucket, err := s3.Open(t.Context(), cfg)
		if err != nil {
			t.Fatal(err)
		}
		return bucket
	}
	storetest.Contract(t, open)

	t.Run("a list goes past one page", func(t *testing.T) {
		const keys = 1005
		bucket, puts := open(t), new(errgroup.Group)
		puts.SetLimit(8)
		for i := range keys {
			puts.Go(func() error { return bucket.Put(t.Context(), fmt.Sprintf("k/%04d", i), nil) })
		}
		if err := puts.Wait(); err != nil {
			t.Fatal(err)
		}
		if listed, err := bucket.List(t.Context(), "k/"); err != nil || len(listed) != keys {
			t.Errorf("%d keys (%v), want %d", len(listed), err, keys)
		}
	})
	t.Run("a wrong key is named as the cause", func(t *testing.T) {
		cfg := server.Store
		cfg.SecretKey = rand.Text()
		if _, err := s3.Open(t.Context(), cfg); err == nil || !strings.Contains(err.Error(), "check the store's keys") {
			t.Errorf("got %v", err)
		}
	})
	t.Run("a server that is away is not an absent key", func(t *testing.T) {
		bucket := open(t)
		server.Kill()
		if _, err := bucket.Get(t.Context(), "a"); err == nil || errors.Is(err, store.ErrNotFound) {
			t.Errorf("Get: %v", err)
		}
		if _, err := bucket.Has(t.Context(), "a"); err == nil {
			t.Error("Has gave an answer")
		}
		if _, err := bucket.List(t.Context(), ""); err == nil {
			t.Error("List gave an answer")
		}
	})
}

func TestServersThatCannotKeepTheRecord(t *testing.T) {
	for want, status := range map[string]int{"ignores If-None-Match": http.StatusOK, "is full": http.StatusInsufficientStorage} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodPut {
				w.WriteHeader(status)
			}
		}))
		defer server.Close()
		bucket, err := s3.Open(t.Context(), config.Store{Endpoint: server.URL, Bucket: "aidr", Region: "here", AccessKey: "a", SecretKey: "b"})
		if err != nil {
			t.Fatal(err)
		}
		err = bucket.Create(t.Context(), "a", nil)
		if err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, syscall.ENOSPC) != (status != http.StatusOK) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
