package guard

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/config"
)

// Tidy does the work that can wait until no agent does: it drains the spool, and
// deletes what is older than the settings keep.
func (g *Guard) Tidy(ctx context.Context) {
	if g.broken != nil {
		return
	}
	g.warn(Drain(ctx, g.cfg))
	prune(g.path("vouchers"), voucherLife, nil)
	stamp := g.path("tidied")
	if info, err := os.Stat(stamp); err == nil && time.Since(info.ModTime()) < time.Hour {
		return
	}
	g.warn(replaceFile(stamp, nil))
	for _, dir := range []string{"sessions", "withheld", "holds"} {
		prune(g.path(dir), g.cfg.Guard.Keep, nil)
	}
	prune(g.path("state"), g.cfg.Guard.Keep, func(name string) bool {
		session, _, _ := strings.Cut(name, ".")
		_, err := os.Stat(g.path("sessions", session+".jsonl"))
		return err == nil
	})
}

// prune deletes a folder's old files, as far as it can.
func prune(dir string, age time.Duration, inUse func(name string) bool) {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if info, err := e.Info(); err == nil && time.Since(info.ModTime()) > age && (inUse == nil || !inUse(e.Name())) {
			_ = os.Remove(filepath.Join(dir, e.Name()))
		}
	}
}

// Forget deletes a guarded session, given the file that a scan read it from, with its
// state and withheld texts. Any other file is left alone. The ledger keeps its entries.
func Forget(cfg *config.Config, transcript string) error {
	name, ok := strings.CutSuffix(filepath.Base(transcript), ".jsonl")
	if !ok || resolved(filepath.Dir(transcript)) != resolved(path(cfg, "sessions")) {
		return nil
	}
	var err error
	for _, dir := range []string{"withheld", "state", "sessions"} {
		entries, _ := os.ReadDir(path(cfg, dir)) // it may never have been needed
		for _, e := range entries {
			if strings.HasPrefix(e.Name(), name+".") {
				err = errors.Join(err, os.Remove(path(cfg, dir, e.Name())))
			}
		}
	}
	return err
}
