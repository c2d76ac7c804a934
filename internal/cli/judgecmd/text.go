package judgecmd

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/aidr/aidr/internal/safetext"
)

// quoteMark opens each line of transcript text, so that none can pass for aidr's own.
const quoteMark = "    | "

const wrapWidth = 100

// quoted marks every line of text as a quotation.
func quoted(text string) string {
	return quoteMark + strings.ReplaceAll(strings.TrimRight(safetext.Block(text), "\n"), "\n", "\n"+quoteMark)
}

// wrap folds text into lines that start with prefix.
func wrap(text, prefix string) string {
	var b strings.Builder
	b.WriteString(prefix)
	width := 0
	for word := range strings.FieldsSeq(safetext.Block(text)) {
		n := utf8.RuneCountInString(word)
		if width > 0 && len(prefix)+width+1+n > wrapWidth {
			b.WriteString("\n" + prefix)
			width = 0
		} else if width > 0 {
			b.WriteByte(' ')
			width++
		}
		b.WriteString(word)
		width += n
	}
	return b.String()
}

// labelled formats value, or is empty if value is zero.
func labelled[T comparable](format string, value T) string {
	if value == *new(T) {
		return ""
	}
	return fmt.Sprintf(format, value)
}
