// Package decode finds the encoded parts of a text and decodes them.
package decode

// Encoding names how a Run was encoded.
type Encoding string

// The encodings.
const (
	Base64      Encoding = "base64"
	Base64Gzip  Encoding = "base64-gzip"
	Base64UTF16 Encoding = "base64-utf16"
	Base32      Encoding = "base32"
	Hex         Encoding = "hex"
	URL         Encoding = "url"
	// Escapes is the backslash notation of JSON and of most languages' strings.
	Escapes Encoding = "escapes"
)

// Run is an encoded part of a text.
type Run struct {
	Start, End int
	Encoding   Encoding
	// Text is what the part decodes to.
	Text string
}

// Runs returns the parts of text that decode to other text. They may overlap,
// and some decode to nonsense. Decompression stops after limit bytes in all.
func Runs(text string, limit int) []Run {
	f := finder{text: text, limit: limit}
	f.radixRuns()
	f.percentRuns()
	f.escapedLines()
	return f.runs
}

type finder struct {
	text  string
	limit int
	runs  []Run
}

const invalid = 0xff

// alphabet maps each character to its value, or to invalid.
type alphabet [256]byte

func newAlphabet(spellings ...string) *alphabet {
	var a alphabet
	for i := range a {
		a[i] = invalid
	}
	for _, s := range spellings {
		for value := range len(s) {
			a[s[value]] = byte(value)
		}
	}
	return &a
}

const (
	upper  = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	lower  = "abcdefghijklmnopqrstuvwxyz"
	digits = "0123456789"
)

var (
	base64Digits = newAlphabet(upper+lower+digits+"+/", upper+lower+digits+"-_")
	base32Digits = newAlphabet(upper+"234567", lower+"234567")
	hexDigits    = newAlphabet(digits+"abcdef", digits+"ABCDEF")
	urlChars     = newAlphabet(upper + lower + digits + "%+/-_.~*!()")
)

// end returns where the alphabet's characters stop, from offset i on.
func (a *alphabet) end(text string, i int) int {
	for i < len(text) && a[text[i]] != invalid {
		i++
	}
	return i
}

// hexNumber reads n hex digits at the start of s.
func hexNumber(s string, n int) (value rune, ok bool) {
	if len(s) < n {
		return 0, false
	}
	for i := range n {
		d := hexDigits[s[i]]
		if d == invalid {
			return 0, false
		}
		value = value<<4 | rune(d)
	}
	return value, true
}
