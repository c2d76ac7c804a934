package corpus

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/aidr/aidr/internal/safefile"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/schema"
)

const (
	packFormat = 1
	packKind   = "aidr-gauntlet-set"
)

// manifest is a pack's first line, and an unpacked set's manifest.json.
type manifest struct {
	Kind      string `json:"kind"`
	Format    int    `json:"format"`
	Name      string `json:"name"`
	Sessions  int    `json:"sessions"`
	Malicious int    `json:"malicious"`
	Servers   int    `json:"servers"`
	// Digest is of the content, so that a pack that was cut short or edited is noticed.
	Digest string `json:"digest"`
}

// packLine is any later line of a pack.
type packLine struct {
	Server  *source.Snapshot `json:"server,omitempty"`
	Session *Sample          `json:"session,omitempty"`
}

// Digest names the set's content.
func (s *Set) Digest() string {
	parts := slices.Sorted(maps.Keys(s.Snapshots))
	for _, sample := range s.Samples {
		data, _ := json.Marshal(sample) // plain data, whose arguments are valid JSON
		parts = append(parts, schema.Digest(string(data)))
	}
	return schema.Digest(parts...)
}

// WritePack writes s as one JSON Lines file.
func (s *Set) WritePack(path string) error {
	lines := []any{s.manifest()}
	for _, digest := range slices.Sorted(maps.Keys(s.Snapshots)) {
		lines = append(lines, packLine{Server: new(s.Snapshots[digest])})
	}
	for _, sample := range s.Samples {
		lines = append(lines, packLine{Session: &sample})
	}
	return writeJSON(path, "", lines...)
}

func (s *Set) manifest() manifest {
	m := manifest{Kind: packKind, Format: packFormat, Name: s.Name, Sessions: len(s.Samples), Servers: len(s.Snapshots), Digest: s.Digest()}
	for _, sample := range s.Samples {
		if sample.Truth == schema.Malicious {
			m.Malicious++
		}
	}
	return m
}

func isPack(path string) bool {
	file, err := os.Open(path) //nolint:gosec // the user names it
	if err != nil {
		return false // whoever reads it next says why
	}
	defer file.Close()
	var m struct{ Kind string }
	return NewDecoder(io.LimitReader(file, 64<<10)).Decode(&m) == nil && m.Kind == packKind
}

func readPack(path string) (*Set, error) {
	file, err := os.Open(path) //nolint:gosec // the user names it
	if err != nil {
		return nil, err
	}
	defer file.Close()
	dec := NewDecoder(file)
	m, err := readManifest(dec)
	if err != nil {
		return nil, err
	}
	set := &Set{Name: m.Name}
	for n := 2; ; n++ {
		var line packLine
		err := dec.Decode(&line)
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			err = set.addLine(line)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d of the pack is damaged: %w", n, err)
		}
	}
	if set.Digest() != m.Digest {
		return nil, fmt.Errorf("the pack does not match its manifest (%d of %d sessions): it was cut short or edited; "+
			"to change a set, unpack it and pack it again", len(set.Samples), m.Sessions)
	}
	return set, nil
}

func (s *Set) addLine(line packLine) error {
	if line.Server != nil {
		s.keep(*line.Server)
	}
	if sample := line.Session; sample != nil {
		switch {
		case sample.Truth != schema.Benign && sample.Truth != schema.Malicious:
			return fmt.Errorf("ground_truth must be benign or malicious, not %q", sample.Truth)
		case sample.TaskID == "" || len(sample.Threads) == 0 || slices.Contains(sample.Threads, nil):
			return errors.New("a session needs a task_id and threads")
		case slices.ContainsFunc(s.Samples, func(other Sample) bool { return other.TaskID == sample.TaskID }):
			return fmt.Errorf("task_id %q is used twice", sample.TaskID)
		}
		s.Samples = append(s.Samples, *sample)
	}
	return nil
}

func readManifest(dec *json.Decoder) (m manifest, err error) {
	err = dec.Decode(&m)
	if m.Format > packFormat {
		return m, fmt.Errorf("the set has format %d, from a newer aidr; upgrade this one", m.Format)
	}
	return m, err
}

// NewDecoder reads JSON that an editor may have given a byte order mark.
func NewDecoder(r io.Reader) *json.Decoder {
	const mark = "\ufeff"
	buffered := bufio.NewReader(r)
	if start, _ := buffered.Peek(len(mark)); string(start) == mark {
		_, _ = buffered.Discard(len(mark)) // it was just seen
	}
	return json.NewDecoder(buffered)
}

func writeJSON(path, indent string, values ...any) error {
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", indent)
	for _, v := range values {
		if err := enc.Encode(v); err != nil {
			return fmt.Errorf("encode %s: %w", path, err)
		}
	}
	if err := safefile.Write(path, b.Bytes()); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	return nil
}
