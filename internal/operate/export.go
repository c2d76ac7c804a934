package operate

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/safefile"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// ExportRulings writes each ruled session's redacted transcript under dir/malicious
// or dir/benign, and returns how many it wrote.
func ExportRulings(ctx context.Context, r *records.Records, dir string) (int, error) {
	verdicts, err := r.Index.List(ctx, index.Filter{Ruled: true})
	if err != nil {
		return 0, err
	}
	written := 0
	for i := range verdicts {
		v := &verdicts[i]
		label := Label(v)
		for _, earlier := range []schema.Outcome{schema.Malicious, schema.Benign} {
			if err := os.Remove(filepath.Join(dir, string(earlier), v.ID+".jsonl")); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return written, err
			}
		}
		if label == "" {
			continue
		}
		ev, err := r.Store.GetEvent(ctx, v.Transcript)
		if err != nil {
			return written, err
		}
		line, err := json.Marshal(ev)
		if err == nil {
			err = safefile.Write(filepath.Join(dir, string(label), v.ID+".jsonl"), append(line, '\n'))
		}
		if err == nil {
			err = exportServers(ctx, r.Store, ev, dir)
		}
		if err != nil {
			return written, fmt.Errorf("export %s: %w", v.ID, err)
		}
		written++
	}
	return written, nil
}

// exportServers writes the code of ev's servers under dir/servers, since a verdict may rest on it.
func exportServers(ctx context.Context, st *store.Store, ev *schema.AgentEvent, dir string) error {
	for _, server := range ev.DeclaredServers {
		if server.Digest == "" {
			continue
		}
		snap, err := source.Load(ctx, st, server.Digest)
		if errors.Is(err, store.ErrNotFound) {
			continue
		} else if err != nil {
			return err
		}
		data, err := json.Marshal(snap)
		if err == nil {
			err = safefile.Write(filepath.Join(dir, "servers", snap.Digest()+".json"), data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Label is what analysts' rulings make of a session: Malicious, Benign, or empty if
// they settle neither. A confirmed suspicion is neither, as an attack that failed.
func Label(v *schema.Verdict) schema.Outcome {
	switch {
	case v.Ruling == nil:
		return ""
	case v.Verdict == schema.Benign, v.Verdict == schema.Malicious && v.Ruling.Decision == schema.Confirm:
		return v.Verdict
	}
	return ""
}
