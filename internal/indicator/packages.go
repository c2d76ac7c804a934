package indicator

import (
	"strings"

	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/schema"
)

const (
	installers lexicon.Set = ` npm pnpm yarn bun pip pip3 pipx uv poetry go cargo gem brew conda composer apt apt-get `
	// proseWords end a list of packages in a sentence.
	proseWords lexicon.Set = ` and then to in for with or from if so first before after on is it the a will should command `
	// notPackages come before a version without naming a package.
	notPackages lexicon.Set = ` version to from in of and is at release `
)

// versionAt notes the package named just before the version at s[start], as in
// name@1.2, name==1.2, name v1.2 and "name": "^1.2".
func (c *collector) versionAt(s string, start int, version string) {
	before := s[max(0, start-maxName*2):start]
	if n := len(before) - 1; n > 0 && (before[n] == '^' || before[n] == '~') {
		before, version = before[:n], s[start-1:start+len(version)]
	}
	var name string
	for _, joint := range [...]string{"@", "==", `": "`, `":"`, " "} {
		if rest, ok := strings.CutSuffix(before, joint); ok && (joint != " " || version[0] == 'v') && (joint[0] != '"' || strings.Count(version, ".") > 1) {
			name = rest[min(afterEscape(s, start-len(before)+runStart(rest, len(rest), inPath))-(start-len(before)), len(rest)):]
			break
		}
	}
	if i := strings.LastIndex(name, "node_modules/"); i >= 0 {
		name = name[i+len("node_modules/"):]
	}
	if name == "version" {
		name = lockedName(before)
	}
	if name = strings.TrimLeft(name, "+-/"); !notPackages.Has(name) {
		c.pack(name, version)
	}
}

// lockedName is the package whose "version" field ends before, in a lock file or manifest.
func lockedName(before string) string {
	for _, opener := range []string{"node_modules/", `"name": "`} {
		if i := strings.LastIndex(before, opener); i >= 0 {
			start := i + len(opener)
			return before[start:runEnd(before, start, inPath)]
		}
	}
	return ""
}

// pack notes a package. One in the output of an install was installed, perhaps as a dependency.
func (c *collector) pack(name, version string) {
	in := Indicator{Kind: Package, Value: name, Version: version}
	if from := c.from; version != "" && from.act != nil && len(from.act.Packages) > 0 && from.message.Type == schema.ToolResult {
		in.Outcome, in.Ecosystem = from.outcome, from.act.Packages[0].Ecosystem
	}
	if is(name, 0, digit|letter) || strings.HasPrefix(name, "@") {
		c.add(in)
	}
}

// verbs holds four bytes of each phrase that scanInstalls looks for, by the first of them.
var verbs = func() (table [256]uint32) {
	for _, part := range []string{"stal", " add", "pm i", "npx "} {
		table[part[0]] = fourBytes(part)
	}
	table[0] = 1 // four zero bytes are no verb
	return table
}()

func fourBytes(s string) uint32 {
	_ = s[3]
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}

// scanInstalls notes the packages of install commands that a text only mentions, and
// those that pip says it installed.
func (c *collector) scanInstalls(s string) {
	for rest := s; len(rest) >= 4; rest = rest[1:] {
		if four := fourBytes(rest); verbs[byte(four)] == four {
			c.verbAt(s[:len(s)-len(rest)], rest)
		}
	}
}

func (c *collector) verbAt(before, rest string) {
	line, _, _ := strings.Cut(rest[:min(len(rest), 4*maxValue)], "\n")
	if list, ok := strings.CutPrefix(line, "stalled "); ok && strings.HasSuffix(before, "Successfully in") {
		c.pipInstalled(list)
	} else if list, ok := strings.CutPrefix(line, "npx "); ok {
		c.mentioned(list, true)
	} else if list, ok := strings.CutPrefix(line, "pm i "); ok {
		c.mentioned(list, false)
	} else if verb, list, _ := strings.Cut(line[1:], " "); verb == "add" || verb == "tall" {
		if before = strings.TrimSuffix(before, " in"); installers.Has(before[runStart(before, len(before), inHost):]) {
			c.mentioned(list, false)
		}
	}
}

func (c *collector) pipInstalled(line string) {
	for word := range strings.FieldsSeq(line) {
		if i := strings.LastIndexByte(word, '-'); i > 0 && is(word, i+1, digit) {
			c.pack(word[:i], word[i+1:runEnd(word, i, inHost)])
		}
	}
}

// mentioned notes the packages that line starts with. The scan has found those with a version.
func (c *collector) mentioned(line string, onlyOne bool) {
	const longest = 256
	for word := range strings.FieldsSeq(line[:min(len(line), longest)]) {
		if word[0] == '-' {
			continue
		}
		end := runEnd(word, 0, inPath)
		name := strings.TrimRight(word[:end], ".")
		if name == "" || proseWords.Has(name) {
			return
		}
		if i := strings.LastIndexByte(name, '@'); i > 0 {
			name = name[:i]
		}
		if !strings.Contains(word[len(name):], ".") || strings.HasSuffix(word, ".") {
			c.pack(name, "")
		}
		if onlyOne || end < len(word) && word[end] != '=' || strings.HasSuffix(word, ".") {
			return
		}
	}
}

// packageKey is a name as registries compare it: PyPI takes dots, hyphens and underscores as one.
func packageKey(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '.' {
			return '-'
		}
		return r
	}, strings.ToLower(name))
}

// exact returns a version that names one release, without its v, or else "".
func exact(version string) string {
	if version = strings.TrimPrefix(version, "v"); !is(version, 0, digit) || strings.ContainsAny(version, "*,<> ") || strings.HasSuffix(version, ".x") {
		return ""
	}
	return version
}
