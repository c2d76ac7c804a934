package safetext_test

import (
	"testing"

	"github.com/aidr/aidr/internal/safetext"
)

func TestBlock(t *testing.T) {
	for text, want := range map[string]string{
		"plain é 中\n\tnext":    "plain é 中\n\tnext",
		"\x1b[2Jred\a":         "<U+001B>[2Jred<U+0007>",
		"over\rwritten\r\n":    "over<U+000D>written\n",
		"\u009b31m\x7f":        "<U+009B>31m<U+007F>",
		"a\u202eb\u200b\u2028": "a<U+202E>b<U+200B><U+2028>",
		"\U000E0041\x9b":       "<U+E0041>\uFFFD",
	} {
		if got := safetext.Block(text); got != want {
			t.Errorf("Block(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestLine(t *testing.T) {
	for width, want := range map[int]string{0: "é b c", 5: "é b c", 4: "é b…", 1: "…"} {
		if got := safetext.Line(" é\n\nb\tc ", width); got != want {
			t.Errorf("width %d: %q, want %q", width, got, want)
		}
	}
}
