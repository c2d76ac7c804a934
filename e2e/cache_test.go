package e2e_test

import (
	"io"
	"net/http"
	"regexp"
	"strconv"
	"testing"

	"github.com/aidr/aidr/internal/cluster/clustertest"
)

// Sessions stay open after their verdict, and each that a worker holds costs it 60 kB.
func TestAWorkerBesideTheEmbeddedServerHoldsFewWorkflows(t *testing.T) {
	const sessions, limit = 320, 256
	in, address := newInstallation(t), clustertest.Address(t)
	in.service("serve", clustertest.Answers(http.DefaultClient, "http://"+address+"/readyz"), "serve", "--listen", address).Wait()
	sender := newInstallation(t)
	sender.run(0, "watch", sender.smallSessions(sessions), "--once", "--server", "http://"+address, "--token-file", sender.write("token", in.token("ingest")))
	eventually(t, "every verdict", func() bool { return len(in.verdicts(0, "list")) == sessions })

	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+address+"/metrics", nil)
	request.Header.Set("Authorization", "Bearer "+in.token("read"))
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	metrics, _ := io.ReadAll(reply.Body)
	found := regexp.MustCompile(`(?m)^temporal_sticky_cache_size\S* (\d+)$`).FindAllSubmatch(metrics, -1)
	if len(found) == 0 {
		t.Fatalf("no cache size in:\n%.2000s", metrics)
	}
	for _, gauge := range found {
		if held, _ := strconv.Atoi(string(gauge[1])); held > limit {
			t.Errorf("%d workflows are held, want at most %d", held, limit)
		}
	}
}
