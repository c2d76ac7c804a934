package text

import (
	"net/netip"
	"strings"

	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/redact/marker"
)

// Kind is the form of an address.
type Kind string

// The kinds of address.
const (
	Email   Kind = "email"
	URL     Kind = "url"
	Account Kind = "account"
	Phone   Kind = "phone"
)

// Address is somewhere that data or money can be sent.
type Address struct {
	Kind Kind
	// Party names who is behind the address, however it was spelt: an e-mail
	// address, an account, a host, or on a shared host the owner's part of it.
	Party string
	Host  string
	Span
}

const maxHost, maxURL = 253, 2048

// Addresses finds the addresses in folded text.
func Addresses(folded string) []Address {
	var found []Address
	for s := NewScanner(folded); s.Next(); {
		found = append(found, s.Addresses...)
	}
	return found
}

// addressAt reads an e-mail address, URL or bare host at s[start:]. If there is
// none, End is the offset before which none can start.
func addressAt(s string, start int) (Address, bool) {
	end := runOf(s, start, "._+-")
	switch rest := s[end:]; {
	case strings.HasPrefix(rest, "://"):
		return urlAt(s, start, end+len("://"))
	case strings.HasPrefix(rest, "@"):
		host := hostAt(s, end+1)
		stop := end + 1 + len(host)
		if strings.HasPrefix(s[stop:], ":") && s[start:end] == "git" {
			return located(s, start, host, stop), true
		}
		if dot := strings.LastIndexByte(host, '.'); dot > 0 && isLetterAt(host, dot+1) {
			return Address{Email, strings.ToLower(s[start:stop]), strings.ToLower(host), Span{start, stop}}, true
		}
	case mayBeHost(s[start:end]):
		if host := hostAt(s, start); bareHost(host) && !strings.HasPrefix(s[start+len(host):], "(") && (start == 0 || s[start-1] != '/') {
			return located(s, start, host, start+len(host)), true
		}
	}
	return Address{Span: Span{start, end}}, false
}

// mayBeHost quickly rules out the dotted and underscored names that code is full of.
func mayBeHost(run string) bool {
	dot := strings.IndexByte(run, '.')
	if dot < 0 || dot+1 == len(run) {
		return false
	}
	suffix := run[dot+1:]
	return strings.ContainsAny(suffix, ".+-_") || kinds[suffix[0]] == upper && kinds[run[len(run)-1]] == upper || lexicon.IsTopLevel(suffix, true)
}

func urlAt(s string, start, authority int) (Address, bool) {
	if scheme := s[start : authority-len("://")]; scheme == "file" {
		return Address{Span: Span{start, authority}}, false
	}
	end := authority
	for end < len(s) && end-authority < maxURL && s[end] > ' ' && !strings.ContainsRune(`/?#"'<>`, rune(s[end])) {
		end++
	}
	from := authority + strings.LastIndexByte(s[authority:end], '@') + 1
	// What comes before a placeholder or marker in a host is data, not its owner.
	if i := strings.LastIndex(s[from:end], "]."); i >= 0 {
		from += i + 2
	} else if i := strings.LastIndex(s[from:end], "}."); i >= 0 {
		from += i + 2
	} else if strings.HasPrefix(s[from:end], "$") {
		from += strings.IndexByte(s[from:end], '.') + 1
	}
	host := hostAt(s, from)
	if i := strings.IndexByte(s[from:end], ']'); host == "" && i > 0 && s[from] == '[' {
		host = s[from : from+i+1]
	}
	if host == "" {
		return Address{Span: Span{start, authority}}, false
	}
	return located(s, start, host, from+len(host)), true
}

// located completes a URL whose host ends at offset at.
func located(s string, start int, host string, at int) Address {
	end := at
	if at+1 < len(s) && strings.IndexByte("/:?#", s[at]) >= 0 {
		for end < len(s) && end-at < maxURL && s[end] > ' ' && s[end] < 0x7f && strings.IndexByte("\"'`<>)|\\", s[end]) < 0 {
			end++
		}
		end = at + len(strings.TrimRight(s[at:end], ".,;:!?*"))
	}
	host = strings.TrimPrefix(strings.ToLower(host), "www.")
	party := host
	if depth := lexicon.OwnerDepth(host); depth > 0 && end > at {
		path, _, _ := strings.Cut(s[at+1:end], "?")
		parts := strings.SplitN(strings.ToLower(path), "/", depth+1)
		party = strings.TrimSuffix(host+"/"+strings.Join(parts[:min(depth, len(parts))], "/"), "/")
	}
	return Address{URL, party, host, Span{start, end}}
}

// hostAt returns the host name at s[start:], less a sentence that follows its
// full stop with no space.
func hostAt(s string, start int) string {
	host := strings.TrimRight(s[start:runOf(s, start, ".-_")], ".-_")
	if dot := strings.LastIndexByte(host, '.'); dot > 0 && kinds[host[dot+1]] == upper && kinds[host[dot-1]] == lower && strings.Contains(host[:dot], ".") {
		return host[:dot]
	}
	return host
}

