package guardcmd

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/guard/policy"
	"github.com/aidr/aidr/internal/safefile"
)

func policyCommand(env *app.Env) *cobra.Command {
	cmd := &cobra.Command{Use: "policy", Short: "Write the starter policy, or check a policy"}
	cmd.AddCommand(&cobra.Command{
		Use:   "init [FILE]",
		Short: "Write the starter policy, by default where the guard reads it",
		Args:  cobra.MaximumNArgs(1),
		RunE: withPolicyPath(env, func(path string) error {
			err := safefile.Create(path, []byte(policy.Starter))
			if errors.Is(err, fs.ErrExist) {
				return fmt.Errorf("%s exists already; edit it, or name another file", path)
			}
			return cmp.Or(err, reportPolicy(env, path))
		}),
	}, &cobra.Command{
		Use:   "check [FILE]",
		Short: "Report any mistake in a policy",
		Args:  cobra.MaximumNArgs(1),
		RunE:  withPolicyPath(env, func(path string) error { return reportPolicy(env, path) }),
	})
	return cmd
}

func withPolicyPath(env *app.Env, run func(path string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		if len(args) > 0 {
			return run(args[0])
		}
		cfg, err := env.Config()
		if err != nil {
			return err
		}
		return run(guard.PolicyPath(cfg))
	}
}

func reportPolicy(env *app.Env, path string) error {
	p, err := (&policy.File{Path: path}).Current()
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w; 'aidr guard policy init' writes one", err)
	} else if err != nil {
		return err
	}
	if env.JSON {
		return env.Row(struct {
			Path       string        `json:"path"`
			Default    policy.Action `json:"default"`
			Tools      int           `json:"tools"`
			Allowances int           `json:"allowances"`
		}{path, p.Default, len(p.Tools), len(p.Allowances)})
	}
	env.Printf("%s is a good policy: default %s, %s, %s.\n", path, p.Default, app.Count(len(p.Tools), "tool rule"), app.Count(len(p.Allowances), "allowance"))
	return nil
}
