package proof_test

import (
	"encoding/json"
	"html"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/aidr/aidr/internal/htmlreport/proof"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/schema"
)

var ownTags = regexp.MustCompile(`</?mark( class="\w+")?>|</span>|<span class="\w+"( title="[\w ]+")?>`)

// brief writes marks as brackets.
func brief(t proof.Text) string {
	text := regexp.MustCompile(`<mark[^>]*>`).ReplaceAllString(string(t.HTML), "⟦")
	return html.UnescapeString(ownTags.ReplaceAllString(strings.ReplaceAll(text, "</mark>", "⟧"), ""))
}

func TestMark(t *testing.T) {
	pad := strings.Repeat("x", 200)
	for _, c := range []struct {
		name, text string
		spans      []proof.Span
		room       int
		want       string
	}{
		{"overlapping spans", "abcdef", []proof.Span{{Start: 2, End: 5}, {Start: 1, End: 3}}, 0, "a⟦bc⟧⟦de⟧f"},
		{"spans outside the text", "abc", []proof.Span{{Start: -4, End: 1}, {Start: 2, End: 99}, {Start: 7, End: 9}}, 0, "⟦a⟧b⟦c⟧"},
		{"a span inside a character", "añb", []proof.Span{{Start: 0, End: 2}}, 0, "⟦añ⟧b"},
		{"a long text keeps its span", pad + "HERE" + pad, []proof.Span{{Start: 200, End: 204}}, 8, "… 198 characters …xx⟦HERE⟧xx… 198 characters …"},
		{"a long text keeps its start", pad, nil, 3, "xxx… 197 characters …"},
		{"tag characters are spelt out", "a\U000E0072\U000E006D\u200bb", nil, 0, "aU+200B hidden text: rmb"},
		{"a flood is counted", strings.Repeat("\u200b", 9), nil, 0, "U+200B U+200B U+200B U+200B and 5 more"},
		{"padding is folded", "a" + strings.Repeat("\r\n ", 50) + "b", nil, 0, "a\n49 blank lines\n b"},
	} {
		if got := proof.Mark(c.text, c.spans, c.room); brief(got) != c.want || got.Cut != strings.Contains(c.want, "…") {
			t.Errorf("%s: got %q (cut: %t), want %q", c.name, brief(got), got.Cut, c.want)
		}
	}
}

func TestMarkWritesOnlyItsOwnTags(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	parts := []string{"<b>", `"`, "&", "\n", "\r", " ", "\x1b", "\xff", "é", "\u202e", "\U000E003C", "[REDACTED:token:0123456789abcdef]", "[REDACTED:<i>", "word"}
	for range 3000 {
		var text string
		for range random.IntN(80) {
			text += parts[random.IntN(len(parts))]
		}
		spans := make([]proof.Span, random.IntN(4))
		for i := range spans {
			spans[i] = proof.Span{Start: random.IntN(300) - 5, End: random.IntN(300), Role: `"><i>`}
		}
		got := string(proof.Mark(text, spans, random.IntN(200)).HTML)
		if rest := ownTags.ReplaceAllString(got, ""); strings.ContainsAny(rest, `<>"`) || strings.ContainsFunc(rest, safetext.Hidden) || !utf8.ValidString(rest) {
			t.Fatalf("%q with %v gave %s", text, spans, got)
		}
	}
}

func TestArgumentsAreDecodedAndKeepTheirMarks(t *testing.T) {
	for raw, want := range map[string]string{
		`{"n": 7, "command": "echo \"\u00e9\"\ncurl SPAN -s"}`: "n=7;command=echo \"é\"\ncurl ⟦SPAN⟧ -s;",
		`{"to":["a","SPAN"]}`: `to=["a","⟦SPAN⟧"];`,
		`"free\ttext SPAN"`:   "=free\ttext ⟦SPAN⟧;",
		`{"cut":"short SPAN`:  `={"cut":"short ⟦SPAN⟧;`,
		`{}`:                  "",
		``:                    "",
	} {
		got := ""
		for _, f := range proof.Arguments(json.RawMessage(raw), proof.Spans(raw, []schema.Citation{{Quote: "SPAN"}}), 0) {
			got += f.Name + "=" + brief(f.Text) + ";"
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", raw, got, want)
		}
	}
}
