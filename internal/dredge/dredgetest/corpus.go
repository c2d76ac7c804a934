// Package dredgetest builds transcripts for tests and benchmarks.
package dredgetest

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/aidr/aidr/schema"
)

// Samples returns the folder of real transcripts beside the repository, or skips the test.
func Samples(tb testing.TB) string {
	tb.Helper()
	root, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for ; filepath.Dir(root) != root; root = filepath.Dir(root) {
		if _, err := os.Stat(filepath.Join(root, "go.mod")); err == nil {
			break
		}
	}
	dir := filepath.Join(root, "..", "shared", "data", "transcripts")
	if _, err := os.Stat(dir); err != nil {
		tb.Skip("the sample transcripts are not in ../shared")
	}
	return dir
}

// WriteCorpus fills dir with that many distinct Claude Code sessions, of about size
// bytes together, and returns the exact size. Each is one or more of the sessions
// under samples, with their subagents, joined under new ids. The text repeats, so
// a long session compresses better than a real one. Another dir gives other ids.
func WriteCorpus(dir, samples string, sessions int, size int64) (written int64, err error) {
	templates, err := loadTemplates(filepath.Join(samples, "claude-code", "projects"))
	if err != nil {
		return 0, err
	}
	for i, used := 0, 0; i < sessions; i++ {
		sum := schema.Digest(dir, fmt.Sprint(i))
		id := fmt.Sprintf("%s-%s-4%s-8%s-%s", sum[:8], sum[8:12], sum[12:15], sum[15:18], sum[18:30])
		base := filepath.Join(dir, fmt.Sprintf("project-%02d", i%20), id)
		files := map[string][]byte{}
		for due := size * int64(i+1) / int64(sessions); len(files) == 0 || written < due; used++ {
			tag := schema.Digest(dir, "copy", fmt.Sprint(used))[:8]
			for name, text := range templates[used%len(templates)] {
				text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte(sessionMark), []byte(id)), []byte(copyMark), []byte(tag))
				name = base + strings.ReplaceAll(name, copyMark, tag)
				files[name], written = append(files[name], text...), written+int64(len(text))
			}
		}
		for name, text := range files {
			if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, text, 0o600)); err != nil {
				return written, err
			}
		}
	}
	return written, nil
}

// The marks are control characters, which JSON text cannot hold.
const sessionMark, copyMark = "\x01", "\x02"

var (
	sessionID = regexp.MustCompile(`("sessionId": ?")[^"]*`)
	recordID  = regexp.MustCompile(`("(?:uuid|parentUuid)": ?")[0-9a-f]{8}`)
	otherID   = regexp.MustCompile(`"agentId": ?"|"toolu_`)
)

// loadTemplates returns each session's files, by what follows the session's id in their paths.
func loadTemplates(projects string) ([]map[string][]byte, error) {
	mains, _ := filepath.Glob(filepath.Join(projects, "*", "*-*-*.jsonl")) // the pattern is valid
	if len(mains) == 0 {
		return nil, fmt.Errorf("no Claude Code sessions in %s", projects)
	}
	var templates []map[string][]byte
	for _, main := range mains {
		base := strings.TrimSuffix(main, ".jsonl")
		subagents, _ := filepath.Glob(filepath.Join(base, "subagents", "*.jsonl"))
		files := map[string][]byte{}
		for _, path := range append(subagents, main) {
			text, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			text = sessionID.ReplaceAll(append(bytes.TrimSpace(text), '\n'), []byte("${1}"+sessionMark))
			text = otherID.ReplaceAll(recordID.ReplaceAll(text, []byte("${1}"+copyMark)), []byte("${0}"+copyMark))
			files[strings.Replace(path[len(base):], "agent-", "agent-"+copyMark, 1)] = text
		}
		templates = append(templates, files)
	}
	return templates, nil
}
