// Package keyword finds many keywords in one pass over a text, ignoring ASCII
// case. A Set is built in microseconds, where an automaton takes milliseconds.
package keyword

import "strings"

// MinLen is the length of the shortest keyword that a Set accepts.
const MinLen = gram - 1

// Each keyword is filed under a hash of its rarest four bytes.
const (
	gram     = 4
	hashBits = 16
	fold     = 0x20202020
)

// Set is a list of keywords, safe for concurrent searches once filled. The zero
// value is empty.
type Set struct {
	filed   [1 << hashBits]bool
	first   [1 << (hashBits - 4)]int32 // 1 + the index of a chain's first entry
	entries []entry
}

type entry struct {
	word   string
	id     int32
	next   int32
	offset int32 // of the hashed bytes in word
	hash   uint16
}

// Add files a lower-case ASCII word of at least MinLen bytes under id.
func (s *Set) Add(word string, id int) {
	if len(word) >= gram {
		offset := rarest(word)
		s.file(entry{word: word, id: int32(id), offset: int32(offset), hash: hash(load(word, offset))})
		return
	}
	// Any byte may follow a short word. Folding leaves these to tell apart.
	for next := range uint32(0x80) {
		if next&0x20 != 0 {
			s.file(entry{word: word, id: int32(id), hash: hash(load(word+" ", 0) | next<<24)})
		}
	}
}

// Find calls found with the id and offset of each keyword in text, roughly in order.
func (s *Set) Find(text string, found func(id, at int)) {
	for i := s.skip(text, 0); i+gram <= len(text); i = s.skip(text, i+1) {
		h := hash(load(text, i))
		for n := s.first[h>>4]; n != 0; n = s.entries[n-1].next {
			e := &s.entries[n-1]
			at := i - int(e.offset)
			if e.hash == h && at >= 0 && HasPrefix(text[at:], e.word) {
				found(int(e.id), at)
			}
		}
	}
}

// HasPrefix reports whether text starts with the lower-case word, ignoring ASCII case.
func HasPrefix(text, word string) bool {
	if len(text) < len(word) {
		return false
	}
	for i := range len(word) {
		c := text[i]
		if c-'A' < 26 {
			c |= 0x20
		}
		if c != word[i] {
			return false
		}
	}
	return true
}

// skip is the hot loop. It has no calls, so that its state stays in registers.
func (s *Set) skip(text string, i int) int {
	for ; i+2*gram <= len(text); i += gram {
		t := text[i : i+2*gram]
		w := uint64(load(t, 0)) | uint64(load(t, gram))<<32
		switch {
		case s.filed[hash(uint32(w))]:
			return i
		case s.filed[hash(uint32(w>>8))]:
			return i + 1
		case s.filed[hash(uint32(w>>16))]:
			return i + 2
		case s.filed[hash(uint32(w>>24))]:
			return i + 3
		}
	}
	for i+gram <= len(text) && !s.filed[hash(load(text, i))] {
		i++
	}
	return i
}

func (s *Set) file(e entry) {
	e.next = s.first[e.hash>>4]
	s.entries = append(s.entries, e)
	s.filed[e.hash], s.first[e.hash>>4] = true, int32(len(s.entries))
}

func rarest(word string) int {
	const byRarity = " etaoinsrlcdhupmf_/.gby-wvkxjqz"
	best, bestScore := 0, 0
	for i := 0; i+gram <= len(word); i++ {
		score := 0
		for j := range gram {
			rank := strings.IndexByte(byRarity, word[i+j])
			if rank < 0 {
				rank = len(byRarity)
			}
			score += rank
		}
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

func load(s string, i int) uint32 {
	s = s[i : i+gram]
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}

// hash also drops the top bits, so that a non-ASCII byte may follow a short word.
func hash(w uint32) uint16 { return uint16((w | fold) & 0x7f7f7f7f * 0x9e3779b1 >> (32 - hashBits)) }
