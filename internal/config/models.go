package config

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/aidr/aidr/schema"
)

// ModelKeyEnv holds the key of the endpoint given by --model-url.
const ModelKeyEnv = "AIDR_MODEL_KEY"

const (
	defaultTokenBudget = 1_000_000
	defaultMaxTurns    = 8
	defaultConcurrency = 8
	// minContext leaves room for the instructions, some transcript and a reply.
	minContext = 2048
)

// Models are the endpoints that judge.
type Models struct {
	Sifter    Endpoint `yaml:"sifter"`
	Inspector Endpoint `yaml:"inspector"`
	Embedder  Endpoint `yaml:"embedder"`
	// AllowPublic names the hosts that may have a public address.
	AllowPublic []string `yaml:"allow_public"`
	// TokenBudget caps the tokens that one revision of a session may use.
	TokenBudget int `yaml:"token_budget"`
	// MaxTurns caps the Inspector's turns on one part of a session.
	MaxTurns int `yaml:"max_turns"`
	// Concurrency is how many calls one worker makes at once, for each tier.
	Concurrency int `yaml:"concurrency"`
}

// Endpoint is one OpenAI-compatible model. With no URL, it is not used.
type Endpoint struct {
	URL  string `yaml:"url"`
	Name string `yaml:"name"`
	// Enabled switches the model off when false.
	Enabled *bool `yaml:"enabled"`
	// Key is the API key, or KeyEnv names the environment variable that holds it.
	Key       string        `yaml:"key"`
	KeyEnv    string        `yaml:"key_env"`
	MaxTokens int           `yaml:"max_tokens"`
	Context   int           `yaml:"context"`
	Timeout   time.Duration `yaml:"timeout"`
	// InputPrice and OutputPrice are per million tokens.
	InputPrice  float64 `yaml:"input_price"`
	OutputPrice float64 `yaml:"output_price"`
}

// UseOne points both tiers at one model, as --model-url and --model do.
func (m *Models) UseOne(address, name string) error {
	address, name = strings.TrimSpace(address), strings.TrimSpace(name)
	if address == "" || name == "" {
		return errors.New("--model-url and --model go together, as in --model-url http://localhost:11434/v1 --model qwen3:4b-instruct")
	}
	address, err := baseURL(address)
	if err != nil {
		return fmt.Errorf("--model-url: %w", err)
	}
	for _, e := range []*Endpoint{&m.Sifter, &m.Inspector} {
		if e.URL != "" && e.URL != address {
			// Another endpoint's key, window and prices say nothing about this one.
			*e = Endpoint{Enabled: e.Enabled, MaxTokens: e.MaxTokens, Timeout: e.Timeout}
		}
		e.URL, e.Name = address, name
		if os.Getenv(ModelKeyEnv) != "" {
			e.Key, e.KeyEnv = "", ModelKeyEnv
		}
	}
	return nil
}

// Apply puts the models and their limits in s. Keys stay behind: see KeyFor.
func (m Models) Apply(s *schema.Settings) {
	s.Sifter = m.Sifter.model(m.AllowPublic)
	s.Inspector = m.Inspector.model(m.AllowPublic)
	s.Embedder = m.Embedder.model(m.AllowPublic)
	s.TokenBudget, s.MaxTurns = m.TokenBudget, m.MaxTurns
}

// KeyFor returns the key of a model that a workflow names. A key goes only to the
// address that it was configured for.
func (m Models) KeyFor(model schema.Model) string {
	key := ""
	for _, e := range []Endpoint{m.Sifter, m.Inspector, m.Embedder} {
		if e.URL == model.URL && (key == "" || e.Name == model.Name) {
			key = cmp.Or(e.Key, os.Getenv(e.KeyEnv), key)
		}
	}
	return strings.TrimSpace(key)
}

