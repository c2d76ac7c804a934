package inline

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/guard/proxy"
)

func serveHTTP(ctx context.Context, env *app.Env, f proxyFlags, newProxy func(*guard.Server) *proxy.Proxy) error {
	upstream, err := url.Parse(f.url)
	if err != nil || upstream.Host == "" || (upstream.Scheme != "http" && upstream.Scheme != "https") {
		return errors.New("--url must be a whole address, such as https://mcp.example.com/mcp")
	}
	headers, err := parseHeaders(f.headers)
	if err != nil {
		return err
	}
	address, err := loopbackAddress(f.listen)
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return fmt.Errorf("%w; choose another port with --listen", err)
	}
	p := newProxy(&guard.Server{Name: upstream.Hostname(), PinKey: upstream.Host + upstream.Path})
	server := &http.Server{Handler: p.Handler(upstream, headers), ReadHeaderTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })() // event streams never end by themselves
	env.Notef("Guarding %s. Point the client at http://%s%s", upstream.Host, listener.Addr(), upstream.Path)
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// loopbackAddress refuses other interfaces: the proxy has no login of its own, and
// may add the user's credentials to what it relays.
func loopbackAddress(listen string) (string, error) {
	if _, err := strconv.Atoi(listen); err == nil {
		listen = ":" + listen
	}
	host, port, err := net.SplitHostPort(listen)
	if host == "" {
		host = "127.0.0.1"
	}
	if err != nil || !proxy.IsLoopback(host) {
		return "", fmt.Errorf("--listen %q must be a loopback address, such as 127.0.0.1:8931", listen)
	}
	return net.JoinHostPort(host, port), nil
}

func parseHeaders(lines []string) (http.Header, error) {
	headers := http.Header{}
	for _, line := range lines {
		name, value, ok := strings.Cut(line, ":")
		if !ok || name == "" || strings.ContainsAny(name, " \t") {
			return nil, errors.New("write each --header as 'Name: value'")
		}
		var unset string
		value = os.Expand(strings.TrimSpace(value), func(variable string) string {
			v, ok := os.LookupEnv(variable)
			if !ok {
				unset = variable
			}
			return v
		})
		if unset != "" {
			return nil, fmt.Errorf("the header %s names a variable that is not set", name)
		}
		headers.Add(name, value)
	}
	return headers, nil
}
