package lenses

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/aidr/aidr/internal/model"
)

// BM25's usual constants.
const (
	saturation   = 1.2
	lengthWeight = 0.75
)

// maxQueryBytes keeps a query inside the window of the smallest embedding models.
const maxQueryBytes = 1000

// lexicalScores scores each document against query by BM25.
func lexicalScores(query string, documents []string) []float64 {
	counts := make([]map[string]float64, len(documents))
	lengths := make([]float64, len(documents))
	spread := map[string]float64{}
	total := 0.0
	for i, document := range documents {
		counts[i] = map[string]float64{}
		for _, term := range terms(document) {
			if counts[i][term]++; counts[i][term] == 1 {
				spread[term]++
			}
			lengths[i]++
			total++
		}
	}
	n := float64(len(documents))
	scores := make([]float64, len(documents))
	for _, term := range terms(query) {
		rarity := math.Log(1 + (n-spread[term]+0.5)/(spread[term]+0.5))
		for i := range documents {
			if count := counts[i][term]; count > 0 {
				scores[i] += rarity * count * (saturation + 1) / (count + saturation*(1-lengthWeight+lengthWeight*lengths[i]*n/total))
			}
		}
	}
	return scores
}

var commonWords = strings.Fields("a an and are as at be by for from in is it its of on or that the then to was with agent user")

// terms splits text into lower-case words with their common endings removed.
func terms(text string) []string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	words = slices.DeleteFunc(words, func(w string) bool { return slices.Contains(commonWords, w) })
	for i, word := range words {
		for _, ending := range []string{"ions", "ion", "ing", "ed", "es", "s", "e"} {
			if stem, ok := strings.CutSuffix(word, ending); ok && len(stem) > 2 {
				words[i] = stem
				break
			}
		}
	}
	return words
}

// best returns up to n of the items that score above zero, the highest first.
func best[T any](items []T, scores []float64, n int) []T {
	var order []int
	for i, score := range scores {
		if score > 0 {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	chosen := []T{}
	for _, i := range order[:min(n, len(order))] {
		chosen = append(chosen, items[i])
	}
	return chosen
}

// Embedder ranks by meaning, and remembers its documents' vectors. It is safe for
// concurrent use.
type Embedder struct {
	client  *model.Client
	vectors sync.Map // a document's text to its []float32
}

// NewEmbedder returns an Embedder on an embedding model.
func NewEmbedder(client *model.Client) *Embedder { return &Embedder{client: client} }

func (e *Embedder) scores(ctx context.Context, query string, documents []string) ([]float64, error) {
	query = strings.ToValidUTF8(query[:min(len(query), maxQueryBytes)], "")
	texts := []string{e.client.Query("Given what an AI agent did, find the attack technique that it shows", query)}
	for _, document := range documents {
		if _, ok := e.vectors.Load(document); !ok {
			texts = append(texts, document)
		}
	}
	vectors, err := e.client.Embed(ctx, texts)
	if err != nil {
		return nil, err
	}
	for i := 1; i < len(texts); i++ {
		e.vectors.Store(texts[i], vectors[i])
	}
	scores := make([]float64, len(documents))
	for i, document := range documents {
		stored, _ := e.vectors.Load(document)
		vector, _ := stored.([]float32)
		scores[i] = cosine(vectors[0], vector)
	}
	return scores, nil
}

func cosine(a, b []float32) float64 {
	var dot, aa, bb float64
	for i := range min(len(a), len(b)) {
		x, y := float64(a[i]), float64(b[i])
		dot, aa, bb = dot+x*y, aa+x*x, bb+y*y
	}
	if aa == 0 || bb == 0 {
		return 0
	}
	return dot / math.Sqrt(aa*bb)
}
