package fleetcmd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/view"
	"github.com/aidr/aidr/internal/dredge"
	"github.com/aidr/aidr/internal/seen"
	"github.com/aidr/aidr/internal/uplink"
	"github.com/aidr/aidr/internal/watch"
)

// tokenEnv holds the ingest token that a host enrols with. No flag does, since others can read a command line.
const tokenEnv = "AIDR_TOKEN"

// remoteRun is watch on a fleet's host, where no Temporal runs.
type remoteRun struct {
	env                         *app.Env
	server, tokenFile, ca, name string
	once                        bool

	sent, problems atomic.Int64
}

func (r *remoteRun) addFlags(cmd *cobra.Command) {
	f := cmd.Flags()
	f.StringVar(&r.server, "server", "", "send sessions to the fleet's server at this `URL`, and judge none here")
	f.StringVar(&r.tokenFile, "token-file", "", "`file` with an ingest token to enrol with (default $"+tokenEnv+")")
	f.StringVar(&r.ca, "ca", "", "PEM `file` of the authority that signed the server's certificate")
	f.StringVar(&r.name, "name", "", "`name` to enrol under (default the host name)")
	f.BoolVar(&r.once, "once", false, "with --server, send what has changed and exit")
}

// wanted reports whether --server was given. An empty one, from a variable that is not
// set, must not pass for a watch that reports to no one.
func (r *remoteRun) wanted(cmd *cobra.Command) (bool, error) {
	if cmd.Flags().Changed("server") {
		return true, nil
	} else if r.once || r.tokenFile+r.ca+r.name != "" {
		return false, errors.New("--token-file, --ca, --name and --once go with --server")
	}
	return false, nil
}

// run calls newWatcher only once the host has the fleet's key.
func (r *remoteRun) run(ctx context.Context, newWatcher func() (*watch.Watcher, error)) (err error) {
	cfg, err := r.env.Config()
	if err != nil {
		return err
	}
	options, err := r.options()
	if err != nil {
		return err
	}
	u, err := uplink.Open(ctx, cfg, options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, u.Close()) }()
	if u.Enrolled {
		r.env.Notef("Enrolled with %s as %s.", options.Server, u.Name())
	}
	w, err := newWatcher()
	if err != nil {
		return err
	}
	find := w.Find
	w.Find = func(ctx context.Context) ([]dredge.Unit, error) {
		units, err := find(ctx)
		u.Files.Store(int64(len(units)))
		return units, err
	}
	w.Deliver, w.Warn, w.Delivered = u.Deliver, u.Warn, seen.Open[struct{}](u.CachePath("watched"))
	if r.once {
		return r.sendOnce(ctx, w, u)
	}
	_, _ = w.Find(ctx) // so that the first heartbeat has the count; Run reports a failure
	r.env.Notef("Watching. A session goes to %s after %s of quiet, or every %s while it runs.", options.Server, view.Duration(w.Quiet), view.Duration(w.Interval))
	var link sync.WaitGroup
	link.Go(func() { u.Run(ctx) })
	w.Run(ctx)
	link.Wait()
	return nil
}

func (r *remoteRun) sendOnce(ctx context.Context, w *watch.Watcher, u *uplink.Uplink) error {
	if err := w.Once(ctx); err != nil {
		return err
	}
	if err := u.Once(ctx); ctx.Err() != nil {
		return context.Cause(ctx)
	} else if err != nil {
		r.warn(err)
	}
	r.env.Notef("Sent %s; %d left in the spool.", app.Count(int(r.sent.Load()), "session"), u.Waiting())
	if r.problems.Load() > 0 || u.Waiting() > 0 {
		return app.Incomplete
	}
	return nil
}

func (r *remoteRun) options() (o uplink.Options, err error) {
	o = uplink.Options{Name: r.name, Token: strings.TrimSpace(os.Getenv(tokenEnv)), Warn: r.warn, Sent: r.report}
	if o.Server, err = uplink.ServerURL(r.server); err != nil {
		return o, err
	}
	if r.ca != "" {
		if o.Authority, err = readText(r.ca); err != nil {
			return o, fmt.Errorf("--ca: %w", err)
		}
	}
	if r.tokenFile != "" {
		if o.Token, err = readText(r.tokenFile); err != nil {
			return o, fmt.Errorf("--token-file: %w", err)
		}
	}
	return o, nil
}

func (r *remoteRun) warn(err error) {
	r.problems.Add(1)
	r.env.Warnf("%v", err)
}

func (r *remoteRun) report(s uplink.Sent) {
	if r.sent.Add(1); r.env.JSON {
		_ = r.env.Row(s) // a closed stdout is no reason to stop sending
	}
}

// readText reads a file of ASCII as editors and shells save it. PowerShell's > writes UTF-16.
func readText(path string) (string, error) {
	data, err := os.ReadFile(path)
	text := strings.ReplaceAll(string(data), "\x00", "")
	for _, mark := range []string{"\uFEFF", "\xff\xfe", "\xfe\xff"} {
		text = strings.TrimPrefix(text, mark)
	}
	return strings.TrimSpace(text), err
}
