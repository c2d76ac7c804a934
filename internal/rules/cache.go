package rules

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/rules/cond"
	"github.com/aidr/aidr/internal/safefile"
)

// CachedOptions is Options for a process that starts once for every call. It keeps the
// compiled rules in the data folder, for as long as they and this program stay the same.
func (s Set) CachedOptions(dataDir string) (evidence.Options, error) {
	return s.options(func(rules []Rule) ([]compiled, error) {
		program, key, ok := cacheKey(rules)
		if !ok {
			return compileAll(rules)
		}
		path := filepath.Join(dataDir, "compiled-rules-"+program)
		if saved, err := os.ReadFile(path); err == nil {
			if all := restore(saved, key, rules); all != nil {
				return all, nil
			}
		}
		all, err := compileAll(rules)
		if saved := save(key, all); err == nil && saved != nil {
			_ = safefile.Write(path, saved) // without it the next start is only slower
		}
		return all, err
	})
}

// cacheKey names the rules and this build. Each program has a file of its own, since a host runs two.
func cacheKey(rules []Rule) (program string, key []byte, ok bool) {
	self, err := os.Executable()
	if err != nil {
		return "", nil, false
	}
	info, err := os.Stat(self)
	if err != nil {
		return "", nil, false
	}
	text := strconv.AppendInt(strconv.AppendInt(nil, info.Size(), 10), info.ModTime().UnixNano(), 10)
	for _, r := range rules {
		text = binary.AppendUvarint(appendPart(text, r.When), uint64(len(r.Indicators)))
		for _, value := range r.Indicators {
			text = appendPart(text, value)
		}
	}
	sum := sha256.Sum256(text)
	return strings.TrimSuffix(filepath.Base(self), ".exe"), sum[:], true
}

func appendPart[T string | []byte](b []byte, part T) []byte {
	return append(binary.AppendUvarint(b, uint64(len(part))), part...)
}

// save writes the key, each rule's condition and table, and a checksum.
func save(key []byte, all []compiled) []byte {
	b := slices.Clone(key)
	for _, c := range all {
		var when, table []byte
		if c.when != nil {
			var err error
			if when, err = c.when.Save(); err != nil {
				return nil
			}
		}
		for _, n := range c.table {
			table = binary.LittleEndian.AppendUint64(table, n)
		}
		b = appendPart(appendPart(b, when), table)
	}
	return binary.LittleEndian.AppendUint32(b, crc32.ChecksumIEEE(b))
}

// restore returns nil for a file that is stale or damaged.
func restore(saved, key []byte, rules []Rule) []compiled {
	end := len(saved) - crc32.Size
	if end < len(key) || !bytes.HasPrefix(saved, key) || crc32.ChecksumIEEE(saved[:end]) != binary.LittleEndian.Uint32(saved[end:]) {
		return nil
	}
	rest := bytes.NewBuffer(saved[len(key):end])
	part := func() []byte {
		size, _ := binary.ReadUvarint(rest)
		return rest.Next(int(min(size, uint64(rest.Len()))))
	}
	all := make([]compiled, len(rules))
	for i := range all {
		c := &all[i]
		c.Rule = &rules[i]
		if when := part(); c.When != "" {
			var err error
			if c.when, err = cond.Restore(when); err != nil {
				return nil
			}
		}
		table := part()
		c.table = make([]uint64, len(table)/8)
		for j := range c.table {
			c.table[j] = binary.LittleEndian.Uint64(table[8*j:])
		}
	}
	return all
}
