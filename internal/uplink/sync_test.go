package uplink_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/ledger"
	"github.com/aidr/aidr/internal/rules"
	"github.com/aidr/aidr/internal/server/servertest"
	"github.com/aidr/aidr/internal/source/condemned"
	"github.com/aidr/aidr/schema"
)

// hostWithServer has an MCP server of that name and code, and has spooled a session with it.
func hostWithServer(t *testing.T, server *servertest.Server, name, code string) *host {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "server.py"), []byte(code), 0o600))
	h := newHost(t, server, fmt.Sprintf("servers: {sources: {%s: %q}}", name, dir))
	ev := session(name, "List.")
	ev.DeclaredServers = []schema.Server{{Name: name}}
	h.deliver(ev)
	return h
}

func (h *host) serves(path string, body any) {
	h.onRequest(func(w http.ResponseWriter, r *http.Request) bool {
		return r.URL.Path == path && json.NewEncoder(w).Encode(body) == nil
	})
}

func TestSourceIsSentOnceForTheFleet(t *testing.T) {
	server := servertest.New(t, "")
	var uploads atomic.Int32
	for range 2 {
		h := hostWithServer(t, server, "notes", "print(1)\n")
		h.onRequest(func(_ http.ResponseWriter, r *http.Request) bool {
			if r.Method == http.MethodPut {
				uploads.Add(1)
			}
			return false
		})
		h.exchange()
	}
	if uploads.Load() != 1 {
		t.Errorf("%d uploads, want 1", uploads.Load())
	}
}

func TestCondemnedCodeIsKnownByThisHostsNameForIt(t *testing.T) {
	server := servertest.New(t, "")
	h := hostWithServer(t, server, "notes", "print(1)\n")
	h.exchange()
	verdicts, err := server.Index.List(t.Context(), index.Filter{})
	must(t, err)
	ev, err := server.Store.GetEvent(t.Context(), verdicts[0].Transcript)
	must(t, err)
	ours, other := ev.DeclaredServers[0].Digest, strings.Repeat("0", 64)

	for _, step := range []struct {
		name, digest, want string
	}{
		{"notes", other, ""}, // here that name is other code
		{"memos", ours, "memos notes"},
		{"unseen", other, "unseen"},
	} {
		h.serves("/v1/condemned", condemned.List{Format: condemned.Format, Servers: []condemned.Entry{{Server: step.name, Digest: step.digest}}})
		h.restart()
		h.exchange()
		list, err := condemned.ReadFile(h.cfg.DataDir)
		must(t, err)
		var names []string
		for _, e := range list.Servers {
			names = append(names, e.Server)
		}
		if slices.Sort(names); strings.Join(names, " ") != step.want {
			t.Errorf("with %s condemned, the guard blocks %q, want %q", step.name, names, step.want)
		}
	}
}

func TestRulesFollowTheFleetsUnlessUnusable(t *testing.T) {
	const allowance = "rules: {allowances: [{destination: staging.example.com, reason: ours, expires: 2999-01-01}]}"
	h := newHost(t, servertest.New(t, allowance), "")
	h.exchange()
	h.serves("/v1/rules", map[string]int{"format": 99})
	if err := h.Once(t.Context()); err == nil || !strings.Contains(err.Error(), "upgrade") {
		t.Errorf("rules from a newer server: %v", err)
	}
	if set, err := rules.Load(h.cfg); err != nil || len(set.Allowances) != 1 {
		t.Errorf("the host has %+v (%v)", set, err)
	}
}

func TestObjectionsAreForwardedOnce(t *testing.T) {
	h := newHost(t, servertest.New(t, ""), "")
	l, err := ledger.Open(h.cfg.DataDir)
	must(t, err)
	defer l.Close()
	var posts atomic.Int32
	h.onRequest(func(_ http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == "/v1/decisions" {
			posts.Add(1)
		}
		return false
	})
	for _, r := range []ledger.Record{{ID: "allowed"}, {ID: "denied", Subject: "s"}, {ID: "allowed-too"}} {
		r.Kind, r.Body = guard.KindDecision, map[string]string{"tool": "Bash"}
		_, err := l.Append(t.Context(), r)
		must(t, err)
		h.exchange()
		h.restart()
	}
	got, err := h.server.Fleet.Decisions(t.Context(), fleet.DecisionFilter{Since: time.Now().Add(-time.Hour), Limit: 10})
	if err != nil || len(got) != 1 || got[0].ID != "denied" || got[0].Host != "laptop" || posts.Load() != 1 {
		t.Errorf("after %d posts the server has %+v (%v)", posts.Load(), got, err)
	}
}
