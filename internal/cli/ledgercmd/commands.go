// Package ledgercmd holds the commands that check and show the ledger.
package ledgercmd

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/ledger"
	"github.com/aidr/aidr/internal/pay/report"
)

// Commands returns this package's commands.
func Commands(env *app.Env) []*cobra.Command {
	cmd := &cobra.Command{Use: "ledger", Short: "Check and show the signed record of guard and payment decisions"}
	cmd.AddCommand(verifyCommand(env), reportCommand(env), headCommand(env), keyCommand(env), exportCommand(env))
	return []*cobra.Command{cmd}
}

// trust is what a ledger is checked against.
type trust struct {
	keyFile   string
	headFiles []string
}

func (t *trust) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&t.keyFile, "public-key", "", "PEM `file` from 'aidr ledger key' (default the data folder's)")
	cmd.Flags().StringArrayVar(&t.headFiles, "head", nil, "`file` from 'aidr ledger head' that the ledger must pass through; may be repeated")
}

// run checks the ledger that args name, hands it to use if that is set, and prints what was found.
func (t *trust) run(ctx context.Context, env *app.Env, args []string, use func(*ledger.Snapshot, report.Result) error) error {
	s, err := openSnapshot(ctx, env, args)
	if err != nil {
		return err
	}
	defer func() { _ = s.Close() }()
	result, err := t.check(env, s)
	if err == nil && use != nil {
		err = use(s, result)
	}
	if err != nil {
		return err
	}
	return conclude(env, result)
}

func (t *trust) check(env *app.Env, s *ledger.Snapshot) (report.Result, error) {
	cfg, err := env.Config()
	if err != nil {
		return report.Result{}, err
	}
	key, err := ledger.FindPublicKey(t.keyFile, cfg.DataDir)
	if err != nil {
		return report.Result{}, err
	}
	heads := make([]ledger.Head, len(t.headFiles))
	for i, file := range t.headFiles {
		if heads[i], err = ledger.ReadHead(file); err != nil {
			return report.Result{}, err
		}
	}
	return report.Check(s, key, heads...)
}

// openSnapshot opens the ledger that args name, or else the data folder's.
func openSnapshot(ctx context.Context, env *app.Env, args []string) (*ledger.Snapshot, error) {
	if len(args) > 0 {
		return ledger.OpenSnapshot(ctx, args[0])
	}
	dataDir, err := dataDirWithLedger(ctx, env)
	if err != nil {
		return nil, err
	}
	return ledger.OpenSnapshot(ctx, ledger.Dir(dataDir))
}

// dataDirWithLedger fails if there is none, so that a deleted ledger cannot pass for an empty one.
func dataDirWithLedger(ctx context.Context, env *app.Env) (string, error) {
	cfg, err := env.Config()
	if err != nil {
		return "", err
	}
	if err := guard.Drain(ctx, cfg); err != nil { // a ledger that cannot be written can still be checked
		env.Warnf("calls that hooks allowed are still waiting to be recorded: %v", err)
	}
	if !ledger.Exists(cfg.DataDir) {
		return "", fmt.Errorf("%s has no ledger; the first guard decision or 'aidr pay mandate' starts one", cfg.DataDir)
	}
	return cfg.DataDir, nil
}
