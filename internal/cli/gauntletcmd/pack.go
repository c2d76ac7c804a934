package gauntletcmd

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/gauntlet/corpus"
)

func packCommand(env *app.Env) *cobra.Command {
	return convertCommand(env, (*corpus.Set).WritePack, "`file` for the pack", &cobra.Command{
		Use:   "pack [SET…] --out FILE",
		Short: "Write a set as one JSON Lines file, with a manifest",
	})
}

func unpackCommand(env *app.Env) *cobra.Command {
	return convertCommand(env, (*corpus.Set).Unpack, "new `folder` for the sessions", &cobra.Command{
		Use:   "unpack [SET…] --out FOLDER",
		Short: "Write a set as a folder, with a file for each session",
	})
}

func convertCommand(env *app.Env, write func(*corpus.Set, string) error, outHelp string, cmd *cobra.Command) *cobra.Command {
	var sel selection
	sel.addFlags(cmd)
	out := cmd.Flags().String("out", "", outHelp)
	cmd.Long = cmd.Short + ". Transcripts are redacted.\n\n" + setHelp
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *out == "" {
			return fmt.Errorf("say where to write, with --out; see '%s --help'", cmd.CommandPath())
		}
		set, err := sel.open(cmd.Context(), env, args)
		if err != nil {
			return err
		}
		if err := write(set, *out); err != nil {
			return err
		}
		env.Notef("Wrote %s and %s to %s.", app.Count(len(set.Samples), "session"), app.Count(len(set.Snapshots), "server"), *out)
		return incomplete(set)
	}
	return cmd
}
