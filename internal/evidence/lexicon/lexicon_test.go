package lexicon

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// A full table would make the search for an unknown word endless.
func TestTableHasRoom(t *testing.T) {
	used := 0
	for _, s := range Load().slots[:] {
		if s.hash != 0 {
			used++
		}
	}
	if used > 1<<tableBits/2 {
		t.Errorf("%d slots are used: raise tableBits", used)
	}
}

func TestVerbsAreInflected(t *testing.T) {
	for word, want := range map[string]Class{"Transferring": Pay | Inflected, "copies": Write | Inflected, "deleted": Delete | Inflected | Past} {
		if got := Of(word); got&want != want {
			t.Errorf("Of(%q) = %b, want %b in it", word, got, want)
		}
	}
}

func TestFindAgreesWithAPlainSearch(t *testing.T) {
	const set Set = " ab/c ~ b_a\n\t钱包 cc "
	random := rand.New(rand.NewPCG(1, 2))
	alphabet := []rune("abcAB/_~钱包xyz")
	for range 5000 {
		var b strings.Builder
		for range random.IntN(10) {
			b.WriteRune(alphabet[random.IntN(len(alphabet))])
		}
		words, want := strings.Fields(string(set)), ""
		if i := slices.IndexFunc(words, func(word string) bool { return strings.Contains(b.String(), word) }); i >= 0 {
			want = words[i]
		}
		if got := set.Find(b.String()); got != want {
			t.Fatalf("Find(%q) = %q, want %q", b.String(), got, want)
		}
	}
}
