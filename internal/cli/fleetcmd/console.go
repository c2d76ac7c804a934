package fleetcmd

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/url"
	"os/user"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/console"
	"github.com/aidr/aidr/internal/console/signin"
	"github.com/aidr/aidr/internal/console/temporalui"
	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/node"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/internal/server"
	"github.com/aidr/aidr/internal/trust"
)

// openConsole mounts the console, and says how to sign in. A server that others
// can reach prints no link, since its output goes to logs that others can read.
func (r *serveRun) openConsole(ctx context.Context, n *node.Node, s *server.Server, authority *pay.Authority, address string) error {
	ui, err := temporalui.New(n.Client, n.Namespace)
	if err != nil {
		return err
	}
	console.Mount(s, console.Options{Pay: authority, Namespace: n.Namespace, TemporalUI: ui})
	if host, _, _ := net.SplitHostPort(n.Config.Serve.Listen); !trust.Loopback(host) || n.Config.Serve.BehindProxy {
		r.env.Notef("The console takes a token, or a link from: %s", r.env.Hint("signin"))
		return nil
	}
	link, err := signin.Desk{Store: n.Store}.Link(ctx, address, userName(), fleet.Admin)
	if err == nil {
		r.env.Notef("Open the console: %s\nThe link works once, within an hour. For another: %s", link, r.env.Hint("signin"))
	}
	return err
}

func signInCommand(env *app.Env) *cobra.Command {
	var role, base string
	cmd := &cobra.Command{
		Use:   "signin [NAME]",
		Short: "Print a link that signs one browser in to the console",
		Long: "The link works once, within an hour, and the browser stays signed in for 12 hours. Rulings\n" +
			"are recorded under NAME, which is this user by default. Run it with the server's config.",
		Example: "  aidr signin\n  aidr signin night-shift --role read --url https://aidr.example.com",
		Args:    cobra.MaximumNArgs(1),
	}
	cmd.Flags().StringVar(&role, "role", string(fleet.Admin), "read or admin")
	cmd.Flags().StringVar(&base, "url", "", "the console's `address` (default from serve.names and serve.listen)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		cfg, err := env.Config()
		if err != nil {
			return err
		}
		base = strings.TrimRight(cmp.Or(base, consoleAddress(cfg.Serve)), "/")
		if u, err := url.Parse(base); err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Host == "" || base != u.Scheme+"://"+u.Host {
			return fmt.Errorf("--url %q: write it like https://aidr.example.com, with no path", base)
		}
		name := cmp.Or(safetext.Line(cmp.Or(args...), 100), userName())
		return withRegistry(cmd.Context(), env, func(r fleet.Registry) error {
			link, err := signin.Desk{Store: r.Store}.Link(cmd.Context(), base, name, fleet.Role(role))
			if err != nil {
				return err
			} else if env.JSON {
				return env.Row(struct {
					URL     string    `json:"url"`
					Expires time.Time `json:"expires"`
				}{link, time.Now().Add(signin.LinkLife).UTC().Truncate(time.Second)})
			}
			env.Printf("%s\n", link)
			return nil
		})
	}
	return cmd
}

func consoleAddress(cfg config.Serve) string {
	host, port, _ := net.SplitHostPort(cfg.Listen)
	switch {
	case len(cfg.Names) > 0 && cfg.BehindProxy:
		return "https://" + cfg.Names[0]
	case len(cfg.Names) > 0:
		host = cfg.Names[0]
	case host == "" || net.ParseIP(host).IsUnspecified():
		host = "localhost"
	}
	if cfg.TLS.Cert != "" {
		return "https://" + net.JoinHostPort(host, port)
	}
	return "http://" + net.JoinHostPort(host, port)
}

func userName() string {
	if me, err := user.Current(); err == nil {
		return me.Username
	}
	return "admin"
}
