package dredge_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/aidr/aidr/internal/dredge"
	"github.com/aidr/aidr/internal/dredge/dredgetest"
	"github.com/aidr/aidr/internal/dredge/transcript"
)

func utf16Of(order unicode.Endianness, bom unicode.BOMPolicy) func(string) string {
	return func(s string) string {
		out, _ := unicode.UTF16(order, bom).NewEncoder().String(s)
		return out
	}
}

// lossless is the ways of saving a file that lose nothing.
var lossless = map[string]func(string) string{
	"BOM":                  func(s string) string { return "\uFEFF" + s },
	"CRLF":                 func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"blank lines":          func(s string) string { return "\n \n" + strings.ReplaceAll(s, "\n", "\n\n\t\r\n") },
	"no final newline":     strings.TrimSpace,
	"zeros after a crash":  func(s string) string { return s + "\x00\x00\x00\x00" },
	"UTF-16LE":             utf16Of(unicode.LittleEndian, unicode.UseBOM),
	"UTF-16BE":             utf16Of(unicode.BigEndian, unicode.UseBOM),
	"UTF-16LE with no BOM": utf16Of(unicode.LittleEndian, unicode.IgnoreBOM),
	"gzip":                 gzipOf,
	"zstd of UTF-16":       func(s string) string { return zstdOf(utf16Of(unicode.LittleEndian, unicode.UseBOM)(s)) },
	"indented": func(s string) string {
		var out bytes.Buffer
		for d := json.NewDecoder(strings.NewReader(s)); d.More(); out.WriteByte('\n') {
			var v json.RawMessage
			_ = d.Decode(&v)
			_ = json.Indent(&out, v, "", "  ")
		}
		return out.String()
	},
}

func outline(t *testing.T, text string) string {
	t.Helper()
	events, err := dredge.Parse(t.Context(), "/f", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range events {
		e.SessionID = "" // it may be a line number
	}
	return dredgetest.Outline(events)
}

func TestLosslessVariantsGiveTheCleanSession(t *testing.T) {
	for _, clean := range []string{
		prompt("héllo 😀\u2028") + call("1", "Read") + result("1", "a\r\nb"),
		"[{\"role\":\"user\",\"content\":\"é\"},\n{\"role\":\"assistant\",\"content\":\"b\"}]\n",
	} {
		for name, change := range lossless {
			t.Run(name, func(t *testing.T) { equal(t, outline(t, clean), outline(t, change(clean))) })
		}
	}
}

func TestDamageCostsOnlyItsPartAndLeavesAGap(t *testing.T) {
	one, two := prompt("One"), prompt("Two")
	const list = "[\n  {\"role\": \"user\", \"content\": \"One\"},\n  {\"role\": \"user\", \"content\": \"Two\"},\n  {\"ro"
	for name, c := range map[string]struct{ text, gap string }{
		"half-written last line":    {one + two + one[:40], "line 3: JSON is cut short"},
		"first line cut at a comma": {`{"type":"user",` + "\n" + one + two, "line 1: not valid JSON"},
		"line cut at a colon":       {one + `{"type":` + "\n" + two, "line 2: JSON is cut short"},
		"log line":                  {"starting up\n" + one + two, "line 1: not valid JSON"},
		"invalid UTF-8 line":        {one + "\xff\xfe\x80\n" + two, "line 2: not valid JSON"},
		"too deep":                  {one + strings.Repeat("[", 501) + strings.Repeat("]", 501) + "\n" + two, "line 2: JSON nests deeper than the limit of 500"},
		"cut gzip":                  {strings.TrimSuffix(gzipOf(one+two), gzipOf(one + two)[len(gzipOf(one+two))-4:]), "line 3: the rest cannot be read: unexpected EOF"},
		"cut document":              {list, "line 4: JSON is cut short"},
		"cut one-line document":     {strings.ReplaceAll(list, "\n", ""), "line 1: JSON is cut short"},
	} {
		t.Run(name, func(t *testing.T) {
			_, got, _ := strings.Cut(outline(t, c.text), "\n")
			equal(t, "  1 user_prompt \"One\"\n  2 user_prompt \"Two\"\n  gap at "+c.gap+"\n", got)
		})
	}
}

func TestInvalidUTF8IsReplacedAndLeavesAGap(t *testing.T) {
	equal(t, "claude-code \n  1 user_prompt \"caf\uFFFD\"\n  gap at line 1: bytes that are not UTF-8 were replaced\n",
		outline(t, claude("user", "1", "\"caf\xe9\"")))
}

func TestNestingAtTheLimitIsRead(t *testing.T) {
	const above = 4 // the record, its message, the content and the block
	deep := strings.Repeat("[", 500-above) + strings.Repeat("]", 500-above)
	e := files{claudePath: claude("assistant", "1", `[{"type":"tool_use","name":"T","input":`+deep+`}]`)}.events(t)[0]
	equal(t, deep, string(e.Messages[0].ToolCalls[0].Arguments))
}

func TestUnreadableTranscriptsAreReportedAndCostNothingElse(t *testing.T) {
	home := files{
		"bomb.zst":      strings.Repeat(zstdOf(strings.Repeat(plain("s", "", ""), 1<<17)), transcript.MaxFile/(len(plain("s", "", ""))<<17)+1),
		"broken.db":     "SQLite format 3\x00" + strings.Repeat("x", 200),
		"broken.gz":     "\x1f\x8bnonsense and more nonsense",
		"cut.jsonl":     prompt("One")[:60],
		"deep.json":     strings.Repeat(`{"a":`, 600),
		"drifted.jsonl": `{"type":"session.start","data":{}}` + strings.Repeat("\n"+`{"type":"said"}`, 3),
		"good.txt":      prompt("One"),
		"huge.jsonl":    prompt("One"),
		"python.json":   `[{'role': 'user', 'content': 'One'}]`,
		"unknown.json":  `{"turns":[{"role":"user","said":"One"}]}`,
		// These are not transcripts, and no failure.
		"README.md": "[a link](x)\n\n{\"role\": 1", "package.json": `{"name":"x"}`, "empty.jsonl": "", "other.db.sql": "CREATE TABLE t (a)",
	}.write(t)
	if err := os.Truncate(filepath.Join(home, "huge.jsonl"), transcript.MaxFile+1); err != nil {
		t.Fatal(err)
	}
	events, errs := collect(t, dredge.Options{}, home)
	equal(t, []string{"s"}, sessions(events))
	want := []string{
		"bomb.zst: larger than the limit of 1 GiB", "broken.db: ", "broken.gz: unpack gzip", "cut.jsonl: line 1: JSON is cut short",
		"deep.json: line 1: JSON nests deeper than the limit of 500", "drifted.jsonl: no messages were found",
		"huge.jsonl: larger than the limit of 1 GiB",
		"python.json: line 1: not valid JSON", "unknown.json: looks like a transcript",
	}
	if len(errs) != len(want) {
		t.Fatalf("got %q", errs)
	}
	slices.SortFunc(errs, func(a, b error) int { return strings.Compare(a.Error(), b.Error()) })
	for i, err := range errs {
		if !strings.Contains(err.Error(), want[i]) {
			t.Errorf("got %q, want %q", err, want[i])
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, change := range lossless {
		f.Add([]byte(change(prompt("One") + call("1", "Read") + result("1", "text"))))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		events, _ := dredge.Parse(t.Context(), "/f", bytes.NewReader(data))
		dredgetest.Check(t, events)
	})
}
