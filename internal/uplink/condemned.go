package uplink

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/aidr/aidr/internal/source/condemned"
	"github.com/aidr/aidr/schema"
)

// placesKept bounds the projects that are remembered for one server's name.
const placesKept = 16

// place is where a session had a server, and the code that it was then.
type place struct {
	Source string `json:"source"`
	CWD    string `json:"cwd"`
	Digest string `json:"digest"`
}

type snapshotName struct {
	Server string `json:"server"`
	Digest string `json:"digest"`
}

func (u *Uplink) noteServers(ev *schema.AgentEvent) {
	u.mu.Lock()
	defer u.mu.Unlock()
	for _, s := range ev.DeclaredServers {
		here := place{ev.Source, ev.CWD, s.Digest}
		if places := u.state.Servers[s.Name]; s.Digest != "" && !slices.Contains(places, here) {
			u.state.Servers[s.Name] = append(slices.Clone(places[max(0, len(places)-placesKept+1):]), here)
		}
	}
}

// fetchCondemned keeps the fleet's entries in this host's own store, beside those of
// its own scans, so that whoever next writes the guard's copy keeps both.
func (u *Uplink) fetchCondemned(ctx context.Context) error {
	if err := u.client.refresh(ctx, &u.condemned); err != nil {
		return err
	}
	var list condemned.List
	if err := json.Unmarshal(u.condemned.data, &list); err != nil || list.Format == 0 {
		return u.client.notAidr()
	} else if list.Format > condemned.Format {
		return fmt.Errorf("the list of condemned servers has format %d, from a newer aidr; upgrade this one", list.Format)
	}
	wanted, err := u.bearingHere(ctx, list.Servers)
	if err != nil {
		return err
	}
	return u.adopt(ctx, wanted)
}

// bearingHere picks the entries that this host's guard should obey. The guard knows
// a server by name, and names differ between hosts. So an entry is left out where the
// name is known to mean other code, and is added under every name that its code has.
func (u *Uplink) bearingHere(ctx context.Context, entries []condemned.Entry) (map[snapshotName]condemned.Entry, error) {
	wanted := map[snapshotName]condemned.Entry{}
	if len(entries) == 0 {
		return wanted, nil
	}
	code, err := u.currentCode(ctx)
	for _, e := range entries {
		if len(code[e.Server]) == 0 {
			wanted[snapshotName{e.Server, e.Digest}] = e
		}
		for name, digests := range code {
			if slices.Contains(digests, e.Digest) {
				wanted[snapshotName{name, e.Digest}] = e
			}
		}
	}
	return wanted, err
}

// currentCode gives the digests that each name has now, in the places where it was met.
func (u *Uplink) currentCode(ctx context.Context) (map[string][]string, error) {
	u.mu.Lock()
	servers := maps.Clone(u.state.Servers)
	u.mu.Unlock()
	code := map[string][]string{}
	for name, places := range servers {
		for _, p := range places {
			ev := &schema.AgentEvent{Source: p.Source, CWD: p.CWD, DeclaredServers: []schema.Server{{Name: name}}}
			if err := u.finder.Attach(ctx, ev); err != nil {
				return nil, err
			}
			if s := ev.DeclaredServers[0]; s.Digest != "" {
				code[name] = append(code[name], s.Digest)
			}
		}
	}
	return code, nil
}

func (u *Uplink) adopt(ctx context.Context, wanted map[snapshotName]condemned.Entry) error {
	own, err := condemned.Load(ctx, u.store)
	if err != nil {
		return err
	}
	var adopted []snapshotName
	defer func() { u.mu.Lock(); u.state.Adopted = adopted; u.mu.Unlock() }()
	for _, name := range u.state.Adopted {
		if _, still := wanted[name]; still || condemned.Remove(ctx, u.store, name.Server, name.Digest) != nil {
			adopted = append(adopted, name) // a failed removal is tried again next time
		}
	}
	for name, e := range wanted {
		if slices.ContainsFunc(own.Servers, func(o condemned.Entry) bool { return snapshotName{o.Server, o.Digest} == name }) {
			continue
		}
		if err := condemned.Add(ctx, u.store, schema.Audit{
			Server: name.Server, Digest: name.Digest, Explanation: e.Reason, JudgedAt: e.At,
			Findings: []schema.Finding{{Kind: schema.Chain, Technique: e.Technique}},
		}); err != nil {
			return err
		}
		adopted = append(adopted, name)
	}
	return condemned.Publish(ctx, u.store, u.cfg.DataDir)
}
