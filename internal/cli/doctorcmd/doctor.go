package doctorcmd

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/safetext"
)

type status string

const (
	fine    status = "ok"
	unused  status = "off"
	warning status = "warn"
	broken  status = "fail"
)

// finding is one row of the report.
type finding struct {
	Check  string `json:"check"`
	Status status `json:"status"`
	Detail string `json:"detail"`
}

type doctor struct {
	env     *app.Env
	cfg     *config.Config
	reindex bool
	broken  int
}

func doctorCommand(env *app.Env) *cobra.Command {
	d := &doctor{env: env}
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the set-up: config, data, the fleet, agents, models and the guard",
		Long:  "Says what aidr can and cannot see on this machine. Exits with 1 if something is broken.",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return d.run(cmd.Context()) },
	}
	cmd.Flags().BoolVar(&d.reindex, "reindex", false, "also index every verdict in the store again")
	return cmd
}

func (d *doctor) run(ctx context.Context) (err error) {
	if d.cfg, err = d.env.Config(); err != nil {
		d.report("config", broken, "%v", err)
		return app.Found
	}
	for _, check := range []func(context.Context){d.checkConfig, d.checkRecords, d.checkTemporal, d.checkEnrolment, d.checkAgents, d.checkModels, d.checkGuard, d.checkLedger} {
		check(ctx)
	}
	if d.broken > 0 {
		return app.Found
	}
	return ctx.Err()
}

func (d *doctor) report(check string, s status, format string, args ...any) {
	f := finding{Check: check, Status: s, Detail: fmt.Sprintf(format, args...)}
	if s == broken {
		d.broken++
	}
	if !d.env.JSON {
		d.env.Printf("%-4s  %-16s  %s\n", f.Status, f.Check, safetext.Line(f.Detail, 0))
	} else if err := d.env.Row(f); err != nil {
		d.broken++
	}
}
