package server_test

import (
	"context"
	"crypto/tls"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/server"
	"github.com/aidr/aidr/internal/server/servertest"
	"github.com/aidr/aidr/internal/trust/trusttest"
)

type object = map[string]any

// example fills in a route's wildcards.
func example(r server.Route) string {
	return regexp.MustCompile(`\{.*?\}`).ReplaceAllString(r.Pattern, "x")
}

func TestOnlyHealthAndTheSpecAreOpen(t *testing.T) {
	a := newAPI(t, "") // with no token made yet
	for _, route := range a.Routes() {
		if slices.Contains([]string{"GET /healthz", "GET /readyz", "GET /v1/openapi.yaml"}, route.Pattern) {
			a.want(http.StatusOK, "", route.Pattern, nil, nil)
		} else {
			a.want(http.StatusUnauthorized, "", example(route), nil, nil)
		}
	}
}

func TestRoles(t *testing.T) {
	a := newAPI(t, "")
	ingest, read := a.Token(fleet.Ingest), a.Token(fleet.Read)
	for _, route := range a.Routes() {
		if route.Role == fleet.Read || route.Role == fleet.Admin {
			a.want(http.StatusForbidden, ingest, example(route), nil, nil)
		}
		if route.Role == fleet.Ingest || route.Role == fleet.Admin {
			a.want(http.StatusForbidden, read, example(route), nil, nil)
		}
		// A route that is added with too low a role fails here.
		reads := strings.HasPrefix(route.Pattern, "GET ")
		if (route.Role == fleet.Ingest && reads) ||
			(route.Role == server.AnyRole && route.Pattern != "GET /v1/condemned" && route.Pattern != "GET /v1/rules") {
			t.Errorf("%s lets a host read", route.Pattern)
		}
	}
}

func TestTokenLife(t *testing.T) {
	a := newAPI(t, "")
	admin := a.Token(fleet.Admin)
	var made fleet.Issued
	a.want(http.StatusCreated, admin, "POST /v1/tokens", object{"name": "siem", "role": "read"}, &made)
	a.want(http.StatusOK, made.Secret, "GET /v1/sessions", nil, nil)

	random := made.Secret[len(made.Secret)-48:]
	if listed := a.want(http.StatusOK, admin, "GET /v1/tokens", nil, nil); strings.Contains(listed, random) || strings.Contains(listed, "hash") {
		t.Errorf("the list gives too much: %s", listed)
	}
	wantNowhere(t, a.Config.DataDir, random)
	a.want(http.StatusUnauthorized, strings.TrimSuffix(made.Secret, random)+strings.Repeat("0", 48), "GET /v1/sessions", nil, nil)

	a.want(http.StatusOK, admin, "DELETE /v1/tokens/"+made.ID, nil, nil)
	if said := a.want(http.StatusUnauthorized, made.Secret, "GET /v1/sessions", nil, nil); !strings.Contains(said, "revoked") {
		t.Errorf("the refusal says %s", said)
	}
	a.want(http.StatusBadRequest, admin, "POST /v1/tokens", object{"name": "x", "role": "root"}, nil)
	a.want(http.StatusBadRequest, admin, "POST /v1/tokens", object{"name": "x", "role": "read", "expires": "2020-01-01T00:00:00Z"}, nil)
	a.want(http.StatusBadRequest, admin, "POST /v1/tokens", object{"name": "x", "role": "read", "expiry": "2999-01-01T00:00:00Z"}, nil)
}

func TestExpiredTokenIsRefused(t *testing.T) {
	a := newAPI(t, "")
	secret := a.Token(fleet.Read)
	key, record := "fleet/tokens/"+strings.Split(secret, "_")[1], object{}
	must(t, a.Store.Read(t.Context(), key, &record))
	record["expires"] = "2020-01-01T00:00:00Z"
	must(t, a.Store.Write(t.Context(), key, record))
	if said := a.want(http.StatusUnauthorized, secret, "GET /v1/sessions", nil, nil); !strings.Contains(said, "expired") {
		t.Errorf("the refusal says %s", said)
	}
}

