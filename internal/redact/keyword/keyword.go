// Package keyword finds many keywords in one pass over a text, ignoring ASCII
// case. A Set is built in microseconds, where an automaton takes milliseconds.
package keyword

import "strings"

// MinLen is the length of the shortest keyword that a Set accepts.
const MinLen = gram - 1

// Each keyword is filed under its rarest four bytes: a hash of three picks a slot,
// and the fourth a bit in it. The table is small enough for the first-level cache.
const (
	gram     = 4
	slotBits = 13
	fold     = 0x2020202020202020
)

// Set is a list of keywords, safe for concurrent searches once filled. The zero
// value is empty.
type Set struct {
	filed   [1 << slotBits]uint32
	first   [1 << slotBits]uint16 // 1 + the index of a slot's first entry
	entries []entry
}

type entry struct {
	word   string
	id     int
	offset int // of the filed bytes in word
	next   uint16
}

// Add files a lower-case ASCII word of at least MinLen bytes under id. A Set holds 65,535 words.
func (s *Set) Add(word string, id int) {
	offset := rarest(word)
	w := load(word+" ", offset) | uint32(fold>>32)
	bits := uint32(1) << (w >> 24 & 31)
	if len(word) < gram {
		bits = ^uint32(0) // any byte may follow
	}
	s.entries = append(s.entries, entry{word, id, offset, s.first[slot(w)]})
	s.filed[slot(w)] |= bits
	s.first[slot(w)] = uint16(len(s.entries))
}

// Find calls found with the id and offset of each keyword in text, roughly in
// order. A keyword of MinLen bytes is not found at the very end.
func (s *Set) Find(text string, found func(id, at int)) {
	for i := s.skip(text, 0); i+gram <= len(text); i = s.skip(text, i+1) {
		for n := s.first[slot(load(text, i)|uint32(fold>>32))]; n != 0; n = s.entries[n-1].next {
			e := &s.entries[n-1]
			if at := i - e.offset; at >= 0 && HasPrefix(text[at:], e.word) {
				found(e.id, at)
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
	for ; i+8 <= len(text); i += 5 {
		t := text[i : i+8]
		w := uint64(t[0]) | uint64(t[1])<<8 | uint64(t[2])<<16 | uint64(t[3])<<24 |
			uint64(t[4])<<32 | uint64(t[5])<<40 | uint64(t[6])<<48 | uint64(t[7])<<56
		switch w |= fold; {
		case s.holds(w, w>>24):
			return i
		case s.holds(w>>8, w>>32):
			return i + 1
		case s.holds(w>>16, w>>40):
			return i + 2
		case s.holds(w>>24, w>>48):
			return i + 3
		case s.holds(w>>32, w>>56):
			return i + 4
		}
	}
	for ; i+gram <= len(text); i++ {
		if w := uint64(load(text, i)) | fold; s.holds(w, w>>24) {
			break
		}
	}
	return i
}

func (s *Set) holds(three, fourth uint64) bool {
	return s.filed[slot(uint32(three))]&(1<<(fourth&31)) != 0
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

// slot hashes the low three bytes: the multiplier's zero byte shifts the fourth out.
func slot(w uint32) uint32 { return w * 0x9e377b00 >> (32 - slotBits) }
