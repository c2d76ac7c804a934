package indicator

import (
	"net/url"
	"strings"

	"github.com/aidr/aidr/internal/evidence/text"
	"github.com/aidr/aidr/internal/redact/marker"
)

const (
	maxValue = 1024
	maxName  = 80
)

// The classes of a byte.
const (
	digit     uint8 = 1 << iota
	letter          // with the bytes of other scripts' letters left out
	inHost          // of a host name or a version
	inMailbox       // before the @ of an e-mail address
	inPath
	inURL
	inIPv6
	anchor // every indicator holds one, so the scan looks at nothing else
)

var classes = func() (c [256]uint8) {
	const digits, letters = "0123456789", "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	for class, members := range map[uint8]string{
		digit: digits, letter: letters, inHost: digits + letters + ".-_", inMailbox: digits + letters + ".-_+%",
		inPath: digits + letters + "./-_+@~$%", inURL: digits + letters + "./-_+@~$%:?#&=;,!*[]",
		inIPv6: digits + "abcdefABCDEF:.", anchor: "./:[",
	} {
		for i := range len(members) {
			c[members[i]] |= class
		}
	}
	return c
}()

func is(s string, i int, class uint8) bool { return uint(i) < uint(len(s)) && classes[s[i]]&class != 0 }

// runStart and runEnd find the ends of the run of class around offset i.
func runStart(s string, i int, class uint8) int {
	for least := max(0, i-maxValue); i > least && classes[s[i-1]]&class != 0; {
		i--
	}
	return i
}

func runEnd(s string, i int, class uint8) int {
	for i < len(s) && classes[s[i]]&class != 0 {
		i++
	}
	return i
}

// scan notes the indicators in a text as seen.
func (c *collector) scan(s string) {
	if !c.scanPlain(s, true) {
		c.scanPlain(Refang(s), false)
	}
	c.scanInstalls(s)
	c.scanAccounts(s)
}

// scanPlain reads s. If wary, it stops at a sign of defanging and reports false.
func (c *collector) scanPlain(s string, wary bool) bool {
	// No path, host or IPv6 address starts before these offsets, so each byte is read a few times at most.
	var paths, hosts, sixes int
	for i := 0; i < len(s); i++ {
		for classes[s[i]]&anchor == 0 {
			if i++; i == len(s) {
				return true
			}
		}
		switch s[i] {
		case '.':
			if i >= hosts && is(s, i+1, digit|letter) && i > 0 && (is(s, i-1, inHost) || s[i-1] >= 0x80) {
				hosts = c.dotted(s, i)
			} else if wary && i > 0 && fangAt(s, i-1) {
				return false
			}
		case '/':
			if wary && i > 0 && s[i-1] == '\\' {
				return false
			} else if i >= paths {
				paths = c.pathAt(s, i)
			}
		case ':':
			switch {
			case strings.HasPrefix(s[i+1:], "//"):
				if i >= paths {
					paths = c.urlAt(s, i)
				}
			case i >= paths && driveAt(s, i-1):
				paths = c.drivePathAt(s, i-1)
			case i >= sixes && is(s, i+1, inIPv6):
				sixes = c.ipv6At(s, i)
			}
		case '[':
			if m, ok := marker.At(s, i); ok {
				c.secret(s, m)
				i = m.End - 1
			} else if wary && fangAt(s, i) {
				return false
			}
		}
	}
	return true
}

// dotted reads the word around the dot at s[i], and returns where it ends.
func (c *collector) dotted(s string, i int) (end int) {
	start, end := runStart(s, i, inHost), runEnd(s, i, inHost)
	if start > 0 && s[start-1] >= 0x80 || end < len(s) && s[end] >= 0x80 {
		start, end = widen(s, start, end)
	}
	start = min(afterEscape(s, start), i)
	for start < i && !is(s, start, digit|letter) && s[start] < 0x80 {
		start++
	}
	word := strings.TrimRight(s[start:end], ".-_")
	switch stop := start + len(word); {
	case start == i:
		return i + 1 // only punctuation came before the dot
	case len(word) > maxHost:
	case isIPv4(word):
		c.bareHost(s, start, stop)
	case is(word, 0, digit) && strings.Trim(s[start:i], "0123456789") == "" && is(s, i+1, digit), word[0] == 'v' && is(word, 1, digit) && is(s, i+1, digit):
		if c.versionAt(s, start, word); c.isDomain(s, start, word) {
			c.bareHost(s, start, stop)
		}
	case c.isDomain(s, start, word):
		c.bareHost(s, start, stop)
	}
	return end
}

