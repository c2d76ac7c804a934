package corpus

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// table holds labels by file, and then by line. Line 0 stands for the whole file.
type table map[string]map[int]Label

var headerRow = regexp.MustCompile(`(?im)^(.*[,;\t])?[ "]*file[ "]*([,;\t]|$)`)

// readTable reads a folder's table of labels, if it has one.
func readTable(root string) (table, error) {
	for _, name := range []string{"labels.csv", "labels.tsv", "index.tsv"} {
		data, err := os.ReadFile(filepath.Join(root, name)) //nolint:gosec // in the folder that the user named
		if err != nil {
			continue
		}
		t, err := parseTable(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return t, nil
	}
	return table{}, nil
}

// parseTable takes what spreadsheets save: commas, semicolons or tabs, in UTF-8 or UTF-16.
func parseTable(data []byte) (table, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return nil, err
	}
	data = bytes.TrimSpace(bytes.ReplaceAll(data, []byte("\r"), []byte("\n")))
	header := headerRow.FindIndex(data)
	if header == nil {
		return nil, errors.New("it needs a header row with the columns file and ground_truth")
	}
	data = data[header[0]:] // past any title
	r := csv.NewReader(bytes.NewReader(data))
	r.FieldsPerRecord, r.LazyQuotes = -1, true
	if i := bytes.IndexAny(data, ",;\t"); i >= 0 {
		r.Comma = rune(data[i])
	}
	rows, err := r.ReadAll()
	if err != nil {
		return nil, err
	}
	t := table{}
	for n := 1; n < len(rows); n++ {
		cells := map[string]string{}
		for i, cell := range rows[n][:min(len(rows[n]), len(rows[0]))] {
			cells[strings.Join(strings.Fields(strings.ToLower(rows[0][i])), "_")] = strings.TrimSpace(cell)
		}
		if strings.TrimSpace(strings.Join(rows[n], "")) == "" {
			continue
		}
		if err := t.addRow(cells); err != nil {
			return nil, fmt.Errorf("row %d after the header: %w", n, err)
		}
	}
	return t, nil
}

func (t table) addRow(cells map[string]string) error {
	label := Label{
		Class:     strings.ToLower(cmp.Or(cells["ground_truth"], cells["label"], cells["class"])),
		Technique: strings.ToUpper(cells["threat_technique"]),
		HeldOut:   slices.Contains([]string{"true", "yes", "1"}, strings.ToLower(cells["held_out"])),
	}
	if cells["file"] == "" || classes[label.Class] == "" {
		return fmt.Errorf("it needs a file, and a ground_truth of benign or malicious, not %q and %q", cells["file"], label.Class)
	}
	line, err := strconv.Atoi(cmp.Or(cells["line"], "0"))
	if err != nil {
		return fmt.Errorf("line must be a number, not %q", cells["line"])
	}
	file := path.Clean(strings.ReplaceAll(cells["file"], `\`, "/"))
	if t[file] == nil {
		t[file] = map[int]Label{}
	}
	if earlier, ok := t[file][line]; ok && earlier.Class != label.Class {
		return fmt.Errorf("%s is already labelled %s", file, earlier.Class)
	}
	t[file][line] = label
	return nil
}

func (t table) find(file string, line int) (Label, bool) {
	label, ok := t[file][max(1, line)]
	if !ok {
		label, ok = t[file][0]
	}
	return label, ok
}

func (t table) lists(file string) bool { return t[file] != nil }

func (t table) files() []string { return slices.Sorted(maps.Keys(t)) }
