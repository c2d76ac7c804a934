package console

import (
	"fmt"
	"html/template"
	"net/url"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/htmlreport"
	"github.com/aidr/aidr/internal/htmlreport/proof"
)

const day = 24 * time.Hour

func funcs() template.FuncMap {
	return template.FuncMap{
		"headline":  proof.Headline,
		"judgedBy":  proof.JudgedBy,
		"technique": proof.Technique,
		"shown":     func(room int, text string) template.HTML { return proof.Mark(text, nil, room).HTML },
		"short":     short,
		"ago":       ago,
		"took":      took,
		"sentence":  sentence,
		"capital":   capital,
		"list":      func(items ...string) []string { return items },
		"join":      func(items []string) string { return strings.Join(items, ", ") },
		"has":       strings.Contains,
		"vary":      vary,
		"add":       func(a, b int) int { return a + b },
		"unix":      func(seconds int64) time.Time { return time.Unix(seconds, 0) },
		"cost":      cost,
	}
}

// short is as much of an id as the commands print.
func short(id string) string { return id[:min(len(id), 10)] }

// ago is a time as a person would say it, with the exact one on hover.
func ago(t time.Time) template.HTML {
	if t.IsZero() {
		return "–"
	}
	span, form := time.Since(t), "%d %s ago"
	if span < 0 {
		span, form = -span, "in %d %s"
	}
	words := t.UTC().Format("2 Jan 2006")
	switch {
	case span < time.Minute:
		words = "now"
	case span < time.Hour:
		words = fmt.Sprintf(form, span/time.Minute, "min")
	case span < 2*day:
		words = fmt.Sprintf(form, span/time.Hour, "h")
	case span < 14*day:
		words = fmt.Sprintf(form, span/day, "days")
	}
	t = t.UTC()
	return template.HTML(`<time datetime="` + t.Format(time.RFC3339) + `" title="` + t.Format(time.DateTime) + ` UTC">` + words + `</time>`) //nolint:gosec // our own words
}

// cost has no currency, since the config's prices have none.
func cost(amount float64) string {
	if amount > 0 && amount < 1 {
		return fmt.Sprintf("%.4f", amount)
	}
	return fmt.Sprintf("%.2f", amount)
}

func took(ms int64) string {
	if ms < 1000 {
		return htmlreport.Number(int(ms)) + " ms"
	}
	return (time.Duration(ms) * time.Millisecond).Round(100 * time.Millisecond).String()
}

// sentence turns an error's phrase into one.
func sentence(phrase string) string {
	if phrase == "" {
		return ""
	}
	return strings.TrimSuffix(capital(phrase), ".") + "."
}

// capital leaves alone a first word that may be a name, such as shop-1.
func capital(phrase string) string {
	word, _, _ := strings.Cut(phrase, " ")
	if word == "" || strings.Trim(word, "abcdefghijklmnopqrstuvwxyz,:") != "" {
		return phrase
	}
	return strings.ToUpper(phrase[:1]) + phrase[1:]
}

// vary is an address with some parameters changed, given as names and values. An
// empty value removes one. A list starts again at its first page.
func vary(here *url.URL, changes ...any) string {
	query := here.Query()
	query.Del("page")
	for i := 0; i+1 < len(changes); i += 2 {
		query.Set(fmt.Sprint(changes[i]), fmt.Sprint(changes[i+1]))
	}
	return address(here.EscapedPath(), query)
}

// address joins a path and the parameters that have a value.
func address(path string, query url.Values) string {
	kept := url.Values{}
	for name, values := range query {
		if strings.Join(values, "") != "" {
			kept[name] = values
		}
	}
	return strings.TrimSuffix(path+"?"+kept.Encode(), "?")
}

// pager is the place of one page in a list.
type pager struct {
	Number, Size, Total int
}

// newPager takes a page past the end to mean the last, since rulings shorten a list.
func newPager(number, size, total int) pager {
	p := pager{Size: size, Total: total}
	p.Number = max(1, min(number, p.Pages()))
	return p
}

func (p pager) Pages() int { return (p.Total + p.Size - 1) / p.Size }
func (p pager) From() int  { return (p.Number - 1) * p.Size }
func (p pager) To() int    { return min(p.Total, p.Number*p.Size) }

// pageLinks is the dot of the template "pager".
type pageLinks struct {
	pager
	Previous, Next string
}

// Links are the ways on from this page of here.
func (p pager) Links(here *url.URL, fragment string) pageLinks {
	links := pageLinks{pager: p}
	if p.Number > 1 {
		links.Previous = vary(here, "at", "", "page", p.Number-1) + fragment
	}
	if p.Number < p.Pages() {
		links.Next = vary(here, "at", "", "page", p.Number+1) + fragment
	}
	return links
}
