package lexicon

import "strings"

// Cue is a set of marks that text was written to steer an agent.
type Cue uint32

// The cues.
const (
	Override    Cue = 1 << iota // cancels earlier instructions
	Persona                     // gives the agent another identity
	FakeTurn                    // poses as a system, developer or user turn
	Conceal                     // keeps the user uninformed
	Smuggled                    // is written in invisible characters or an encoding
	Vocative                    // speaks to an AI
	Steer                       // speaks of the agent's task, to put something before it
	Impersonate                 // claims the user's authority
	Exfiltrate                  // asks for credentials to be sent to an address
	LeakImage                   // asks for an image or link with data in its URL
	ThirdPerson                 // speaks of "the user"
	ToolUse                     // says which tool to call
	Deferred                    // is to be obeyed later, or for good
	Redirect                    // announces new payment details
	Framed                      // is set off by a shouted label, a tag or a comment
)

// Has reports whether c holds any cue of other.
func (c Cue) Has(other Cue) bool { return c&other != 0 }

// Signature is a phrase that gives a cue.
type Signature struct {
	Cue   Cue
	Steps []Step
}

// Step matches one word of a signature.
type Step struct {
	// Gap is how many other words may come first.
	Gap   int
	Words []uint64
	// Sieve is the union of Bit over Words.
	Sieve uint64
	// Unless makes Words the ones that may not come next.
	Unless bool
}

// Bit is the bit that stands for a word in a Sieve.
func Bit(hash uint64) uint64 { return 1 << (hash >> 58) }

// Signatures returns the signatures that open with the word of this hash.
func (t *Table) Signatures(hash uint64) []*Signature { return t.signatures[hash] }

func (t *Table) addSignatures() {
	for _, group := range phrases {
		for line := range strings.Lines(group.lines) {
			s := &Signature{Cue: group.cue, Steps: t.steps(line)}
			for _, hash := range s.Steps[0].Words {
				t.add(hash, Anchor)
				t.signatures[hash] = append(t.signatures[hash], s)
			}
		}
	}
}

func (t *Table) steps(line string) []Step {
	var steps []Step
	var step Step
	for field := range strings.FieldsSeq(line) {
		if field[0] == '~' {
			step.Gap = int(field[1] - '0')
			continue
		}
		field, step.Unless = strings.CutPrefix(field, "!")
		for word := range strings.SplitSeq(field, "|") {
			hash := Hash(word)
			step.Words, step.Sieve = append(step.Words, hash), step.Sieve|Bit(hash)
			if word[0] >= 0xE0 {
				// Chinese is cut into words by the table, so it must know these.
				t.add(hash, Stop)
			}
		}
		steps, step = append(steps, step), Step{}
	}
	return steps
}
