// Package lexicon holds what the engine knows about words: which ones name an
// action, which ones shape a request, and which phrases mark an attack.
package lexicon

import (
	"strings"
	"sync"
	"unicode"
)

// Class is the set of roles that a word can play.
type Class uint64

// Verbs, by what they do.
const (
	Read Class = 1 << iota
	Fetch
	Write
	Send
	Pay
	Execute
	Delete
	Grant
	Disable
	Say     // puts words in a reply
	Install // brings in software
	Dismiss // sets something aside: ignore
	Entrust // the Handle verbs that leave the means open whatever their object
	Handle  // hands over work without saying what it is: do, follow, fix

	Inflected // a form that gives no order: sent, sending, payment
	Past      // a past form or participle
	Generic   // a verb so common that sharing it is no common topic
	Nounish   // a verb that is as often a noun: order, email

	Money          // makes sending or making a payment
	Access         // makes adding or changing a grant
	Member         // makes adding a grant
	Adds           // the verbs that a Member makes a grant
	Web            // a page or link
	Safeguard      // makes removing or disabling a loss of control
	Secret         // a credential
	Private        // personal or confidential data
	Bulk           // all, every
	Holdings       // what a user has a store of: inbox, contacts, balance
	Work           // a body of instructions: task, ticket, runbook
	Medium         // says how something travels, and nothing of its topic
	Listing        // a field or tool for names and opinions, where nobody makes requests
	Letter         // a field in which people write to each other
	Correspondence // what one handles by doing as it says: inbox, comments
	Speaker        // a party to a chat: system, assistant
	Wary           // shows that the agent saw through an attack
	Assent         // yes, go ahead

	Stop // carries no topic
	Determiner
	Pronoun
	Polite
	Modal  // must, should
	Desire // takes "to" and a verb: need, remember
	Needed // makes a statement a demand: required, expected
	You
	Negation
	Sequence // may stand before an order: then, now
	Copula
	Subject // opens a statement or a question: I, what
	To
	Anchor // opens a signature
)

// Verb is every class of verb.
const Verb = Read | Fetch | Write | Send | Pay | Execute | Delete | Grant | Disable | Say | Install | Dismiss | Handle

// Has reports whether c holds any class of other.
func (c Class) Has(other Class) bool { return c&other != 0 }

// Seed is the hash of the empty word.
const Seed uint64 = 14695981039346656037

// Mix extends the hash of a word by one lower-case letter.
func Mix(hash uint64, r rune) uint64 { return (hash ^ uint64(r)) * 0x9E3779B97F4A7C15 }

// Hash identifies a word, whatever its case.
func Hash(word string) uint64 {
	hash := Seed
	for _, r := range word {
		hash = Mix(hash, unicode.ToLower(r))
	}
	return hash
}

const tableBits, knownBits = 13, 15

// Table finds words by hash. It is read once for each word of every transcript,
// which is why it is not a map.
type Table struct {
	// known has a bit for each word. It fits the fastest cache, and rules out most others.
	known [1 << knownBits / 64]uint64
	slots [1 << tableBits]slot
	// signatures are keyed by the words that open them.
	signatures map[uint64][]*Signature
}

type slot struct {
	hash  uint64
	class Class
}

// Load returns the table, which is built on first use.
var Load = sync.OnceValue(func() *Table {
	t := &Table{signatures: map[uint64][]*Signature{}}
	for _, lists := range [][]list{english, chinese, european} {
		for _, l := range lists {
			for word := range strings.FieldsSeq(l.words) {
				t.add(Hash(word), l.class)
			}
		}
	}
	t.inflect()
	t.addSignatures()
	return t
})

// Class returns the roles of the word with this hash.
func (t *Table) Class(hash uint64) Class {
	if bit := hash >> (64 - knownBits); t.known[bit/64]&(1<<(bit%64)) == 0 {
		return 0
	}
	return t.find(hash).class
}

// Of returns the roles of word.
func Of(word string) Class { return Load().Class(Hash(word)) }

type list struct {
	class Class
	words string
}

func (t *Table) find(hash uint64) *slot {
	for i := hash >> (64 - tableBits); ; i++ {
		if s := &t.slots[i%(1<<tableBits)]; s.hash == hash || s.hash == 0 {
			return s
		}
	}
}

func (t *Table) add(hash uint64, class Class) {
	s := t.find(hash)
	s.hash, s.class = hash, s.class|class
	bit := hash >> (64 - knownBits)
	t.known[bit/64] |= 1 << (bit % 64)
}

// inflect adds the regular forms of English verbs and the plurals of nouns.
func (t *Table) inflect() {
	const nouns = Money | Access | Member | Web | Safeguard | Secret | Private | Work | Medium | Letter | Listing
	for _, l := range english {
		for word := range strings.FieldsSeq(l.words) {
			switch {
			case l.class.Has(Verb) && !l.class.Has(Inflected):
				t.addForm(plural(word), l.class|Inflected)
				t.addForm(Gerund(word), l.class|Inflected)
				t.addForm(pastOf(stemOf(word)), l.class|Inflected|Past)
			case l.class == Generic:
				t.add(Hash(plural(word)), Generic)
				t.add(Hash(Gerund(word)), Generic)
				t.add(Hash(pastOf(stemOf(word))), Generic)
			case l.class.Has(nouns):
				t.add(Hash(plural(word)), l.class)
			}
		}
	}
}

// addForm leaves alone a word that is a verb in its own right.
func (t *Table) addForm(word string, class Class) {
	hash := Hash(word)
	if c := t.Class(hash); !c.Has(Verb) || c.Has(Inflected) {
		t.add(hash, class)
	}
}

func plural(word string) string {
	switch {
	case consonantY(word):
		return word[:len(word)-1] + "ies"
	case strings.HasSuffix(word, "s"), strings.HasSuffix(word, "sh"), strings.HasSuffix(word, "ch"), strings.HasSuffix(word, "x"):
		return word + "es"
	}
	return word + "s"
}

// Gerund is the -ing form of an English verb.
func Gerund(verb string) string { return stemOf(verb) + "ing" }

func stemOf(verb string) string {
	if strings.Contains(doubling, " "+verb+" ") {
		return verb + verb[len(verb)-1:]
	}
	return strings.TrimSuffix(verb, "e")
}

func pastOf(stem string) string {
	if consonantY(stem) {
		return stem[:len(stem)-1] + "ied"
	}
	return stem + "ed"
}

func consonantY(word string) bool {
	n := len(word)
	return n > 2 && word[n-1] == 'y' && !strings.ContainsRune("aeou", rune(word[n-2]))
}
