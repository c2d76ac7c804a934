package inline

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/guard/proxy"
	"github.com/aidr/aidr/internal/safetext"
)

type proxyFlags struct {
	guard.Options
	name, agentID string
	url, listen   string
	headers       []string
}

func proxyCommand(env *app.Env) *cobra.Command {
	var f proxyFlags
	cmd := &cobra.Command{
		Use:   "proxy [flags] (-- COMMAND [ARG...] | --url URL)",
		Short: "Guard one MCP server, on stdio or HTTP",
		Long: "Stands between an MCP client and a server. With a command, it starts the server, speaks stdio\n" +
			"and exits with the server's code. With --url, it listens on loopback and relays HTTP.\n" +
			"Each objection is a line on stderr; with --json, every decision is.",
		Example: "  aidr guard proxy -- npx -y @modelcontextprotocol/server-filesystem ~/notes\n" +
			"  aidr guard proxy --url https://mcp.example.com/mcp --listen 127.0.0.1:8931",
		RunE: func(cmd *cobra.Command, command []string) error {
			switch {
			case (f.url == "") == (len(command) == 0):
				return errors.New("give either the server's command after --, or its --url; see 'aidr guard proxy --help'")
			case f.url == "" && (cmd.Flags().Changed("listen") || len(f.headers) > 0):
				return errors.New("--listen and --header go with --url")
			}
			return runProxy(cmd.Context(), env, f, command)
		},
	}
	flags := cmd.Flags()
	flags.SetInterspersed(false) // the server's own flags are not ours, even with no --
	addGuardFlags(cmd, &f.Options)
	flags.StringVar(&f.name, "name", "", "the server's `name` in policies, pins and audits (default: from its command or host)")
	flags.StringVar(&f.agentID, "agent-id", "", "`id` that the proxies of one agent share (default: the parent process)")
	flags.StringVar(&f.url, "url", "", "`URL` of a server that speaks HTTP")
	flags.StringVar(&f.listen, "listen", "127.0.0.1:0", "loopback `address` to listen on, with --url")
	flags.StringArrayVar(&f.headers, "header", nil, "`'Name: value'` to add to requests, in which $VARIABLES are expanded")
	return cmd
}

func runProxy(ctx context.Context, env *app.Env, f proxyFlags, command []string) error {
	collectLess()
	cfg, err := env.Config()
	if err != nil {
		return err
	}
	f.Warn = func(err error) { env.Warnf("%v", err) }
	f.OnDecision = func(d guard.Decision) { report(env, d) }
	g, err := guard.Open(cfg, f.Options)
	if err != nil {
		return err
	}
	defer func() {
		g.Tidy(context.WithoutCancel(ctx))
		if err := g.Close(); err != nil {
			f.Warn(err)
		}
	}()
	cwd, _ := os.Getwd() // without one, project grants and allowances do not apply
	session := g.Session(guard.Identity{Agent: "proxy", ID: cmp.Or(f.agentID, guard.ParentID()), CWD: cwd})
	defer session.Close()
	newProxy := func(server *guard.Server) *proxy.Proxy {
		if f.name != "" {
			server.Name, server.PinKey = f.name, f.name
		}
		return proxy.New(session, server, cfg.Guard.MaxFrameMiB<<20, f.Warn)
	}
	if f.url != "" {
		return serveHTTP(ctx, env, f, newProxy)
	}
	// A client that goes away must not end the proxy before the ledger is written.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	server := exec.Command(command[0], command[1:]...) //nolint:gosec,noctx // the user's own server, which Run stops in steps
	server.Stderr = env.Stderr
	code, err := newProxy(proxy.ServerFor(command)).Run(ctx, proxy.Pipes{In: env.Stdin, Out: env.Stdout}, server)
	if err == nil && code != 0 {
		return app.Exit(code)
	}
	return err
}

// report writes to stderr, since stdout is the protocol's.
func report(env *app.Env, d guard.Decision) {
	if env.JSON {
		line, _ := json.Marshal(d) // plain data
		env.Notef("%s", line)
		return
	}
	if d.Action == guard.Allow {
		return
	}
	mode := ""
	if d.Observed {
		mode = " (observed only)"
	}
	env.Warnf("%s%s %s: %s; see 'aidr guard why %s'", d.Action, mode, safetext.Line(d.Name(), 80), d.Reason, d.ID)
}
