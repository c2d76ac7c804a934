package console

import (
	"bytes"
	"embed"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/url"
	"path"
	"strings"
	"sync"

	"go.uber.org/zap"

	"github.com/aidr/aidr/internal/console/signin"
	"github.com/aidr/aidr/internal/htmlreport"
	"github.com/aidr/aidr/internal/htmlreport/proof"
)

var (
	//go:embed templates
	templateFiles embed.FS
	//go:embed console.css
	stylesheet string
	//go:embed console.js
	script string
)

// templates are the pages by name, each inside layout.html.
var templates = sync.OnceValue(func() map[string]*htmlreport.Template {
	read := func(name string) string {
		data, _ := templateFiles.ReadFile(path.Join("templates", name)) // it is embedded
		return string(data)
	}
	options := htmlreport.Options{Funcs: funcs(), Shared: proof.Templates + read("layout.html"), CSS: proof.CSS + stylesheet, Script: script, Forms: true}
	files, _ := templateFiles.ReadDir("templates")
	all := map[string]*htmlreport.Template{}
	for _, f := range files {
		all[strings.TrimSuffix(f.Name(), ".html")] = htmlreport.New(read(f.Name()), options)
	}
	return all
})

// sections are the navigation bar. Each lists the paths that belong to it, its own first.
var sections = []struct {
	name  string
	paths []string
}{
	{"Overview", []string{"/"}},
	{"Queue", []string{"/queue", "/sessions", "/reanalyses"}},
	{"Hunt", []string{"/hunt", "/secrets"}},
	{"Hosts", []string{"/hosts"}},
	{"Servers", []string{"/servers", "/code"}},
	{"Guard", []string{"/guard"}},
	{"Payments", []string{"/payments"}},
	{"Runs", []string{"/runs"}},
}

// view is a template's dot. Its page's own data is in Page.
type view struct {
	signin.Visitor
	// Here is the page's address, from which links to other states of it are made.
	Here  *url.URL
	Flash flash
	Page  any
}

type page struct {
	htmlreport.Page
	template string
	status   int
	view     view
	log      *zap.Logger
}

func (c *console) page(r *request, template, title string, data any) *page {
	p := &page{template: template, status: http.StatusOK, view: view{Visitor: r.Visitor, Here: r.URL, Page: data}, log: c.Log}
	if p.Title = title; r.Role == "" {
		return p
	}
	top, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	for _, s := range sections {
		link := htmlreport.Link{Text: s.name, URL: s.paths[0]}
		for _, path := range s.paths {
			link.Current = link.Current || path == "/"+top
		}
		p.Nav = append(p.Nav, link)
	}
	return p
}

func (p *page) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if p.view.Role != "" && p.status == http.StatusOK {
		p.view.Flash = takeFlash(w, r)
	}
	p.Data = p.view
	var body bytes.Buffer
	t := templates()[p.template]
	if err := t.Render(&body, p.Page); err != nil {
		p.log.Error("page failed", zap.String("route", r.Pattern), zap.Error(err))
		http.Error(w, "This page could not be drawn. The server's log says why.", http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Security-Policy", t.Policy()+"; frame-ancestors 'none'")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(p.status)
	_, _ = body.WriteTo(w) // the client has gone
}

const flashCookie = "aidr_flash"

// flash is what the page after a form says of it.
type flash struct {
	Text string
	// Session is the id of the session that it is about, to go back to.
	Session string
	Warn    bool
}

// redirect answers a form, so that reloading the page does not send it again.
func redirect(to string, say flash) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if say.Text != "" {
			data, _ := json.Marshal(say) // strings always encode
			http.SetCookie(w, &http.Cookie{
				Name: flashCookie, Value: base64.RawURLEncoding.EncodeToString(data),
				Path: "/", MaxAge: 60, HttpOnly: true, SameSite: http.SameSiteStrictMode,
			})
		}
		http.Redirect(w, r, to, http.StatusSeeOther)
	})
}

func takeFlash(w http.ResponseWriter, r *http.Request) (f flash) {
	if cookie, err := r.Cookie(flashCookie); err == nil {
		http.SetCookie(w, &http.Cookie{Name: flashCookie, Path: "/", MaxAge: -1})
		data, _ := base64.RawURLEncoding.DecodeString(cookie.Value)
		_ = json.Unmarshal(data, &f) // a damaged one says nothing
	}
	return f
}
