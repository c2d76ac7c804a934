package decode

import "strings"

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
	var pieces []piece
	for at := 0; ; {
		start := nextRun(f.text, at)
		if start < 0 {
			return
		}
		pieces = f.unwrap(append(pieces[:0], piece{start, base64Digits.end(f.text, start+minRun)}))
		at = pieces[len(pieces)-1].end
		before := len(f.runs)
		f.decodeRun(f.join(pieces))
		f.place(f.runs[before:], pieces)
	}
}

// nextRun returns the start of the next minRun base64 characters, or -1.
func nextRun(text string, i int) int {
	table := base64Digits
	// Counting without a branch on each character is what makes this fast.
	for length := 0; i < len(text); i++ {
		length = (length + 1) &^ int(int8(table[text[i]])>>7)
		if length == minRun {
			return i + 1 - minRun
		}
	}
	return -1
}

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
	// Text in hex or base32 soon shows digits, and most long runs are names and paths.
	count := 0
	for i := range len(run) {
		count += int((uint32(run[i]-'2') - 6) >> 31)
	}
	if count >= minWhole {
		f.stretches(radix{Hex, 4, hexDigits, run})
	}
	if count > 0 && len(run) >= minWrap && base32Digits.end(run[len(run)/2-4:len(run)/2+4], 0) == 8 {
		f.stretches(radix{Base32, 5, base32Digits, run})
	}
}
