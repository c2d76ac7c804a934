// Package htmlreport is the one stylesheet and page frame of aidr's reports and
// console. A page is a single file, light or dark as the reader prefers, whose content
// policy forbids scripts, style attributes and every outside request.
//
// A body is an html/template with these functions:
//
//	badge X    a pill for a verdict, decision or severity, in its tone
//	tone X     that tone's class: good, warn, bad, info or plain
//	text X     untrusted text, with its invisible characters shown
//	line X     the same, on one line; clip N X also cuts it to N characters
//	prose N S  clip, with a backquoted part set as code
//	when T     a time in UTC, as a <time>
//	percent F  0.125 as 12.5%
//	number N   12345 as 12,345
//	count N S  "1 session", "2 sessions"
//
// It may define "heading", in place of the title and lede, and "tools", which ends the top bar.
//
// The classes are: tiles > tile > b; card; notice; empty; scroll > table, with num
// and wide cells; dl.facts; ol.steps; row; columns; muted; mono; nowrap; svg.chart
// with axis, line and fill; and primary, for a button. Elements such as pre, mark,
// details and meter need none. A tone's class colours whatever it is added to.
package htmlreport

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/aidr/aidr/internal/safefile"
)

var (
	//go:embed frame.html
	frame string
	//go:embed style.css
	stylesheet string
)

// Page is what the frame shows around a body.
type Page struct {
	Title string
	// Lede is a sentence under the title.
	Lede string
	// Generated dates a report in its footer. A live page leaves it zero.
	Generated time.Time
	Nav       []Link
	// Data is the body's dot.
	Data any
}

// Link is an item of the navigation bar.
type Link struct {
	Text, URL string
	Current   bool
}

// Options extend a template. The zero value suits a report.
type Options struct {
	Funcs template.FuncMap
	// Shared defines templates that the body may call, or define anew.
	Shared string
	// CSS follows the shared stylesheet.
	CSS string
	// Forms lets the page submit forms to its own origin.
	Forms bool
	// Script runs at the end of the page. The content policy admits it and no other.
	Script string
}

// Template is a body in the frame. It is safe for concurrent use.
type Template struct {
	opts  Options
	parse func() (*template.Template, error)
}

// New returns a template for body. It is parsed at its first use, so a package-level
// template costs nothing at start-up.
func New(body string, opts Options) *Template {
	return &Template{opts, sync.OnceValues(func() (*template.Template, error) {
		t, err := template.New("frame").Funcs(funcs()).Funcs(opts.Funcs).Parse(frame)
		if err == nil {
			_, err = t.New("shared").Parse(opts.Shared)
		}
		if err == nil {
			_, err = t.New("body").Parse(body)
		}
		return t, err
	})}
}

// Render writes the whole page to w, or nothing if the template fails.
func (t *Template) Render(w io.Writer, p Page) error {
	parsed, err := t.parse()
	var page bytes.Buffer
	if err == nil {
		err = parsed.Execute(&page, struct {
			Page
			Policy string
			Style  template.CSS
			Script template.JS
		}{p, t.Policy(), template.CSS(t.style()), template.JS(bare(t.opts.Script))}) //nolint:gosec // our own files
	}
	if err != nil {
		return fmt.Errorf("render %q: %w", p.Title, err)
	}
	_, err = page.WriteTo(w)
	return err
}

// WriteFile renders the page into a file that only its owner can read.
func (t *Template) WriteFile(path string, p Page) error {
	var page bytes.Buffer
	if err := t.Render(&page, p); err != nil {
		return err
	}
	if err := safefile.Write(path, page.Bytes()); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	return nil
}

// Policy is the page's content security policy. A server should send it as a
// header too, adding frame-ancestors, which a <meta> cannot carry.
func (t *Template) Policy() string {
	forms := "'none'"
	if t.opts.Forms {
		forms = "'self'"
	}
	policy := "default-src 'none'; style-src " + HashSource(t.style()) + "; img-src data:; base-uri 'none'; form-action " + forms
	if t.opts.Script != "" {
		policy += "; script-src " + HashSource(bare(t.opts.Script))
	}
	return policy
}

// HashSource is how a content policy names one inline script or stylesheet.
func HashSource(inline string) string {
	sum := sha256.Sum256([]byte(inline))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func (t *Template) style() string { return bare(stylesheet + t.opts.CSS) }

// bare has the newlines that the browser will see, however Git checked the file out.
func bare(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }
