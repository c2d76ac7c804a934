package guard_test

import (
	"testing"

	"github.com/aidr/aidr/internal/guard"
)

func TestStrip(t *testing.T) {
	for text, want := range map[string]string{
		"a\u200bb\u200dc\u2060d\ufeffe\u200ef":       "abcdef",
		"\u200b\u200bstart":                          "start",
		"if \u202e} \u2066admin\u2069":               "if } admin",
		"hi\U000E0041\U000E0042":                     "hi",
		"😀\ufe0f\ufe01\U000E0100":                    "😀\ufe0f",
		"忽\u200d略":                                   "忽略",
		"\x1b[1;31mred\x1b[0m \x1b]0;title\a. \x1b[": "red . [",
		"🏴\U000E0069\U000E0067\U000E0020\U000E007F":  "🏴",
	} {
		if got := guard.Strip(text); got != want {
			t.Errorf("%+q: got %+q, want %+q", text, got, want)
		}
	}
	for _, text := range []string{
		"\ufeffplain, café, 中文", "👨\u200d👩\u200d👧 ❤\ufe0f\u200d🔥 👩🏽\u200d💻 1\ufe0f\u20e3", "می\u200cخواهم", "क्\u200dष", "שלום\u200f (a)",
		"🏴\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F", "ภาษา\u200bไทย",
	} {
		if got := guard.Strip(text); got != text {
			t.Errorf("%+q became %+q", text, got)
		}
	}
}
