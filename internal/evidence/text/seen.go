package text

import "github.com/aidr/aidr/internal/evidence/lexicon"

const (
	seenBits = 17
	// seenCapacity keeps a generation an eighth full, and so its false hits as rare.
	seenCapacity = 1 << (seenBits - 3)
)

// Seen remembers, in bounded space, the words that came up lately. It may take a
// new word for an old one, and forgets words after tens of thousands of others.
type Seen struct {
	Young, Old []byte
	Count      int
}

// AddAll remembers the words that carry a topic.
func (s *Seen) AddAll(words []Word) {
	if len(s.Young) != 1<<seenBits/8 || s.Count >= seenCapacity {
		s.Old, s.Young, s.Count = s.Young, make([]byte, 1<<seenBits/8), 0
	}
	for i := range words {
		if words[i].Class.Has(lexicon.Stop) {
			continue
		}
		if at, bit := seenSlot(words[i].Hash); s.Young[at]&bit == 0 {
			s.Young[at] |= bit
			s.Count++
		}
	}
}

// Has reports whether the word with this hash came up.
func (s *Seen) Has(hash uint64) bool {
	at, bit := seenSlot(hash)
	return (at < len(s.Young) && s.Young[at]&bit != 0) || (at < len(s.Old) && s.Old[at]&bit != 0)
}

func seenSlot(hash uint64) (at int, bit byte) {
	slot := hash >> (64 - seenBits)
	return int(slot / 8), 1 << (slot % 8)
}
