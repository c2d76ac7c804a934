// Command aidr-guard is 'aidr guard hook' and 'aidr guard proxy' alone. An agent
// starts a hook for every tool call, and this starts far faster than aidr does.
package main

import (
	"os"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/guardcmd/inline"
)

func main() { os.Exit(app.Main(inline.Commands)) }
