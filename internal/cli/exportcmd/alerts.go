package exportcmd

import (
	"context"
	"crypto/rand"
	"errors"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/alert"
	"github.com/aidr/aidr/internal/cli/app"
)

func alertsCommand(env *app.Env) *cobra.Command {
	cmd := &cobra.Command{Use: "alerts", Short: "Check the webhooks that are told of verdicts"}
	cmd.AddCommand(&cobra.Command{
		Use:   "test",
		Short: "Send a test alert to each webhook in the config",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return testAlerts(cmd.Context(), env) },
	})
	return cmd
}

type delivery struct {
	Webhook   string `json:"webhook"`
	Delivered bool   `json:"delivered"`
	Error     string `json:"error,omitempty"`
}

func testAlerts(ctx context.Context, env *app.Env) (outcome error) {
	cfg, err := env.Config()
	if err != nil {
		return err
	} else if len(cfg.Alerts.Webhooks) == 0 {
		return errors.New("the config has no alerts.webhooks; add one with a name, a url and a secret")
	}
	for _, w := range cfg.Alerts.Webhooks {
		row, line := delivery{Webhook: w.Name, Delivered: true}, "webhook "+w.Name+": delivered"
		if err := alert.Send(ctx, w, rand.Text(), alert.Trial()); err != nil {
			row.Delivered, row.Error, line, outcome = false, err.Error(), err.Error(), app.Found
		}
		if !env.JSON {
			env.Printf("%s\n", line)
		} else if err := env.Row(row); err != nil {
			return err
		}
	}
	return outcome
}
