package indicator

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/evidence/text"
	"github.com/aidr/aidr/internal/redact/marker"
)

// ecosystems may stand before a package, as in npm:left-pad.
const ecosystems lexicon.Set = ` npm pypi go cargo gem brew conda composer apt `

// Needle is a value to hunt for.
type Needle struct {
	// Value is the value as it was given, refanged.
	Value string
	// readings are what it may be: left.pad is a domain, a package or a file.
	readings []reading
}

type reading struct {
	kind               Kind
	key                string
	version, ecosystem string
	block              netip.Prefix
	at                 location
	parts              []string
}

// Parse reads a value as people type it and reports publish it. A prefix such as
// package: or npm: says what it is, and otherwise it is all that it could be.
func Parse(value string) (*Needle, error) {
	value = strings.TrimSpace(Refang(strings.Trim(value, " \t\r\"'`<>\u00a0\u200b\ufeff“”‘’")))
	n := &Needle{Value: value}
	prefix, rest, _ := strings.Cut(value, ":")
	prefix, rest = strings.ToLower(prefix), strings.TrimSpace(rest)
	m, isMarker := marker.At(value, 0)
	_, notRange := netip.ParsePrefix(value)
	switch {
	case value == "":
		return nil, errors.New("the value is empty")
	case len(value) > maxValue:
		return nil, fmt.Errorf("the value is longer than %d bytes", maxValue)
	case isMarker:
		n.read(Secret, m.Fingerprint)
	case notRange == nil:
		if n.read(IP, value); len(n.readings) == 0 {
			return nil, fmt.Errorf("the range %s is too wide: split it into ranges of /8, or /24 for IPv6", value)
		}
	case prefix == "pkg":
		n.readPackageURL(rest)
	case ecosystems.Has(prefix) && rest != "":
		n.readPackage(rest, prefix)
	case slices.Contains(kinds, Kind(prefix)) && rest != "":
		if n.read(Kind(prefix), rest); len(n.readings) == 0 {
			return nil, fmt.Errorf("%q is not a valid %s", rest, prefix)
		}
	default:
		for _, kind := range kinds {
			n.read(kind, value)
		}
	}
	if len(n.readings) == 0 {
		return nil, fmt.Errorf("%q is not a domain, address, range, URL, package, program, path, server or fingerprint", value)
	}
	return n, nil
}

// OfKind returns a needle for a value whose kind is known. It matches nothing if the value has another form.
func OfKind(kind Kind, value string) *Needle {
	n := new(Needle)
	if value != "" {
		n.read(kind, value)
	}
	n.Value = value
	return n
}

