package fleetcmd

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/view"
	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/records"
)

const mostDays = 36500

func tokenCommand(env *app.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "token",
		Short: "Create, list and revoke the API's tokens",
		Long:  "These work on the store, so run them with the server's config. The server need not be running.",
	}
	cmd.AddCommand(tokenCreateCommand(env), tokenListCommand(env), tokenRevokeCommand(env))
	return cmd
}

func tokenCreateCommand(env *app.Env) *cobra.Command {
	var role string
	var days int
	cmd := &cobra.Command{
		Use:   "create NAME --role ingest|read|admin",
		Short: "Make a token, and print it once",
		Long: "ingest  enrols hosts and sends sessions, and reads none\n" +
			"read    reads verdicts, transcripts, hosts and metrics\n" +
			"admin   does both, and rules on verdicts, re-analyses and manages tokens",
		Example: "  aidr token create laptops --role ingest --days 30\n  aidr token create siem --role read",
		Args:    cobra.ExactArgs(1),
	}
	cmd.Flags().StringVar(&role, "role", "", "ingest, read or admin")
	cmd.Flags().IntVar(&days, "days", 0, "let it expire after `N` days; hosts that it enrolled stay")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var expires time.Time
		switch {
		case role == "":
			return errors.New("give --role: ingest, read or admin")
		case days < 0 || days > mostDays:
			return errors.New("--days takes a number from 1 to 36500")
		case days > 0:
			expires = time.Now().AddDate(0, 0, days)
		}
		return withRegistry(cmd.Context(), env, func(r fleet.Registry) error {
			token, secret, err := r.CreateToken(cmd.Context(), args[0], fleet.Role(role), expires)
			if err != nil {
				return err
			} else if env.JSON {
				return env.Row(fleet.Issued{Token: token, Secret: secret})
			}
			env.Printf("%s\n", secret)
			env.Notef("Made %s token %s. Keep it now: only its hash is stored.", token.Role, token.ID)
			return nil
		})
	}
	return cmd
}

func tokenListCommand(env *app.Env) *cobra.Command {
	var all bool
	cmd := &cobra.Command{Use: "list", Short: "List the tokens", Args: cobra.NoArgs}
	cmd.Flags().BoolVar(&all, "all", false, "hosts' own tokens too")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return withRegistry(cmd.Context(), env, func(r fleet.Registry) error {
			tokens, err := r.Tokens(cmd.Context())
			if err != nil {
				return err
			}
			return printTokens(env, tokens, all)
		})
	}
	return cmd
}

func printTokens(env *app.Env, tokens []fleet.Token, all bool) error {
	rows := [][]string{{"ID", "ROLE", "STATE", "CREATED", "EXPIRES", "NAME"}}
	for _, t := range tokens {
		switch {
		case t.Host != "" && !all:
		case env.JSON:
			if err := env.Row(t); err != nil {
				return err
			}
		default:
			rows = append(rows, []string{t.ID, string(t.Role), t.State(time.Now()), view.Time(t.Created), view.Time(t.Expires), t.Name})
		}
	}
	if len(rows) > 1 {
		env.Table(rows)
	} else if !env.JSON {
		env.Notef("There are no tokens. Make one with: %s", env.Hint("token create NAME --role admin"))
	}
	return nil
}

func tokenRevokeCommand(env *app.Env) *cobra.Command {
	return &cobra.Command{
		Use:   "revoke ID|NAME",
		Short: "End a token, or a host's, at once",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return withRegistry(cmd.Context(), env, func(r fleet.Registry) error {
				token, err := r.Revoke(cmd.Context(), args[0])
				if err != nil {
					return err
				} else if env.JSON {
					return env.Row(token)
				}
				env.Printf("Revoked %s token %s (%s).\n", token.Role, token.ID, token.Name)
				return nil
			})
		},
	}
}

func withRegistry(ctx context.Context, env *app.Env, work func(fleet.Registry) error) error {
	return view.Read(ctx, env, func(r *records.Records) error { return work(fleet.Registry{Store: r.Store}) })
}
