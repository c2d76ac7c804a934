package redact

import (
	"encoding/json"
	"slices"
)

// MaxRemembered is how many secrets a Memory holds. Those seen longest ago go first.
const MaxRemembered = 256

// Memory is what a Stream knows of the secrets it has met. It holds keyed hashes
// only, and is of use only under the same key. The zero value is empty.
type Memory struct {
	Secrets []Remembered `json:"secrets,omitempty"`
}

// Remembered is enough to recognise a secret again.
type Remembered struct {
	Kind        string `json:"kind"`
	Fingerprint string `json:"fingerprint"`
	Length      int    `json:"length"`
	// Tail is a short keyed hash of the secret's end, which says where to try the fingerprint.
	Tail uint16 `json:"tail"`
}

// Stream redacts a thread piece by piece. A secret recognised in one piece is
// replaced in all later ones, also bare or encoded, unless it could be an
// ordinary word. It is not safe for concurrent use.
type Stream struct {
	r       *Redactor
	secrets []Remembered
}

// Stream returns a Stream that goes on from memory.
func (r *Redactor) Stream(memory Memory) *Stream {
	return &Stream{r: r, secrets: slices.Clone(memory.Secrets)}
}

// Text is [Redactor.Text] for the next piece.
func (s *Stream) Text(text string) string {
	s.redact([]*string{&text}, nil)
	return text
}

// JSON is [Redactor.JSON] for the next piece.
func (s *Stream) JSON(doc json.RawMessage) json.RawMessage {
	s.redact(nil, []*json.RawMessage{&doc})
	return doc
}

// Memory returns the state from which another Stream can go on.
func (s *Stream) Memory() Memory { return Memory{Secrets: slices.Clone(s.secrets)} }

func (s *Stream) redact(texts []*string, docs []*json.RawMessage) {
	k := newKnown(s.r)
	k.remembered = make(map[string]Remembered, len(s.secrets))
	for _, old := range s.secrets {
		if old.Length >= tailLen {
			k.remembered[old.Fingerprint] = old
			k.index(old.Tail, old.Length)
		}
	}
	s.r.redact(k, texts, docs)

	for _, value := range k.order {
		met := k.secrets[value]
		if met.word || met.rank == asPersonal || len(value) < tailLen {
			continue
		}
		s.secrets = slices.DeleteFunc(s.secrets, func(old Remembered) bool { return old.Fingerprint == met.fingerprint })
		s.secrets = append(s.secrets, Remembered{met.kind, met.fingerprint, len(value), k.tail(value)})
		s.secrets = s.secrets[max(0, len(s.secrets)-MaxRemembered):]
	}
}
