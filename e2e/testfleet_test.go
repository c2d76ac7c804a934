package e2e_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/cluster/clustertest"
	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/model/modeltest"
	"github.com/aidr/aidr/internal/trust/trusttest"
	"github.com/aidr/aidr/schema"
)

// testFleet is a real Temporal server, MinIO and PostgreSQL, with aidr's API over TLS
// and its workers. Each process has a home and a data folder of its own.
type testFleet struct {
	tb       testing.TB
	temporal *clustertest.Temporal
	minio    *clustertest.MinIO
	postgres *clustertest.Postgres
	api      *clustertest.Process
	workers  []*clustertest.Process
	// probes are the workers' addresses for metrics and health checks.
	probes []string
	// operator has the fleet's config, and runs no service.
	operator *installation
	index    *index.Index

	config, url, database string
	pair                  config.ServerTLS
	client                *http.Client
	enrolToken, readToken string
}

// startFleet starts a worker for each list of queues. With no modelURL it has no models.
func startFleet(tb testing.TB, modelURL string, queues ...string) *testFleet {
	tb.Helper()
	f := &testFleet{tb: tb, temporal: clustertest.LaunchTemporal(tb), minio: clustertest.LaunchMinIO(tb), postgres: clustertest.LaunchPostgres(tb)}
	f.temporal.Wait()
	f.minio.Wait()
	f.postgres.Wait()
	address, s := clustertest.Address(tb), f.minio.Store
	f.pair, f.url, f.database = trusttest.Pair(tb), "https://"+address, f.postgres.Database(tb)
	f.config = fmt.Sprintf("temporal: {address: %q}\nstore: {endpoint: %q, access_key: %q, secret_key: %q}\nindex: {url: %q}\n"+
		"serve: {listen: %q, tls: {cert: %q, key: %q}}\n",
		f.temporal.Address, s.Endpoint, s.AccessKey, s.SecretKey, f.database, address, f.pair.Cert, f.pair.Key)
	if modelURL != "" {
		f.config += fmt.Sprintf("models:\n  sifter: &model {url: %q, name: %s}\n  inspector: *model\n", modelURL, modeltest.Name)
	}

	// They all start at once, and so race to create the bucket, the tables and the namespace.
	f.client = trusttest.Client(tb, f.pair)
	f.api = f.member().service("serve", clustertest.Answers(f.client, f.url+"/readyz"), "serve", "--api-only")
	for i, list := range queues {
		probe := clustertest.Address(tb)
		f.probes = append(f.probes, "http://"+probe)
		f.workers = append(f.workers, f.member().service(fmt.Sprint("worker-", i+1),
			clustertest.Answers(http.DefaultClient, f.probes[i]+"/readyz"), "worker", "--queues", list, "--metrics-listen", probe))
	}
	f.operator = f.member()
	f.enrolToken, f.readToken = f.operator.token("ingest"), f.operator.token("read")
	for _, p := range append(f.workers, f.api) {
		p.Wait()
	}
	var err error
	if f.index, err = index.OpenPostgres(tb.Context(), f.database); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = f.index.Close() })
	return f
}

func (f *testFleet) member() *installation {
	in := newInstallation(f.tb)
	in.write("data/config.yaml", f.config)
	return in
}

// watchArgs enrol a host under name, and have it send its sessions.
func (f *testFleet) watchArgs(host *installation, name string, more ...string) []string {
	return append([]string{"watch", "--server", f.url, "--ca", f.pair.Cert, "--name", name, "--token-file", host.write("token", f.enrolToken+"\n")}, more...)
}

// get asks the API, or a worker's own address, and decodes the reply into out if that is not nil.
func (f *testFleet) get(url string, out any) string {
	f.tb.Helper()
	return get(f.tb, f.client, f.readToken, url, out)
}

func get(tb testing.TB, client *http.Client, token, url string, out any) string {
	tb.Helper()
	request, _ := http.NewRequestWithContext(tb.Context(), http.MethodGet, url, nil)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := client.Do(request)
	if err != nil {
		tb.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK || (out != nil && json.Unmarshal(body, out) != nil) {
		tb.Fatalf("GET %s: %d %s (%v)", url, response.StatusCode, body, err)
	}
	return string(body)
}

// judged counts the sessions that have a verdict. It is 0 while PostgreSQL is away.
func (f *testFleet) judged() (n int) {
	counts, _ := f.index.Count(f.tb.Context(), index.Filter{})
	for _, count := range counts {
		n += count
	}
	return n
}

// awaitJudged gives up only if no verdict comes for a long time.
func (f *testFleet) awaitJudged(sessions int) {
	f.tb.Helper()
	const patience = 5 * time.Minute
	for most, progress := 0, time.Now(); most < sessions; time.Sleep(250 * time.Millisecond) {
		if n := f.judged(); n > most {
			most, progress = n, time.Now()
		} else if time.Since(progress) > patience {
			f.tb.Fatalf("%d of %d sessions have a verdict, and no more come", most, sessions)
		}
	}
}

func (f *testFleet) awaitArchived() {
	f.tb.Helper()
	eventually(f.tb, "the histories to be archived", func() bool {
		waiting, err := f.index.Unarchived(f.tb.Context(), 1)
		return err == nil && len(waiting) == 0
	})
}

// awaitVerdict asks the API for a host's session until it is at that revision or later.
func (f *testFleet) awaitVerdict(host, session string, revision int) schema.Verdict {
	f.tb.Helper()
	var page struct{ Sessions []schema.Verdict }
	eventually(f.tb, fmt.Sprint("revision ", revision, " of ", session), func() bool {
		time.Sleep(200 * time.Millisecond)
		f.get(f.url+"/v1/sessions?host="+host+"&session_id="+session, &page)
		return len(page.Sessions) == 1 && page.Sessions[0].Revision >= revision
	})
	return page.Sessions[0]
}

func (in *installation) token(role string) string {
	in.tb.Helper()
	secret, _ := in.run(0, "token", "create", role, "--role", role)
	return strings.TrimSpace(secret)
}

// serve starts aidr serve on a free port, and waits until it is ready.
func (in *installation) serve() (address string) {
	address = clustertest.Address(in.tb)
	in.service("serve", clustertest.Answers(http.DefaultClient, "http://"+address+"/readyz"), "serve", "--listen", address).Wait()
	return address
}

func (in *installation) service(name string, ready func(context.Context) bool, args ...string) *clustertest.Process {
	return clustertest.Launch(in.tb, name, &clustertest.Process{Ready: ready, Command: func() *exec.Cmd { return in.command(args...) }})
}
