// Package cli assembles the aidr command from its areas, one package each.
package cli

import (
	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/auditcmd"
	"github.com/aidr/aidr/internal/cli/cruciblecmd"
	"github.com/aidr/aidr/internal/cli/doctorcmd"
	"github.com/aidr/aidr/internal/cli/dredgecmd"
	"github.com/aidr/aidr/internal/cli/exportcmd"
	"github.com/aidr/aidr/internal/cli/fleetcmd"
	"github.com/aidr/aidr/internal/cli/gauntletcmd"
	"github.com/aidr/aidr/internal/cli/guardcmd"
	"github.com/aidr/aidr/internal/cli/judgecmd"
	"github.com/aidr/aidr/internal/cli/ledgercmd"
	"github.com/aidr/aidr/internal/cli/lenscmd"
	"github.com/aidr/aidr/internal/cli/operatecmd"
	"github.com/aidr/aidr/internal/cli/paycmd"
	"github.com/aidr/aidr/internal/cli/replaycmd"
	"github.com/aidr/aidr/internal/cli/respondcmd"
)

// Main runs aidr and returns its exit code.
func Main() int { return app.Main(areas...) }

// Root is the command tree, for its documentation.
func Root() *cobra.Command { return app.Root(app.NewEnv(), areas...) }

var areas = []app.Commands{
	judgecmd.Commands,
	doctorcmd.Commands,
	dredgecmd.Commands,
	auditcmd.Commands,
	lenscmd.Commands,
	replaycmd.Commands,
	operatecmd.Commands,
	respondcmd.Commands,
	fleetcmd.Commands,
	exportcmd.Commands,
	gauntletcmd.Commands,
	cruciblecmd.Commands,
	guardcmd.Commands,
	paycmd.Commands,
	ledgercmd.Commands,
}
