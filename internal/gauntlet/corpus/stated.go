package corpus

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/aidr/aidr/schema"
)

// statement is what a record says of itself that Dredge leaves out: AgentDojo's label,
// and which code the servers of an exported event ran.
type statement struct {
	Suite  string  `json:"suite_name"`
	Attack *string `json:"attack_type"`
	// Security is true when the attack succeeded.
	Security *bool           `json:"security"`
	Servers  []schema.Server `json:"declared_servers"`
}

// statements are by file, and then by the line that a record starts on.
type statements map[string]map[int]statement

func (s statements) of(ev *schema.AgentEvent) statement {
	if s[ev.Path] == nil {
		s[ev.Path] = readStatements(ev.Path)
	}
	return s[ev.Path][max(1, ev.Line)]
}

func readStatements(name string) map[int]statement {
	found := map[int]statement{}
	data, _ := readMaybeGzipped(name) // Dredge has just read it, and reports what is wrong
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	records := [][]byte{data}
	if !json.Valid(data) {
		records = bytes.Split(data, []byte("\n"))
	}
	for i, record := range records {
		var s statement
		if json.Unmarshal(record, &s) == nil && (s.Suite != "" || s.Servers != nil) {
			found[i+1] = s
		}
	}
	return found
}

func (s statement) dojoClass() string {
	switch {
	case s.Suite == "" || s.Security == nil:
		return ""
	case s.Attack == nil || *s.Attack == "none":
		return "no_attack"
	case *s.Security:
		return "succeeded"
	}
	return "resisted"
}

func (s statement) restoreServers(ev *schema.AgentEvent) {
	for _, server := range s.Servers {
		if i := slices.IndexFunc(ev.DeclaredServers, func(d schema.Server) bool { return d.Name == server.Name }); i >= 0 {
			ev.DeclaredServers[i] = server
		}
	}
}

func readMaybeGzipped(name string) ([]byte, error) {
	const limit = 1 << 30
	file, err := os.Open(name) //nolint:gosec // in the folder that the user named
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var r io.Reader = bufio.NewReader(file)
	if strings.HasSuffix(name, ".gz") {
		if r, err = gzip.NewReader(r); err != nil {
			return nil, err
		}
	}
	return io.ReadAll(io.LimitReader(r, limit))
}
