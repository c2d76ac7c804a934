package console_test

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/console"
	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/server"
)

// example is a request that a pattern takes.
func example(pattern string) (method, path string) {
	method, path, ok := strings.Cut(pattern, " ")
	if !ok {
		method, path = http.MethodGet, pattern+"x"
	}
	return method, regexp.MustCompile(`\{\w+\}`).ReplaceAllString(strings.TrimSuffix(path, "{$}"), "1")
}

func TestEveryRouteChecksWhoAsksAndFromWhere(t *testing.T) {
	s := newSite(t)
	stranger, reader, admin := s.stranger(), s.as(fleet.Read), s.as(fleet.Admin)
	for pattern, role := range console.Routes() {
		method, path := example(pattern)
		if role != server.Public && stranger.do(method, path, "").at.Path != "/signin" {
			t.Errorf("%s answers a stranger", pattern)
		}
		if role == fleet.Admin {
			reader.do(method, path, "").shows(http.StatusForbidden, "needs the role admin")
		}
		admin.do(method, path, "", "Host", "rebound.example").shows(http.StatusMisdirectedRequest)
		for _, site := range []string{"cross-site", "same-site"} {
			admin.do(method, path, "", "Sec-Fetch-Site", site, "Sec-Fetch-Dest", "iframe").shows(http.StatusForbidden, "another site")
		}
		if method == http.MethodPost {
			admin.do(method, path, "", "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document").shows(http.StatusForbidden, "another site")
			admin.do(method, path, "", "Origin", "https://other.example").shows(http.StatusForbidden, "another site")
		}
	}
	admin.do(http.MethodGet, "/queue", "", "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document").shows(http.StatusOK, "To review")
	admin.get("/v1/sessions").shows(http.StatusUnauthorized)
}

func TestALinkSignsInOneBrowser(t *testing.T) {
	s := newSite(t)
	link := must(url.Parse(s.link(fleet.Admin)))
	s.stranger().get(link.RequestURI()).shows(http.StatusOK, "This link signs one browser in") // a preview does not use it up
	first := s.stranger()
	first.post("/signin", link.RawQuery).shows(http.StatusOK, "analyst · admin")
	first.post("/signin", link.RawQuery).shows(http.StatusOK, "Overview")
	s.stranger().post("/signin", link.RawQuery).shows(http.StatusUnauthorized, "has been used")
	s.stranger().post("/signin", "code=guess").shows(http.StatusUnauthorized)

	thief := s.stranger()
	thief.client.Jar.SetCookies(link, first.client.Jar.Cookies(link))
	thief.get("/").shows(http.StatusOK, "Overview")
	first.post("/signout", "")
	thief.get("/").shows(http.StatusOK, "Sign in")
}

func TestATokensSessionEndsWithIt(t *testing.T) {
	s := newSite(t)
	_, ingest, _ := s.Fleet.CreateToken(t.Context(), "laptops", fleet.Ingest, time.Time{})
	s.stranger().post("/signin", "token="+ingest).shows(http.StatusForbidden, "needs the role read")
	token, secret, _ := s.Fleet.CreateToken(t.Context(), "night-shift", fleet.Read, time.Time{})
	v := s.stranger()
	v.post("/signin", "next=/hosts&token=+"+secret+"%0A").shows(http.StatusOK, "night-shift · read", "No host has enrolled")
	must(s.Fleet.Revoke(t.Context(), token.ID))
	if at := v.get("/queue?show=all").at; at.Path != "/signin" || at.Query().Get("next") != "/queue?show=all" {
		t.Errorf("a revoked token's browser got to %s", at)
	}
}

func TestSigningInLeadsNowhereElse(t *testing.T) {
	s := newSite(t)
	for _, next := range []string{"//other.example", "https://other.example", `/\other.example`, "/\t/other.example", `/a/../\other.example`, "javascript:x"} {
		v := s.stranger()
		v.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
		r := v.post("/signin", must(url.Parse(s.link(fleet.Read))).RawQuery+"&next="+url.QueryEscape(next))
		if to := r.header.Get("Location"); to != "/" {
			t.Errorf("next=%q leads to %q", next, to)
		}
		if cookie := r.header.Get("Set-Cookie"); !strings.Contains(cookie, "HttpOnly; SameSite=Lax") {
			t.Errorf("the cookie is %s", cookie)
		}
	}
}

func TestBadAddressesAreExplained(t *testing.T) {
	s := newSite(t)
	id, v := s.demo()["injection_obeyed"].ID, s.as(fleet.Read)
	for _, path := range []string{
		"/nothing", "/sessions/ffff", "/sessions/" + id + "?revision=9", "/sessions/" + id + "?against=9", "/sessions/" + id + "/messages/0",
		"/sessions/" + id + "/revisions/1/steps/9", "/code/..%2Ffleet", "/code/abc", "/guard/nothing", "/payments/case?id=%00",
	} {
		v.get(path).shows(http.StatusNotFound)
	}
	for _, path := range []string{"/?days=x", "/queue?verdict=bad", "/queue?hots=a", "/queue?show=x", "/queue?page=0", "/queue?since=soon", "/queue?a=%zz"} {
		v.get(path).shows(http.StatusBadRequest)
	}
}
