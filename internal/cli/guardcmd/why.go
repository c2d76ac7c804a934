package guardcmd

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/schema"
)

// shownText is how much withheld text is printed without --full.
const shownText = 2000

func whyCommand(env *app.Env) *cobra.Command {
	var full bool
	cmd := &cobra.Command{
		Use:   "why ID",
		Short: "Show a decision's rule, origin and withheld text",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			cfg, err := env.Config()
			if err != nil {
				return err
			}
			x, err := guard.Explain(cmd.Context(), cfg, args[0])
			if err != nil {
				return err
			}
			if env.JSON {
				return env.Row(x)
			}
			if clipped := safetext.Clip(x.Withheld, shownText); !full && clipped != x.Withheld {
				x.Withheld = clipped + "\n(--full shows the rest)"
			}
			printExplanation(env, x)
			if next := nextStep(x); next != "" {
				env.Printf("\n%s\n", next)
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&full, "full", false, "print all of the withheld text")
	return cmd
}

func printExplanation(env *app.Env, x guard.Explanation) {
	table := [][]string{{"Decision", outcome(x.Decision) + ", " + clock(x.Time)}, {"Tool", x.Name()}}
	add := func(label, value string) {
		if value != "" {
			table = append(table, []string{label, value})
		}
	}
	add("Arguments", x.Arguments)
	add("Agent", x.Agent+", session "+x.Session)
	add("Project", x.Project)
	add("Rule", x.Rule)
	add("Reason", x.Reason)
	for _, detail := range x.Details {
		add("", detail)
	}
	if x.Payment != nil {
		add("Payment", fmt.Sprintf("%s, case %s", x.Payment.Decision, x.Payment.CaseID))
	}
	add("Lifted", x.PermittedBy)
	env.Table(table)

	var shown []string
	for _, f := range x.Findings {
		for _, c := range f.Citations {
			if heading := citationHeading(x, f, c); heading != "" && c.Quote != "" && !slices.Contains(shown, c.Quote) {
				shown = append(shown, c.Quote)
				env.Printf("\n%s:\n%s\n", safetext.Line(heading, 0), quoted(c.Quote))
			}
		}
	}
	if x.Withheld != "" && !slices.Contains(shown, x.Withheld) {
		env.Printf("\nThe whole text:\n%s\n", quoted(x.Withheld))
	}
}

func citationHeading(x guard.Explanation, f schema.Finding, c schema.Citation) string {
	origin := cmp.Or(x.Origins[c.Seq], "an earlier result")
	switch {
	case x.Event != guard.EventCall:
		return fmt.Sprintf("Found (%s, %s)", f.Severity, strings.TrimSuffix(f.Summary, "."))
	case c.Role == schema.CiteRequest:
		return "You asked"
	case c.Role == schema.CitePlanted:
		return "Untrusted text, from " + origin
	case c.Role == schema.CiteSecret:
		return "The secret, from " + origin
	}
	return ""
}

// quoted marks every line, so that untrusted text cannot pass for aidr's own.
func quoted(text string) string {
	return "  | " + strings.ReplaceAll(safetext.Block(strings.TrimSpace(text)), "\n", "\n  | ")
}

func nextStep(x guard.Explanation) string {
	switch {
	case x.Grant != nil && x.Grant.Time.After(x.Time):
		return fmt.Sprintf("Allowed by %s %s.", x.Grant.By, reach(*x.Grant))
	case x.Payment != nil && x.Payment.Decision == pay.Held:
		return "If you want it paid: aidr pay approve " + x.Payment.CaseID
	case x.Subject == "" || !x.Objects():
		return ""
	case x.Event == guard.EventDefinition || x.Barred:
		return "If you trust it: aidr guard allow " + x.ID
	}
	return "If this is what you want: aidr guard allow " + x.ID + " [--session | --project]"
}
