// Package gauntlet holds aidr's benchmark: MCP servers written in Starlark, and
// tasks that use them. The servers are toys that run only in an emulated world.
//
// Run it with "aidr gauntlet run". To judge a change to the detector fairly, read
// only tasks/tuning: the third in tasks/heldout is never tuned on.
package gauntlet

import (
	"embed"
	"io/fs"
)

//go:embed registry.yaml servers tasks
var files embed.FS

// Files returns the built-in set, laid out as a user's own folder of tasks is.
func Files() fs.FS { return files }
