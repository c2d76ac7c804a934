package e2e_test

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

func TestAlertsAreRetriedAndSentOnce(t *testing.T) {
	t.Parallel()
	var mu sync.Mutex
	attempts, delivered := map[string]int{}, 0
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		key := r.Header.Get("Idempotency-Key")
		if attempts[key]++; attempts[key] == 1 {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		delivered++
	}))
	defer receiver.Close()
	in := newInstallation(t)
	in.write("data/config.yaml", fmt.Sprintf("alerts:\n  webhooks:\n    - {name: soc, url: %q, secret: %s}\n", receiver.URL, rand.Text()))

	in.run(1, "scan", "--demo")
	malicious := len(in.verdicts(0, "list", "--verdict", "malicious"))
	in.run(1, "reanalyze", "--all")
	mu.Lock()
	if malicious == 0 || len(attempts) != malicious || delivered != malicious {
		t.Errorf("%d malicious sessions gave %d deliveries, in attempts %v", malicious, delivered, attempts)
	}
	mu.Unlock()

	if stdout, _ := in.run(1, "alerts", "test"); !strings.Contains(stdout, "webhook soc: the receiver answered 503") {
		t.Errorf("alerts test printed %q", stdout)
	}
}
