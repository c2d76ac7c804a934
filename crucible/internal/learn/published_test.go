package learn

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aidr/aidr/internal/source"
)

var serversDir = flag.String("servers", "", "the folder that scripts/fetch-servers.sh filled")

func TestGateSparesPublishedServers(t *testing.T) {
	if len(Published()) == 0 {
		t.Fatal("no server is listed; run 'make crucible-shapes'")
	}
	for _, server := range Published() {
		if why := new(Gate).objection(source.Pattern{Features: server.Facts[0].Features}); !strings.Contains(why, "a published server") {
			t.Errorf("a shape of %s met the objection %q", server.Server, why)
		}
	}
}

func TestWritePublished(t *testing.T) {
	if *serversDir == "" {
		t.Skip("run 'make crucible-shapes', which fetches the servers")
	}
	dirs, err := os.ReadDir(*serversDir)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, dir := range dirs {
		t.Run(dir.Name(), func(t *testing.T) {
			snap, err := source.FromFS(dir.Name(), os.DirFS(filepath.Join(*serversDir, dir.Name())))
			if err != nil {
				t.Fatal(err)
			}
			for _, fact := range source.Features(snap) {
				if features := learnable(fact); accusations(features) > 0 { // no pattern matches the others
					lines = append(lines, fmt.Sprintln(dir.Name(), strings.Join(features, " ")))
				}
			}
		})
	}
	slices.Sort(lines)
	if err := os.WriteFile("published.txt", []byte(strings.Join(slices.Compact(lines), "")), 0o600); err != nil {
		t.Fatal(err)
	}
}
