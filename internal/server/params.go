package server

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/schema"
)

// Params reads a query string. Read every parameter, then check Err once.
type Params struct {
	unread url.Values
	err    error
}

// Params returns the request's query string.
func (r *Request) Params() *Params {
	values, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		err = Errorf(http.StatusBadRequest, "the query string cannot be read; percent-encode its values")
	}
	return &Params{values, err}
}

// Err is the first mistake. A parameter that was not read is one: a mistyped filter
// must not pass for an answer.
func (p *Params) Err() error {
	if p.err == nil && len(p.unread) > 0 {
		return Errorf(http.StatusBadRequest, "unknown parameter %q", slices.Min(slices.Collect(maps.Keys(p.unread))))
	}
	return p.err
}

// String returns a parameter, or "".
func (p *Params) String(name string) string {
	values := p.take(name)
	if len(values) > 1 {
		p.refuse(name, "one value")
	}
	return strings.TrimSpace(cmp.Or(values...))
}

// List returns a parameter that may be repeated, or hold commas.
func (p *Params) List(name string) []string {
	return strings.FieldsFunc(strings.Join(p.take(name), ","), func(r rune) bool { return r == ',' || r == ' ' })
}

// Bool returns a parameter, or false.
func (p *Params) Bool(name string) bool {
	value, err := strconv.ParseBool(cmp.Or(p.String(name), "false"))
	if err != nil {
		p.refuse(name, "true or false")
	}
	return value
}

// Int returns a parameter from least to most, or usual.
func (p *Params) Int(name string, usual, least, most int) int {
	value, err := strconv.Atoi(cmp.Or(p.String(name), strconv.Itoa(usual)))
	if err != nil || value < least || value > most {
		p.refuse(name, "a whole number from "+strconv.Itoa(least)+" to "+strconv.Itoa(most))
	}
	return value
}

// Time returns a date or an RFC 3339 time, or the zero time.
func (p *Params) Time(name string) time.Time {
	text := strings.ReplaceAll(p.String(name), " ", "+") // an offset's sign, left unencoded
	for _, layout := range []string{time.RFC3339, time.DateOnly} {
		if t, err := time.Parse(layout, text); err == nil {
			return t
		}
	}
	if text != "" {
		p.refuse(name, "a date such as 2026-03-01, or a time such as 2026-03-01T09:00:00Z")
	}
	return time.Time{}
}

// Filter reads the parameters that choose sessions. It sets no page.
func (p *Params) Filter() index.Filter {
	f := index.Filter{
		Source: p.String("source"), Host: p.String("host"), User: p.String("user"), Server: p.String("server"),
		SessionID: p.String("session_id"), Technique: strings.ToUpper(p.String("technique")), Method: strings.ToLower(p.String("method")),
		Since: p.Time("since"), Until: p.Time("until"), Unruled: p.Bool("unruled"),
	}
	for _, name := range p.List("verdict") {
		outcome := schema.Outcome(strings.ToLower(name))
		if f.Verdicts = append(f.Verdicts, outcome); outcome.Rank() == 0 {
			p.refuse("verdict", "malicious, suspicious, inconclusive or benign")
		}
	}
	if !slices.Contains([]schema.Method{"", schema.ByEvidence, schema.BySifter, schema.ByInspector}, schema.Method(f.Method)) {
		p.refuse("method", "evidence, sifter or inspector")
	}
	return f
}

func (p *Params) take(name string) []string {
	values := p.unread[name]
	delete(p.unread, name)
	return values
}

func (p *Params) refuse(name, wanted string) {
	p.err = cmp.Or(p.err, Errorf(http.StatusBadRequest, "the parameter %s takes %s", name, wanted))
}
