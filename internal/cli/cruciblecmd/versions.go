package cruciblecmd

import (
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/learnt"
	"github.com/aidr/aidr/internal/records"
)

func approveCommand(env *app.Env) *cobra.Command {
	return moveCommand(env, "approve", "Put a version in force: by default, the latest that waits", learnt.Pending, learnt.Promoted)
}

func rollbackCommand(env *app.Env) *cobra.Command {
	return moveCommand(env, "rollback", "Take a version back: by default, the latest in force", learnt.Promoted, learnt.RolledBack)
}

func moveCommand(env *app.Env, name, short string, from, to learnt.Status) *cobra.Command {
	return &cobra.Command{
		Use: name + " [VERSION]", Short: short, Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			var number int
			for _, arg := range args {
				if number, _ = strconv.Atoi(arg); number < 1 { // 0 if it is no number
					return fmt.Errorf("a version is a number from 'aidr crucible status', not %q", arg)
				}
			}
			return move(cmd.Context(), env, number, from, to)
		},
	}
}

func move(ctx context.Context, env *app.Env, number int, from, to learnt.Status) error {
	cfg, err := env.Config()
	if err != nil {
		return err
	}
	r, err := records.Open(ctx, cfg)
	if err != nil {
		return err
	}
	defer r.Close()
	v, err := learnt.Move(ctx, r.Store, number, from, to)
	if err == nil {
		err = learnt.Install(ctx, r.Store, cfg.DataDir)
	}
	switch {
	case err != nil:
		return err
	case env.JSON:
		return env.Row(v)
	}
	env.Printf("Version %d, with %s, is %s. 'aidr reanalyze --stale' applies this to earlier sessions.\n", v.Number, app.Count(len(v.Patterns), "pattern"), v.Status)
	return nil
}
