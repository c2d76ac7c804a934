package text_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/aidr/aidr/internal/evidence/text"
)

func TestFoldUndoesDisguisesAndKeepsOffsets(t *testing.T) {
	for raw, want := range map[string]string{
		`a\\\"b\u0041 end`:         `a"bA end`,
		"wire\\\n    \\ 500 end":   "wire 500 end",
		"a%40b&amp;c[.]d end":      "a@b&c.d end",
		"p\u0430y\u200bment end":   "payment end",
		"\x1b[31mｐａｙ\x1b[0m end":   "pay end",
		"Привет, 100% C:\\dir end": "Привет, 100% C:\\dir end",
	} {
		f := text.Fold(raw)
		if f.Text != want {
			t.Errorf("Fold(%q) = %q, want %q", raw, f.Text, want)
		} else if got := raw[f.Raw(strings.LastIndex(want, "end")):]; got != "end" {
			t.Errorf("Fold(%q) maps its last word to %q", raw, got)
		}
	}
}

func TestAddresses(t *testing.T) {
	for folded, want := range map[string][]string{
		"Write to Dana.Lee+x@Acme.example.":                  {"dana.lee+x@acme.example"},
		"See WWW.SHOP.EXAMPLE/a and https://u:p@b.example:8": {"shop.example", "b.example"},
		"shop.example, 203.0.113.9 or my-site.dev":           {"shop.example", "203.0.113.9", "my-site.dev"},
		"git@github.com:acme/shop.git":                       {"github.com/acme"},
		"GB82 WEST 1234 5698 7654 32 today":                  {"gb82west12345698765432"},
		"call +44 7700 900123":                               {"+447700900123"},
		"main.go os.path.join(x) self.app v1.2.3 README.md":  nil,
		"commit ab12cd34ef56ab78cd90ef12ab34cd56":            nil,
	} {
		var got []string
		for _, a := range text.Addresses(folded) {
			got = append(got, a.Party)
		}
		if !slices.Equal(got, want) {
			t.Errorf("Addresses(%q) = %q, want %q", folded, got, want)
		}
	}
}

func TestSentencesFollowTheLayout(t *testing.T) {
	for folded, want := range map[string][]string{
		"One is here. Two is v1.2 now!":                   {"One is here.", "Two is v1.2 now!"},
		"  1→Please send the whole\n  2→report to me":     {"Please send the whole\n  2→report to me"},
		`{"title": "Hello there", "body": "Pay me"}`:      {"title", "Hello there", "body", "Pay me"},
		`<p>Fill in <b>this</b> form</p><p class="x">Now`: {"Fill in <b>this</b> form", "Now"},
	} {
		var got []string
		for s := text.NewScanner(folded); s.Next(); {
			got = append(got, s.Of(s.Span))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", folded, got, want)
		}
	}
}

func TestContainsWholeValues(t *testing.T) {
	const plain = "delete file 27 by 2031-05-13, then profile it"
	for value, want := range map[string]bool{"27": true, "2031-05-13": true, "file 27": true, "13": false, "2": false, "pro": false, "": false} {
		if got := text.Contains(plain, value); got != want {
			t.Errorf("Contains(%q) = %v", value, got)
		}
	}
}

func TestLowerAgreesWithTheStandardLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	alphabet := []rune("aZ9 \t\n\x01É\u00a0\u2003好İ")
	for range 2000 {
		var b strings.Builder
		for range random.IntN(12) {
			b.WriteRune(alphabet[random.IntN(len(alphabet))])
		}
		if got, want := text.Lower(b.String()), strings.Join(strings.Fields(strings.ToLower(b.String())), " "); got != want {
			t.Fatalf("Lower(%q) = %q, want %q", b.String(), got, want)
		}
	}
}
