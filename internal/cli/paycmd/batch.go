package paycmd

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/ledger"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/pay/casework"
	"github.com/aidr/aidr/internal/pay/report"
)

type batch struct {
	runner
	reportFile string
	tally      map[pay.Decision]int
	total, bad int
}

func batchCommand(env *app.Env) *cobra.Command {
	b := &batch{runner: runner{env: env}, tally: map[pay.Decision]int{}}
	cmd := &cobra.Command{
		Use:   "batch FILE|-",
		Short: "Decide a file of cases, one a line",
		Long: "Decides the cases in order, and does not wait for holds. A bad line is reported and the rest go on.\n" +
			"Exits with 1 if any case was not approved, else with 3 if any line was bad.",
		Args: cobra.ExactArgs(1),
		RunE: withAuthority(env, func(ctx context.Context, a *pay.Authority, args []string) error {
			data, err := readInput(env, args[0])
			if err != nil {
				return err
			}
			if ctx, err = b.start(ctx, a); err != nil {
				return err
			}
			defer b.stop()
			if err := b.decideAll(ctx, args[0], data); err != nil {
				return err
			}
			return b.conclude(ctx)
		}),
	}
	b.addFlags(cmd)
	cmd.Flags().StringVar(&b.reportFile, "report", "", "also write the ledger's HTML report to this `file`")
	return cmd
}

func (b *batch) decideAll(ctx context.Context, name string, data []byte) error {
	for f, err := range casework.ReadClaims(data) {
		if err != nil {
			b.env.Warnf("%s: %v", name, err)
			b.bad++
			continue
		}
		warnIgnored(b.env, fmt.Sprintf("%s: line %d", name, f.Line), f)
		row, err := b.decide(ctx, f)
		if err != nil {
			return fmt.Errorf("%s: line %d: %w; the cases before it are decided", name, f.Line, err)
		}
		if err := printOutcome(b.env, row); err != nil {
			return err
		}
		b.total++
		b.tally[row.Decision]++
	}
	if b.total+b.bad == 0 {
		return fmt.Errorf("%s holds no cases", name)
	}
	return nil
}

func (b *batch) conclude(ctx context.Context) error {
	head, err := b.authority.Ledger().Head(ctx)
	if err != nil {
		return err
	}
	b.env.Notef("\n%s\nThe ledger is intact, and its head is entry %d, %s.", b.summary(), head.Entries, head.Hash)
	if b.tally[pay.Held] > 0 {
		b.env.Notef("See what waits for a person with 'aidr pay list --held'.")
	}
	if b.reportFile != "" {
		if err := b.writeReport(ctx); err != nil {
			return err
		}
	}
	switch {
	case b.tally[pay.Approved] < b.total:
		return app.Found
	case b.bad > 0:
		return app.Incomplete
	}
	return nil
}

func (b *batch) summary() string {
	var parts []string
	for _, d := range []pay.Decision{pay.Approved, pay.Held, pay.Blocked, pay.Rejected, pay.Expired} {
		if b.tally[d] > 0 || d == pay.Approved {
			parts = append(parts, fmt.Sprintf("%d %s", b.tally[d], d))
		}
	}
	text := fmt.Sprintf("%s: %s.", app.Count(b.total, "case"), strings.Join(parts, ", "))
	if b.bad > 0 {
		text += fmt.Sprintf(" %s could not be read.", app.Count(b.bad, "line"))
	}
	return text
}

func (b *batch) writeReport(ctx context.Context) error {
	s, err := ledger.OpenSnapshot(ctx, ledger.Dir(b.node.Config.DataDir))
	if err != nil {
		return err
	}
	defer func() { _ = s.Close() }()
	result, err := report.Check(s, b.authority.PublicKey())
	if err != nil {
		return err
	}
	if err := report.Write(b.reportFile, s, result, time.Now()); err != nil {
		return err
	}
	b.env.Notef("Wrote %s.", b.reportFile)
	if !result.OK {
		return result.Broken
	}
	return nil
}
