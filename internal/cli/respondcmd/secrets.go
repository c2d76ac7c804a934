package respondcmd

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/view"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/respond"
	"github.com/aidr/aidr/internal/safetext"
)

func secretsCommand(env *app.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "secrets [ID]",
		Short: "List the credentials that have reached an agent, and so its model provider",
		Long: "Lists each credential once, by its fingerprint, with where it came from and where to revoke it.\n" +
			"With an id, it lists those of one session and its subagents. No value is printed or kept.",
		Example: "  aidr secrets --since 30d",
		Args:    cobra.MaximumNArgs(1),
	}
	filters := view.AddFilterFlags(cmd)
	cmd.Flags().Lookup("limit").Usage = "at most `N` credentials"
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		filter, err := filters.Filter()
		if err != nil {
			return err
		}
		return view.Read(cmd.Context(), env, func(r *records.Records) error {
			if len(args) > 0 {
				v, err := r.Index.Find(cmd.Context(), args[0])
				if err != nil {
					return err
				}
				filter.SessionID, filter.Source, filter.Host = v.SessionID, v.Source, v.Host
			}
			secrets, err := respond.Secrets(cmd.Context(), r.Index, filter)
			if err != nil {
				return err
			}
			unread, err := r.Index.Unread(cmd.Context(), filter)
			if err == nil {
				err = printSecrets(env, secrets)
			}
			if err == nil && warnUnread(env, unread) {
				return app.Incomplete
			}
			return err
		})
	}
	return cmd
}

func printSecrets(env *app.Env, secrets []respond.Secret) error {
	if len(secrets) == 0 {
		env.Notef("No credential was found in the scanned sessions.")
		return nil
	} else if env.JSON {
		return rows(env, secrets)
	}
	for _, s := range secrets {
		env.Printf("%s  %s\n", s.Fingerprint, oneLine(named(some(s.Names), s.Kind)))
		env.Printf("  from    %s\n", oneLine(some(s.Origins)))
		env.Printf("  first   %s, in %s at message %d\n", view.Time(s.First), view.ID(s.ID), s.Seq)
		env.Printf("  last    %s; %s of %s on %s\n", view.Time(s.Last), app.Count(s.Sessions, "session"), oneLine(some(s.Sources)), oneLine(cmp.Or(some(s.Hosts), "an unnamed host")))
		env.Printf("  revoke  %s\n\n", revocation(s.Revoke))
	}
	env.Printf("%s reached an agent. For the sessions that held one: %s\n", app.Count(len(secrets), "credential"), env.Hint("hunt "+secrets[0].Fingerprint))
	return nil
}

func named(name, kind string) string {
	if name == "" {
		return kind
	}
	return name + " (" + kind + ")"
}

func revocation(r redact.Revocation) string {
	if r.Provider == "" {
		return r.Where
	}
	return r.Provider + ": " + r.Where
}

// some spells the start of a list.
func some(list []string) string {
	const most = 3
	if len(list) <= most {
		return strings.Join(list, ", ")
	}
	return strings.Join(list[:most], ", ") + " and others"
}

func oneLine(s string) string { return safetext.Line(s, 0) }
