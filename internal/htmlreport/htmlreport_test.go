package htmlreport_test

import (
	"crypto/sha256"
	"encoding/base64"
	"html"
	"strings"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/htmlreport"
	"github.com/aidr/aidr/schema"
)

func render(t *testing.T, body string, opts htmlreport.Options, p htmlreport.Page) string {
	t.Helper()
	var page strings.Builder
	if err := htmlreport.New(body, opts).Render(&page, p); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func TestThePolicyAdmitsExactlyThePagesStyle(t *testing.T) {
	page := render(t, "", htmlreport.Options{CSS: "/* mine */\r\nb > i { color: red }"}, htmlreport.Page{})
	_, style, _ := strings.Cut(page, "<style>")
	style, _, _ = strings.Cut(style, "</style>")
	sum := sha256.Sum256([]byte(style))
	for _, want := range []string{"default-src 'none'", "form-action 'none'", "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'", "b > i"} {
		if !strings.Contains(html.UnescapeString(page), want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}

func TestUntrustedTextCannotRunOrHide(t *testing.T) {
	const attack = "<script>x</script>\u202e"
	page := render(t, `{{badge .}} {{text .}} {{line .}} {{clip 40 .}} {{prose 40 .}}`, htmlreport.Options{},
		htmlreport.Page{Title: attack, Lede: attack, Data: attack})
	if strings.Contains(page, "<script") || strings.Contains(page, "\u202e") {
		t.Errorf("it got through:\n%s", page[strings.Index(page, "<body>"):])
	}
}

func TestFunctions(t *testing.T) {
	page := render(t, `{{badge .}} {{percent 0.125}} {{percent 1.0}} {{count 1234567 "run"}} {{number -123}} {{prose 0 "ran \x60a<b\x60"}}`, htmlreport.Options{},
		htmlreport.Page{Data: schema.Malicious, Generated: time.Unix(0, 0)})
	for _, want := range []string{`<span class="badge bad">malicious</span> 12.5% 100% 1,234,567 runs -123 ran <code>a&lt;b</code>`, "1970-01-01 00:00:00 UTC"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}

func TestAFailingBodyWritesNothing(t *testing.T) {
	var page strings.Builder
	if err := htmlreport.New(`{{.Missing}}`, htmlreport.Options{}).Render(&page, htmlreport.Page{Data: 1}); err == nil || page.Len() > 0 {
		t.Errorf("got %v and %d bytes", err, page.Len())
	}
}
