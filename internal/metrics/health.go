package metrics

import (
	"context"
	"encoding/json"
	"net/http"
	"sync"
	"time"

	"go.temporal.io/sdk/client"
	"go.uber.org/zap"

	"github.com/aidr/aidr/internal/records"
)

const (
	checkLimit = 3 * time.Second
	// checkEvery keeps callers, who need no token, from loading what is checked.
	checkEvery = time.Second
)

// Health tells whether a process can reach what it works with.
type Health struct {
	Records *records.Records
	Client  client.Client
	Log     *zap.Logger

	mu      sync.Mutex
	latest  Readiness
	checked time.Time
}

// Readiness is true for each thing that answers.
type Readiness struct {
	Store    bool `json:"store"`
	Index    bool `json:"index"`
	Temporal bool `json:"temporal"`
}

// Live answers for as long as the process serves at all.
func (*Health) Live(w http.ResponseWriter, _ *http.Request) {
	reply(w, http.StatusOK, struct {
		Live bool `json:"live"`
	}{true})
}

// Ready answers 503 while the store, the index or Temporal is away. The log says why.
func (h *Health) Ready(w http.ResponseWriter, r *http.Request) {
	h.mu.Lock()
	if time.Since(h.checked) > checkEvery {
		h.latest = h.check(context.WithoutCancel(r.Context()))
		h.checked = time.Now()
	}
	ready, status := h.latest, http.StatusOK
	h.mu.Unlock()
	if ready != (Readiness{true, true, true}) {
		status = http.StatusServiceUnavailable
	}
	reply(w, status, ready)
}

func (h *Health) check(ctx context.Context) (ready Readiness) {
	ctx, cancel := context.WithTimeout(ctx, checkLimit)
	defer cancel()
	var all sync.WaitGroup
	try := func(name string, answers *bool, ask func() error) {
		all.Go(func() {
			err := ask()
			if *answers = err == nil; err != nil {
				h.Log.Warn("not ready", zap.String("check", name), zap.Error(err))
			}
		})
	}
	try("store", &ready.Store, func() error { _, err := h.Records.Store.Has(ctx, "format"); return err })
	try("index", &ready.Index, func() error { _, err := h.Records.Index.Cursor(ctx); return err })
	try("temporal", &ready.Temporal, func() error { _, err := h.Client.CheckHealth(ctx, nil); return err })
	all.Wait()
	return ready
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the caller has gone
}
