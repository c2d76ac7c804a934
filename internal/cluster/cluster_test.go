package cluster_test

import (
	"crypto/rand"
	"crypto/tls"
	"errors"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"testing"

	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"

	"github.com/aidr/aidr/internal/cluster"
	"github.com/aidr/aidr/internal/cluster/clustertest"
	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/trust"
	"github.com/aidr/aidr/internal/trust/trusttest"
	"github.com/aidr/aidr/schema"
)

// guarded puts TLS before a Temporal server, and admits a client that has the
// certificate or the API key.
func guarded(t *testing.T, address string, pair config.ServerTLS, key string) string {
	plain := &http.Transport{Protocols: new(http.Protocols)}
	plain.Protocols.SetUnencryptedHTTP2(true)
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: address})
	proxy.Transport, proxy.ModifyResponse = plain, func(r *http.Response) error {
		if r.Header.Get("Grpc-Status") != "" { // gRPC reads a status only from the frame that ends a reply
			r.ContentLength = 0
		}
		return nil
	}
	front := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if len(r.TLS.VerifiedChains) == 0 && r.Header.Get("Authorization") != "Bearer "+key {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		proxy.ServeHTTP(w, r)
	}))
	own, err := trust.Client(config.ClientTLS{CA: pair.Cert, Cert: pair.Cert, Key: pair.Key})
	if err != nil {
		t.Fatal(err)
	}
	front.TLS = &tls.Config{Certificates: own.Certificates, ClientCAs: own.RootCAs, ClientAuth: tls.VerifyClientCertIfGiven}
	front.EnableHTTP2, front.Config.ErrorLog = true, log.New(io.Discard, "", 0)
	front.StartTLS()
	t.Cleanup(front.Close)
	return front.Listener.Addr().String()
}

func TestExternalTemporal(t *testing.T) {
	server := clustertest.LaunchTemporal(t)
	server.Wait()
	pair, key := trusttest.Pair(t), rand.Text()
	address := guarded(t, server.Address, pair, key)
	byKey := config.Temporal{Address: address, Namespace: "aidr", APIKey: key, TLS: &config.ClientTLS{CA: pair.Cert}}
	byCertificate := config.Temporal{Address: address, Namespace: "aidr", TLS: &config.ClientTLS{CA: pair.Cert, Cert: pair.Cert, Key: pair.Key}}

	if _, err := cluster.Inspect(t.Context(), byKey); !errors.Is(err, cluster.ErrNotSetUp) {
		t.Fatalf("before any worker: %v", err)
	}
	var workers errgroup.Group
	for _, cfg := range []config.Temporal{byKey, byCertificate, byKey, byCertificate} {
		workers.Go(func() error {
			c, err := cluster.Dial(t.Context(), cfg, zap.NewNop(), nil)
			if err == nil {
				c.Close()
			}
			return err
		})
	}
	if err := workers.Wait(); err != nil {
		t.Fatalf("workers that start together: %v", err)
	}
	if queues, err := cluster.Inspect(t.Context(), byCertificate); err != nil || len(queues) != len(cluster.AllQueues()) {
		t.Errorf("once set up: %v, %v", queues, err)
	}

	wrongKey, stranger := byKey, byKey
	wrongKey.APIKey, stranger.TLS = "other", &config.ClientTLS{CA: trusttest.Pair(t).Cert}
	for name, cfg := range map[string]config.Temporal{"a wrong key": wrongKey, "an unknown authority": stranger} {
		if _, err := cluster.Inspect(t.Context(), cfg); err == nil || errors.Is(err, cluster.ErrNotSetUp) {
			t.Errorf("with %s: %v", name, err)
		}
	}
}

func TestQueues(t *testing.T) {
	got, err := cluster.Queues([]string{" Sifter", "cpu", schema.QueueCPU})
	if err != nil || !slices.Equal(got, []string{schema.QueueCPU, schema.QueueSifter}) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := cluster.Queues([]string{"gpu"}); err == nil {
		t.Error("an unknown queue was taken")
	}
}
