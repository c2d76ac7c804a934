package schema

import (
	"strings"
	"time"
)

// Ref names a blob in the store. Workflow histories carry these in place of text.
type Ref string

// Digest is the part of r that derives from the blob's content.
func (r Ref) Digest() string { return string(r[strings.LastIndexByte(string(r), '/')+1:]) }

// Settings say how to judge. They travel in a workflow's input, so that any
// worker can do the work. The zero value judges on evidence with built-in rules.
type Settings struct {
	Sifter    *Model   `json:"sifter,omitempty"`
	Inspector *Model   `json:"inspector,omitempty"`
	Embedder  *Model   `json:"embedder,omitempty"`
	Off       Switches `json:"off,omitzero"`
	// TokenBudget caps the tokens of one revision. Zero means no cap.
	TokenBudget int `json:"token_budget,omitempty"`
	// MaxTurns caps the Inspector's turns. Zero means 8.
	MaxTurns int `json:"max_turns,omitempty"`
	// ModelWait is how long to wait for a model that is down. Zero gives up at once.
	ModelWait time.Duration `json:"model_wait,omitempty"`
	// Rules holds the user's rules and allowances and the learnt source patterns.
	Rules Ref `json:"rules,omitempty"`
	// Guidance holds the techniques and policies. Empty means the built-in ones.
	Guidance Ref `json:"guidance,omitempty"`
	// Bulk puts the work behind that of new sessions.
	Bulk bool `json:"bulk,omitempty"`
	// Resume continues an earlier revision from one of its turns.
	Resume *Resume `json:"resume,omitempty"`
	// SignalWindow is how long a Session stays open after a verdict. Zero means 7 days.
	SignalWindow time.Duration `json:"signal_window,omitempty"`
}

// Switches turn parts of the pipeline off.
type Switches struct {
	Evidence   bool `json:"evidence,omitempty"`
	Sifter     bool `json:"sifter,omitempty"`
	SourceLens bool `json:"source_lens,omitempty"`
	ThreatLens bool `json:"threat_lens,omitempty"`
	PolicyLens bool `json:"policy_lens,omitempty"`
}

// Model is an OpenAI-compatible endpoint. Its key stays in the worker's config.
type Model struct {
	URL  string `json:"url"`
	Name string `json:"name"`
	// AllowPublic permits a URL whose host has a public address.
	AllowPublic bool `json:"allow_public,omitempty"`
	// MaxTokens caps one reply.
	MaxTokens int `json:"max_tokens,omitempty"`
	// Context is the model's window, used when the server does not tell.
	Context int           `json:"context,omitempty"`
	Timeout time.Duration `json:"timeout,omitempty"`
	// InputPrice and OutputPrice are per million tokens.
	InputPrice  float64 `json:"input_price,omitempty"`
	OutputPrice float64 `json:"output_price,omitempty"`
}

// Cost prices t.
func (m *Model) Cost(t Tokens) float64 {
	return (float64(t.Input)*m.InputPrice + float64(t.Output)*m.OutputPrice) / 1e6
}

// UsesSifter reports whether Sifter reads the threads that have no evidence.
func (s Settings) UsesSifter() bool { return s.Sifter != nil && !s.Off.Sifter }

// UsesModels reports whether any model judges.
func (s Settings) UsesModels() bool { return s.UsesSifter() || s.Inspector != nil }

// ModelsDigest names the judging models, and is empty when there are none. The
// address is left out: a model that moved is the same model.
func (s Settings) ModelsDigest() string {
	var tiers []string
	if s.UsesSifter() {
		tiers = append(tiers, "sifter:"+Digest(s.Sifter.Name)[:12])
	}
	if s.Inspector != nil {
		tiers = append(tiers, "inspector:"+Digest(s.Inspector.Name)[:12])
	}
	return strings.Join(tiers, " ")
}

// WithoutModels returns s for judging on evidence alone.
func (s Settings) WithoutModels() Settings {
	s.Sifter, s.Inspector, s.Embedder = nil, nil, nil
	return s
}
