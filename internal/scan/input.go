package scan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/dredge"
	"github.com/aidr/aidr/schema"
)

// Inputs prepares units for reading. Their stamps also cover the settings that
// would make an unchanged file give another transcript.
func Inputs(c *dredge.Collector, units []dredge.Unit, servers config.Servers) []Input {
	settings := schema.Digest(c.Digest(), fmt.Sprint(servers.Sources))
	inputs := make([]Input, len(units))
	for i, u := range units {
		inputs[i] = Input{
			Path: u.Path, Stamp: schema.Digest(u.Stamp, settings)[:24], Size: u.Size,
			Read: func(ctx context.Context) iter.Seq2[*schema.AgentEvent, error] { return transcripts(c.Read(ctx, u)) },
		}
	}
	return inputs
}

// transcripts passes over the files that merely lie beside transcripts. If the
// consumer changes an event's id, its children follow.
func transcripts(all iter.Seq2[*schema.AgentEvent, error]) iter.Seq2[*schema.AgentEvent, error] {
	return func(yield func(*schema.AgentEvent, error) bool) {
		renamed := map[string]string{}
		for ev, err := range all {
			if err != nil {
				if !errors.Is(err, dredge.ErrUnrecognised) && !yield(nil, err) {
					return
				}
				continue
			}
			id := ev.ID
			ev.ParentID = cmp.Or(renamed[ev.ParentID], ev.ParentID)
			if !yield(ev, nil) {
				return
			}
			if ev.ID != id {
				renamed[id] = ev.ID
			}
		}
	}
}