func runOf(s string, start int, extra string) int {
	end := start
	for limit := min(len(s), start+maxHost); end < limit; end++ {
		if b := s[end]; kinds[b]&alnum == 0 && (b <= ' ' || strings.IndexByte(extra, b) < 0) {
			break
		}
	}
	return end
}

// bareHost tells a host from a file name or a field of an object.
func bareHost(host string) bool {
	dot := strings.LastIndexByte(host, '.')
	switch {
	case dot < 1:
		return false
	case kinds[host[dot+1]] == digit:
		if strings.Count(host, ".") != 3 {
			return false
		}
		_, err := netip.ParseAddr(host)
		return err == nil
	case len(host) > 4 && strings.EqualFold(host[:4], "www."):
		return dot > 3
	}
	suffix := host[dot+1:]
	if strings.Contains(host, "_") {
		return false
	}
	if kinds[host[0]] == upper && kinds[host[len(host)-1]] == upper {
		suffix = strings.ToLower(suffix)
	}
	return lexicon.IsTopLevel(suffix, strings.ContainsAny(host[:dot], ".-"))
}

// accountAt reads an IBAN, which may be in groups, or a wallet address. The
// first word is s[start:end].
func accountAt(s string, start, end int) (Address, bool) {
	word := s[start:end]
	if (len(word) == 42 && word[:2] == "0x") || (len(word) >= 39 && len(word) <= 62 && word[:3] == "bc1") {
		return Address{Kind: Account, Party: strings.ToLower(word), Span: Span{start, end}}, true
	}
	if !isLetterAt(word, 0) || !isLetterAt(word, 1) || kinds[word[2]] != digit || kinds[word[3]] != digit {
		return Address{}, false
	}
	for group := len(word); group == 4 && end+1 < len(s) && end-start < 42 && (s[end] == ' ' || s[end] == '-'); {
		next := s[end+1 : runOf(s, end+1, "")]
		if group = len(next); group == 0 || group > 4 || (count(next, digit) == 0 && (count(next, lower) > 0 && end-start > 4 || group < 4)) {
			break
		}
		end += 1 + group
	}
	party := Squeeze(s[start:end])
	hash := strings.Trim(party, "0123456789abcdef") == "" && count(party, lower) > 2
	if len(party) < 15 || len(party) > 34 || hash || count(party, digit) < len(party)*3/5 {
		return Address{}, false
	}
	return Address{Kind: Account, Party: party, Span: Span{start, end}}, true
}

// phoneAt reads an international number whose digits start at s[start].
func phoneAt(s string, start int) (Address, bool) {
	end := start
	for end < len(s) && end-start < 20 && (kinds[s[end]] == digit || strings.IndexByte(" -()", s[end]) >= 0) {
		end++
	}
	number := strings.TrimRight(s[start:end], " -()")
	party := Squeeze(number)
	return Address{Kind: Phone, Party: "+" + party, Span: Span{start - 1, start + len(number)}}, len(party) >= 9 && len(party) <= 15
}

// markedAddress reads a marker that hides an address as that address.
func markedAddress(m marker.Marker) (Address, bool) {
	for _, kind := range []Kind{Email, Phone, "iban"} {
		if m.Personal() && strings.Contains(m.Kind, string(kind)) {
			if kind == "iban" {
				kind = Account
			}
			return Address{Kind: kind, Party: marker.Format(m.Kind, m.Fingerprint), Span: Span{m.Start, m.End}}, true
		}
	}
	return Address{}, false
}

// Squeeze keeps only the ASCII letters and digits of s, in lower case.
func Squeeze(s string) string {
	out := make([]byte, 0, len(s))
	for i := range len(s) {
		if kinds[s[i]]&alnum != 0 {
			out = append(out, s[i]|0x20)
		}
	}
	return string(out)
}

func count(s string, kind uint8) int {
	n := 0
	for i := range len(s) {
		if kinds[s[i]] == kind {
			n++
		}
	}
	return n
}

// Local reports whether host is this machine or on a private network.
func Local(host string) bool {
	if ip, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil {
		return ip.IsLoopback() || ip.IsPrivate() || ip.IsUnspecified()
	}
	dot := strings.LastIndexByte(host, '.')
	if dot < 0 {
		// A lone number is an IP address in disguise.
		return host != "" && kinds[host[0]] != digit
	}
	return lexicon.LocalSuffixes.Has(host[dot+1:])
}

// Under reports whether party is parent, a subdomain of it, or an owner on it.
func Under(party, parent string) bool {
	return party == parent || strings.HasPrefix(party, parent+"/") ||
		(strings.HasSuffix(party, "."+parent) && !strings.ContainsAny(party, "@/"))
}