// read adds the reading of s as a kind, if s has that form.
func (n *Needle) read(kind Kind, s string) {
	r := reading{kind: kind, key: strings.ToLower(s)}
	word := runEnd(s, 0, inHost) == len(s)
	at, isURL := splitURL(strings.TrimPrefix(strings.TrimPrefix(s, "*"), "."))
	isURL = isURL && !strings.ContainsAny(s, " \t") && (strings.Contains(s, "://") ||
		strings.ContainsAny(at.host, ".:") && (!strings.Contains(s, "@") || strings.HasPrefix(s, "git@") || strings.Contains(at.rest, "@")))
	bare := isURL && at.plain().rest == ""
	_, isIP := parseIP(at.host)
	var ok bool
	switch kind {
	case Domain:
		r.key, ok = plainHost(at.host), bare && !isIP
	case IP:
		if bare {
			s = at.host
		}
		r.block, ok = parseBlock(s)
	case Email:
		r.key = strings.TrimPrefix(r.key, "mailto:")
		box, host, _ := strings.Cut(r.key, "@")
		ok = box != "" && runEnd(box, 0, inMailbox) == len(box) && strings.Contains(host, ".") && is(host, len(host)-1, letter)
	case Account:
		if found := text.Addresses(s); len(found) == 1 && (found[0].Kind == text.Account || found[0].Kind == text.Phone) {
			r.key, ok = found[0].Party, true
		}
	case URL:
		r.at, ok = at.plain(), isURL && !bare
	case Package:
		n.readPackage(s, "")
	case Program:
		r.key, ok = strings.TrimSuffix(r.key, ".exe"), word
	case Path:
		r.parts = pathParts(s)
		ok = !strings.Contains(s, "://") && !strings.ContainsAny(s, "*\t") && (word || strings.ContainsAny(s, `/\`) && (rooted(s) || !strings.Contains(s, " "))) && len(s) > 1
	case Server:
		ok = word || s != n.Value
	case Secret:
		ok = len(s) == marker.FingerprintLen && strings.Trim(r.key, "0123456789abcdef") == ""
	}
	if ok {
		n.readings = append(n.readings, r)
	}
}

// parseBlock reads an address, or a range of at most 256 blocks.
func parseBlock(s string) (netip.Prefix, bool) {
	if ip, ok := parseIP(s); ok {
		return netip.PrefixFrom(ip, ip.BitLen()), true
	}
	block, err := netip.ParsePrefix(s)
	return block.Masked(), err == nil && block.Bits() >= blockBits(block.Addr())-8
}

func (n *Needle) readPackage(s, ecosystem string) {
	name, version := s, ""
	if i := strings.IndexAny(s[1:], "@= "); i >= 0 {
		if name, version = s[:i+1], exact(strings.TrimLeft(s[i+1:], "@= ")); version == "" || !is(version, len(version)-1, digit|letter) {
			return
		}
	}
	if runEnd(name, 0, inPath) == len(name) && (is(name, 0, digit|letter) || name[0] == '@') {
		n.readings = append(n.readings, reading{kind: Package, key: packageKey(name), version: version, ecosystem: ecosystem})
	}
}

// readPackageURL reads the rest of pkg:npm/%40scope/name@1.2.3.
func (n *Needle) readPackageURL(s string) {
	s, _, _ = strings.Cut(s, "?")
	ecosystem, name, _ := strings.Cut(s, "/")
	if name, err := url.PathUnescape(name); err == nil && name != "" {
		n.readPackage(name, strings.Replace(strings.ToLower(ecosystem), "golang", "go", 1))
	}
}

// Terms returns terms of which each indicator that n matches has at least one.
func (n *Needle) Terms() []Term {
	var terms []Term
	for _, r := range n.readings {
		switch r.kind {
		case IP:
			terms = append(terms, blockTerms(r.block)...)
		case URL:
			terms = append(terms, r.at.term())
		case Path:
			terms = append(terms, pathTerm(r.parts))
		default:
			terms = append(terms, term(r.kind, r.key))
		}
	}
	return terms
}

func blockTerms(block netip.Prefix) []Term {
	if block.IsSingleIP() {
		return []Term{term(IP, block.Addr().String())}
	}
	var terms []Term
	bytes, bits := block.Addr().AsSlice(), blockBits(block.Addr())
	for range 1 << max(0, bits-block.Bits()) {
		ip, _ := netip.AddrFromSlice(bytes)
		terms = append(terms, blockTerm(ip))
		bytes[bits/8-1]++
	}
	return terms
}

// Fit is how well an indicator answers a needle.
type Fit int

// The fits.
const (
	None Fit = iota
	// Possible is the package that is hunted, installed with no exact version.
	Possible
	Certain
)

// Match compares in with every reading of n.
func (n *Needle) Match(in *Indicator) Fit {
	best := None
	for i := range n.readings {
		if r := &n.readings[i]; r.kind == in.Kind {
			best = max(best, r.match(in))
		}
	}
	return best
}

func (r *reading) match(in *Indicator) Fit {
	var ok bool
	switch r.kind {
	case Domain:
		ok = text.Under(in.Value, r.key)
	case IP:
		ip, _ := parseIP(in.Value)
		ok = r.block.Contains(ip)
	case URL:
		at, _ := splitURL(in.Value)
		at = at.plain()
		rest, found := strings.CutPrefix(at.rest, r.at.rest)
		ok = at.host == r.at.host && found && (rest == "" || strings.IndexByte(boundaries, rest[0]) >= 0)
	case Package:
		ok = packageKey(in.Value) == r.key && (r.ecosystem == "" || in.Ecosystem == "" || r.ecosystem == in.Ecosystem)
		if ok && r.version != "" && exact(in.Version) == "" && in.Outcome != "" {
			return Possible
		}
		ok = ok && (r.version == "" || r.version == strings.TrimLeft(in.Version, "v^~"))
	case Path:
		ok = holds(pathParts(in.Value), r.parts)
	default:
		ok = strings.EqualFold(in.Value, r.key)
	}
	if ok {
		return Certain
	}
	return None
}

// holds reports whether want is a run of the names in path.
func holds(path, want []string) bool {
	for i := 0; i+len(want) <= len(path); i++ {
		if slices.Equal(path[i:i+len(want)], want) {
			return true
		}
	}
	return false
}
