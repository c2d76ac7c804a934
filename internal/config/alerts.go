package config

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/aidr/aidr/schema"
)

// The forms of an alert.
const (
	AlertJSON  = "json"
	AlertSlack = "slack"
)

// Alerts says where findings are sent.
type Alerts struct {
	Webhooks []Webhook `yaml:"webhooks"`
	// ConsoleURL is where people reach the console. With it, alerts carry a link.
	ConsoleURL string `yaml:"console_url"`
}

// Webhook is one receiver of alerts.
type Webhook struct {
	// Name stands for the receiver in histories and logs, since its URL may be a secret.
	Name string `yaml:"name"`
	// URL is the address, or URLEnv names the environment variable that holds it.
	URL    string `yaml:"url"`
	URLEnv string `yaml:"url_env"`
	Format string `yaml:"format"`
	// Secret signs each request, or SecretEnv names the environment variable that holds it.
	Secret    string `yaml:"secret"`
	SecretEnv string `yaml:"secret_env"`
	// Verdicts are the outcomes that it is told of.
	Verdicts []schema.Outcome `yaml:"verdicts"`
}

// Webhook returns the receiver with this name.
func (a *Alerts) Webhook(name string) (Webhook, bool) {
	i := slices.IndexFunc(a.Webhooks, func(w Webhook) bool { return w.Name == name })
	if i < 0 {
		return Webhook{}, false
	}
	return a.Webhooks[i], true
}

// Address returns the receiver's URL. Its errors never repeat it.
func (w Webhook) Address() (string, error) {
	address, err := Secret("url", w.URL, w.URLEnv)
	if err == nil && !isWebURL(address) {
		return "", errors.New("url must begin with https:// or http://")
	}
	return address, err
}

func (a *Alerts) prepare(*Config) error {
	if a.ConsoleURL = strings.TrimRight(strings.TrimSpace(a.ConsoleURL), "/"); a.ConsoleURL != "" && !isWebURL(a.ConsoleURL) {
		return fmt.Errorf("alerts.console_url %q: write it like https://aidr.example.com", a.ConsoleURL)
	}
	names := map[string]bool{}
	for i := range a.Webhooks {
		w := &a.Webhooks[i]
		if w.Name = strings.TrimSpace(w.Name); w.Name == "" || names[w.Name] {
			return fmt.Errorf("alerts.webhooks: give entry %d a name of its own", i+1)
		}
		names[w.Name] = true
		if err := w.prepare(); err != nil {
			return fmt.Errorf("alerts.webhooks: %s: %w", w.Name, err)
		}
	}
	return nil
}

func (w *Webhook) prepare() error {
	w.Format = cmp.Or(strings.ToLower(strings.TrimSpace(w.Format)), AlertJSON)
	switch {
	case w.Format != AlertJSON && w.Format != AlertSlack:
		return fmt.Errorf("format %q: use json or slack", w.Format)
	case (w.URL == "") == (w.URLEnv == ""):
		return errors.New("set one of url and url_env")
	case w.Format == AlertJSON && w.Secret == "" && w.SecretEnv == "":
		return errors.New("set secret or secret_env, with which the receiver checks that an alert is genuine")
	}
	if len(w.Verdicts) == 0 {
		w.Verdicts = []schema.Outcome{schema.Malicious}
	}
	for i, v := range w.Verdicts {
		if w.Verdicts[i] = schema.Outcome(strings.ToLower(string(v))); w.Verdicts[i].Rank() <= schema.Benign.Rank() {
			return fmt.Errorf("verdict %q: use malicious, suspicious or inconclusive", v)
		}
	}
	if w.URL == "" {
		return nil
	}
	_, err := w.Address()
	return err
}

func isWebURL(address string) bool {
	u, err := url.Parse(address)
	return err == nil && u.Host != "" && (u.Scheme == "https" || u.Scheme == "http")
}
