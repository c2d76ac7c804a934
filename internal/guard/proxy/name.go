package proxy

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/guard"
)

var (
	launchers = []string{
		"npx", "npm", "pnpm", "yarn", "bunx", "bun", "deno", "node", "tsx", "uvx", "uv", "pipx", "python", "python3", "py",
		"go", "java", "ruby", "docker", "podman", "env", "sh", "bash", "cmd", "run", "exec", "dlx", "tool",
	}
	// plainNames say nothing of a server, so its folder names it.
	plainNames = []string{"server", "main", "index", "app", "cli", "__main__", "dist", "build", "src", "bin", "lib", "."}
)

// ServerFor names a server after the package or script that its command runs.
func ServerFor(command []string) *guard.Server {
	words := slices.Clone(command)
	name := ""
	for i, word := range words {
		if info, err := os.Stat(word); err == nil && (!info.IsDir() || word == ".") {
			words[i], _ = filepath.Abs(word) // "server.py" is another server in another folder
		}
		if name == "" && !strings.HasPrefix(word, "-") && word != "/c" && !strings.Contains(strings.SplitN(word, "@", 2)[0], "=") {
			name = nameIn(filepath.ToSlash(words[i]))
		}
	}
	if name == "" {
		name = filepath.Base(command[0])
	}
	return &guard.Server{Name: name, PinKey: strings.Join(words, "\x00")}
}

func nameIn(word string) string {
	name := path.Base(word)
	if i := strings.IndexAny(name, ".@: "); i > 0 {
		name = name[:i]
	}
	switch dir := path.Dir(word); {
	case slices.Contains(launchers, name):
		return ""
	case slices.Contains(plainNames, name) && dir != "." && dir != "/":
		return nameIn(dir)
	}
	return name
}
