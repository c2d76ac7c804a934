// Package auditcmd holds the command that judges servers' source.
package auditcmd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/auditing"
	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/node"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/internal/source/condemned"
	"github.com/aidr/aidr/schema"
)

const (
	formatText  = "text"
	formatSARIF = "sarif"
)

// row is one server's result, and a line of --json.
type row struct {
	schema.Audit
	// Path is the folder that the findings' files are in.
	Path      string         `json:"path,omitempty"`
	Remote    bool           `json:"remote,omitempty"`
	Condemned bool           `json:"condemned,omitempty"`
	Change    *source.Change `json:"change,omitempty"`
	// Reanalyzed counts the sessions that were judged again because of this audit.
	Reanalyzed int `json:"reanalyzed,omitempty"`
}

type auditRun struct {
	env          *app.Env
	path         string
	name, format string
	// incomplete is set when a list of servers could not be read.
	incomplete bool
}

// Commands returns this package's commands.
func Commands(env *app.Env) []*cobra.Command {
	a := &auditRun{env: env}
	cmd := &cobra.Command{
		Use:   "audit [DIR]",
		Short: "Judge the source code of MCP servers",
		Long: "Compares what each of a server's tools says with what its code reaches. It reads Python,\n" +
			"JavaScript, TypeScript, Go and Starlark, and never runs or downloads a server. DIR may also be\n" +
			"the server's entry file. With no path, it audits every server that your agents have configured.\n\n" +
			"A malicious server is condemned: the guard quarantines it, and the sessions that used it are\n" +
			"judged again. Exits with 1 if a server is malicious, and 3 if one is remote, missing or partly unread.",
		Example: "  aidr audit\n  aidr audit node_modules/some-mcp-server\n  aidr audit . --format sarif > audit.sarif",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := a.check(args); err != nil {
				return err
			}
			return node.Run(cmd.Context(), env, node.Options{}, a.run)
		},
	}
	cmd.Flags().StringVar(&a.format, "format", formatText, "`form` of the output: text or sarif")
	cmd.Flags().StringVar(&a.name, "name", "", "the `name` that agents know DIR's server by (default: as configured, or the folder's)")
	return []*cobra.Command{cmd}
}

func (a *auditRun) check(args []string) error {
	switch {
	case a.format != formatText && a.format != formatSARIF:
		return fmt.Errorf("--format is text or sarif, not %q", a.format)
	case a.format == formatSARIF && a.env.JSON:
		return errors.New("--json and --format sarif both write to stdout; leave one of them out")
	case len(args) == 0 && a.name != "":
		return errors.New("--name says what the server in DIR is called; give a DIR too")
	case len(args) == 0:
		return nil
	}
	a.path = args[0]
	if _, err := os.Stat(a.path); err != nil {
		return fmt.Errorf("cannot audit %q: %w; give the folder or entry file of a server", a.path, errors.Unwrap(err))
	}
	return nil
}

func (a *auditRun) run(ctx context.Context, n *node.Node) error {
	targets, err := a.targets(ctx, source.NewFinder(n.Config, n.Store))
	if err != nil {
		return err
	}
	var rows []row
	for _, t := range targets {
		r, err := a.audit(ctx, n, t)
		if err == nil {
			err = a.print(r)
		}
		if err != nil {
			return err
		}
		rows = append(rows, r)
	}
	if a.format == formatSARIF {
		if err := writeSARIF(a.env.Stdout, rows); err != nil {
			return err
		}
	}
	a.summarize(rows, source.Inspected(n.Settings))
	switch {
	case slices.ContainsFunc(rows, func(r row) bool { return r.Verdict == schema.Malicious || r.Condemned }):
		return app.Found
	case a.incomplete || slices.ContainsFunc(rows, func(r row) bool { return r.Verdict == schema.Inconclusive }):
		return app.Incomplete
	}
	return nil
}

func (a *auditRun) audit(ctx context.Context, n *node.Node, t target) (r row, err error) {
	r = row{Path: t.Folder, Remote: t.Remote}
	if t.Digest == "" {
		r.Audit = source.Unread(t.Server)
		r.JudgedAt = time.Now().UTC()
		return r, nil
	}
	defer a.env.StartProgress("auditing " + t.Name).Done()
	in := schema.ServerAuditInput{Server: t.Server, Settings: n.Settings, Apart: t.namesake}
	out, err := auditing.Run(ctx, n.Client, in)
	if err != nil {
		return r, err
	}
	if r.Audit, err = (auditing.Auditor{Store: n.Store}).Result(ctx, in, time.Now()); err != nil {
		return r, err
	}
	list, err := condemned.Load(ctx, n.Store)
	if err == nil {
		err = list.WriteFile(n.Config.DataDir)
	}
	if err != nil {
		return r, err
	}
	r.Condemned = slices.ContainsFunc(list.Servers, func(e condemned.Entry) bool { return e.Server == t.Name && e.Digest == t.Digest })
	if out.Reanalysis != "" {
		var done schema.ReanalysisProgress
		if err := n.Client.GetWorkflow(ctx, schema.ReanalysisWorkflowID(out.Reanalysis), "").Get(ctx, &done); err != nil {
			return r, fmt.Errorf("judge the sessions that used %q again: %w", t.Name, err)
		}
		r.Reanalyzed = done.Done - done.Failed
	}
	r.Change, err = source.Track(ctx, n.Store, t.Found, time.Now())
	return r, err
}
