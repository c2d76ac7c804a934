package doctorcmd

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/view"
	"github.com/aidr/aidr/internal/cluster"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/internal/uplink"
	"github.com/aidr/aidr/schema"
)

// checkStore reports whether the store can be used. One in the data folder gets no row.
func (d *doctor) checkStore(ctx context.Context) bool {
	if !d.cfg.Store.Shared() {
		return true
	}
	st, err := records.OpenStore(ctx, d.cfg)
	if err != nil {
		d.report("store", broken, "%v", err)
		return false
	}
	if err := tryWriting(ctx, st); err != nil {
		d.report("store", broken, "it can be read, and not written: %v", err)
	} else {
		d.report("store", fine, "bucket %s at %s; it creates, lists and deletes", d.cfg.Store.Bucket, d.cfg.Store.Endpoint)
	}
	return true
}

func tryWriting(ctx context.Context, st *store.Store) error {
	key := "doctor/" + rand.Text()
	if err := st.Create(ctx, key, struct{}{}); err != nil {
		return err
	}
	_, err := st.Keys(ctx, key)
	return errors.Join(err, st.Delete(ctx, key))
}

// checkIndex is checkStore for the index.
func (d *doctor) checkIndex(ctx context.Context) bool {
	if !d.cfg.Index.Shared() {
		return true
	}
	x, err := records.OpenIndex(ctx, d.cfg)
	if err != nil {
		d.report("index", broken, "%v", err)
		return false
	}
	defer x.Close()
	d.report("index", fine, "PostgreSQL answers, and has aidr's tables")
	return true
}

func (d *doctor) checkCluster(ctx context.Context) {
	t := d.cfg.Temporal
	queues, err := cluster.Inspect(ctx, t)
	switch {
	case errors.Is(err, cluster.ErrNotSetUp):
		d.report("temporal", warning, "%s answers, but %v; the first '%s' does that", t.Address, err, d.env.Hint("worker"))
	case err != nil:
		d.report("temporal", broken, "%v", err)
	case t.TLS == nil:
		d.report("temporal", fine, "namespace %s at %s, without TLS", t.Namespace, t.Address)
	default:
		d.report("temporal", fine, "namespace %s at %s, over TLS", t.Namespace, t.Address)
	}
	if !d.cfg.Store.Shared() || !d.cfg.Index.Shared() {
		d.report("temporal", warning, "the store or the index is in the data folder, so every process on this namespace must use that same folder")
	}
	if err == nil {
		d.checkQueues(queues)
	}
}

func (d *doctor) checkQueues(queues map[string]cluster.Queue) {
	var s schema.Settings
	d.cfg.Models.Apply(&s)
	needed := map[string]bool{schema.QueueCPU: true, schema.QueueSifter: s.Sifter != nil, schema.QueueInspector: s.Inspector != nil}
	for _, name := range cluster.AllQueues() {
		q, waiting := queues[name], "nothing waiting"
		if q.Waiting > 0 {
			waiting = fmt.Sprintf("%s waiting, for up to %s", app.Count(q.Waiting, "task"), view.Duration(q.Oldest))
		}
		switch {
		case q.Workers > 0:
			d.report("queue", fine, "%s: %s in the last minutes, %s", name, app.Count(q.Workers, "worker"), waiting)
		case needed[name] || q.Waiting > 0:
			d.report("queue", broken, "%s: no worker, %s; start '%s'", name, waiting, d.env.Hint("worker --queues "+name))
		default:
			d.report("queue", unused, "%s: no worker, %s", name, waiting)
		}
	}
}

func (d *doctor) checkEnrolment(ctx context.Context) {
	s, err := uplink.Inspect(ctx, d.cfg.DataDir)
	switch {
	case err != nil:
		d.report("fleet", broken, "%v", err)
		return
	case s.Server == "":
		return
	case s.Contact != nil:
		d.report("fleet", broken, "enrolled as %s, but %v", s.Name, s.Contact)
	default:
		d.report("fleet", fine, "enrolled as %s; %s accepts its token", s.Name, s.Server)
	}
	if spooled := app.Count(s.Spooled, "session"); s.Running {
		d.report("watch", fine, "running, with %s in the spool", spooled)
	} else {
		d.report("watch", warning, "not running, with %s in the spool; start '%s'", spooled, d.env.Hint("watch --server "+s.Server))
	}
}
