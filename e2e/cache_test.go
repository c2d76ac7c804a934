package e2e_test

import (
	"net/http"
	"regexp"
	"strconv"
	"testing"
)

// Sessions stay open after their verdict, and each that a worker holds costs it 60 kB.
func TestAWorkerBesideTheEmbeddedServerHoldsFewWorkflows(t *testing.T) {
	const sessions, limit = 320, 256
	in, sender := newInstallation(t), newInstallation(t)
	address := in.serve()
	sender.run(0, "watch", sender.smallSessions(sessions), "--once", "--server", "http://"+address, "--token-file", sender.write("token", in.token("ingest")))
	eventually(t, "every verdict", func() bool { return len(in.verdicts(0, "list")) == sessions })

	metrics := get(t, http.DefaultClient, in.token("read"), "http://"+address+"/metrics", nil)
	found := regexp.MustCompile(`(?m)^temporal_sticky_cache_size\S* (\d+)$`).FindAllStringSubmatch(metrics, -1)
	if len(found) == 0 {
		t.Fatalf("no cache size in:\n%.2000s", metrics)
	}
	for _, gauge := range found {
		if held, _ := strconv.Atoi(gauge[1]); held > limit {
			t.Errorf("%d workflows are held, want at most %d", held, limit)
		}
	}
}
