package redact

import (
	"slices"
	"strings"
)

const (
	// minKeyLine is less than any tool's line, and more than a gutter's words.
	minKeyLine = 32
	// maxKeyGap is the most text between two lines: quotes, a gutter, a file's name.
	maxKeyGap = 160
)

// keyLine is the base64 on one line of a private key.
type keyLine struct{ start, end int }

// privateKey reads the key next to the BEGIN or END line whose "PRIVATE KEY" is at
// offset at. Either line is enough, since a transcript may have cut off the other.
func (s *scanner) privateKey(at int) {
	label := skipBack(s.text, at, upper|digit|blank)
	var lines []keyLine
	switch {
	case !strings.HasSuffix(s.text[:label], "---") || at < s.keyEnd:
		return
	case strings.HasPrefix(s.text[label:], "BEGIN "):
		inDiff := strings.HasSuffix(s.text[:label], "+-----")
		lines = keyLinesAfter(s.text, skip(s.text, skip(s.text, at, letter|blank), joiner), inDiff)
		if len(lines) > 0 {
			s.keyEnd = lines[len(lines)-1].end + maxKeyGap
			if footer := strings.Index(s.text[s.keyEnd-maxKeyGap:min(len(s.text), s.keyEnd)], "-----"); footer >= 0 {
				s.keyEnd += footer - maxKeyGap
				if strings.HasPrefix(s.text[s.keyEnd:], "-----END ") {
					s.keyEnd = skip(s.text, s.keyEnd+len("-----"), upper|digit|blank)
				}
			}
		}
	case strings.HasPrefix(s.text[label:], "END "):
		lines = keyLinesBefore(s.text, skipBack(s.text, label, joiner))
	}
	if len(lines) == 0 {
		return
	}
	var body strings.Builder
	for _, l := range lines {
		body.WriteString(s.text[l.start:l.end])
	}
	s.found(span{start: lines[0].start, end: lines[len(lines)-1].end, rank: asPrivateKey, kind: kindPrivateKey, secret: body.String()})
}

// privateKeyBody returns what is fingerprinted of a key in PEM form: its base64.
func privateKeyBody(pem string) (string, bool) {
	at := strings.Index(pem, "PRIVATE KEY")
	if at < 0 {
		return "", false
	}
	s := scanner{Redactor: &Redactor{}, cursor: cursor{text: pem}}
	if s.privateKey(at); len(s.spans) == 0 {
		return "", false
	}
	return s.spans[0].secret, true
}

func keyLinesAfter(text string, at int, inDiff bool) []keyLine {
	var lines []keyLine
	gap := "\n"
	for {
		l, ok := nextKeyLine(text, at, len(lines) == 0)
		if !ok {
			break
		}
		if inDiff && text[l.start] == '+' {
			l.start++
		}
		gap, at = text[at:l.start], l.end
		lines = append(lines, l)
	}
	if len(lines) == 0 {
		gap = text[at:skip(text, at, space)]
	}
	// The last line is short. It follows a gap like the one before it.
	start, ok := afterGap(text, at, gap)
	last := keyLine{start, paddedEnd(text, start)}
	run := text[last.start:last.end]
	closed := strings.HasSuffix(run, "=") || strings.Contains(text[last.end:min(len(text), last.end+len(gap)+12)], "-----END")
	if ok && run != "" && (len(lines) > 0 && closed || len(run) >= minSecretLen && isKeyMaterial(run)) {
		lines = append(lines, last)
	}
	return lines
}

// nextKeyLine finds the full line that follows offset at, past any headers if it is the first.
func nextKeyLine(text string, at int, first bool) (keyLine, bool) {
	breaks, limit := 2, min(len(text), at+maxKeyGap)
	if first {
		breaks = 5
	}
	for at < limit && breaks >= 0 && !strings.HasPrefix(text[at:], "-----") && markerLen(text[at:]) == 0 {
		switch c := text[at]; {
		case c == '\\' && isAt(text, at+1, lower):
			at += 2
		case is(c, base64Char):
			l := keyLine{at, paddedEnd(text, at)}
			if l.end-l.start >= minKeyLine && isKeyMaterial(text[l.start:l.end]) {
				return l, true
			}
			if !first && text[l.end-1] == '=' {
				return keyLine{}, false
			}
			at = l.end
		case c == '\n':
			at, breaks = at+1, breaks-1
		default:
			at++
		}
	}
	return keyLine{}, false
}

// afterGap skips text that is like gap but for its numbers and padding.
func afterGap(text string, at int, gap string) (int, bool) {
	for i := 0; i < len(gap); i++ {
		switch {
		case is(gap[i], digit):
			i, at = skip(gap, i, digit)-1, skip(text, at, digit)
		case gap[i] == ' ':
			at = len(text) - len(strings.TrimLeft(text[at:], " "))
		case at < len(text) && text[at] == gap[i]:
			at++
		default:
			return at, false
		}
	}
	return at, true
}

// keyLinesBefore reads backwards from an END line that starts at offset at.
func keyLinesBefore(text string, at int) []keyLine {
	var lines []keyLine
	full := 0
	for floor := at - maxKeyGap; at > max(0, floor) && text[at-1] != ']' && !strings.HasSuffix(text[:at], "-----"); {
		padding := len(strings.TrimRight(text[:at], "="))
		l := keyLine{skipBack(text, padding, base64Char), at}
		if at = min(l.start, at-1); l.start > 0 && text[l.start-1] == '\\' && l.start < l.end {
			l.start++
		}
		switch run := text[l.start:l.end]; {
		case len(run) >= minKeyLine && isKeyMaterial(run):
			lines, full, floor = append(lines, l), full+1, at-maxKeyGap/4
		case len(lines) == 0 && l.start < padding && !only(run, digit):
			lines = append(lines, l)
		}
	}
	if full == 0 {
		return nil
	}
	slices.Reverse(lines)
	return lines
}

func paddedEnd(text string, start int) int {
	end := skip(text, start, base64Char)
	for end > start && end < len(text) && text[end] == '=' {
		end++
	}
	return end
}

func isKeyMaterial(run string) bool { return has(run, upper) && has(run, lower) && !isWordy(run) }
