package locate

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

func programName(command string) string {
	name := strings.ToLower(command[strings.LastIndexAny(command, `/\`)+1:])
	return strings.TrimSuffix(strings.TrimSuffix(name, ".exe"), ".cmd")
}

// operands drops the options at the start of args. Those in valued take the next word too.
func operands(args []string, valued ...string) []string {
	for len(args) > 0 && (strings.HasPrefix(args[0], "-") || assignment.MatchString(args[0]) && !strings.Contains(args[0], "==")) {
		if slices.Contains(valued, args[0]) && len(args) > 1 {
			args = args[1:]
		}
		args = args[1:]
	}
	return slices.Clone(args)
}

// option returns the value of the first option with one of the names, or "".
func option(args []string, names ...string) string {
	for i, arg := range args {
		name, value, joined := strings.Cut(arg, "=")
		switch {
		case !slices.Contains(names, name):
		case joined:
			return value
		case i+1 < len(args):
			return args[i+1]
		}
	}
	return ""
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// readHead returns the start of a file, which is all of a launcher or a package's metadata.
func readHead(path string) string {
	const limit = 256 << 10
	if !isFile(path) {
		return ""
	}
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = f.Close() }()
	head, _ := io.ReadAll(io.LimitReader(f, limit)) // a part will do
	return string(head)
}

// under lists what matches a slash-separated pattern below dir, the newest first. Unlike
// filepath.Glob, it takes nothing in dir for a wildcard.
func under(dir, pattern string) []string {
	paths := []string{dir}
	for part := range strings.SplitSeq(pattern, "/") {
		var next []string
		for _, parent := range paths {
			next = append(next, children(parent, part)...)
		}
		paths = next
	}
	changed := func(path string) (at time.Time) {
		if info, err := os.Stat(path); err == nil {
			at = info.ModTime()
		}
		return at
	}
	slices.SortStableFunc(paths, func(a, b string) int { return changed(b).Compare(changed(a)) })
	return paths
}

func children(dir, pattern string) (paths []string) {
	if !strings.Contains(pattern, "*") {
		if _, err := os.Stat(filepath.Join(dir, pattern)); err != nil || dir == "" {
			return nil
		}
		return []string{filepath.Join(dir, pattern)}
	}
	entries, _ := os.ReadDir(dir) // what cannot be listed holds nothing
	for _, e := range entries {
		if matched, _ := filepath.Match(pattern, e.Name()); matched {
			paths = append(paths, filepath.Join(dir, e.Name()))
		}
	}
	return paths
}
