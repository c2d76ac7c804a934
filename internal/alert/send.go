package alert

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/version"
)

const (
	// Timeout bounds one attempt.
	Timeout = 20 * time.Second
	// secretPrefix marks a key in base64, as the Standard Webhooks libraries take it.
	secretPrefix = "whsec_"
)

// A redirect could send an alert to a host that the user never named.
var client = &http.Client{Timeout: Timeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// Refusal is a receiver's answer other than 2xx.
type Refusal struct {
	Status int
	// RetryAfter is how long it asked to be left alone, or zero.
	RetryAfter time.Duration
}

func (r *Refusal) Error() string {
	text := fmt.Sprintf("the receiver answered %d %s", r.Status, http.StatusText(r.Status))
	switch {
	case r.Status < http.StatusBadRequest:
		return text + "; redirects are not followed, so put the final address in the config"
	case r.Status < http.StatusInternalServerError && r.Status != http.StatusTooManyRequests:
		return text + "; check its url, format and secret"
	}
	return text
}

// Send makes one attempt to deliver p. Its errors never hold the URL, which may be a secret.
func Send(ctx context.Context, w config.Webhook, key string, p Payload) error {
	if err := send(ctx, w, key, p); err != nil {
		if wrapped, ok := errors.AsType[*url.Error](err); ok {
			err = wrapped.Err
		}
		return fmt.Errorf("webhook %s: %w", w.Name, err)
	}
	return nil
}

func send(ctx context.Context, w config.Webhook, key string, p Payload) error {
	address, err := w.Address()
	if err != nil {
		return err
	}
	var message any = p
	if w.Format == config.AlertSlack {
		message = slackForm(p)
	}
	body, err := json.Marshal(message)
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("User-Agent", "aidr/"+version.String())
	req.Header.Set("Idempotency-Key", key)
	if err := sign(req.Header, w, key, body); err != nil {
		return err
	}
	resp, err := client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode/100 != 2 {
		seconds, _ := strconv.Atoi(resp.Header.Get("Retry-After")) // a date falls back on the retry policy
		return &Refusal{resp.StatusCode, time.Duration(min(max(seconds, 0), 3600)) * time.Second}
	}
	return nil
}

// sign follows Standard Webhooks, so that receivers can use its libraries.
func sign(h http.Header, w config.Webhook, id string, body []byte) error {
	secret, err := config.Secret("secret", w.Secret, w.SecretEnv)
	if err != nil || secret == "" {
		return err
	}
	key := []byte(secret)
	if encoded, ok := strings.CutPrefix(secret, secretPrefix); ok {
		if key, err = base64.StdEncoding.DecodeString(encoded); err != nil {
			return errors.New("a secret that begins with " + secretPrefix + " must go on in base64")
		}
	}
	now := strconv.FormatInt(time.Now().Unix(), 10)
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(id + "." + now + "."))
	mac.Write(body)
	h.Set("Webhook-Id", id)
	h.Set("Webhook-Timestamp", now)
	h.Set("Webhook-Signature", "v1,"+base64.StdEncoding.EncodeToString(mac.Sum(nil)))
	return nil
}