func TestRateIsPerToken(t *testing.T) {
	a := newAPI(t, "serve: {rate: 0.0001}")
	busy := a.Token(fleet.Read)
	for range 2 { // one to be known, and one that its allowance covers
		a.want(http.StatusOK, busy, "GET /v1/hosts", nil, nil)
	}
	if reply := a.Call(busy, http.MethodGet, "/v1/hosts", nil); reply.Status != http.StatusTooManyRequests || reply.Header.Get("Retry-After") == "" {
		t.Errorf("%d, with headers %v", reply.Status, reply.Header)
	}
	a.want(http.StatusOK, a.Token(fleet.Read), "GET /v1/hosts", nil, nil)
}

func TestBadTokensDoNotShutOutAGoodOne(t *testing.T) {
	a := newAPI(t, "")
	good := a.Token(fleet.Read)
	a.want(http.StatusOK, good, "GET /v1/hosts", nil, nil)
	for tries := 0; a.Call("mistyped", http.MethodGet, "/v1/hosts", nil).Status != http.StatusTooManyRequests; tries++ {
		if tries == 1000 {
			t.Fatal("failures are never limited")
		}
	}
	a.want(http.StatusOK, good, "GET /v1/hosts", nil, nil)
}

func TestHostHeader(t *testing.T) {
	a := newAPI(t, "serve: {names: [Aidr.example.com]}")
	for name, want := range map[string]int{
		"localhost:7420": 200, "[::1]:7420": 200, "AIDR.example.com.:443": 200, "other.example.com": 421, "localhost.example.com": 421,
	} {
		if got := a.Call("", http.MethodGet, "/healthz", nil, "Host", name).Status; got != want {
			t.Errorf("Host %s: %d, want %d", name, got, want)
		}
	}
}

func TestListenBeyondLoopbackNeedsTLS(t *testing.T) {
	if listen := servertest.Config(t, "").Serve.Listen; !strings.HasPrefix(listen, "127.0.0.1:") {
		t.Errorf("the default address is %s", listen)
	}
	for _, address := range []string{":0", "0.0.0.0:0", "[::]:0"} {
		if _, err := server.Listen(config.Serve{Listen: address}); err == nil || !strings.Contains(err.Error(), "needs TLS") {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestTLS(t *testing.T) {
	a, pair := newAPI(t, ""), trusttest.Pair(t, "aidr.example.com")
	listener, err := server.Listen(config.Serve{Listen: "127.0.0.1:0", TLS: pair})
	must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- a.Serve(ctx, listener) }()

	get := func(client *http.Client, url string) int {
		request, _ := http.NewRequestWithContext(ctx, http.MethodGet, url+"/healthz", nil)
		request.Host = "aidr.example.com" // known from the certificate alone
		response, err := client.Do(request)
		if err != nil {
			return 0
		}
		defer response.Body.Close()
		return response.StatusCode
	}
	if status := get(trusttest.Client(t, pair), listener.URL()); status != http.StatusOK {
		t.Errorf("over TLS: %d", status)
	}
	if get(http.DefaultClient, strings.Replace(listener.URL(), "https", "http", 1)) == http.StatusOK {
		t.Error("it answers in the clear")
	}
	old := trusttest.Client(t, pair)
	settings := old.Transport.(*http.Transport).TLSClientConfig
	settings.MinVersion, settings.MaxVersion = tls.VersionTLS10, tls.VersionTLS11
	if get(old, listener.URL()) != 0 {
		t.Error("it speaks TLS 1.1")
	}
	stop()
	must(t, <-served)
}

// wantNowhere looks in every file under dir, unpacked.
func wantNowhere(t *testing.T, dir, text string) {
	t.Helper()
	must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		if strings.Contains(string(data)+string(unpack(data)), text) {
			t.Errorf("%s holds what it should not", path)
		}
		return err
	}))
}
