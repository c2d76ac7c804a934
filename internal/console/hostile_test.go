package console_test

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"

	"github.com/aidr/aidr/internal/console"
	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/htmlreport/scanreport"
	"github.com/aidr/aidr/internal/safetext"
)

// inert checks that nothing in a page came from hostile text but text, and returns its links.
func inert(t *testing.T, name, page string, scripts int) (links []string) {
	t.Helper()
	for n := range must(html.Parse(strings.NewReader(page))).Descendants() {
		switch {
		case n.Type == html.TextNode && n.Parent.Data != "textarea" && strings.ContainsFunc(n.Data, safetext.Hidden):
			t.Errorf("%s hides characters in %q", name, n.Data)
		case n.Type == html.ElementNode && n.Data == "script":
			scripts--
		}
		for _, a := range n.Attr {
			if a.Val == "planted" || strings.HasPrefix(a.Key, "on") || a.Key == "src" || a.Key == "style" || strings.Contains(a.Val, "ZgotmplZ") {
				t.Errorf("%s has <%s %s=%q>", name, n.Data, a.Key, a.Val)
			} else if a.Key == "href" && n.Data == "a" {
				links = append(links, a.Val)
			}
		}
	}
	if scripts != 0 {
		t.Errorf("%s has %d scripts too many", name, -scripts)
	}
	return links
}

// TestHostileTextStaysTextOnEveryPage follows every link, so it also finds the broken ones.
func TestHostileTextStaysTextOnEveryPage(t *testing.T) {
	s := newSite(t)
	id, v := s.poison(t).ID, s.as(fleet.Admin)
	s.runs(hostile)
	quoted := url.QueryEscape(hostile)
	v.post("/sessions/"+id+"/reanalysis", "")
	pages := []string{"/", "/signin?code=" + quoted + "&next=" + quoted, "/reanalyses/x", "/sessions/" + id + "?find=" + quoted, "/queue?user=" + quoted, "/hunt?value=collect.example%0A" + quoted}
	routes, unvisited, showing := http.NewServeMux(), console.Routes(), map[string]bool{}
	for pattern := range unvisited {
		routes.Handle(pattern, http.NotFoundHandler())
	}
	for i := 0; i < len(pages); i++ {
		r := v.get(pages[i]).shows(http.StatusOK)
		_, pattern := routes.Handler(&http.Request{Method: http.MethodGet, URL: r.at})
		if delete(unvisited, pattern); pattern == "/temporal/" {
			continue
		}
		showing[pattern] = showing[pattern] || strings.Contains(r.text(), "<img src=x")
		if policy := r.header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") || !strings.Contains(policy, "frame-ancestors 'none'") {
			t.Errorf("%s has the policy %s", r.at, policy)
		}
		for _, link := range inert(t, pages[i], r.body, 1) {
			to := must(r.at.Parse(link))
			if to.Host != r.at.Host {
				t.Errorf("%s links to %s", r.at, link)
			} else if to.RawQuery = without(to.Query(), "from"); !slices.Contains(pages, to.RequestURI()) {
				pages = append(pages, to.RequestURI())
			}
		}
	}
	for pattern := range unvisited {
		if strings.HasPrefix(pattern, "GET ") {
			t.Errorf("no link led to %s", pattern)
		}
	}
	for pattern, shown := range showing {
		if !shown && pattern != "GET /signin" && pattern != "GET /reanalyses/{id}" {
			t.Errorf("%s never showed the hostile text, so it was not tested", pattern)
		}
	}
	for path, form := range map[string]string{
		"/guard": "text=" + quoted, "/hunt": "value=" + quoted, "/sessions/" + id + "/ruling": "revision=2&decision=allow&days=7&reason=" + quoted,
		"/payments/case": "id=order-2&decision=rejected&reason=" + quoted,
	} {
		inert(t, path, v.post(path, form).shows(http.StatusOK, "<img src=x").body, 1)
	}
	inert(t, "an error", v.get("/queue?"+quoted+"=1").shows(http.StatusBadRequest, "<img src=x").body, 1)
	v.get("/sessions/"+id).shows(http.StatusOK, "U+001B", "U+202E", "hidden text: hi")
}

func without(query url.Values, name string) string {
	query.Del(name)
	return query.Encode()
}

func TestHostileTextStaysTextInAScansReport(t *testing.T) {
	s, path := newSite(t), filepath.Join(t.TempDir(), "report.html")
	scan := scanreport.Scan{Method: hostile, Caveats: []string{hostile}, Causes: []scanreport.Cause{{Newest: s.poison(t), Sessions: 2}}}
	must(0, scanreport.Write(t.Context(), s.Store, path, scan, time.Now()))
	page := reply{tb: t, body: string(must(os.ReadFile(path)))}
	for _, link := range inert(t, "the report", page.shows(0, "<img src=x", "hidden text: hi", "The code").body, 0) {
		if !strings.HasPrefix(link, "#") {
			t.Errorf("the report links to %s", link)
		}
	}
}
