package paycmd

import (
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/pay/skills"
)

const tokenEnv = "AIDR_PAY_TOKEN" //nolint:gosec // the variable's name

func mcpCommand(env *app.Env) *cobra.Command {
	var transport, listen string
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve the payment checks to an agent, as MCP tools",
		Long: "Serves injection_scan, taint_untrusted, authorize_payment, verify_receipt and mandate_info.\n" +
			"Over HTTP, clients must send $" + tokenEnv + " as a bearer token.",
		Args: cobra.NoArgs,
		RunE: withAuthority(env, func(ctx context.Context, a *pay.Authority, _ []string) error {
			desk, err := newDesk(env, a)
			if err != nil {
				return err
			}
			server := skills.NewServer(desk)
			get := func(*http.Request) *mcp.Server { return server }
			switch transport {
			case "stdio":
				if err := server.Run(ctx, &mcp.StdioTransport{}); ctx.Err() == nil && !errors.Is(err, io.EOF) {
					return err
				}
				return nil
			case "streamable-http":
				return serveHTTP(ctx, env, listen, mcp.NewStreamableHTTPHandler(get, &mcp.StreamableHTTPOptions{Stateless: true}))
			case "sse":
				return serveHTTP(ctx, env, listen, mcp.NewSSEHandler(get, nil))
			}
			return fmt.Errorf("--transport is %q; use stdio, streamable-http or sse", transport)
		}),
	}
	cmd.Flags().StringVar(&transport, "transport", "stdio", "stdio, streamable-http or sse")
	cmd.Flags().StringVar(&listen, "listen", "127.0.0.1:8000", "`address` for the HTTP transports")
	return cmd
}

// serveHTTP needs a token even on loopback, where any local user or web page could spend the budget.
func serveHTTP(ctx context.Context, env *app.Env, address string, handler http.Handler) error {
	const shortest, largestBody = 16, 32 << 20
	token := os.Getenv(tokenEnv)
	if len(token) < shortest {
		return fmt.Errorf("set %s to a random text of %d characters or more, for clients to send as a bearer token", tokenEnv, shortest)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	server := &http.Server{ReadHeaderTimeout: 10 * time.Second, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte("Bearer "+token)) != 1 {
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "send "+tokenEnv+" as a bearer token", http.StatusUnauthorized)
			return
		}
		http.MaxBytesHandler(handler, largestBody).ServeHTTP(w, r)
	})}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	env.Notef("Serving MCP at http://%s/mcp", listener.Addr())
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
