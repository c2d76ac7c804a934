// Package paycmd holds the payment commands.
package paycmd

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/user"
	"time"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/pay/casework"
	"github.com/aidr/aidr/internal/rules"
)

// Commands returns this package's commands.
func Commands(env *app.Env) []*cobra.Command {
	cmd := &cobra.Command{
		Use:   "pay",
		Short: "Keep an agent's spending within what a person granted",
		Long: "A person signs a mandate. Each payment is checked against it and gets a signed receipt.\n" +
			"aidr only authorises: it never moves money. Start with 'aidr pay mandate --help'.",
	}
	cmd.AddCommand(
		mandateCommand(env), authorizeCommand(env), caseCommand(env), batchCommand(env), listCommand(env), showCommand(env),
		settleCommand(env, true), settleCommand(env, false), verifyCommand(env), mcpCommand(env),
	)
	return []*cobra.Command{cmd}
}

// withAuthority runs a command on the data folder's ledger.
func withAuthority(env *app.Env, run func(ctx context.Context, a *pay.Authority, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		cfg, err := env.Config()
		if err != nil {
			return err
		}
		a, err := pay.Open(cfg)
		if err != nil {
			return err
		}
		defer func() { _ = a.Close() }() // every decision is on disk already
		return run(cmd.Context(), a, args)
	}
}

// newDesk returns a desk with the user's rules and no model.
func newDesk(env *app.Env, a *pay.Authority) (*casework.Desk, error) {
	cfg, err := env.Config()
	if err != nil {
		return nil, err
	}
	set, err := rules.Load(cfg)
	if err != nil {
		return nil, err
	}
	opts, err := set.Options()
	opts.Now = time.Now()
	return &casework.Desk{Authority: a, Rules: opts}, err
}

// readInput reads a file, or standard input for "-".
func readInput(env *app.Env, path string) ([]byte, error) {
	const limit = 256 << 20
	in := env.Stdin
	if path != "-" {
		f, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer func() { _ = f.Close() }()
		in = f
	}
	data, err := io.ReadAll(io.LimitReader(in, limit+1))
	if err == nil && len(data) > limit {
		err = fmt.Errorf("%s is over %d MB; split it", path, limit>>20)
	}
	return data, err
}

func currentUser() string {
	if u, err := user.Current(); err == nil {
		return u.Username
	}
	return ""
}

func mustRequire(cmd *cobra.Command, flags ...string) {
	for _, flag := range flags {
		cobra.CheckErr(cmd.MarkFlagRequired(flag))
	}
}
