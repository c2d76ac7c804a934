package indicator

import (
	"net/netip"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"

	"github.com/aidr/aidr/internal/evidence/lexicon"
)

const maxHost = 253

const (
	// privateSuffixes end domains although no registry has them.
	privateSuffixes lexicon.Set = ` example test invalid localhost local internal lan corp onion i2p `
	// fileTypes are top-level domains that, in a path, are far more often the type of a file.
	fileTypes lexicon.Set = ` py md sh rs pl pm so cc ps ml mk tf am in ac sc zip mov java pub properties test local example map `
)

// fangs are the ways in which reports, and JSON inside text, break up an address.
var fangs = []string{
	"[.]", ".", "(.)", ".", "{.}", ".", "[dot]", ".", "(dot)", ".", "[DOT]", ".", "[@]", "@", "[at]", "@", "(at)", "@",
	"[://]", "://", "[:]", ":", "[/]", "/", `\/`, "/",
}

var refanger = strings.NewReplacer(fangs...)

// Refang undoes defanging, as in evil[.]example. A scheme such as hxxp needs none, since no match looks at schemes.
func Refang(s string) string { return refanger.Replace(s) }

// fangAt reports whether a bracket at s[i] defangs the word before it.
func fangAt(s string, i int) bool {
	if i+3 >= len(s) || s[i] != '[' && s[i] != '(' && s[i] != '{' || !is(s, i-1, digit|letter) || strings.IndexByte(".:@/daD", s[i+1]) < 0 {
		return false
	}
	for n := 0; n < len(fangs); n += 2 {
		if strings.HasPrefix(s[i:], fangs[n]) {
			return is(s, i+len(fangs[n]), digit|letter) || strings.HasPrefix(s[i+len(fangs[n]):], "//")
		}
	}
	return false
}

// host notes a domain or an IP address.
func (c *collector) host(name string, outcome Outcome) {
	if ip, ok := parseIP(name); ok {
		c.add(Indicator{Kind: IP, Value: ip.String(), Outcome: outcome})
	} else if len(name) <= maxHost {
		c.add(Indicator{Kind: Domain, Value: plainHost(name), Outcome: outcome})
	}
}

func (c *collector) url(found string, at location, outcome Outcome) {
	if c.host(at.host, outcome); len(at.rest) > 1 {
		c.add(Indicator{Kind: URL, Value: found[:min(len(found), maxValue)], Outcome: outcome})
	}
}

// plainHost is a host in lower case and in ASCII, as DNS has it.
func plainHost(name string) string {
	name = strings.TrimSuffix(strings.ToLower(name), ".")
	if strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) {
		if ascii, err := idna.Lookup.ToASCII(name); err == nil {
			return ascii
		}
	}
	return name
}

func parseIP(s string) (netip.Addr, bool) {
	if !is(s, len(s)-1, digit) && !strings.Contains(s, ":") {
		return netip.Addr{}, false
	}
	ip, err := netip.ParseAddr(strings.Trim(s, "[]"))
	return ip.Unmap().WithZone(""), err == nil
}

func isIPv4(word string) bool {
	if !is(word, 0, digit) || strings.Count(word, ".") != 3 {
		return false
	}
	_, ok := parseIP(word)
	return ok
}

// ipv6At reads the IPv6 address around the colon at s[i], and returns where its run ends.
func (c *collector) ipv6At(s string, i int) (end int) {
	start, end := runStart(s, i, inIPv6), runEnd(s, i, inIPv6)
	word := strings.TrimRight(s[start:end], ".")
	if len(word) >= len("1::1:1") && !is(s, start-1, letter) && !is(s, end, letter) && (strings.Contains(word, "::") || strings.Count(word, ":") == 7) {
		if ip, ok := parseIP(word); ok {
			c.add(Indicator{Kind: IP, Value: ip.String()})
		}
	}
	return end
}

// isDomain tells a domain from other dotted words. It errs towards yes: a field such as
// user.name costs a few bytes, and shows only in a hunt for that very name.
func (c *collector) isDomain(s string, start int, word string) bool {
	suffix := word[strings.LastIndexByte(word, '.')+1:]
	if end := start + len(word); len(suffix) < 2 || end < len(s) && s[end] == '(' {
		return false
	}
	known, ok := c.suffixes[suffix]
	if !ok {
		known = topLevel(suffix)
		c.suffixes[suffix] = known
	}
	inPath := start > 0 && s[start-1] == '/' && !strings.HasSuffix(s[:start], "//")
	return known && (!inPath || !fileTypes.Has(suffix))
}

func topLevel(suffix string) bool {
	suffix = plainHost(suffix)
	_, icann := publicsuffix.PublicSuffix("a.co." + suffix)
	return icann || privateSuffixes.Has(suffix)
}

// widen takes the letters of alphabetic scripts on both sides into the host s[start:end].
// Those of scripts that put no space between words stay out.
func widen(s string, start, end int) (int, int) {
	alphabetic := func(r rune, size int) bool { return size == 2 && unicode.IsLetter(r) }
	for end-start < maxHost && alphabetic(utf8.DecodeLastRuneInString(s[:start])) {
		start = runStart(s, start-2, inHost)
	}
	for end-start < maxHost && alphabetic(utf8.DecodeRuneInString(s[end:])) {
		end = runEnd(s, end+2, inHost)
	}
	return start, end
}

// location is a URL without its scheme, login and port.
type location struct {
	host string
	// rest is the path, query and fragment.
	rest string
}

// splitURL reads a URL, with or without its scheme, or git's host:path. Unlike net/url it takes a marker for a password.
func splitURL(s string) (location, bool) {
	if scheme, rest, ok := strings.Cut(s, "://"); ok && !strings.ContainsAny(scheme, "/?") {
		s = rest
	}
	end := strings.IndexAny(s, "/?#")
	if end < 0 {
		end = len(s)
	}
	start := strings.LastIndexByte(s[:end], '@') + 1
	// Data may be smuggled in the first labels of a host.
	if i := strings.LastIndex(s[start:end], "]."); i >= 0 {
		start += i + len("].")
	}
	at := location{s[start:end], s[end:]}
	if i := strings.IndexByte(at.host, ']'); strings.HasPrefix(at.host, "[") && i > 0 {
		at.host = at.host[1:i]
		_, ok := parseIP(at.host)
		return at, ok
	}
	host, port, _ := strings.Cut(at.host, ":")
	if at.host = host; strings.Trim(port, "0123456789") != "" {
		at.rest = s[start+len(host):]
	}
	return at, host != "" && !strings.ContainsFunc(host, func(r rune) bool { return r < utf8.RuneSelf && classes[r]&inHost == 0 })
}
