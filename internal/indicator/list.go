package indicator

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/aidr/aidr/internal/evidence/lexicon"
)

// valueColumns name a column of indicators.
const valueColumns lexicon.Set = ` indicator indicators ioc iocs ioc_value indicator_value value domain domains hostname url urls
	ip ips ip_address package packages package_name `

// mostTitleLines is how far down a header is looked for.
const mostTitleLines = 10

// Entry is one value of a list, not yet parsed.
type Entry struct {
	Line  int
	Value string
}

// ReadList reads values one a line, a table with a header, or a JSON array of strings.
func ReadList(data []byte) ([]Entry, error) {
	text, err := DecodeText(data)
	if err != nil {
		return nil, err
	}
	if trimmed := strings.TrimSpace(text); strings.HasPrefix(trimmed, "{") || strings.HasPrefix(trimmed, "[") && json.Valid([]byte(trimmed)) {
		return readJSON(text)
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines[:min(len(lines), mostTitleLines)] {
		if t, ok := headerOf(line); ok && (len(t.header) > 1 || !slices.ContainsFunc(lines[:i], looksListed)) {
			return t.read(lines[i+1:], i+1)
		}
	}
	entries := make([]Entry, 0, len(lines))
	for i, line := range lines {
		value := plainLine(line)
		if strings.ContainsAny(value, ",;\t") && (!strings.Contains(value, "://") || strings.ContainsAny(value, " \t")) {
			return nil, fmt.Errorf("line %d has several columns: put one value on each line, or add a header that calls one column indicator", i+1)
		} else if value != "" {
			entries = append(entries, Entry{i + 1, value})
		}
	}
	return entries, nil
}

// DecodeText reads what editors and spreadsheets save.
func DecodeText(data []byte) (string, error) {
	if !utf8.Valid(data) {
		var err error
		if data, _, err = transform.Bytes(unicode.BOMOverride(charmap.Windows1252.NewDecoder()), data); err != nil {
			return "", err
		}
	}
	text := strings.TrimRight(strings.TrimPrefix(string(data), "\uFEFF"), "\x1a")
	if strings.Contains(text, "\x00") {
		return "", errors.New("it is not text: save it as UTF-8, with one value on each line")
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), nil
}

func readJSON(text string) ([]Entry, error) {
	var values []string
	if json.Unmarshal([]byte(text), &values) != nil {
		return nil, errors.New(`in JSON, a list is an array of strings, such as ["bad.example", "192.0.2.7"]`)
	}
	entries, line, at := make([]Entry, len(values)), 1, 0
	for i, value := range values {
		next := at + max(0, strings.Index(text[at:], value))
		line, at = line+strings.Count(text[at:next], "\n"), next
		entries[i] = Entry{line, value}
	}
	return entries, nil
}

// plainLine drops a comment, a code fence, a bullet, a hosts file's address and a spreadsheet's empty cells.
func plainLine(line string) string {
	if i := strings.IndexByte(line, '#'); i == 0 || i > 0 && line[i-1] <= ' ' {
		line = line[:i]
	}
	if strings.HasPrefix(line, "```") {
		return ""
	}
	line = strings.Trim(strings.TrimSpace(line), ",;\t\"")
	for _, lead := range [...]string{"- ", "* ", "0.0.0.0 ", "127.0.0.1 ", "0.0.0.0\t", "127.0.0.1\t"} {
		line = strings.TrimPrefix(line, lead)
	}
	return strings.TrimSpace(line)
}

func looksListed(line string) bool {
	line = plainLine(line)
	return line != "" && !strings.Contains(line, " ")
}

// table is a list with columns.
type table struct {
	comma  rune
	header []string
}

func headerOf(line string) (table, bool) {
	t := table{comma: ','}
	for _, comma := range "\t;|" {
		if strings.Count(line, string(comma)) > strings.Count(line, string(t.comma)) {
			t.comma = comma
		}
	}
	for cell := range strings.SplitSeq(line, string(t.comma)) {
		t.header = append(t.header, strings.Join(strings.Fields(strings.ToLower(strings.Trim(cell, " \t\"'\u00a0"))), "_"))
	}
	return t, !strings.HasPrefix(line, "#") && !strings.Contains(line, "://") && slices.ContainsFunc(t.header, valueColumns.Has)
}

// read takes every column of indicators. A package's row gives one entry for each of its versions.
func (t table) read(lines []string, above int) ([]Entry, error) {
	r := csv.NewReader(strings.NewReader(strings.Join(lines, "\n")))
	r.Comma, r.Comment, r.FieldsPerRecord, r.TrimLeadingSpace = t.comma, '#', -1, t.comma != '\t'
	version := slices.IndexFunc(t.header, func(name string) bool { return strings.Contains(name, "version") && !strings.Contains(name, "fix") })
	var entries []Entry
	for {
		row, err := r.Read()
		if errors.Is(err, io.EOF) {
			return entries, nil
		} else if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, fmt.Errorf("line %d: %w", above+bad.StartLine, bad.Err)
		}
		line, _ := r.FieldPos(0)
		if strings.TrimSpace(strings.Join(row[min(len(row), len(t.header)):], "")) != "" && slices.ContainsFunc(t.header[1:], valueColumns.Has) {
			return nil, fmt.Errorf("line %d has more columns than the header: put quotes around a value that holds %q", above+line, t.comma)
		}
		versions := []string{""}
		if version >= 0 && version < len(row) {
			versions = versionsIn(row[version])
		}
		for i, cell := range row[:min(len(row), len(t.header))] {
			if cell = strings.TrimSpace(cell); cell != "" && cell != "```" && valueColumns.Has(t.header[i]) && !strings.EqualFold(cell, t.header[i]) {
				for _, v := range versions {
					entries = append(entries, Entry{above + line, cell + v})
				}
			}
		}
	}
}

// versionsIn reads a cell such as "= 1.0.1 || = 1.0.2". For a range, or no version, it gives the whole package.
func versionsIn(cell string) []string {
	var versions []string
	for word := range strings.FieldsFuncSeq(cell, func(r rune) bool { return strings.ContainsRune(" ,;|=@", r) }) {
		if exact(word) == "" {
			return []string{""}
		}
		versions = append(versions, "@"+word)
	}
	if len(versions) == 0 {
		return []string{""}
	}
	return versions
}
