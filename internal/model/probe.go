package model

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

// Server is the program behind an endpoint.
type Server string

// The servers that are told apart.
const (
	Unknown  Server = ""
	VLLM     Server = "vLLM"
	LlamaCPP Server = "llama.cpp"
	Ollama   Server = "Ollama"
)

const (
	// defaultContext is assumed when neither the server nor the config tells.
	defaultContext = 16_384
	// ollamaContext is the smallest window that Ollama chooses by itself.
	ollamaContext = 4096
	probeTimeout  = 15 * time.Second
	probeLifetime = 5 * time.Minute
)

// Info is what an endpoint tells about itself.
type Info struct {
	Server Server
	// Context is the window in tokens: the smaller of the server's and the
	// configured one, or a default.
	Context int
	// Models are the names that the server lists, if it does.
	Models []string
	// NoTools reports a chat template that would drop tools without a word.
	NoTools bool
}

// Probe asks the server what it is, and remembers the answer for a while. It fails
// only if the endpoint cannot be reached: just chat completions is required of it.
func (c *Client) Probe(ctx context.Context) (Info, error) {
	c.probing.Lock()
	defer c.probing.Unlock()
	if time.Since(c.probed) < probeLifetime {
		return c.info, nil
	}
	if err := c.breaker.check(time.Now()); err != nil {
		return Info{}, err
	}
	info, err := c.probe(ctx)
	switch {
	case ctx.Err() != nil:
		return Info{}, fmt.Errorf("probe %s: %w", c.host, ctx.Err())
	case errors.Is(err, errSilent):
		// Waiting out a chat's long timeout on such a server would only waste it.
		silent := failure(Down, "%s accepts connections but does not answer", c.host)
		c.breaker.trip(time.Now().Add(longestPause), silent)
		return Info{}, silent
	case err != nil:
		return Info{}, c.record(err)
	}
	if info.Context <= 0 || (c.model.Context > 0 && c.model.Context < info.Context) {
		info.Context = cmp.Or(c.model.Context, defaultContext)
	}
	c.info, c.probed = info, time.Now()
	return info, nil
}

// Assume is Probe that falls back on the configured values if the server cannot be reached.
func (c *Client) Assume(ctx context.Context) Info {
	info, _ := c.Probe(ctx) // the call that follows reports the failure
	info.Context = cmp.Or(info.Context, c.model.Context, defaultContext)
	return info
}

var errSilent = errors.New("no answer")

func (c *Client) probe(ctx context.Context) (Info, error) {
	var list struct {
		Data []struct {
			ID          string `json:"id"`
			MaxModelLen int    `json:"max_model_len"`
		} `json:"data"`
	}
	if _, err := c.get(ctx, c.model.URL+"/models", &list); err != nil {
		return Info{}, err
	}
	var info Info
	for _, m := range list.Data {
		info.Models = append(info.Models, m.ID)
		if m.ID == c.model.Name && m.MaxModelLen > 0 {
			info.Server, info.Context = VLLM, m.MaxModelLen
		}
	}
	if info.Server == VLLM {
		return info, nil
	}
	if err := c.probeLlama(ctx, &info); err != nil || info.Server == LlamaCPP {
		return info, err
	}
	window, isOllama := c.ollamaWindow(ctx)
	if !isOllama {
		return info, nil
	}
	if window == 0 { // known only once the model is loaded
		if _, err := c.chat(ctx, Request{Messages: []Message{{Role: User, Content: "Hi"}}, MaxTokens: 1}, Ollama); err == nil {
			window, _ = c.ollamaWindow(ctx)
		}
	}
	info.Server, info.Context = Ollama, cmp.Or(window, c.model.Context, ollamaContext)
	return info, nil
}

func (c *Client) probeLlama(ctx context.Context, info *Info) error {
	var props struct {
		Settings struct {
			Context int `json:"n_ctx"`
		} `json:"default_generation_settings"`
		Template struct {
			Tools *bool `json:"supports_tools"`
		} `json:"chat_template_caps"`
		Error struct {
			Message string `json:"message"`
		} `json:"error"`
	}
	if status, _ := c.get(ctx, c.root()+"/props", &props); props.Error.Message == "Loading model" {
		return c.classifyStatus(status, "") // a guess at the window would be remembered
	}
	if props.Settings.Context > 0 {
		info.Server, info.Context = LlamaCPP, props.Settings.Context
		info.NoTools = props.Template.Tools != nil && !*props.Template.Tools
	}
	return nil
}

func (c *Client) ollamaWindow(ctx context.Context) (window int, isOllama bool) {
	var running struct {
		Models []struct {
			Name    string `json:"name"`
			Context int    `json:"context_length"`
		} `json:"models"`
	}
	if status, _ := c.get(ctx, c.root()+"/api/ps", &running); status != http.StatusOK {
		return 0, false
	}
	for _, m := range running.Models {
		if strings.EqualFold(m.Name, c.model.Name) || strings.EqualFold(m.Name, c.model.Name+":latest") {
			window = m.Context
		}
	}
	return window, running.Models != nil
}

func (c *Client) root() string { return strings.TrimSuffix(c.model.URL, "/v1") }

// get fills v as far as the answer fits it. Only a server that is not there, or
// stays silent, is an error.
func (c *Client) get(ctx context.Context, address string, v any) (status int, err error) {
	ctx, cancel := context.WithTimeout(ctx, min(probeTimeout, c.model.Timeout))
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return 0, err
	}
	if c.key != "" {
		req.Header.Set("Authorization", "Bearer "+c.key)
	}
	resp, err := c.http.Do(req)
	switch {
	case err == nil:
	case ctx.Err() != nil:
		return 0, errSilent
	case errors.Is(err, io.EOF) || errors.Is(err, errRedirect):
		return 0, nil
	default:
		return 0, err
	}
	defer func() { _ = resp.Body.Close() }()
	_ = json.NewDecoder(io.LimitReader(resp.Body, maxReplyBytes)).Decode(v) // any shape may come
	return resp.StatusCode, nil
}
