package doctorcmd

import (
	"cmp"
	"context"
	"net"
	"time"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/view"
	"github.com/aidr/aidr/internal/embedded/folder"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/ledger"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/settings"
)

const dialWait = 3 * time.Second

func (d *doctor) checkConfig(context.Context) {
	d.report("config", fine, "%s", cmp.Or(d.cfg.Path, "no file, so the defaults apply"))
	if _, err := d.env.Installation(); err != nil {
		d.report("data folder", broken, "%v", err)
		return
	}
	d.report("data folder", fine, "%s, private to this user", d.cfg.DataDir)
}

func (d *doctor) checkRecords(ctx context.Context) {
	if store, index := d.checkStore(ctx), d.checkIndex(ctx); !store || !index {
		return
	}
	if err := view.Read(ctx, d.env, func(r *records.Records) error { return d.countVerdicts(ctx, r) }); err != nil {
		d.report("verdicts", broken, "%v", err)
	}
}

func (d *doctor) countVerdicts(ctx context.Context, r *records.Records) error {
	if d.reindex {
		n, err := r.Rebuild(ctx)
		if err != nil {
			return err
		}
		d.report("index", fine, "%s indexed again", app.Count(n, "session"))
	}
	counts, err := r.Index.Count(ctx, index.Filter{})
	if err != nil {
		return err
	}
	d.report("verdicts", fine, "%s", view.Tally(counts))

	s, err := settings.Load(ctx, d.cfg, r.Store)
	if err != nil {
		d.report("rules", broken, "%v", err)
		return nil
	}
	stale, err := r.Index.IDs(ctx, index.Filter{StaleAgainst: new(settings.Digests(s))})
	if len(stale) > 0 {
		d.report("rules", warning, "older rules or guidance judged %s; run '%s'", app.Count(len(stale), "session"), d.env.Hint("reanalyze --stale"))
	} else if err == nil {
		d.report("rules", fine, "digest %s, and no verdict is stale", settings.RulesDigest(s))
	}
	return err
}

func (d *doctor) checkTemporal(ctx context.Context) {
	if d.cfg.Temporal.External() {
		d.checkCluster(ctx)
		return
	}
	server := folder.In(d.cfg.DataDir)
	if address, err := server.Address(); err == nil && listening(ctx, address) {
		d.report("temporal", fine, "in process, at %s; its certificate and key are in %s", address, server.KeyFile())
		return
	}
	d.report("temporal", fine, "in process; it starts when a command needs it")
}

func listening(ctx context.Context, address string) bool {
	conn, err := (&net.Dialer{Timeout: dialWait}).DialContext(ctx, "tcp", address)
	return err == nil && conn.Close() == nil
}

func (d *doctor) checkLedger(ctx context.Context) {
	if !ledger.Exists(d.cfg.DataDir) {
		return
	}
	l, err := ledger.Open(d.cfg.DataDir)
	if err == nil {
		defer l.Close()
		_, err = l.Head(ctx)
	}
	if err != nil {
		d.report("ledger", broken, "%v", err)
		return
	}
	d.report("ledger", fine, "its last entry is sound; '%s' checks them all", d.env.Hint("ledger verify"))
}
