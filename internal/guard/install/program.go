package install

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/guard/hook"
)

const slimName = "aidr-guard"

// Program is how an agent is to start the guard.
type Program struct {
	Path string
	// Slim says that Path is aidr-guard, whose commands need no "guard" before them.
	Slim bool
	// DataDir is always passed, since agents start programs with an environment of their own.
	DataDir string
	// Flags are further flags, such as --config.
	Flags []string
}

// FindProgram prefers aidr-guard, beside this program or on PATH, which starts faster.
func FindProgram(dataDir string) (Program, error) {
	self, err := os.Executable()
	if err != nil {
		return Program{}, fmt.Errorf("find this program: %w", err)
	}
	for _, candidate := range []string{filepath.Join(filepath.Dir(self), slimName), slimName} {
		if path, err := exec.LookPath(candidate); err == nil {
			return Program{Path: path, Slim: true, DataDir: dataDir}, nil
		}
	}
	if strings.Contains(filepath.ToSlash(self), "/go-build") {
		return Program{}, fmt.Errorf("%s is a temporary build, which would leave the hooks broken; build aidr and run that", self)
	}
	return Program{Path: self, DataDir: dataDir}, nil
}

func (p Program) words(command ...string) []string {
	words := []string{p.Path}
	if !p.Slim {
		words = append(words, "guard")
	}
	return slices.Concat(words, command, []string{"--data-dir", p.DataDir}, p.Flags)
}

// hookCommand is a line for a shell.
func (p Program) hookCommand(agent hook.Agent) string {
	words := p.words("hook", "--agent", string(agent))
	for i, word := range words {
		words[i] = shellQuote(filepath.ToSlash(word))
	}
	return strings.Join(words, " ")
}

// shellQuote uses double quotes where it can, since Windows' shell knows no others.
func shellQuote(word string) string {
	switch {
	case strings.ContainsAny(word, "\"$`\\!"):
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	case strings.ContainsAny(word, " \t\n'&;|<>()*?[]{}#"):
		return `"` + word + `"`
	}
	return word
}

func isOurHook(command string) bool {
	return strings.Contains(command, " hook --agent ") && strings.Contains(command, " --data-dir ")
}

// wrapper is the words that go before a server's own command.
func (p Program) wrapper(server string) []string {
	return append(p.words("proxy", "--name", server), "--")
}

// wrapperLen counts the words of a command that the installer put there.
func wrapperLen(words []string) int {
	at, end := slices.Index(words, "proxy"), slices.Index(words, "--")
	if (at == 1 || at == 2) && end > at+4 && end+1 < len(words) && words[at+1] == "--name" && words[at+3] == "--data-dir" {
		return end + 1
	}
	return 0
}

// runsAidr reports whether a command is one of aidr's own, or was wrapped by hand.
func runsAidr(program string) bool {
	name := strings.TrimSuffix(program[strings.LastIndexAny(program, `/\`)+1:], ".exe")
	return name == "aidr" || name == slimName
}

// rewrap returns a server's command with wrapper in place of any earlier one. A nil
// wrapper only unwraps.
func rewrap(words, wrapper []string) []string {
	own := words[wrapperLen(words):]
	if runsAidr(own[0]) {
		return own
	}
	return slices.Concat(wrapper, own)
}
