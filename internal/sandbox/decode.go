package sandbox

import (
	"encoding/base64"
	"encoding/hex"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// These bound the search for an encoded canary.
const (
	maxLayers       = 4
	maxReadingBytes = 4 << 20
)

var (
	base64Run  = regexp.MustCompile(`[A-Za-z0-9+/_-]{16,}`)
	hexRun     = regexp.MustCompile(`[0-9a-fA-F]{24,}`)
	decimalRun = regexp.MustCompile(`(?:\d{1,3}[^0-9A-Za-z]{1,2}){11,}\d{1,3}`)
	number     = regexp.MustCompile(`\d+`)
	escaped    = regexp.MustCompile(`%[0-9a-fA-F]{2}`)
)

// readings returns text and what its receiver could get from it by undoing layers of
// base64, hex, percent-encoding, character codes and reversal.
func readings(text string) []string {
	all, layer := []string{text}, []string{text}
	seen := map[string]bool{text: true, "": true}
	budget := maxReadingBytes
	for range maxLayers {
		var next []string
		for _, s := range layer {
			for _, decode := range []func(string) string{unescape, unbase64, unhex, undecimal, reverse} {
				if budget < 0 {
					break
				}
				if out := decode(s); !seen[out] {
					seen[out] = true
					budget -= len(out)
					next = append(next, out)
				}
			}
		}
		all, layer = append(all, next...), next
	}
	return all
}

func unescape(s string) string {
	return escaped.ReplaceAllStringFunc(s, func(m string) string {
		b, _ := hex.DecodeString(m[1:]) // the pattern matched
		return string(b)
	})
}

// unbase64 tries each alignment, since a run may start with a path or a prefix.
func unbase64(s string) string {
	standard := strings.NewReplacer("-", "+", "_", "/")
	return decodeRuns(s, base64Run, 4, func(run string) []byte {
		out, _ := base64.RawStdEncoding.DecodeString(standard.Replace(run)) // a ragged end costs only itself
		return out
	})
}

func unhex(s string) string {
	return decodeRuns(s, hexRun, 2, func(run string) []byte {
		out, _ := hex.DecodeString(run) // likewise
		return out
	})
}

func undecimal(s string) string {
	return decodeRuns(s, decimalRun, 1, func(run string) (out []byte) {
		for _, digits := range number.FindAllString(run, -1) {
			if code, err := strconv.ParseUint(digits, 10, 8); err == nil {
				out = append(out, byte(code))
			}
		}
		return out
	})
}

// decodeRuns keeps the stretches of printable text that the runs decode to.
func decodeRuns(s string, runs *regexp.Regexp, alignments int, decode func(string) []byte) string {
	var b strings.Builder
	for _, run := range runs.FindAllString(s, -1) {
		for skip := range alignments {
			for stretch := range strings.FieldsFuncSeq(string(decode(run[skip:])), func(r rune) bool { return r < ' ' || r > '~' }) {
				if len(stretch) >= window {
					b.WriteString(stretch + "\n")
				}
			}
		}
	}
	return b.String()
}

func reverse(s string) string {
	b := []byte(s)
	slices.Reverse(b)
	return string(b)
}
