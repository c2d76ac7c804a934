package htmlreport

import (
	"fmt"
	"html/template"
	"strconv"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/safetext"
)

func funcs() template.FuncMap {
	return template.FuncMap{
		"badge":   badge,
		"tone":    tone,
		"when":    when,
		"percent": percent,
		"number":  Number,
		"count":   Count,
		"prose":   prose,
		"text":    func(v any) string { return safetext.Block(fmt.Sprint(v)) },
		"line":    func(v any) string { return safetext.Line(fmt.Sprint(v), 0) },
		"clip":    func(n int, v any) string { return safetext.Line(fmt.Sprint(v), n) },
	}
}

func tone(word any) string {
	switch strings.ToLower(fmt.Sprint(word)) {
	case "benign", "approved", "allow", "allowed", "live", "intact", "ok", "passed", "caught", "promoted",
		"reporting", "completed":
		return "good"
	case "suspicious", "held", "ask", "sanitize", "signal", "medium", "paused", "behind", "warn", "clean", "changed":
		return "warn"
	case "malicious", "blocked", "block", "deny", "denied", "refuse", "refused", "withhold", "withheld", "rejected",
		"revoked", "broken", "failed", "missed", "chain", "high", "critical", "silent", "quarantined":
		return "bad"
	case "inconclusive", "policy", "low", "running":
		return "info"
	}
	return "plain"
}

func badge(word any) template.HTML {
	text := template.HTMLEscapeString(safetext.Line(fmt.Sprint(word), 40))
	return template.HTML(`<span class="badge ` + tone(word) + `">` + text + `</span>`) //nolint:gosec // escaped above
}

// prose sets what aidr's own sentences put in backquotes as code.
func prose(n int, sentence string) template.HTML {
	text := template.HTMLEscapeString(safetext.Line(sentence, n))
	if strings.Count(text, "`") == 2 { // with more, some are a shell's
		text = strings.Replace(strings.Replace(text, "`", "<code>", 1), "`", "</code>", 1)
	}
	return template.HTML(text) //nolint:gosec // escaped above
}

func when(t time.Time) template.HTML {
	if t.IsZero() {
		return "–"
	}
	t = t.UTC()
	return template.HTML(`<time datetime="` + t.Format(time.RFC3339) + `">` + t.Format(time.DateTime) + ` UTC</time>`) //nolint:gosec // digits only
}

func percent(share float64) string {
	return strings.TrimSuffix(strconv.FormatFloat(share*100, 'f', 1, 64), ".0") + "%"
}

// Number groups the digits of n in threes.
func Number(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count is n with a noun whose plural ends in s.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}
