package uplink

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"path/filepath"
	"sync"
	"time"

	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/ledger"
	"github.com/aidr/aidr/internal/rules"
	"github.com/aidr/aidr/internal/safefile"
)

const (
	syncEvery = 30 * time.Second
	stateFile = "state.json"
	// ledgerBatch is how many entries are read at once, of which few are forwarded.
	ledgerBatch = 500
)

// exchange is what sync works with.
type exchange struct {
	rules, condemned document
	reported         fleet.Report
	reportedAt       time.Time
	// serves is set on the server's own machine, where the rules and the list are at
	// their source. A copy there would be served back, and never shrink.
	serves bool

	mu    sync.Mutex
	state state
	saved []byte
}

type state struct {
	Format     int    `json:"format"`
	Membership string `json:"membership"`
	// LedgerSeq is the last entry that was dealt with, and LedgerHash its hash.
	LedgerSeq  int64  `json:"ledger_seq"`
	LedgerHash string `json:"ledger_hash"`
	// Servers says where this host's sessions had each MCP server.
	Servers map[string][]place `json:"servers"`
	// Adopted are the entries that the fleet put on this host's condemned list.
	Adopted []snapshotName `json:"adopted"`
}

func newExchange() exchange {
	return exchange{rules: document{path: "/v1/rules"}, condemned: document{path: "/v1/condemned"}}
}

func (u *Uplink) loadState(ctx context.Context) error {
	if err := u.readFile(stateFile, &u.state); err != nil {
		return err
	}
	if u.state.Membership != u.enrolment.Membership {
		u.state.LedgerSeq, u.state.LedgerHash = 0, ""
	}
	if u.state.Servers == nil {
		u.state.Servers = map[string][]place{}
	}
	u.state.Format, u.state.Membership = format, u.enrolment.Membership
	_, foreign := fleet.Registry{Store: u.store}.Authenticate(ctx, u.enrolment.Token)
	u.serves = foreign == nil || u.cfg.Store.Shared()
	return nil
}

func (u *Uplink) save() error {
	u.mu.Lock()
	defer u.mu.Unlock()
	data, err := json.Marshal(u.state)
	if err == nil && !bytes.Equal(data, u.saved) {
		if err = safefile.Write(filepath.Join(u.dir, stateFile), data); err == nil {
			u.saved = data
		}
	}
	return errors.Join(err, u.spooled.Save(), u.origins.Save())
}

// sync does everything but send sessions. One part that fails does not stop the others.
func (u *Uplink) sync(ctx context.Context) (err error) {
	parts := []func(context.Context) error{u.fetchRules, u.fetchCondemned, u.forwardDecisions, u.heartbeat}
	if u.serves {
		parts = parts[2:]
	}
	for _, part := range parts {
		err = cmp.Or(err, part(ctx))
	}
	return cmp.Or(err, u.save())
}

func (u *Uplink) fetchRules(ctx context.Context) error {
	if err := u.client.refresh(ctx, &u.rules); err != nil {
		return err
	}
	return rules.SaveFleet(u.cfg.DataDir, u.rules.data)
}

// forwardDecisions sends what the guard objected to, and what people then let
// through or paused. The ledger is its own spool.
func (u *Uplink) forwardDecisions(ctx context.Context) (err error) {
	if err := guard.Drain(ctx, u.cfg); err != nil || !ledger.Exists(u.cfg.DataDir) {
		return err
	}
	l, err := ledger.Open(u.cfg.DataDir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, l.Close()) }()
	after := u.state.LedgerSeq
	if last, err := l.Last(ctx, ledger.Query{Before: after + 1}); errors.Is(err, ledger.ErrNotFound) || last.Hash != u.state.LedgerHash {
		after = 0 // this is another ledger than the one that was read
	}
	for {
		decisions, last, err := readDecisions(ctx, l, after)
		if err != nil || last.Seq == 0 {
			return err
		}
		if len(decisions) > 0 {
			if err := u.client.call(ctx, http.MethodPost, "/v1/decisions", fleet.DecisionList{Decisions: decisions}, nil); err != nil {
				return err
			}
		}
		u.mu.Lock()
		after, u.state.LedgerSeq, u.state.LedgerHash = last.Seq, last.Seq, last.Hash
		u.mu.Unlock()
	}
}

func readDecisions(ctx context.Context, l *ledger.Ledger, after int64) (decisions []fleet.Decision, last ledger.Entry, _ error) {
	const mostBytes = 512 << 10 // within the least that a server can be set to take
	size := 0
	for e, err := range l.Entries(ctx, ledger.Query{After: after, Limit: ledgerBatch}) {
		if err != nil {
			return nil, last, err
		}
		// The guard gives a decision a subject when it is an objection.
		if last = e; e.Kind == guard.KindPermit || e.Kind == guard.KindPause || (e.Kind == guard.KindDecision && e.Subject != "") {
			decisions = append(decisions, fleet.Decision{ID: e.ID, Kind: e.Kind, Time: e.Time, Seq: e.Seq, EntryHash: e.Hash, Record: e.Record})
			if size += len(e.Record); size > mostBytes {
				break
			}
		}
	}
	return decisions, last, nil
}
