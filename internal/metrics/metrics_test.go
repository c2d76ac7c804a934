package metrics_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/metrics"
)

func TestOneScrapeSurvivesOddTagsAndAFailedCount(t *testing.T) {
	m := metrics.New()
	sdk := m.Temporal()
	sdk.Counter("temporal_request").Inc(1)
	sdk.WithTags(map[string]string{"task_queue": "q", "unknown": "x"}).Counter("temporal_request").Inc(2)
	sdk.Timer("temporal_latency").Record(time.Second)
	m.Census("aidr_lost", "Fails.", "kind", time.Hour, func(context.Context) (map[string]int, error) { return nil, errors.New("away") })
	counted := 0
	m.Census("aidr_found", "Works.", "kind", time.Hour, func(context.Context) (map[string]int, error) {
		counted++
		return map[string]int{"a": counted}, nil
	})
	for range 2 {
		scrape := httptest.NewRecorder()
		m.Handler().ServeHTTP(scrape, httptest.NewRequest(http.MethodGet, "/metrics", nil))
		for _, want := range []string{`task_queue="q",worker_type="",workflow_type=""} 2`, "temporal_latency_seconds_sum", `aidr_found{kind="a"} 1`} {
			if !strings.Contains(scrape.Body.String(), want) {
				t.Errorf("the scrape lacks %s", want)
			}
		}
	}
}
