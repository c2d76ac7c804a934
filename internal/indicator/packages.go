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

// scanInstalls notes the packages of install commands that a text only mentions, and
// those that pip says it installed.
func (c *collector) scanInstalls(s string) {
	for _, verb := range [...]string{" install", " add ", "npm i ", "npx "} {
		for at := 0; ; {
			i := indexRare(s[at:], verb)
			if i < 0 {
				break
			}
			before := s[:at+i]
			at += i + len(verb)
			line, _, _ := strings.Cut(s[at:min(len(s), at+4*maxValue)], "\n")
			switch {
			case strings.HasSuffix(before, "Successfully") && strings.HasPrefix(line, "ed "):
				c.pipInstalled(line[len("ed "):])
			case verb == " install" && !strings.HasPrefix(line, " "):
			case verb[0] != ' ' || installers.Has(before[runStart(before, len(before), inHost):]):
				c.mentioned(line, verb == "npx ")
			}
		}
	}
}

// indexRare is strings.Index, which is fastest when the first byte is a rare one. A space is not.
func indexRare(s, word string) int {
	rare := strings.IndexAny(word, "xdpl")
	for at := rare; at < len(s); at++ {
		i := strings.Index(s[at:], word[rare:])
		if i < 0 {
			break
		}
		if at += i; s[at-rare:at] == word[:rare] {
			return at - rare
		}
	}
	return -1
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
