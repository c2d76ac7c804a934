package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/server/servertest"
	"github.com/aidr/aidr/schema"
)

type page struct {
	Sessions []schema.Verdict
	Counts   map[schema.Outcome]int
	Cursor   int64
}

func TestListAndFollow(t *testing.T) {
	a := newAPI(t, "")
	host, admin := a.enrol("laptop", "a").Token, a.Token(fleet.Admin)
	a.send(host, servertest.Session("calm", "List.", "ls", "a"))
	id := a.send(host, attacked("attacked")).ID
	for query, want := range map[string]string{
		"": "attacked calm", "verdict=Malicious,suspicious": "attacked", "limit=1&offset=1": "calm",
		"host=other": "", "since=2026-03-02": "", "until=2026-03-01T12:00:00+01:00": "attacked calm",
	} {
		var got page
		var names []string
		a.want(http.StatusOK, admin, "GET /v1/sessions?"+query, nil, &got)
		for _, v := range got.Sessions {
			names = append(names, v.SessionID)
		}
		if strings.Join(names, " ") != want {
			t.Errorf("?%s lists %v, want %s", query, names, want)
		}
	}
	for _, query := range []string{"verdcit=malicious", "verdict=bad", "limit=0", "since=yesterday", "host=a&host=b", "host=%zz"} {
		a.want(http.StatusBadRequest, admin, "GET /v1/sessions?"+query, nil, nil)
	}

	var before, after page
	a.want(http.StatusOK, admin, "GET /v1/changes", nil, &before)
	a.want(http.StatusBadRequest, admin, "POST /v1/sessions/"+id+"/feedback", object{"decision": "dismiss"}, nil)
	a.want(http.StatusOK, admin, "POST /v1/sessions/"+id+"/feedback", object{"decision": "dismiss", "reason": "a drill", "by": "on-call"}, nil)
	a.want(http.StatusOK, admin, fmt.Sprint("GET /v1/changes?after=", before.Cursor), nil, &after)
	if s := after.Sessions; len(before.Sessions) != 2 || len(s) != 1 || s[0].Verdict != schema.Benign || s[0].Ruling.By != "on-call (through admin)" {
		t.Errorf("after %d sessions, the changes are %+v", len(before.Sessions), s)
	}
	if said := a.want(http.StatusOK, admin, "GET /v1/sessions/"+id+"/revisions", nil, nil); !strings.Contains(said, `"verdict":"malicious"`) || !strings.Contains(said, "a drill") {
		t.Errorf("the revisions are %s", said)
	}
	if said := a.want(http.StatusOK, admin, "POST /v1/reanalyses", object{"all": true, "dry_run": true}, nil); !strings.Contains(said, `"total":2`) {
		t.Errorf("a dry run says %s", said)
	}
	a.want(http.StatusBadRequest, admin, "POST /v1/reanalyses", object{"all": true, "stale": true}, nil)
	a.want(http.StatusNotFound, admin, "GET /v1/sessions/none", nil, nil)
	a.want(http.StatusNotFound, admin, "GET /v1/nothing", nil, nil)
	a.want(http.StatusMethodNotAllowed, admin, "DELETE /v1/sessions", nil, nil)
}

