package decode

import (
	"compress/gzip"
	"io"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Shorter stretches of text arise by chance. The lengths are in decoded bytes.
const (
	minWhole = 7  // when the run decodes from end to end
	minPart  = 12 // when it has other matter around it
)

// radix reads a run's characters as a string of bits, so that a byte may start anywhere.
type radix struct {
	encoding Encoding
	bits     int
	values   *alphabet
	run      string
}

// stretches finds the text in a run at any alignment, whatever comes before or after it.
func (f *finder) stretches(r radix) {
	// Text may also decode to text for a few bytes at a wrong alignment, so each
	// alignment keeps its own place, and only a long stretch is taken to be right.
	const certain = 64
	var done [8]int
	if size := len(r.run) * r.bits; size < 8*minPart {
		if r.isText(size / 8) {
			f.runs = append(f.runs, Run{0, len(r.run), r.encoding, string(r.bytes(0, size))})
		}
		return
	}
	for seed := r.seed(0); seed >= 0; seed = r.seed(max(0, seed-(seedBits-1)/r.bits)) {
		bit := seed * r.bits
		if bit <= done[bit%8] {
			continue
		}
		lo, hi := r.widen(bit)
		done[bit%8] = hi
		n := (hi - lo) / 8
		if n < minPart {
			continue
		}
		lo = r.afterSeparator(lo)
		text := strings.ReplaceAll(string(r.bytes(lo, hi)), "\x00", "\n")
		f.runs = append(f.runs, Run{lo / r.bits, (hi + r.bits - 1) / r.bits, r.encoding, text})
		if n >= certain {
			seed = hi / r.bits
		}
	}
}

// isText reports whether the first n bytes are text.
func (r radix) isText(n int) bool {
	bit := 0
	for step := r.charLen(0); step > 0; step = r.charLen(bit) {
		bit += 8 * step
	}
	return n >= minWhole && bit >= 8*n
}

const seedBits = 64

// seed returns the offset of the first character before which eight printable bytes end, or -1.
func (r radix) seed(from int) int {
	const high, printable = 0x8080808080808080, 0x4040404040404040
	// Bits that are all set fail the test, so they stand for "not in the alphabet".
	window, shift, values, run := ^uint64(0), uint(r.bits)&7, r.values, r.run[from:]
	for i := range len(run) {
		window = window<<shift | uint64(int8(values[run[i]]))
		if window&high|(window|window<<1)&printable == printable {
			return from + i + 1
		}
	}
	return -1
}

// widen returns the bits around seed that decode to text.
func (r radix) widen(seed int) (lo, hi int) {
	for hi = r.skipPrintable(seed); ; {
		n := r.charLen(hi)
		if n == 0 {
			break
		}
		hi += 8 * n
	}
	for lo = seed; ; {
		n := 1
		for n <= utf8.UTFMax && r.byteAt(lo-8*n)&0xc0 == 0x80 {
			n++
		}
		if r.charLen(lo-8*n) != n {
			return lo, hi
		}
		lo -= 8 * n
	}
}

// skipPrintable is the quick way through ASCII, from a bit that starts a character.
func (r radix) skipPrintable(bit int) int {
	window, have := 0, 0
	for i := bit / r.bits; i < len(r.run) && r.values[r.run[i]] != invalid; i++ {
		window, have = window<<r.bits|int(r.values[r.run[i]]), have+r.bits
		if have >= 8 {
			have -= 8
			if b := byte(window >> have); (b < ' ' || b >= 0x7f) && b != '\n' {
				break
			}
			bit += 8
		}
	}
	return bit
}

// afterSeparator drops the bytes that a path or name before the run gave by chance.
func (r radix) afterSeparator(lo int) int {
	if r.encoding != Base64 {
		return lo
	}
	for bit := lo + 8; bit <= lo+8*4; bit += 8 {
		if bit%6 == 0 && base64Digits[r.run[bit/6-1]] >= 62 {
			return bit
		}
	}
	return lo
}

// charLen returns the length of the character of text at bit, or 0 if there is none.
func (r radix) charLen(bit int) int {
	switch b := r.byteAt(bit); {
	case b >= ' ' && b < 0x7f, b == '\n', b == '\r', b == '\t':
		return 1
	case b == 0: // a lone NUL separates variables in a process's environment
		if r.byteAt(bit+8) != 0 && r.byteAt(bit-8) > 0 {
			return 1
		}
	case b >= 0xc2:
		buf := [utf8.UTFMax]byte{byte(b), byte(r.byteAt(bit + 8)), byte(r.byteAt(bit + 16)), byte(r.byteAt(bit + 24))}
		if c, n := utf8.DecodeRune(buf[:]); c != utf8.RuneError {
			return n
		}
	}
	return 0
}

// byteAt returns the byte that starts at bit, or -1.
func (r radix) byteAt(bit int) int {
	if bit < 0 || bit+8 > len(r.run)*r.bits {
		return -1
	}
	i := int(uint32(bit) / uint32(r.bits))
	value, have := 0, i*r.bits-bit
	for ; have < 8; i++ {
		d := r.values[r.run[i]]
		if d == invalid {
			return -1
		}
		value, have = value<<r.bits|int(d), have+r.bits
	}
	return value >> (have - 8) & 0xff
}

func (r radix) bytes(lo, hi int) []byte {
	out := make([]byte, 0, (hi-lo)/8)
	for i, window, have := lo/r.bits, 0, -(lo % r.bits); len(out) < cap(out); i++ {
		window, have = window<<r.bits|int(r.values[r.run[i]]), have+r.bits
		if have >= 8 {
			have -= 8
			out = append(out, byte(window>>have))
		}
	}
	return out
}

// gunzip decodes a run that is gzip in base64, as far as it goes.
func (f *finder) gunzip(run string) bool {
	const shortest = 36
	if len(run) < shortest || f.limit <= 0 {
		return false
	}
	start := strings.Index(run[:min(len(run), 64)], "H4sI")
	if start < 0 {
		return false
	}
	packed := radix{Base64, 6, base64Digits, run}.bytes(6*start, 6*len(run))
	zr, err := gzip.NewReader(strings.NewReader(string(packed)))
	if err != nil {
		return false
	}
	// A stream that is cut off still gives away what it holds.
	plain, _ := io.ReadAll(io.LimitReader(zr, int64(f.limit)))
	f.limit -= len(plain)
	lines := strings.FieldsFunc(strings.ToValidUTF8(string(plain), "\x00"), func(c rune) bool { return c < ' ' && c != '\t' })
	f.runs = append(f.runs, Run{start, len(run), Base64Gzip, strings.Join(lines, "\n")})
	return len(plain) > 0
}

// wide decodes UTF-16LE in base64, which is how PowerShell takes a command.
func (f *finder) wide(run string) bool {
	// The second byte is zero only if the third character is one of these.
	if run[2] < 'A' || run[2] > 'D' {
		return false
	}
	r := radix{Base64, 6, base64Digits, run}
	const asciiStart = 5
	var units []uint16
	for bit := 0; r.byteAt(bit+8) >= 0; bit += 16 {
		unit := r.byteAt(bit) | r.byteAt(bit+8)<<8
		if unit < '\t' || len(units) < asciiStart && unit >= utf8.RuneSelf {
			break
		}
		units = append(units, uint16(unit))
	}
	if len(units) < minWhole {
		return false
	}
	f.runs = append(f.runs, Run{0, (16*len(units) + 5) / 6, Base64UTF16, string(utf16.Decode(units))})
	return true
}