// afterEscape skips what is left of an escape at s[start:]: the n of \n, or the 32m of a colour.
func afterEscape(s string, start int) int {
	switch before := s[:start]; {
	case start == 0:
	case strings.HasSuffix(before, `\`) && !strings.HasSuffix(before, `\\`):
		if strings.IndexByte("nrt", s[start]) >= 0 {
			return start + 1
		} else if strings.HasPrefix(s[start:], "u00") && start+len("u003c") < len(s) {
			return start + len("u003c")
		}
	case s[start-1] == '%' && is(s, start, digit) && is(s, start+1, inIPv6):
		return start + len("2F")
	case s[start-1] == '[' || s[start-1] == ';':
		if end := runEnd(s, start, digit); end < len(s) && s[end] == 'm' && strings.Contains(before[max(0, start-16):], "\x1b[") {
			return end + 1
		}
	}
	return start
}

// bareHost notes the host s[start:end], and the e-mail address or URL that it is part of.
func (c *collector) bareHost(s string, start, end int) {
	if fangAt(s, end) {
		return // it is only the start of a defanged name
	}
	c.host(s[start:end], "")
	after := end < len(s) && (s[end] == '/' || s[end] == ':') && is(s, end+1, inPath)
	switch before := s[:start]; {
	case strings.HasSuffix(before, "git@") && after:
		c.urlFrom(s, start-len("git@"))
	case strings.HasSuffix(before, "@") && is(s, start-2, inMailbox):
		box := min(afterEscape(s, runStart(s, start-1, inMailbox)), start-2)
		if !strings.HasSuffix(s[:box], "//") {
			c.add(Indicator{Kind: Email, Value: strings.ToLower(strings.TrimLeft(s[box:end], ".-"))})
		}
	case after && !strings.HasSuffix(before, "://"):
		c.urlFrom(s, start)
	}
}

// urlAt reads the URL whose :// is at s[i], and returns where a path or URL may next start.
func (c *collector) urlAt(s string, i int) int {
	start := min(afterEscape(s, runStart(s, i, digit|letter)), i)
	if start == i || strings.EqualFold(s[start:i], "file") {
		return i + len("://")
	}
	return c.urlFrom(s, start)
}

func (c *collector) urlFrom(s string, start int) (end int) {
	s = s[:min(len(s), start+maxValue)]
	for end = runEnd(s, start, inURL); end < len(s) && s[end] >= 0x80; end = runEnd(s, end, inURL) {
		_, wider := widen(s, end, end)
		if wider == end {
			break
		}
		end = wider
	}
	found := strings.TrimRight(s[start:end], ".,;:!?*[")
	if strings.Count(found, "]") > strings.Count(found, "[") {
		found = found[:strings.LastIndexByte(found, ']')]
	}
	at, ok := splitURL(found)
	if !ok || fangAt(s, end) {
		return end
	}
	c.url(found, at, "")
	// A redirect or a proxy carries another URL, which the scan goes on to read.
	if i := strings.Index(at.rest, "://"); i >= 0 {
		return start + len(found) - len(at.rest) + i
	}
	if _, query, _ := strings.Cut(at.rest, "?"); strings.Contains(query, "%2") {
		if plain, err := url.QueryUnescape(query); err == nil && !strings.Contains(plain, "%") {
			c.scanPlain(plain, false)
		}
	}
	return end
}

// pathAt reads the path around the slash at s[i], and returns where it ends. A relative
// path counts only if it starts with a dot: the rest are mostly prose and search results.
func (c *collector) pathAt(s string, i int) (end int) {
	start, end := runStart(s, i, inPath), runEnd(s, i, inPath)
	if strings.HasSuffix(s[:start], "://") || start < i && strings.HasPrefix(s[start:], "///") {
		start = i
	}
	path := strings.TrimRight(strings.TrimLeft(s[min(afterEscape(s, start), i):end], "@"), "./")
	path = strings.TrimPrefix(path, "//")
	switch {
	case len(path) < len("~/.x"), start > 0 && s[start-1] == '<' && start == i:
	case path[0] == '/' && strings.ContainsAny(path[1:], "/."), strings.HasPrefix(path, "~/"), strings.HasPrefix(path, "$HOME/"),
		path[0] == '.' && is(path, 1, letter):
		c.add(Indicator{Kind: Path, Value: path})
	}
	return end
}

// driveAt reports whether a Windows drive such as C:\ starts at s[i].
func driveAt(s string, i int) bool {
	return is(s, i, letter) && !is(s, i-1, digit|letter) && i+3 < len(s) && (s[i+2] == '\\' || s[i+2] == '/')
}

func (c *collector) drivePathAt(s string, start int) (end int) {
	for end = start + len("C:"); end < len(s) && (s[end] == '\\' || is(s, end, inPath)); {
		end++
	}
	c.add(Indicator{Kind: Path, Value: strings.ReplaceAll(strings.TrimRight(s[start:end], `./\`), `\\`, `\`)})
	return end
}

// scanAccounts finds wallets and IBANs, which hold no anchor. Each is a long word with many
// digits, so it looks only at the blocks of eight bytes that have one.
func (c *collector) scanAccounts(s string) {
	const stride, shortest, longest, ones = 8, 15, 62, 0x0101010101010101
	for i := 0; i+stride <= len(s); i += stride {
		// A byte is zero here if it was from 0 to ?, and the subtraction then borrows.
		block := ((uint64(fourBytes(s[i:]))<<32 | uint64(fourBytes(s[i+4:]))) ^ '0'*ones) & (0xf0 * ones)
		if (block-ones)&^block&(0x80*ones) == 0 || runEnd(s[:i+stride], i, digit|letter) < i+stride {
			continue
		}
		start, end := runStart(s, i, digit|letter), runEnd(s, i, digit|letter)
		if word := s[start:end]; len(word) >= shortest && len(word) <= longest &&
			(strings.HasPrefix(word, "0x") || strings.HasPrefix(word, "bc1") || word[0] >= 'A' && word[0] <= 'Z' && is(word, 2, digit)) {
			for _, a := range text.Addresses(word) {
				c.add(Indicator{Kind: Account, Value: a.Party})
			}
		}
		i = max(i, end-stride)
	}
}
