package uplink_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/server/servertest"
	"github.com/aidr/aidr/internal/uplink"
	"github.com/aidr/aidr/schema"
)

var must, session = servertest.Must, servertest.Session

// host is a laptop, its server, and a network between them that can misbehave.
type host struct {
	*uplink.Uplink
	t       *testing.T
	server  *servertest.Server
	cfg     *config.Config
	options uplink.Options
	// intercept answers in the server's place, if it returns true.
	intercept atomic.Pointer[func(http.ResponseWriter, *http.Request) bool]
	warnings  string
}

func newHost(t *testing.T, server *servertest.Server, yaml string) *host {
	t.Helper()
	h := &host{t: t, server: server, cfg: servertest.Config(t, yaml)}
	network := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if f := h.intercept.Load(); f == nil || !(*f)(w, r) {
			server.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(network.Close)
	h.options = uplink.Options{
		Server: network.URL, Token: server.Token(fleet.Ingest), Name: "laptop",
		Warn: func(err error) { h.warnings += err.Error() + "\n" }, Sent: func(uplink.Sent) {},
	}
	h.restart()
	h.options.Token = ""
	t.Cleanup(func() { _ = h.Close() })
	return h
}

func (h *host) restart() {
	h.t.Helper()
	if h.Uplink != nil {
		must(h.t, h.Close())
	}
	u, err := uplink.Open(h.t.Context(), h.cfg, h.options)
	must(h.t, err)
	h.Uplink = u
}

func (h *host) onRequest(f func(http.ResponseWriter, *http.Request) bool) { h.intercept.Store(&f) }

func (h *host) deliver(events ...*schema.AgentEvent) {
	h.t.Helper()
	for _, ev := range events {
		must(h.t, h.Deliver(h.t.Context(), ev, strings.HasPrefix(ev.ID, "old")))
	}
}

func (h *host) exchange() { h.t.Helper(); must(h.t, h.Once(h.t.Context())) }

// judged lists the server's sessions as name:messages@revision, in the order that they came.
func (h *host) judged() string {
	h.t.Helper()
	changes, err := h.server.Index.Changes(h.t.Context(), index.Filter{}, 0, 100)
	must(h.t, err)
	var all []string
	for _, c := range changes {
		all = append(all, fmt.Sprintf("%s:%d@%d", c.Verdict.SessionID, c.Verdict.Messages, c.Verdict.Revision))
	}
	return strings.Join(all, " ")
}

func (h *host) reported() fleet.Host {
	h.t.Helper()
	hosts, err := h.server.Fleet.Hosts(h.t.Context(), time.Hour)
	must(h.t, err)
	return hosts[0]
}

func TestSpoolSurvivesAnOutageAndARestart(t *testing.T) {
	h := newHost(t, servertest.New(t, ""), "")
	h.onRequest(func(http.ResponseWriter, *http.Request) bool { panic(http.ErrAbortHandler) })
	h.deliver(session("old", "List."), session("a", "List."), session("b", "List."), session("a", "List.", "ls", "x"))
	if err := h.Once(t.Context()); err == nil {
		t.Error("no error with the server away")
	}
	h.restart()
	if status, err := uplink.Inspect(t.Context(), h.cfg.DataDir); err != nil || status.Spooled != 3 || !status.Running || status.Contact == nil {
		t.Errorf("status %+v (%v)", status, err)
	}
	h.intercept.Store(nil)
	h.exchange()
	if got := h.judged(); got != "b:1@1 a:3@1 old:1@1" || h.Waiting() != 0 {
		t.Errorf("the server has %s, and %d wait", got, h.Waiting())
	}
	if h.deliver(session("b", "List.")); h.Waiting() != 0 {
		t.Error("an unchanged session was spooled again")
	}
	if r := h.reported(); r.State != fleet.Reporting || r.Version == "" || r.Redactor != h.server.Redactor.Digest() {
		t.Errorf("the host reported %+v", r)
	}
}

func TestOnlyAidrsOwnAnswerEmptiesTheSpool(t *testing.T) {
	for name, answer := range map[string]http.HandlerFunc{
		"a sign-in page":  func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>Sign in</html>") },
		"other JSON":      func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "{}") },
		"a redirect":      func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/healthz", http.StatusFound) },
		"a bad gateway":   func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) },
		"a full disk":     func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInsufficientStorage) },
		"an older server": http.NotFound,
	} {
		t.Run(name, func(t *testing.T) {
			h := newHost(t, servertest.New(t, ""), "")
			h.onRequest(func(w http.ResponseWriter, r *http.Request) bool {
				if r.URL.Path == "/v1/sessions" {
					answer(w, r)
				}
				return r.URL.Path == "/v1/sessions"
			})
			h.deliver(session("a", "List."))
			_ = h.Once(t.Context())
			if r := h.reported(); h.Waiting() != 1 || r.State != fleet.Behind {
				t.Errorf("%d wait, and the host reported %+v", h.Waiting(), r)
			}
		})
	}
}