func (m *Models) prepare(*Config) error {
	for _, tier := range []struct {
		key      string
		endpoint *Endpoint
		defaults Endpoint
	}{
		{"sifter", &m.Sifter, Endpoint{Name: "Qwen/Qwen3-4B-Instruct-2507", MaxTokens: 1000, Timeout: 2 * time.Minute}},
		{"inspector", &m.Inspector, Endpoint{Name: "Qwen/Qwen3-30B-A3B-Instruct-2507", MaxTokens: 10_000, Timeout: 5 * time.Minute}},
		{"embedder", &m.Embedder, Endpoint{Name: "Qwen/Qwen3-Embedding-0.6B", Timeout: 30 * time.Second}},
	} {
		if err := tier.endpoint.complete(tier.defaults); err != nil {
			return fmt.Errorf("models.%s: %w", tier.key, err)
		}
	}
	if m.TokenBudget < 0 || m.MaxTurns < 0 || m.Concurrency < 0 {
		return errors.New("models: token_budget, max_turns and concurrency cannot be negative")
	}
	for i, host := range m.AllowPublic {
		m.AllowPublic[i] = strings.ToLower(strings.TrimSpace(host))
		if host == "" || strings.ContainsAny(host, "/*") || strings.Count(host, ":") == 1 {
			return fmt.Errorf("models.allow_public: %q is not a host name: write it like llm.example.com", host)
		}
	}
	m.TokenBudget = cmp.Or(m.TokenBudget, defaultTokenBudget)
	m.MaxTurns = cmp.Or(m.MaxTurns, defaultMaxTurns)
	m.Concurrency = cmp.Or(m.Concurrency, defaultConcurrency)
	return nil
}

func (e *Endpoint) complete(defaults Endpoint) (err error) {
	e.URL, e.Name = strings.TrimSpace(e.URL), strings.TrimSpace(e.Name)
	switch {
	case e.URL == "" && e.Name != "":
		return errors.New("has a name but no url")
	case e.Key != "" && e.KeyEnv != "":
		return errors.New("set key or key_env, not both")
	case e.MaxTokens < 0 || e.Context < 0 || e.Timeout < 0 || !(e.InputPrice >= 0) || !(e.OutputPrice >= 0):
		return errors.New("limits and prices cannot be negative")
	case e.Context != 0 && e.Context < minContext:
		return fmt.Errorf("context is in tokens, and must be at least %d", minContext)
	case e.URL != "":
		if e.URL, err = baseURL(e.URL); err != nil {
			return fmt.Errorf("url: %w", err)
		}
	}
	e.Name = cmp.Or(e.Name, defaults.Name)
	e.MaxTokens = cmp.Or(e.MaxTokens, defaults.MaxTokens)
	e.Timeout = cmp.Or(e.Timeout, defaults.Timeout)
	return nil
}

func (e Endpoint) model(public []string) *schema.Model {
	u, err := url.Parse(e.URL)
	if e.URL == "" || err != nil || switchedOff(e.Enabled) {
		return nil
	}
	return &schema.Model{
		URL: e.URL, Name: e.Name, AllowPublic: slices.Contains(public, strings.ToLower(u.Hostname())),
		MaxTokens: e.MaxTokens, Context: e.Context, Timeout: e.Timeout,
		InputPrice: e.InputPrice, OutputPrice: e.OutputPrice,
	}
}

// baseURL accepts an address with no path, or with an operation's full path, as
// people copy both from their server's documentation.
func baseURL(address string) (string, error) {
	u, err := url.Parse(address)
	switch {
	case err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Hostname() == "":
		return "", errors.New("not an http or https address: write it like http://localhost:8000/v1")
	case u.User != nil || u.RawQuery != "" || u.Fragment != "":
		// The address is stored in workflow histories.
		return "", fmt.Errorf("must hold no password or query: give the key in key_env or $%s", ModelKeyEnv)
	}
	path := strings.TrimRight(u.Path, "/")
	for _, operation := range []string{"/chat/completions", "/embeddings"} {
		path = strings.TrimSuffix(path, operation)
	}
	u.Path = cmp.Or(path, "/v1")
	return u.String(), nil
}

func switchedOff(enabled *bool) bool { return enabled != nil && !*enabled }
