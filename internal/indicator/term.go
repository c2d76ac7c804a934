package indicator

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/act"
)

// Term is a hash that a needle shares with every indicator that it matches. Others
// may share it too, which costs a look at their sheet and nothing more.
type Term int32

// Terms returns the distinct terms of s, in order.
func (s *Sheet) Terms() []Term {
	terms := make([]Term, 0, 4*len(s.Indicators))
	for i := range s.Indicators {
		terms = s.Indicators[i].appendTerms(terms)
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}

// Terms returns the terms of one indicator.
func (in *Indicator) Terms() []Term { return in.appendTerms(nil) }

func (in *Indicator) appendTerms(terms []Term) []Term {
	switch in.Kind {
	case Domain:
		for name := in.Value; ; {
			terms = append(terms, term(Domain, name))
			if _, name, _ = strings.Cut(name, "."); !strings.Contains(name, ".") {
				return terms
			}
		}
	case IP:
		ip, _ := parseIP(in.Value)
		return append(terms, term(IP, in.Value), blockTerm(ip))
	case URL:
		at, _ := splitURL(in.Value)
		return append(terms, at.plain().term())
	case Package:
		return append(terms, term(Package, packageKey(in.Value)))
	case Path:
		parts := pathParts(in.Value)
		for i := range parts {
			if terms = append(terms, pathTerm(parts[i:i+1])); i > 0 {
				terms = append(terms, pathTerm(parts[:i+1]))
			}
		}
		return terms
	}
	return append(terms, term(in.Kind, strings.ToLower(in.Value)))
}

// term is FNV-1a.
func term(kind Kind, parts ...string) Term {
	const prime = 16777619
	h := uint32(2166136261)
	for i := range len(kind) {
		h = (h ^ uint32(kind[i])) * prime
	}
	for _, part := range parts {
		h *= prime
		for i := range len(part) {
			h = (h ^ uint32(part[i])) * prime
		}
	}
	return Term(h)
}

// blockBits is the size of the blocks by which a range of addresses is looked up.
func blockBits(ip netip.Addr) int {
	if ip.Is4() {
		return 16
	}
	return 32
}

func blockTerm(ip netip.Addr) Term {
	block, _ := ip.Prefix(blockBits(ip))
	return term(IP, block.String())
}

// plain is at in one spelling, for comparing.
func (at location) plain() location {
	return location{strings.TrimPrefix(plainHost(at.host), "www."), strings.Trim(strings.ToLower(at.rest), "/:")}
}

// boundaries end a part of a URL's path.
const boundaries = "/?#.@&"

// term is that of the host and the first part of the path, which on a shared host is the owner.
func (at location) term() Term {
	first := at.rest
	if i := strings.IndexAny(first, boundaries); i >= 0 {
		first = first[:i]
	}
	return term(URL, at.host, first)
}

// pathParts are the names in a path. The first is empty for the root, and ~ for any home folder.
func pathParts(path string) []string {
	return strings.Split(strings.TrimSuffix(act.PlainPath(path), "/"), "/")
}

// pathTerm is that of the last two names, since one such as index.js is in every project.
func pathTerm(parts []string) Term { return term(Path, parts[max(0, len(parts)-2):]...) }
