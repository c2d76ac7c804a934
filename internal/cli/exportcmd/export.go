package exportcmd

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/view"
	"github.com/aidr/aidr/internal/export"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/lenses"
)

const pollEvery = time.Second

type exporter struct {
	env            *app.Env
	format, cursor string
	follow         bool
}

func exportCommand(env *app.Env) *cobra.Command {
	x := &exporter{env: env}
	cmd := &cobra.Command{
		Use:   "export --format sarif|ocsf|csv",
		Short: "Write verdicts as SARIF, OCSF or CSV",
		Long: "Write the latest verdicts to stdout: every one but benign, unless filtered.\n" +
			"With --follow or --cursor, write what changed since the last run, with the guard's refusals.",
		Example: "  aidr export --format sarif > aidr.sarif\n  aidr export --format ocsf --follow >> aidr.ocsf.jsonl",
		Args:    cobra.NoArgs,
	}
	filters := view.AddFilterFlags(cmd)
	cmd.Flags().StringVar(&x.format, "format", "", "the `format`: sarif, ocsf or csv")
	cmd.Flags().BoolVar(&x.follow, "follow", false, "keep writing changes as they happen")
	cmd.Flags().StringVar(&x.cursor, "cursor", "", "`file` that remembers how far the last run got (default with --follow: one for each format in the data folder)")
	formats := []string{export.SARIF, export.OCSF, export.CSV}
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		filter, err := filters.Filter()
		if err != nil {
			return err
		}
		if err := x.check(filter); err != nil {
			return err
		}
		return view.Read(cmd.Context(), env, func(r *records.Records) error { return x.run(cmd.Context(), r, filter) })
	}
	return cmd
}

func (x *exporter) check(filter index.Filter) error {
	x.format = strings.ToLower(strings.TrimSpace(x.format))
	switch stream := x.follow || x.cursor != ""; {
	case x.format == "":
		return errors.New("choose a format: --format sarif, ocsf or csv")
	case stream && x.format == export.SARIF:
		return errors.New("a SARIF log is one document, so it cannot be followed; use --format ocsf or csv")
	case stream && filter.Limit > 0:
		return errors.New("--limit cannot go with --follow or --cursor; use --since to leave out old sessions")
	}
	return nil
}

func (x *exporter) run(ctx context.Context, r *records.Records, filter index.Filter) error {
	cfg, err := x.env.Config()
	if err != nil {
		return err
	}
	opts := export.Options{ConsoleURL: cfg.Alerts.ConsoleURL}
	if opts.Guidance, err = lenses.LoadGuidance(cfg); err != nil {
		return err
	}
	if x.follow && x.cursor == "" {
		x.cursor = filepath.Join(cfg.DataDir, "export-"+x.format+".cursor")
	}
	var cursor export.Cursor
	if x.cursor != "" {
		if cursor, err = export.LoadCursor(x.cursor); err != nil {
			return err
		}
	}
	opts.Resumed = cursor.Format != 0
	w, err := export.NewWriter(x.env.Stdout, x.format, opts)
	if err != nil {
		return err
	}
	host, _ := os.Hostname() // a refusal is worth having without it
	feed := export.Feed{Records: r, Filter: filter, DataDir: cfg.DataDir, Host: host}
	if x.cursor != "" {
		if opts.Resumed && x.follow {
			x.env.Notef("Going on from the cursor in %s; delete it to start again.", x.cursor)
		}
		return x.stream(ctx, feed, w, cursor)
	}
	n, err := feed.Latest(ctx, w)
	if err != nil {
		return err
	} else if n == 0 {
		x.env.Notef("No verdict matches. '%s' shows them all.", x.env.Hint("list"))
	}
	return w.Close()
}

// stream saves the cursor after it has written, so a crash repeats events and loses none.
func (x *exporter) stream(ctx context.Context, feed export.Feed, w export.Writer, cursor export.Cursor) error {
	for saved := (export.Cursor{}); ; {
		err := feed.Since(ctx, w, &cursor)
		if cursor != saved {
			if err := cursor.Save(x.cursor); err != nil {
				return err
			}
			saved = cursor
		}
		if !x.follow || (err != nil && ctx.Err() == nil) {
			return err
		}
		select {
		case <-time.After(pollEvery):
		case <-ctx.Done():
			return nil
		}
	}
}
