package redact

import "strings"

// Revocation says how to make a leaked secret useless.
type Revocation struct {
	// Provider issued the secret. It is empty when the kind does not tell.
	Provider string `json:"provider,omitempty"`
	// Where is a page's address, or a short instruction.
	Where string `json:"where"`
}

// Revoke returns where to revoke a secret of the kind in a marker. Every kind has an answer.
func Revoke(kind string) Revocation {
	for prefix := kind; ; {
		if r, ok := revocations[prefix]; ok && (r.Provider != "" || prefix == kind || prefix == "pii") {
			return r
		}
		i := strings.LastIndexByte(prefix, '-')
		if i < 0 {
			return Revocation{Where: "revoke the " + strings.ReplaceAll(kind, "-", " ") + " in the settings of the service that issued it"}
		}
		prefix = prefix[:i]
	}
}

// revocations is keyed by a kind, or by the words that a provider's kinds start with.
var revocations = map[string]Revocation{
	kindPassword:      {"", "change the password, and wherever else it is used"},
	kindURLPassword:   {"", "change that user's password on the host named in the URL"},
	kindSecret:        {"", "replace it in the service that its variable's name points to"},
	kindToken:         {"", "revoke it in the service that its variable's name points to"},
	kindAPIKey:        {"", "revoke it in the service that its variable's name points to"},
	kindAuthorization: {"", "revoke it in the service that the request went to"},
	kindCookie:        {"", "sign out of all sessions on the site that set it"},
	kindPrivateKey:    {"", "make a new key pair, then remove the public key wherever it is trusted and revoke its certificates"},
	"jwt":             {"", "end the session at the token's issuer, or rotate the signing key if it has not expired"},
	"age-secret-key":  {"", "make a new identity with age-keygen and encrypt the files again"},
	"pii":             {"", "personal data cannot be revoked: follow your breach procedure"},

	"1password":    {"1Password", "regenerate the Secret Key in your profile, or revoke the service account's token"},
	"anthropic":    {"Anthropic", "https://console.anthropic.com/settings/keys"},
	"artifactory":  {"JFrog", "Administration > User Management > Access Tokens"},
	"atlassian":    {"Atlassian", "https://id.atlassian.com/manage-profile/security/api-tokens"},
	"aws":          {"AWS", "https://console.aws.amazon.com/iam/ (Users > Security credentials)"},
	kindAWSSession: {"AWS", "https://console.aws.amazon.com/iam/ (Roles > Revoke sessions)"},
	"aws-amazon":   {"AWS", "https://console.aws.amazon.com/bedrock/ (API keys)"},
	"azure":        {"Microsoft Entra", "https://entra.microsoft.com (App registrations > Certificates & secrets)"},
	"cloudflare":   {"Cloudflare", "https://dash.cloudflare.com/profile/api-tokens"},
	"databricks":   {"Databricks", "the workspace's Settings > Developer > Access tokens"},
	"datadog":      {"Datadog", "https://app.datadoghq.com/organization-settings/api-keys"},
	"digitalocean": {"DigitalOcean", "https://cloud.digitalocean.com/account/api/tokens"},
	"discord":      {"Discord", "https://discord.com/developers/applications, or the channel's Integrations for a webhook"},
	"docker":       {"Docker", "https://app.docker.com/settings/personal-access-tokens"},
	"doppler":      {"Doppler", "https://dashboard.doppler.com (Tokens)"},
	"flyio":        {"Fly.io", "run: fly tokens revoke"},
	"gcp":          {"Google Cloud", "https://console.cloud.google.com/apis/credentials"},
	"github":       {"GitHub", "https://github.com/settings/tokens"},
	"github-app":   {"GitHub", "https://github.com/settings/apps/authorizations"},
	"github-oauth": {"GitHub", "https://github.com/settings/applications"},
	"gitlab":       {"GitLab", "https://gitlab.com/-/user_settings/personal_access_tokens, or the project's settings"},
	"grafana":      {"Grafana", "Administration > Service accounts, or the cloud portal's Access policies"},
	"groq":         {"Groq", "https://console.groq.com/keys"},
	"hashicorp":    {"HCP Terraform", "https://app.terraform.io/app/settings/tokens"},
	"heroku":       {"Heroku", "https://dashboard.heroku.com/account/applications"},
	"huggingface":  {"Hugging Face", "https://huggingface.co/settings/tokens"},
	"langsmith":    {"LangSmith", "https://smith.langchain.com/settings"},
	"linear":       {"Linear", "Settings > Security & access"},
	"mailgun":      {"Mailgun", "the control panel's API Security page"},
	"netlify":      {"Netlify", "https://app.netlify.com/user/applications"},
	"new-relic":    {"New Relic", "https://one.newrelic.com/api-keys"},
	"notion":       {"Notion", "https://www.notion.so/profile/integrations"},
	"npm":          {"npm", "run: npm token revoke"},
	"okta":         {"Okta", "the admin console's Security > API > Tokens"},
	"openai":       {"OpenAI", "https://platform.openai.com/api-keys"},
	"openrouter":   {"OpenRouter", "https://openrouter.ai/settings/keys"},
	"perplexity":   {"Perplexity", "the account's API settings"},
	"planetscale":  {"PlanetScale", "the database's Passwords, or the organization's Service tokens"},
	"postman":      {"Postman", "Settings > API keys"},
	"pulumi":       {"Pulumi", "the account's Personal access tokens"},
	"pypi":         {"PyPI", "Account settings > API tokens"},
	"replicate":    {"Replicate", "https://replicate.com/account/api-tokens"},
	"rubygems":     {"RubyGems", "Settings > API keys"},
	"sendgrid":     {"SendGrid", "https://app.sendgrid.com/settings/api_keys"},
	"sentry":       {"Sentry", "https://sentry.io/settings/account/api/auth-tokens/"},
	"shopify":      {"Shopify", "the admin's Settings > Apps: uninstall the app or rotate its credentials"},
	"slack":        {"Slack", "https://api.slack.com/apps (OAuth & Permissions, or Incoming Webhooks)"},
	"square":       {"Square", "https://developer.squareup.com/apps"},
	"stripe":       {"Stripe", "https://dashboard.stripe.com/apikeys, or the webhook's signing secret"},
	"supabase":     {"Supabase", "https://supabase.com/dashboard/account/tokens, or the project's API keys"},
	"tailscale":    {"Tailscale", "https://login.tailscale.com/admin/settings/keys"},
	"telegram":     {"Telegram", "send /revoke to @BotFather"},
	"twilio":       {"Twilio", "https://console.twilio.com (API keys & tokens)"},
	"vault":        {"Vault", "run: vault token revoke"},
	"xai":          {"xAI", "https://console.x.ai"},
}
