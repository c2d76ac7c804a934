// Package secrettest makes fake secrets for tests, so that none need be written in the repository.
package secrettest

import (
	"encoding/base64"
	"encoding/pem"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// Maker makes fake secrets. One seed always gives the same ones.
type Maker struct{ rand *rand.Rand }

// New returns a Maker.
func New(seed uint64) *Maker { return &Maker{rand.New(rand.NewPCG(seed, 0))} }

// Kinds lists, sorted, the kinds that Secret makes. Each is recognised with no context.
func Kinds() []string {
	kinds := append(slices.Collect(maps.Keys(templates)), "jwt", "private-key")
	slices.Sort(kinds)
	return kinds
}

// Secret makes a secret whose marker has the given kind. It panics on a kind that is not in Kinds.
func (m *Maker) Secret(kind string) string {
	switch kind {
	case "jwt":
		part := func(s string) string { return base64.RawURLEncoding.EncodeToString([]byte(s)) }
		return part(`{"alg":"HS256","typ":"JWT"}`) + "." + part(m.Fill(`{"sub":"<a12>","iat":17<d8>}`)) + "." + m.Fill("<u42><a1>")
	case "private-key":
		return m.PrivateKey()
	}
	template, ok := templates[kind]
	if !ok {
		panic("secrettest: unknown kind " + kind)
	}
	return m.Fill(template)
}

// Password makes a password that only its context gives away, as in DB_PASSWORD=….
// It needs no quoting in a shell or a URL.
func (m *Maker) Password() string { return m.Fill("<U1><l1><d1><a6><d1><a6>") }

// AWSSecretKey makes the secret half of an AWS key, which also needs a context.
func (m *Maker) AWSSecretKey() string { return m.Fill("<a1><b38><a1>") }

// PrivateKey makes random bytes in the PEM form of an RSA key.
func (m *Maker) PrivateKey() string {
	body := make([]byte, 1190+m.rand.IntN(4))
	for i := range body {
		body[i] = byte(m.rand.Uint32())
	}
	return string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: body}))
}

// Fill replaces each <xN> in template with N random characters from alphabet x:
// a (letters and digits), b (base64), u (URL-safe base64), h (hex), d (digits),
// l (lower case), U (upper case), L (both cases), n (lower case and digits),
// N (upper case and digits), B (base32), p (letters, digits and punctuation).
func (m *Maker) Fill(template string) string {
	var b strings.Builder
	for {
		before, rest, ok := strings.Cut(template, "<")
		b.WriteString(before)
		if !ok {
			return b.String()
		}
		field, after, _ := strings.Cut(rest, ">")
		alphabet := alphabets[field[0]]
		n, _ := strconv.Atoi(field[1:])
		for range n {
			b.WriteByte(alphabet[m.rand.IntN(len(alphabet))])
		}
		template = after
	}
}

const (
	lower  = "abcdefghijklmnopqrstuvwxyz"
	upper  = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits = "0123456789"
	alnum  = lower + upper + digits
)

var alphabets = map[byte]string{
	'a': alnum, 'b': alnum + "+/", 'u': alnum + "-_", 'h': digits + "abcdef", 'd': digits, 'l': lower, 'U': upper,
	'L': lower + upper, 'n': lower + digits, 'N': upper + digits, 'B': upper + "234567", 'p': alnum + "!@#$%^&*-_+=?",
}

var templates = map[string]string{
	"anthropic-api-key":             "sk-ant-api03-<u93>AA",
	"atlassian-api-token":           "ATATT3<u177>=<N8>",
	"aws-access-token":              "AKIA<B16>",
	"azure-ad-client-secret":        "<a3>8Q~<a34>",
	"databricks-api-token":          "dapi<h32>",
	"digitalocean-pat":              "dop_v1_<h64>",
	"docker-access-token":           "dckr_pat_<a27>",
	"doppler-api-token":             "dp.pt.<a43>",
	"gcp-api-key":                   "AIza<u34><a1>",
	"gcp-oauth-client-secret":       "GOCSPX-<u27><a1>",
	"github-app-token":              "ghs_<a36>",
	"github-fine-grained-pat":       "github_pat_<a22>_<a59>",
	"github-oauth":                  "gho_<a36>",
	"github-pat":                    "ghp_<a36>",
	"gitlab-pat":                    "glpat-<u19><a1>",
	"grafana-service-account-token": "glsa_<a32>_<h8>",
	"groq-api-key":                  "gsk_<a52>",
	"hashicorp-tf-api-token":        "<a14>.atlasv1.<a67>",
	"huggingface-access-token":      "hf_<L34>",
	"linear-api-key":                "lin_api_<a40>",
	"notion-api-token":              "ntn_<d11><a35>",
	"npm-access-token":              "npm_<a36>",
	"openai-api-key":                "sk-proj-<u74>T3BlbkFJ<u73>A",
	"openrouter-api-key":            "sk-or-v1-<h64>",
	"perplexity-api-key":            "pplx-<a48>",
	"planetscale-password":          "pscale_pw_<a43>",
	"postman-api-token":             "PMAK-<h24>-<h34>",
	"pulumi-api-token":              "pul-<h40>",
	"pypi-upload-token":             "pypi-AgEIcHlwaS5vcmc<u149><a1>",
	"rubygems-api-token":            "rubygems_<h48>",
	"sendgrid-api-token":            "SG.<u22>.<u42><a1>",
	"sentry-user-token":             "sntryu_<h64>",
	"shopify-access-token":          "shpat_<h32>",
	"slack-bot-token":               "xoxb-<d12>-<d13>-<a24>",
	"slack-user-token":              "xoxp-<d12>-<d12>-<d13>-<h32>",
	"stripe-access-token":           "sk_live_<a24>",
	"stripe-webhook-secret":         "whsec_<a32>",
	"telegram-bot-api-token":        "<d10>:AA<u32><a1>",
	"twilio-api-key":                "SK<h32>",
	"vault-service-token":           "hvs.<u94><a1>",
}
