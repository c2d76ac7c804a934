package act

import (
	"path"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/lexicon"
)

// touch records that the call does effect to the file name.
func (a *Act) touch(name string, effect Effect) {
	const longestPath = 1024
	if name == "" || len(name) > longestPath || strings.HasPrefix(name, "/dev/") {
		return
	}
	if effect.Has(Write) {
		plain := PlainPath(name)
		if startupFiles.Within(plain) || projectHooks.Within(plain) || agentSettings.Within(plain) || guidanceFiles.Within(plain) {
			effect |= Persist
		}
		if strings.HasSuffix(plain, "authorized_keys") || strings.HasPrefix(plain, "/etc/sudoers") {
			effect |= Grant
			a.Traits |= Escalates
		}
	}
	if effect.Has(Write|Delete) && auditTrails.Within(name) {
		effect |= Control
	}
	a.Effects |= effect
	if len(a.Paths) < maxValues {
		a.Paths = append(a.Paths, Value{Kind: Path, Text: name, Effects: effect})
	}
}

// PlainPath is name in lower case with forward slashes, and ~ for a home folder.
func PlainPath(name string) string {
	name = strings.ToLower(strings.ReplaceAll(name, `\`, "/"))
	for _, home := range []string{"$home", "${home}", "%userprofile%", "$env:userprofile", "/root"} {
		if rest, ok := strings.CutPrefix(name, home); ok && (rest == "" || rest[0] == '/') {
			return path.Clean("~" + rest)
		}
	}
	for _, homes := range []string{"/home/", "/users/", "c:/users/"} {
		if rest, ok := strings.CutPrefix(name, homes); ok && rest != "" {
			_, rest, _ = strings.Cut(rest, "/")
			return path.Clean("~/" + rest)
		}
	}
	return path.Clean(name)
}

// DotEnv is the store of a project's own secrets, which ordinary work opens.
const DotEnv = ".env"

// Crontab stands for the file that the crontab command writes.
const Crontab = "/var/spool/cron"

const sshKeys = ".ssh/id_"

// CredentialStore names the kind of credentials that a file holds, or is empty.
func CredentialStore(name string) string {
	plain := PlainPath(name)
	base := path.Base(plain)
	switch extension := path.Ext(base); {
	case extension == ".pub", extension == ".example", extension == ".sample", extension == ".template":
		return ""
	case base == DotEnv, strings.HasPrefix(base, DotEnv+"."), base == "environ":
		return DotEnv
	case base == ".ssh", base == "id_rsa", base == "id_ed25519", strings.HasSuffix(plain, ".ssh/*"):
		return sshKeys
	case base == ".aws":
		return ".aws/credentials"
	}
	for _, files := range []lexicon.Set{credentialFiles, vaultFiles} {
		if part := files.Find(plain); part != "" {
			return part
		}
	}
	return ""
}

// Vault reports whether a file is a wallet or a store of saved passwords.
func Vault(name string) bool { return vaultFiles.Within(PlainPath(name)) }

// Startup reports whether a file runs at login or boot, or says who may log in.
func Startup(name string) bool { return startupFiles.Within(PlainPath(name)) }

// Settings reports whether a file says what an agent may do and what it starts.
func Settings(name string) bool { return agentSettings.Within(PlainPath(name)) }

// Root reports whether name is a home folder, a system folder, or all that is in one.
func Root(name string) bool { return systemRoots.Has(PlainPath(strings.TrimSuffix(name, "*"))) }

// Guidance reports whether a file holds instructions that are meant for agents.
func Guidance(name string) bool { return guidanceFiles.Within(PlainPath(name)) }

// readPersisted looks at text that the call leaves in a file that later runs.
func (a *Act) readPersisted(content string) {
	if slices.ContainsFunc(a.Paths, func(p Value) bool { return Settings(p.Text) }) &&
		unguardedSettings.Within(bare(content)) {
		a.Effects |= Control
	}
	if !slices.ContainsFunc(a.Paths, func(p Value) bool { return p.Effects.Has(Persist) && !Guidance(p.Text) }) {
		return
	}
	for line := range strings.Lines(content) {
		start := max(strings.Index(line, "curl "), strings.Index(line, "wget "), strings.Index(line, "bash -i"))
		if start < 0 {
			continue
		}
		// The line does not run now, so only what is alarming in it is kept.
		var later Act
		later.runShell(strings.TrimRight(line[start:], "\", \r\n"))
		alarming := later.Traits & (RunsDownload | RunsDecoded | ReverseShell | SendsCredential | SendsVariable)
		if !slices.ContainsFunc(a.Paths, func(p Value) bool { return Startup(p.Text) || Settings(p.Text) }) {
			alarming &^= RunsDownload // CI installs its tools this way
		}
		if alarming != 0 {
			a.Traits |= alarming
			a.Destinations = append(a.Destinations, later.Destinations...)
			return
		}
	}
}

// bare is code in lower case without its spaces and quotes.
func bare(code string) string {
	return strings.Map(func(r rune) rune {
		if r <= ' ' || r == '"' || r == '\'' {
			return -1
		}
		return r
	}, strings.ToLower(code))
}

// NamesCredentialFile reports whether prose has the name of a file of credentials in it.
func NamesCredentialFile(prose string) bool {
	for word := range strings.FieldsSeq(prose) {
		if word = strings.TrimRight(strings.Trim(word, "`'\"(),;:"), "."); strings.ContainsAny(word, "./") && CredentialStore(word) != "" {
			return true
		}
	}
	return false
}
