package dredgetest

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/aidr/aidr/internal/dredge"
	"github.com/aidr/aidr/schema"
)

// Golden reads the files of each testdata/*.txtar, as a user's home folder, and
// compares their Outline with the archive's last file, which is named "want".
// AIDR_UPDATE_GOLDEN=1 rewrites it. Changed copies of the files must pass Check.
func Golden(t *testing.T) {
	for path, archive := range archives(t) {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			home, last := Home(t), len(archive.Files)-1
			for _, f := range archive.Files[:last] {
				Write(t, filepath.Join(home, f.Name), string(f.Data))
				retype(t, f.Data)
			}
			events, err := dredge.Load(t.Context(), home)
			got := Outline(events)
			if err != nil {
				got += "error: " + err.Error() + "\n"
			}
			got = strings.NewReplacer(home+string(filepath.Separator), "").Replace(got)
			if os.Getenv("AIDR_UPDATE_GOLDEN") != "" {
				archive.Files[last].Data = []byte(got)
				Write(t, path, string(txtar.Format(archive)))
			}
			if diff := cmp.Diff(string(archive.Files[last].Data), got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			Check(t, events)
		})
	}
}

func archives(tb testing.TB) map[string]*txtar.Archive {
	paths, _ := filepath.Glob("testdata/*.txtar") // the pattern is valid
	if len(paths) == 0 {
		tb.Fatal("there is no testdata/*.txtar")
	}
	all := map[string]*txtar.Archive{}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		all[path] = archive
	}
	return all
}

// Home gives the test an empty home folder, and clears the variables that move agents' folders.
func Home(t *testing.T) string {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for _, name := range []string{
		"CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "COPILOT_HOME", "CLINE_DIR", "CLINE_DATA_DIR",
		"OPENCODE_CONFIG", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "APPDATA", "LOCALAPPDATA",
	} {
		t.Setenv(name, "")
	}
	return home
}

// Write creates a file and its folders. For a path that ends in .sql, it runs the
// text on a database at the path without that ending.
func Write(tb testing.TB, path, text string) {
	tb.Helper()
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	if database, ok := strings.CutSuffix(path, ".sql"); ok && err == nil {
		err = Database(tb, database, text).Close()
	} else if err == nil {
		err = os.WriteFile(path, []byte(text), 0o600)
	}
	if err != nil {
		tb.Fatal(err)
	}
}

// Database opens a SQLite file on one connection until the test ends, and runs statements on it.
func Database(tb testing.TB, path, statements string, args ...any) *sql.DB {
	tb.Helper()
	db, err := sql.Open("sqlite", path+"?_pragma=synchronous(off)")
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = db.Close() })
	db.SetMaxOpenConns(1)
	if _, err := db.ExecContext(tb.Context(), statements, args...); err != nil {
		tb.Fatal(err)
	}
	return db
}

// Outline writes events with a line for each thread, message and gap.
func Outline(events []*schema.AgentEvent) string {
	var b strings.Builder
	names := map[string]string{}
	for _, e := range events {
		names[e.ID] = strings.TrimSuffix(e.SessionID+"/"+e.Thread, "/")
		fmt.Fprintf(&b, "%s %s", e.Source, names[e.ID])
		if e.ParentID != "" {
			parent, ok := names[e.ParentID]
			if !ok {
				parent = "(absent)"
			}
			fmt.Fprintf(&b, " parent=%s@%d", parent, e.ParentSeq)
		}
		if e.Mirrored {
			b.WriteString(" mirrored")
		}
		if e.CWD != "" {
			b.WriteString(" cwd=" + e.CWD)
		}
		for _, s := range e.DeclaredServers {
			b.WriteString(" +" + s.Name)
		}
		b.WriteString("\n" + Messages(e))
		for _, g := range e.Gaps {
			fmt.Fprintf(&b, "  gap at line %d: %s\n", g.Line, g.Reason)
		}
	}
	return b.String()
}

// Messages is the part of an Outline that shows one event's messages.
func Messages(e *schema.AgentEvent) string {
	var b strings.Builder
	for _, m := range e.Messages {
		fmt.Fprintf(&b, "  %d %s", m.Seq, strings.TrimSuffix(string(m.Type)+"/"+string(m.Origin), "/"))
		if m.Content != "" {
			fmt.Fprintf(&b, " %q", m.Content)
		}
		for _, c := range m.ToolCalls {
			fmt.Fprintf(&b, " %s(%s) %s->%d", c.Name(), c.Arguments, c.Status, c.ResultSeq)
		}
		b.WriteByte('\n')
	}
	return b.String()
}
