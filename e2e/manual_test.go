package e2e_test

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/aidr/aidr/internal/cli"
)

var rewrite = flag.Bool("rewrite", false, "write docs/commands.md again")

func TestCommandReferenceIsCurrent(t *testing.T) {
	const path = "../docs/commands.md"
	root := cli.Root()
	root.InitDefaultCompletionCmd()
	var b strings.Builder
	b.WriteString("# Commands\n\n`make docs` writes this page from `aidr --help`. [Exit codes](laptop.md#verdicts) are the same for all.\n" +
		"These flags go with any command, before or after its arguments:\n")
	writeFlags(&b, root.PersistentFlags())
	for _, cmd := range root.Commands() {
		writeCommand(&b, cmd)
	}
	if *rewrite {
		if err := os.WriteFile(path, []byte(b.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(readText(t, path), b.String()); diff != "" {
		t.Errorf("run 'make docs':\n%s", diff)
	}
}

func writeCommand(b *strings.Builder, cmd *cobra.Command) {
	if cmd.Hidden {
		return
	}
	depth := strings.Count(cmd.CommandPath(), " ")
	fmt.Fprintf(b, "\n%s `%s`\n\n%s.\n", strings.Repeat("#", depth+1), strings.TrimSuffix(cmd.UseLine(), " [flags]"), strings.TrimSuffix(cmd.Short, "."))
	if cmd.Name() == "completion" {
		b.WriteString("It takes `bash`, `zsh`, `fish` or `powershell`, and `--help` after that says where the script goes.\n")
		return
	}
	writeFlags(b, cmd.LocalFlags())
	for _, sub := range cmd.Commands() {
		writeCommand(b, sub)
	}
}

func writeFlags(b *strings.Builder, flags *pflag.FlagSet) {
	if flags.HasAvailableFlags() {
		b.WriteString("\n| Flag | Meaning |\n|---|---|\n")
	}
	flags.VisitAll(func(f *pflag.Flag) {
		if f.Hidden {
			return
		}
		value, meaning := pflag.UnquoteUsage(f)
		if !slices.Contains([]string{"", "0", "0s", "false", "[]"}, f.DefValue) {
			meaning += " (default " + f.DefValue + ")"
		}
		fmt.Fprintf(b, "| `%s` | %s |\n", strings.TrimSpace("--"+f.Name+" "+strings.ToUpper(value)), strings.ReplaceAll(meaning, "|", `\|`))
	})
}

var (
	fenced     = regexp.MustCompile("(?s)```.*?```")
	localLink  = regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInSlug  = regexp.MustCompile(`[^\w -]`)
	invocation = regexp.MustCompile("(?m)(?:^|`|^\\$ )(?:bin/)?aidr ([a-z][^`#|>;&\\n]*)")
)

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	for _, page := range manual(t) {
		for _, link := range localLink.FindAllStringSubmatch(fenced.ReplaceAllString(readText(t, page), ""), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if link[2] != "" && !slices.Contains(anchors(readText(t, target)), link[2]) {
				t.Errorf("%s: %s has no heading %s", page, target, link[2])
			}
		}
	}
}

func TestCommandsInTheManualExist(t *testing.T) {
	root := cli.Root()
	root.InitDefaultCompletionCmd()
	for _, page := range manual(t) {
		text := readText(t, page)
		code := append(fenced.FindAllString(text, -1), regexp.MustCompile("`aidr [^`]+`").FindAllString(text, -1)...)
		for _, typed := range invocation.FindAllStringSubmatch(strings.Join(code, "\n"), -1) {
			own, _, _ := strings.Cut(typed[1], " -- ")
			words := strings.Fields(own)
			cmd, _, err := root.Find(words)
			if err != nil {
				t.Errorf("%s: no command 'aidr %s'", page, own)
				continue
			}
			for _, word := range words {
				name, isFlag := strings.CutPrefix(strings.Trim(word, "[]"), "--")
				if name, _, _ = strings.Cut(name, "="); isFlag && name != "" && name != "help" && cmd.Flag(name) == nil {
					t.Errorf("%s: '%s' has no flag --%s", page, cmd.CommandPath(), name)
				}
			}
		}
	}
}

func anchors(markdown string) (slugs []string) {
	for _, h := range heading.FindAllStringSubmatch(markdown, -1) {
		slugs = append(slugs, strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-"))
	}
	return slugs
}

func manual(t *testing.T) []string {
	pages := []string{"../README.md"}
	for _, dir := range []string{"../docs", "../deploy", "../examples"} {
		err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			if filepath.Ext(path) == ".md" {
				pages = append(pages, path)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return pages
}

func readText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}
