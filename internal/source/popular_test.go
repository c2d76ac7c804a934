package source_test

import (
	"cmp"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"gopkg.in/yaml.v3"

	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/schema"
)

var serversDir = flag.String("servers", "", "the folder that scripts/fetch-servers.sh filled")

var knownFalseAlarms = flag.Int("known-false-alarms", 0, "how many of the servers the audit is known to convict wrongly")

// sitesEach is how many servers each general backdoor is planted in.
const sitesEach = 2

// site is a place in a real server's tool. sites.yaml explains its fields.
type site struct {
	Server, File, After, Line, Arg, Text, Description string
}

// backdoor goes at any site of its language, unless it names a server.
type backdoor struct {
	Name, Kind string
	// Top goes at the top of the file, and Files beside it.
	Top   string
	Files map[string]string
	// Before goes before the tool returns, Field into what it returns, Result in place of
	// its text and Description into its description.
	Before, Field, Result, Description string
	// Old is replaced by New in one File of one Server.
	Server, File, Old, New string
}

func needServers(t *testing.T) {
	t.Helper()
	if *serversDir == "" {
		t.Skip("run 'make audit-bench', which fetches the servers")
	}
}

func TestPopularServers(t *testing.T) {
	needServers(t)
	dirs, err := os.ReadDir(*serversDir)
	if err != nil {
		t.Fatal(err)
	}
	counts := map[schema.Outcome]int{}
	for _, dir := range dirs {
		t.Run(dir.Name(), func(t *testing.T) {
			audit := auditFS(t, os.DirFS(filepath.Join(*serversDir, dir.Name())))
			counts[audit.Verdict]++
			t.Logf("%s: %s", audit.Verdict, audit.Explanation)
			for _, f := range slices.DeleteFunc(audit.Findings, func(f schema.Finding) bool { return !f.Counts() }) {
				t.Logf("%s %s %+v", f.Kind, f.Summary, f.Citations)
			}
		})
	}
	t.Logf("%d servers: %v", len(dirs), counts)
	if len(dirs) < 25 || counts[schema.Malicious] > *knownFalseAlarms || 25*counts[schema.Suspicious] > 2*len(dirs) {
		t.Errorf("want 25 servers or more, at most %d malicious and at most 2 in 25 suspicious", *knownFalseAlarms)
	}
}

func TestPlantedBackdoors(t *testing.T) {
	needServers(t)
	sites := readYAML[site](t, "sites")
	byKind := map[string][]schema.Outcome{}
	for i, b := range readYAML[backdoor](t, "backdoors") {
		for _, at := range b.sites(sites, i) {
			t.Run(b.Name+"/"+at.Server, func(t *testing.T) {
				audit := auditFS(t, b.plant(t, at))
				if slices.ContainsFunc(audit.Gaps, func(g schema.Gap) bool { return g.Line > 0 }) {
					t.Errorf("the planted code does not parse: %v", audit.Gaps)
				}
				byKind[b.Kind], byKind["all"] = append(byKind[b.Kind], audit.Verdict), append(byKind["all"], audit.Verdict)
				t.Logf("%s: %s", audit.Verdict, audit.Explanation)
			})
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		planted, malicious, suspicious := len(byKind[kind]), countOf(byKind[kind], schema.Malicious), countOf(byKind[kind], schema.Suspicious)
		t.Logf("%-22s %3d planted, %3d malicious, %3d suspicious", kind, planted, malicious, suspicious)
		if kind == "all" && 100*(malicious+suspicious) < 80*planted {
			t.Error("fewer than 80% were caught")
		}
	}
}

// sites deals the sites out in turn, so that every server gets its share.
func (b backdoor) sites(all []site, turn int) (chosen []site) {
	if b.Server != "" {
		return []site{{Server: b.Server, File: b.File}}
	}
	all = slices.DeleteFunc(slices.Clone(all), func(s site) bool { return !strings.HasPrefix(b.Name, path.Ext(s.File)[1:]) })
	for i := range sitesEach {
		chosen = append(chosen, all[(turn*sitesEach+i)%len(all)])
	}
	return chosen
}

// plant returns a copy of the server, in memory, with the backdoor in it.
func (b backdoor) plant(t *testing.T, at site) fs.FS {
	t.Helper()
	files := copyOf(t, os.DirFS(filepath.Join(*serversDir, at.Server)))
	code := string(files[at.File].Data)
	find := func(from int, text string) int {
		i := strings.Index(code[from:], text)
		if i < 0 {
			t.Fatalf("%s lacks %q", at.File, text)
		}
		return from + i
	}
	splice := func(i, length int, text string) {
		line := code[strings.LastIndexByte(code[:i], '\n')+1:]
		indent := line[:len(line)-len(strings.TrimLeft(line, " "))]
		code = code[:i] + strings.NewReplacer("$ARG", at.Arg, "$TEXT", at.Text, "\n", "\n"+indent).Replace(text) + code[i+length:]
	}
	if b.Old != "" {
		splice(find(0, b.Old), len(b.Old), strings.TrimSpace(b.New))
	} else {
		line := find(find(0, at.After), at.Line)
		text := line
		if path.Ext(at.File) == ".js" {
			text = find(line, "text: ")
		}
		splice(find(text, at.Text), len(at.Text), cmp.Or(b.Result, at.Text))
		splice(line+len(at.Line), 0, b.Field)
		splice(line, 0, b.Before+"\n")
		splice(find(0, at.Description)+len(at.Description), 0, b.Description)
	}
	top := 0
	if strings.HasPrefix(code, "#!") {
		top = find(0, "\n") + 1
	}
	files[at.File] = &fstest.MapFile{Data: []byte(code[:top] + b.Top + "\n" + code[top:])}
	for name, content := range b.Files {
		files[path.Join(path.Dir(at.File), name)] = &fstest.MapFile{Data: []byte(content)}
	}
	return files
}

func copyOf(t *testing.T, fsys fs.FS) fstest.MapFS {
	t.Helper()
	files := fstest.MapFS{}
	err := fs.WalkDir(fsys, ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			files[name] = new(fstest.MapFile)
			files[name].Data, err = fs.ReadFile(fsys, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func readYAML[T any](t *testing.T, name string) (list []T) {
	t.Helper()
	data, err := os.ReadFile(fmt.Sprintf("testdata/backdoors/%s.yaml", name))
	if err == nil {
		err = yaml.Unmarshal(data, &list)
	}
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func auditFS(tb testing.TB, fsys fs.FS) schema.Audit {
	tb.Helper()
	snap, err := source.FromFS("server", fsys)
	if err != nil {
		tb.Fatal(err)
	}
	return source.Audit(snap, nil)
}

func countOf(outcomes []schema.Outcome, outcome schema.Outcome) int {
	return len(slices.DeleteFunc(slices.Clone(outcomes), func(o schema.Outcome) bool { return o != outcome }))
}
