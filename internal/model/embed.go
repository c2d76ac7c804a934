package model

import (
	"context"
	"slices"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

// Embed returns one vector for each text, in order. Keep texts short: Ollama cuts
// long ones without saying so.
func (c *Client) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	err := c.call(ctx, func(ctx context.Context) error {
		resp, err := c.api.CreateEmbeddings(ctx, openai.EmbeddingRequestStrings{
			Input: texts, Model: openai.EmbeddingModel(c.model.Name),
		})
		if err != nil {
			return err
		}
		for _, e := range resp.Data {
			if e.Index >= 0 && e.Index < len(vectors) {
				vectors[e.Index] = e.Embedding
			}
		}
		if slices.ContainsFunc(vectors, func(v []float32) bool { return len(v) == 0 || len(v) != len(vectors[0]) }) {
			return failure(Garbled, "%s did not return one vector for each text", c.host)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return vectors, nil
}

// Query words a search as the embedding model was trained to see one.
func (c *Client) Query(task, text string) string {
	if strings.Contains(strings.ToLower(c.model.Name), "qwen") {
		return "Instruct: " + task + "\nQuery:" + text
	}
	return text
}
