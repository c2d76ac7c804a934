package redact

import (
	"slices"
	"strings"

	gitleaks "github.com/zricethezav/gitleaks/v8/config"
)

// format is a rule that knows a secret by its shape.
type format struct {
	kind string
	// regex matches the secret as group, else as its first group that took part, else whole.
	regex    string
	group    int
	keywords []string
	entropy  float64
	// except match the values that the rule's authors know to be harmless.
	except    []string
	needsPath bool
	// leading says that every match starts at a keyword, where the regex does not show it.
	leading bool
	// loose marks a shape that an identifier could have too.
	loose bool
	// command marks a rule for a program's flag, whose value may be any password.
	command bool
}

// formats returns gitleaks' rules as they suit a transcript, then our own.
func formats() []format {
	rules := slices.DeleteFunc(parseGitleaks(gitleaks.DefaultConfig), unsuited)
	for i, f := range rules {
		if words, ok := betterKeywords[f.kind]; ok {
			rules[i].keywords = words
		}
		rules[i].leading = f.kind == "twilio-api-key" || f.kind == "jwt"
	}
	return append(rules, ownFormats...)
}

func unsuited(f format) bool {
	switch f.kind {
	case "generic-api-key", "curl-auth-header", "curl-auth-user", "private-key", "jwt-base64", "square-access-token":
		return true // this package does these its own way
	}
	// A marker is read as a credential, and identifiers and public keys are none.
	public := []string{"-client-id", "-pub-key", "-pub-api-key", "-public-key"}
	return f.needsPath || slices.ContainsFunc(public, func(suffix string) bool { return strings.HasSuffix(f.kind, suffix) })
}

// betterKeywords replace those that are too short or that ordinary code is full of.
var betterKeywords = map[string][]string{
	"azure-ad-client-secret":             product("0123456789", "q", "~"),
	"twilio-api-key":                     product("s", "k", "0123456789abcdef", "0123456789abcdef"),
	"jwt":                                {"eyj", "eyai"},
	"vault-service-token":                {"hvs."},
	"sourcegraph-access-token":           {"sgp_"},
	"lob-api-key":                        {"lob_api", "lob_key", "lob-api", "lobapi"},
	"gocardless-api-token":               {"gocardless"},
	"intra42-client-secret":              {"s-s4t2"},
	"authress-service-client-access-key": {".acc_", ".acc-"},
}

// product returns every word that takes one character from each set.
func product(sets ...string) []string {
	words := []string{""}
	for _, set := range sets {
		longer := make([]string, 0, len(words)*len(set))
		for _, w := range words {
			for i := range len(set) {
				longer = append(longer, w+set[i:i+1])
			}
		}
		words = longer
	}
	return words
}

func prefixed(kind, regex string, keywords ...string) format {
	return format{kind: kind, regex: regex, keywords: keywords, entropy: 3, loose: true}
}

// flagValue is a shell word, without its quotes.
const flagValue = `(?:'([^'\n]+)'|"([^"\n]+)"|([^\s'"\\;|&)` + "`" + `]+))`

// commandWords are a command's words before the flag, over continued lines too.
const commandWords = `(?:[^\n;|&]|\\\r?\n)*?\s`

func commandFlag(program, flag string) format {
	return format{kind: kindPassword, regex: program + `\w*` + commandWords + flag + flagValue, keywords: []string{program}, command: true}
}