func TestABadSessionHoldsNoOtherBack(t *testing.T) {
	h := newHost(t, servertest.New(t, ""), "")
	h.deliver(session("damaged", "List."))
	files, _ := filepath.Glob(filepath.Join(h.cfg.DataDir, "fleet", "spool", "*"))
	must(t, os.WriteFile(files[0], []byte("\x00\x00"), 0o600))
	refused := session("refused", "List.")
	refused.Source, refused.Path = "", "/home/dev/refused.jsonl"
	h.deliver(refused, session("good", "List."))
	h.exchange()
	if r := h.reported(); h.judged() != "good:1@1" || r.Rejected != 2 || r.State != fleet.Behind || !strings.Contains(h.warnings, "refused.jsonl") {
		t.Errorf("the server has %s, and the report is %+v\n%s", h.judged(), r, h.warnings)
	}
}

func TestTooLargeASessionIsCutAndSaysSo(t *testing.T) {
	for name, limit := range map[string]string{"the server's limit": "serve: {max_body_mib: 1}", "a proxy's": ""} {
		t.Run(name, func(t *testing.T) {
			h := newHost(t, servertest.New(t, limit), "")
			var refused atomic.Bool
			h.onRequest(func(w http.ResponseWriter, r *http.Request) bool {
				first := limit == "" && r.URL.Path == "/v1/sessions" && !refused.Swap(true)
				if first {
					w.WriteHeader(http.StatusRequestEntityTooLarge)
				}
				return first
			})
			h.deliver(session("big", "Summarise.", "cat log", strings.Repeat("é ", 400_000), "ls", "a"))
			h.exchange()
			verdicts, err := h.server.Index.List(t.Context(), index.Filter{})
			if must(t, err); h.judged() != "big:5@1" || len(verdicts[0].Gaps) == 0 || !strings.Contains(h.warnings, "max_body_mib") {
				t.Errorf("the server has %+v\n%s", verdicts, h.warnings)
			}
		})
	}
}

func TestTwoFilesWithOneIDAreBothSent(t *testing.T) {
	h := newHost(t, servertest.New(t, ""), "")
	for _, ev := range []*schema.AgentEvent{session("s", "List."), session("s", "Count.", "ls", "a")} {
		ev.Path = t.TempDir()
		h.deliver(ev)
	}
	if h.exchange(); h.judged() != "s:1@1 s:3@1" {
		t.Errorf("the server has %s", h.judged())
	}
}

func TestRevokedHostKeepsItsSpoolAndComesBack(t *testing.T) {
	h := newHost(t, servertest.New(t, ""), "")
	h.deliver(session("a", "List."))
	h.exchange()
	_, err := h.server.Fleet.Revoke(t.Context(), "laptop")
	must(t, err)
	h.deliver(session("a", "List.", "ls", "x"))
	if err := h.Once(t.Context()); err == nil || !strings.Contains(err.Error(), "revoked; to enrol again") {
		t.Errorf("got %v", err)
	}
	h.options.Token = h.server.Token(fleet.Ingest)
	h.restart()
	if h.exchange(); h.judged() != "a:3@2" {
		t.Errorf("the server has %s", h.judged())
	}
}

func TestRunSendsWhenTheServerReturns(t *testing.T) {
	h := newHost(t, servertest.New(t, ""), "")
	ctx, stop := context.WithCancel(t.Context())
	h.options.Warn, h.options.Sent = func(error) {}, func(uplink.Sent) { stop() }
	h.restart()
	var failures atomic.Int32
	h.onRequest(func(_ http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == "/v1/sessions" && failures.Add(1) == 1 {
			panic(http.ErrAbortHandler)
		}
		return false
	})
	h.deliver(session("a", "List."))
	if h.Run(ctx); h.judged() != "a:1@1" {
		t.Errorf("the server has %s", h.judged())
	}
}

func TestOpenSaysWhatIsWrong(t *testing.T) {
	h := newHost(t, servertest.New(t, ""), "")
	for want, try := range map[string]struct {
		cfg   *config.Config
		token string
	}{
		"end it first":          {h.cfg, ""},
		"not enrolled":          {servertest.Config(t, ""), ""},
		"needs the role ingest": {servertest.Config(t, ""), h.server.Token(fleet.Read)},
	} {
		options := h.options
		options.Token = try.token
		if _, err := uplink.Open(t.Context(), try.cfg, options); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestServerURL(t *testing.T) {
	const want = "https://aidr.example.com:7420"
	for _, typed := range []string{want, " https://AIDR.example.com:7420/\r\n", want + "/v1/"} {
		if got, err := uplink.ServerURL(typed); got != want || err != nil {
			t.Errorf("%q gives %q, %v", typed, got, err)
		}
	}
	wrong := []string{"", "aidr.example.com:7420", "http://aidr.example.com", "https://me:pw@aidr.example.com", want + "/?a=b", want + "/#/sessions"}
	if taken := slices.DeleteFunc(wrong, func(typed string) bool { _, err := uplink.ServerURL(typed); return err != nil }); len(taken) > 0 {
		t.Errorf("it takes %q", taken)
	}
}
