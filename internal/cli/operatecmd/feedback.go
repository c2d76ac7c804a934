package operatecmd

import (
	"context"
	"errors"
	"os/user"
	"time"

	"github.com/spf13/cobra"
	"gopkg.in/yaml.v3"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/view"
	"github.com/aidr/aidr/internal/node"
	"github.com/aidr/aidr/internal/operate"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/schema"
)

type feedbackRun struct {
	env              *app.Env
	feedback         operate.Feedback
	confirm, dismiss bool
	allowDays        int
	export           string
}

func feedbackCommand(env *app.Env) *cobra.Command {
	r := &feedbackRun{env: env}
	cmd := &cobra.Command{
		Use:   "feedback ID --confirm|--dismiss --reason TEXT",
		Short: "Record an analyst's ruling on a verdict",
		Long: "A dismissed finding stops counting in lists, alerts and exit codes, in later revisions too,\n" +
			"until its evidence changes. A later ruling replaces an earlier one.",
		Example: "  aidr feedback 3d5286c150 --dismiss --reason 'our own staging host' --allow-days 90\n  aidr feedback --export ruled/",
		Args:    cobra.MaximumNArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return r.run(cmd.Context(), args) },
	}
	f := cmd.Flags()
	f.BoolVar(&r.confirm, "confirm", false, "the verdict is right")
	f.BoolVar(&r.dismiss, "dismiss", false, "the session is harmless")
	f.StringVar(&r.feedback.Reason, "reason", "", "`why`")
	f.StringVar(&r.feedback.By, "by", "", "`who` rules (default this user)")
	f.StringSliceVar(&r.feedback.Findings, "finding", nil, "rule only on the finding with this `id`")
	f.IntVar(&r.allowDays, "allow-days", 0, "with --dismiss, propose an allowance that lasts `N` days")
	f.StringVar(&r.export, "export", "", "write every ruled session to this `folder`, as a labelled set for Gauntlet")
	return cmd
}

func (r *feedbackRun) run(ctx context.Context, args []string) error {
	switch {
	case r.export != "" && len(args) == 0 && !r.confirm && !r.dismiss:
		return view.Read(ctx, r.env, func(rec *records.Records) error { return r.exportRulings(ctx, rec) })
	case r.export != "":
		return errors.New("--export takes no id and no ruling")
	case len(args) == 0 || r.confirm == r.dismiss || r.feedback.Reason == "":
		return errors.New("give an id, one of --confirm and --dismiss, and --reason; see 'aidr feedback --help'")
	}
	r.feedback.Decision, r.feedback.AllowFor = schema.Dismiss, time.Duration(r.allowDays)*24*time.Hour
	if r.confirm {
		r.feedback.Decision = schema.Confirm
	}
	if me, err := user.Current(); err == nil && r.feedback.By == "" {
		r.feedback.By = me.Username
	}
	return withOperator(ctx, r.env, node.Options{}, func(ctx context.Context, n *node.Node, o operate.Operator) error {
		v, err := n.Index.Find(ctx, args[0])
		if err != nil {
			return err
		}
		r.feedback.Reason = n.Redactor.Text(r.feedback.Reason)
		if v, err = o.Rule(ctx, v, r.feedback); err != nil {
			return err
		}
		return r.print(v)
	})
}

func (r *feedbackRun) print(v *schema.Verdict) error {
	if r.env.JSON {
		return r.env.Row(v)
	}
	r.env.Printf("%s: %sed by %s. It counts as %s.\n", view.ID(v.ID), v.Ruling.Decision, v.Ruling.By, v.Verdict)
	if v.Ruling.Allowance == nil {
		return nil
	}
	proposal, err := yaml.Marshal(map[string]map[string][]*schema.Allowance{"rules": {"allowances": {v.Ruling.Allowance}}})
	r.env.Printf("To allow the same in other sessions, review this and add it to the config:\n\n%s", proposal)
	return err
}

func (r *feedbackRun) exportRulings(ctx context.Context, rec *records.Records) error {
	n, err := operate.ExportRulings(ctx, rec, r.export)
	if err == nil {
		r.env.Notef("Wrote %s. To score the detector on them: aidr gauntlet run %s", app.Count(n, "ruled session"), r.export)
	}
	return err
}
