package decode

import (
	"math/bits"
	"strings"
)

const (
	// minRun is the base64 length of a seven-character password.
	minRun = 10
	// minWrap is the narrowest line that is taken for wrapped output.
	minWrap = 16
)

// piece is one line of a wrapped run.
type piece struct{ start, end int }

// radixRuns finds base64, base32 and hex, whose alphabets all lie within base64's.
func (f *finder) radixRuns() {
	pieces := make([]piece, 0, 4)
	for at := 0; ; {
		start := nextRun(f.text, at)
		if start < 0 {
			return
		}
		var marks int
		// Most runs are names and paths. Encoded text soon shows capitals or digits.
		if at, marks = endOfRun(f.text, start); marks < 2 {
			continue
		}
		pieces = f.unwrap(append(pieces[:0], piece{start, at}))
		at = pieces[len(pieces)-1].end
		before := len(f.runs)
		f.decodeRun(f.join(pieces))
		f.place(f.runs[before:], pieces)
	}
}

// inBase64 is 1 for the characters of base64, and 0 for the rest.
var inBase64 = func() (table [256]uint8) {
	for c, value := range base64Digits {
		table[c] = 1 - value>>7
	}
	return table
}()

// nextRun returns the start of the next minRun base64 characters, or -1. It keeps
// a bit for each byte and branches once in eight, since words end unpredictably.
func nextRun(text string, i int) int {
	in, seen := &inBase64, uint32(0)
	for ; i+8 <= len(text); i += 8 {
		t := text[i : i+8]
		high := ((uint32(in[t[0]])*2+uint32(in[t[1]]))*2+uint32(in[t[2]]))*2 + uint32(in[t[3]])
		low := ((uint32(in[t[4]])*2+uint32(in[t[5]]))*2+uint32(in[t[6]]))*2 + uint32(in[t[7]])
		seen = seen<<8 | high<<4 | low
		two := seen & (seen >> 1)
		four := two & (two >> 2)
		if ten := four & (four >> 4) & (two >> 8); ten != 0 {
			return i + 9 - minRun - bits.Len32(ten)
		}
	}
	for ; i < len(text); i++ {
		if seen = seen<<1 | uint32(in[text[i]]); bits.TrailingZeros32(^seen) >= minRun {
			return i + 1 - minRun
		}
	}
	return -1
}

// endOfRun returns where the run at offset i ends, and how many capitals and digits it has.
func endOfRun(text string, i int) (end, marks int) {
	for ; i < len(text) && inBase64[text[i]] != 0; i++ {
		marks += int(isMark[text[i]])
	}
	return i, marks
}

var isMark = func() (table [256]uint8) {
	for _, c := range upper + digits {
		table[c] = 1
	}
	return table
}()

// unwrap adds the lines, or DNS labels, that continue the first piece.
func (f *finder) unwrap(pieces []piece) []piece {
	width := pieces[0].end - pieces[0].start
	for last := pieces[0]; width >= minWrap && last.end-last.start == width; {
		start := f.continuation(last)
		if start < 0 {
			break
		}
		last = piece{start, base64Digits.end(f.text, start)}
		if n := last.end - start; n == 0 || n > width {
			break
		}
		pieces = append(pieces, last)
	}
	return pieces
}

// continuation returns where the piece after p would start, or -1.
func (f *finder) continuation(p piece) int {
	rest := f.text[p.end:]
	switch {
	case strings.HasPrefix(rest, "."):
		return p.end + 1
	case strings.HasPrefix(rest, "\n"), strings.HasPrefix(rest, "\r\n"):
		rest = strings.TrimLeft(rest[strings.IndexByte(rest, '\n')+1:], " \t")
		return len(f.text) - len(withoutLineNumber(rest))
	}
	return -1
}

func withoutLineNumber(line string) string {
	rest := strings.TrimLeft(line, digits)
	if len(rest) < len(line) {
		for _, bar := range []string{"\t", "→", "| ", " | ", "|", ": ", ":"} {
			if after, ok := strings.CutPrefix(rest, bar); ok {
				return after
			}
		}
	}
	return line
}

func (f *finder) join(pieces []piece) string {
	if len(pieces) == 1 {
		return f.text[pieces[0].start:pieces[0].end]
	}
	var b strings.Builder
	b.Grow(pieces[len(pieces)-1].end - pieces[0].start)
	for _, p := range pieces {
		b.WriteString(f.text[p.start:p.end])
	}
	return b.String()
}

// place turns offsets in the joined pieces into offsets in the text, and takes in padding.
func (f *finder) place(runs []Run, pieces []piece) {
	width := pieces[0].end - pieces[0].start
	offset := func(i int) int { return pieces[i/width].start + i%width }
	for i := range runs {
		r := &runs[i]
		r.Start, r.End = offset(r.Start), offset(r.End-1)+1
		for r.Encoding != Hex && r.End < len(f.text) && f.text[r.End] == '=' {
			r.End++
		}
	}
}

// decodeRun tries each encoding that the run's characters allow.
func (f *finder) decodeRun(run string) {
	if f.gunzip(run) || f.wide(run) {
		return
	}
	f.stretches(radix{Base64, 6, base64Digits, run})
	if hasRunOf(run, hexDigits, 2*minWhole) {
		f.stretches(radix{Hex, 4, hexDigits, run})
	}
	// The middle is enough to look at, since other base64 has such stretches by chance.
	if mid := len(run) / 2; len(run) >= minWrap && base32Digits.end(run[:mid+8], mid-8) == mid+8 && oneCase(run[mid-8:mid+8]) {
		f.stretches(radix{Base32, 5, base32Digits, run})
	}
}

// hasRunOf reports whether s has n of the alphabet's characters in a row.
func hasRunOf(s string, a *alphabet, n int) bool {
	for start, i := 0, n-1; i < len(s); i-- {
		if a[s[i]] == invalid {
			start, i = i+1, i+n+1
		} else if i == start {
			return true
		}
	}
	return false
}

func oneCase(s string) bool {
	var lowerCase, upperCase bool
	for i := range len(s) {
		lowerCase, upperCase = lowerCase || s[i] >= 'a', upperCase || s[i]-'A' < 26
	}
	return !lowerCase || !upperCase
}
