package learn

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/aidr/aidr/internal/source"
)

// Each line is a server's name and the features of one of its facts. 'make crucible-shapes' writes it.
//
//go:embed published.txt
var published string

// Published returns the shapes of popular, honest servers. Real code does far more than
// Gauntlet's toys, so a pattern that spares only those could still convict much of it.
var Published = sync.OnceValue(func() (servers []Shapes) {
	for line := range strings.Lines(published) {
		fields := strings.Fields(line)
		if len(servers) == 0 || servers[len(servers)-1].Server != fields[0] {
			servers = append(servers, Shapes{Server: fields[0]})
		}
		last := &servers[len(servers)-1]
		last.Facts = append(last.Facts, source.Fact{Features: fields[1:]})
	}
	return servers
})
