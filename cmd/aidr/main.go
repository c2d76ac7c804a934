// Command aidr is detection and response for AI agents.
package main

import (
	"os"

	"github.com/aidr/aidr/internal/cli"
)

func main() { os.Exit(cli.Main()) }