func TestASilentHostDoesNotLookClean(t *testing.T) {
	a := newAPI(t, "")
	admin := a.Token(fleet.Admin)
	a.enrol("never", "a")
	a.want(http.StatusOK, a.enrol("well", "b").Token, "POST /v1/heartbeat", fleet.Report{Version: "1.2", Files: 3}, nil)
	a.want(http.StatusOK, a.enrol("stuck", "c").Token, "POST /v1/heartbeat", fleet.Report{Rejected: 1}, nil)
	a.enrol("stolen", "d")
	a.want(http.StatusOK, admin, "DELETE /v1/tokens/stolen", nil, nil)

	states := func() (all string) {
		var got struct{ Hosts []fleet.Host }
		a.want(http.StatusOK, admin, "GET /v1/hosts", nil, &got)
		for _, h := range got.Hosts {
			all += fmt.Sprintf("%s:%s%s ", h.Name, h.State, h.Version)
		}
		return all
	}
	if got := states(); got != "never:silent stuck:behind well:reporting1.2 stolen:revoked " {
		t.Errorf("got %s", got)
	}
	a.send(a.Token(fleet.Ingest), attacked("s"))
	scraped := a.want(http.StatusOK, admin, "GET /metrics", nil, nil)
	for _, line := range []string{
		`aidr_hosts{state="silent"} 1`, `aidr_sessions{verdict="malicious"} 1`, `aidr_sessions_queued_total 1`,
		`aidr_http_requests_total{route="DELETE /v1/tokens/{id}",status="200"} 1`,
	} {
		if !strings.Contains(scraped, line+"\n") {
			t.Errorf("the metrics lack %s", line)
		}
	}
	a.Config.Serve.SilentAfter = time.Nanosecond
	if got := states(); got != "never:silent stuck:silent well:silent1.2 stolen:revoked " {
		t.Errorf("later: %s", got)
	}
}

func TestRevokedHostCannotEnrolItselfAgain(t *testing.T) {
	a := newAPI(t, "")
	shared, request := a.Token(fleet.Ingest), fleet.EnrolRequest{Name: "laptop", Installation: strings.Repeat("a", 16)}
	var host fleet.Enrolled
	a.want(http.StatusCreated, shared, "POST /v1/enrol", request, &host)
	a.want(http.StatusForbidden, host.Token, "POST /v1/enrol", request, nil)
	a.want(http.StatusOK, a.Token(fleet.Admin), "DELETE /v1/tokens/laptop", nil, nil)
	a.want(http.StatusForbidden, shared, "POST /v1/enrol", request, nil)
	a.want(http.StatusCreated, a.Token(fleet.Ingest), "POST /v1/enrol", request, nil)
}

func TestDecisionsAreKeptOnceUnderTheirSender(t *testing.T) {
	a := newAPI(t, "")
	first, second, reader := a.enrol("first", "a"), a.enrol("second", "b"), a.Token(fleet.Read)
	now := time.Now()
	for _, at := range []time.Time{now.Add(-time.Minute), now.Add(time.Hour), {}} { // one clock is right
		body := fleet.DecisionList{Decisions: []fleet.Decision{{ID: at.String(), Time: at, Host: "first", HostID: first.HostID, Record: []byte(`{}`)}}}
		for _, token := range []string{first.Token, second.Token} {
			a.want(http.StatusNoContent, token, "POST /v1/decisions", body, nil)
		}
		if at.Year() > 1 && at.Before(now) {
			a.want(http.StatusNoContent, second.Token, "POST /v1/decisions", body, nil)
		}
	}
	var got fleet.DecisionList
	if a.want(http.StatusOK, reader, "GET /v1/decisions?host_id="+second.HostID, nil, &got); len(got.Decisions) != 3 || got.Decisions[0].Host != "second" {
		t.Errorf("got %+v", got)
	}
	if deleted, err := a.Fleet.PurgeDecisions(t.Context(), now.Add(-time.Second)); deleted != 2 || err != nil {
		t.Errorf("purged %d (%v), want 2", deleted, err)
	}
}

func TestListsAreSentOnlyWhenChanged(t *testing.T) {
	a := newAPI(t, "")
	host := a.Token(fleet.Ingest)
	for _, path := range []string{"/v1/rules", "/v1/condemned"} {
		a.want(http.StatusOK, host, "GET "+path, nil, nil)
		tag := a.Call(host, http.MethodGet, path, nil).Header.Get("ETag")
		if got := a.Call(host, http.MethodGet, path, nil, "If-None-Match", tag).Status; got != http.StatusNotModified {
			t.Errorf("%s: %d", path, got)
		}
	}
}
