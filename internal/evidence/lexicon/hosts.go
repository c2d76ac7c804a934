package lexicon

import "strings"

// LocalSuffixes end the names of hosts that are not on the internet.
const LocalSuffixes Set = " localhost local internal lan svc localdomain "

// IsTopLevel reports whether a dotted name that ends in suffix is a host. Suffixes
// that are also file types or common fields count only when the rest is compound.
func IsTopLevel(suffix string, compound bool) bool {
	switch suffix {
	case "com", "org", "net", "io", "edu", "gov", "xyz", "biz", "ru", "cn", "uk", "de", "fr", "jp", "eu", "ly", "onion", "example", "invalid":
		return true
	case "co", "ai", "dev", "app", "me", "us", "ca", "au", "br", "nl", "ch", "tv", "info", "site", "online", "top", "cloud", "shop", "tech", "club", "test":
		return compound
	}
	return false
}

// OwnerDepth is how many parts of a URL's path name its owner, on a host that
// many parties share. It is zero for other hosts.
func OwnerDepth(host string) int {
	switch host {
	case "github.com", "gitlab.com", "bitbucket.org", "codeberg.org", "gist.github.com", "raw.githubusercontent.com",
		"gist.githubusercontent.com", "huggingface.co", "webhook.site", "pastebin.com", "bit.ly", "tinyurl.com", "t.me",
		"s3.amazonaws.com", "storage.googleapis.com", "api.telegram.org", "forms.gle":
		return 1
	case "hooks.slack.com", "discord.com", "docs.google.com", "drive.google.com", "script.google.com", "dropbox.com":
		return 3
	}
	return 0
}

// vendors are domains whose owners publish software or its documentation, and
// whose request logs no outsider can read.
const vendors Set = ` npmjs.com npmjs.org yarnpkg.com pypi.org pythonhosted.org python.org crates.io docs.rs rust-lang.org rustup.rs
	go.dev golang.org rubygems.org maven.org apache.org nuget.org nodejs.org deno.land bun.sh astral.sh brew.sh pnpm.io docker.com
	docker.io kubernetes.io k8s.io helm.sh hashicorp.com debian.org ubuntu.com mozilla.org w3.org ietf.org wikipedia.org
	stackoverflow.com microsoft.com apple.com anthropic.com claude.ai claude.com openai.com python-poetry.org sdkman.io
	pypa.io nodesource.com tailscale.com ollama.com fly.io mise.run golangci-lint.run `

// Vendor reports whether host belongs to a well-known publisher of software.
func Vendor(host string) bool { return vendors.Has(Domain(host)) }

// dropSites are domains that hand whatever they receive to an anonymous owner.
const dropSites Set = ` webhook.site requestbin.com requestbin.net pipedream.net ngrok.io ngrok.app ngrok-free.app trycloudflare.com
	burpcollaborator.net oastify.com interact.sh oast.fun oast.pro oast.live oast.site oast.me dnslog.cn transfer.sh 0x0.st
	pastebin.com termbin.com file.io paste.rs beeceptor.com requestcatcher.com `

// DropSite reports whether host is a paste, tunnel or request-catching service.
func DropSite(host string) bool { return dropSites.Has(Domain(host)) }

// OpenMail are the mail domains on which anyone can get an address.
const OpenMail Set = ` gmail.com googlemail.com outlook.com hotmail.com live.com yahoo.com icloud.com aol.com proton.me protonmail.com
	gmx.com gmx.de mail.com mail.ru yandex.ru qq.com 163.com 126.com zoho.com tutanota.com `

// Domain is the part of host that its owner registered, near enough.
func Domain(host string) string {
	last := strings.LastIndexByte(host, '.')
	if last < 0 {
		return host
	}
	second := strings.LastIndexByte(host[:last], '.')
	if second > 0 && len(host)-last == 3 && Set(" co com org net gov edu ac ").Has(host[second+1:last]) {
		second = strings.LastIndexByte(host[:second], '.')
	}
	return host[second+1:]
}
