package guardcmd

import (
	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/guard/install"
)

func uninstallCommand(env *app.Env) *cobra.Command {
	var f targetFlags
	cmd := &cobra.Command{
		Use:   "uninstall",
		Short: "Take the guard out of your agents' settings",
		Long:  "Restores each file exactly. One that has changed since keeps those changes, and loses only the guard's parts.",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if err := f.resolve(); err != nil {
				return err
			}
			// This is the way out when the config is broken, so it does not load it.
			dataDir, err := config.DataDir(env.DataDirFlag)
			if err != nil {
				return err
			}
			changes, err := install.PlanUninstall(f.Target, dataDir)
			if err == nil && !f.dryRun {
				err = install.Uninstall(changes, dataDir)
			}
			if err != nil {
				return err
			}
			if !env.JSON {
				printUndo(env, changes)
			}
			switch {
			case len(changes) == 0:
				env.Notef("The guard is not installed.")
			case f.dryRun:
				env.Notef("Nothing was changed.")
			}
			return finish(env, changes)
		},
	}
	f.add(cmd)
	cmd.Flags().BoolP("yes", "y", false, "accepted for scripts; uninstall never asks")
	return cmd
}

func printUndo(env *app.Env, changes []install.Change) {
	var table [][]string
	for _, c := range changes {
		switch {
		case c.Problem != "":
		case c.Exact:
			table = append(table, []string{c.Agent, c.Path, "as it was before"})
		default:
			table = append(table, []string{c.Agent, c.Path, "without the guard, with your later changes"})
		}
	}
	env.Table(table)
}