// ownFormats cover providers that gitleaks lacks, and the common tokens at any
// length, since a transcript cuts them off and providers change them.
var ownFormats = []format{
	prefixed("anthropic-api-key", `\bsk-ant-[\w-]{20,}`, "sk-ant-"),
	prefixed("openrouter-api-key", `\bsk-or-v1-\w{20,}`, "sk-or-v1-"),
	prefixed("openai-api-key", `\bsk-(?:proj|svcacct|admin)-[\w-]{20,}`, "sk-proj-", "sk-svcacct-", "sk-admin-"),
	prefixed(kindAPIKey, `\bsk-(?:[a-z]{2,8}-)?[A-Za-z0-9]{20}[\w-]*`, "sk-"),
	{kind: "aws-access-token", regex: `\bA[KS]IA[A-Z0-9]{16}\b`, keywords: []string{"akia", "asia"}, entropy: 3},
	prefixed("github-pat", `\b(?:ghp_[A-Za-z0-9]{20,}|github_pat_\w{30,})`, "ghp_", "github_pat_"),
	prefixed("github-app-token", `\bgh[ousr]_[A-Za-z0-9]{20,}`, "gho_", "ghu_", "ghs_", "ghr_"),
	prefixed("gitlab-pat", `\bglpat-[\w-]{20,}(?:\.[0-9a-z]{2}\.?[0-9a-z]{7,9}\b)?`, "glpat-"),
	prefixed("slack-token", `\bxox[abprs]-\d[A-Za-z0-9-]{18,}`, "xoxa-", "xoxb-", "xoxp-", "xoxr-", "xoxs-"),
	prefixed("slack-webhook-url", `hooks\.slack\.com/(?:services|workflows|triggers)/([A-Za-z0-9+/]{30,})`, "hooks.slack.com"),
	prefixed("discord-webhook-url", `discord(?:app)?\.com/api/webhooks/\d+/([\w-]{30,})`, "discord.com/api/web", "discordapp.com/api/web"),
	prefixed("telegram-bot-api-token", `\b(?:bot)?(\d{8,10}:AA[\w-]{32,34})`, ":aa"),
	prefixed("huggingface-access-token", `\bhf_[A-Za-z0-9]{30,}`, "hf_"),
	prefixed("stripe-webhook-secret", `\bwhsec_[A-Za-z0-9+/]{24,}=*`, "whsec_"),
	prefixed("square-access-token", `\b(sq0(?:atp|csp)-[\w-]{22,60})`, "sq0atp-", "sq0csp-"),
	prefixed("gcp-oauth-token", `\bya29\.[\w.-]{30,}[\w-]`, "ya29."),
	prefixed("gcp-oauth-client-secret", `\bGOCSPX-[\w-]{24,}`, "gocspx-"),
	prefixed("groq-api-key", `\bgsk_[A-Za-z0-9]{40,}`, "gsk_"),
	prefixed("xai-api-key", `\bxai-[A-Za-z0-9]{40,}`, "xai-"),
	prefixed("replicate-api-token", `\br8_[A-Za-z0-9]{35,}`, "r8_"),
	prefixed("nvidia-api-key", `\bnvapi-[\w-]{40,}`, "nvapi-"),
	prefixed("langsmith-api-key", `\blsv2_(?:pt|sk)_\w{32,}`, "lsv2_"),
	prefixed("tavily-api-key", `\btvly-[\w-]{28,}`, "tvly-"),
	prefixed("supabase-token", `\b(?:sbp_|sb_secret_)[\w-]{28,}`, "sbp_", "sb_secret_"),
	prefixed("docker-access-token", `\bdckr_(?:pat|oat)_[\w-]{24,}`, "dckr_"),
	prefixed("tailscale-key", `\btskey-[\w-]{24,}`, "tskey-"),
	commandFlag("mysql", `-p`),
	commandFlag("mariadb", `-p`),
	commandFlag("sshpass", `-p ?`),
	commandFlag("redis-cli", `-a `),
	commandFlag("mongosh", `-p `),
	commandFlag("sqlcmd", `-P ?`),
	commandFlag("docker login", `-p `),
	{
		kind: kindPassword, keywords: []string{"curl "}, command: true,
		regex: `curl` + `(?:[^\n;|]|\\\r?\n)*?\s(?:-u ?|--user[ =])(?:'[^':\n]*:([^'\n]+)'|"[^":\n]*:([^"\n]+)"|[^\s:'"]*:([^\s'"\\]+))`,
	},
	{kind: kindPassword, regex: `(?i)identified (?:with \w+ )?by '([^'\n]+)'`, keywords: []string{"identified "}, command: true},
}
