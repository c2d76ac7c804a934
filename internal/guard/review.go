package guard

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/ledger"
	"github.com/aidr/aidr/schema"
)

// ErrNoDecision means that the ledger has no decision with an id.
var ErrNoDecision = errors.New("no such decision")

// pendingAge is how long a stopped call or text is worth a person's look. A
// withheld definition waits for as long as it takes.
const pendingAge = 24 * time.Hour

// Query selects decisions.
type Query struct {
	// All includes what was allowed or only cleaned.
	All bool
	// Before is a cursor: the Seq of the last decision of the page before.
	Before int64
	// Limit of zero means no limit.
	Limit int
}

// Listed is a decision and its place in the ledger.
type Listed struct {
	Decision
	Seq int64 `json:"seq"`
}

// Decisions lists decisions, newest first.
func Decisions(ctx context.Context, cfg *config.Config, q Query) (list []Listed, err error) {
	if !ledger.Exists(cfg.DataDir) && spoolSize(cfg) == 0 {
		return nil, nil
	}
	query := ledger.Query{Kind: KindDecision, Subject: objectionSubject, Before: q.Before, Newest: true, Limit: q.Limit}
	if q.All {
		query.Subject = ""
	}
	err = withLedger(ctx, cfg, func(l *ledger.Ledger) error {
		for e, err := range l.Entries(ctx, query) {
			if err != nil {
				return err
			}
			d, err := decode(e)
			if err != nil {
				return err
			}
			list = append(list, Listed{d, e.Seq})
		}
		return nil
	})
	return list, err
}

// Pending lists what was stopped and waits for a person to Permit it, newest first
// and without repeats.
func Pending(ctx context.Context, cfg *config.Config) (pending []Listed, err error) {
	const lookBack = 1000
	list, err := Decisions(ctx, cfg, Query{Limit: lookBack})
	if len(list) == 0 || err != nil {
		return nil, err
	}
	err = withLedger(ctx, cfg, func(l *ledger.Ledger) error {
		seen := map[string]bool{}
		for _, d := range list {
			stale := d.Event != EventDefinition && time.Since(d.Time) > pendingAge
			if !d.Stops() || d.Subject == "" || d.AskedInAgent || stale || seen[d.Subject] {
				continue
			}
			seen[d.Subject] = true
			if _, err := l.Last(ctx, ledger.Query{Kind: KindPermit, Subject: d.Subject, After: d.Seq}); errors.Is(err, ledger.ErrNotFound) {
				pending = append(pending, d)
			} else if err != nil {
				return err
			}
		}
		return nil
	})
	return pending, err
}

// Explanation is a decision with what only a person should read.
type Explanation struct {
	Decision
	// Origins name the tool that each cited message came from, by its Seq.
	Origins map[int]string `json:"origins,omitempty"`
	// Withheld is the redacted text that the model did not get, while it is kept.
	Withheld string `json:"withheld,omitempty"`
	// Grant is the last leave given for the same thing.
	Grant *Grant `json:"grant,omitempty"`
}

// Explain returns the decision with this id, or ErrNoDecision.
func Explain(ctx context.Context, cfg *config.Config, id string) (x Explanation, err error) {
	err = withLedger(ctx, cfg, func(l *ledger.Ledger) (err error) {
		if x.Decision, err = decisionByID(ctx, l, id); err != nil || x.Subject == "" {
			return err
		}
		e, err := l.Last(ctx, ledger.Query{Kind: KindPermit, Subject: x.Subject})
		if err == nil {
			return e.Decode(&x.Grant)
		} else if errors.Is(err, ledger.ErrNotFound) {
			return nil
		}
		return err
	})
	if err != nil {
		return x, err
	}
	withheld, _ := os.ReadFile(withheldPath(cfg, x.Decision)) // most decisions have none
	x.Withheld, x.Origins = string(withheld), origins(cfg, x.Decision)
	return x, nil
}

// origins looks the cited messages up in the session's file, while that is kept.
func origins(cfg *config.Config, d Decision) map[int]string {
	var cited []int
	for _, f := range d.Findings {
		for _, c := range f.Citations {
			if c.Seq > 0 && (c.Role == schema.CitePlanted || c.Role == schema.CiteSecret) {
				cited = append(cited, c.Seq)
			}
		}
	}
	if len(cited) == 0 {
		return nil
	}
	found, seq := map[int]string{}, 0
	for line, err := range readLines(path(cfg, "sessions", sessionName(d.Session)+".jsonl"), 0) {
		if seq++; err != nil || seq > slices.Max(cited) {
			break
		}
		if slices.Contains(cited, seq) && line.Name != "" {
			found[seq] = line.Name
		}
	}
	return found
}

func decisionByID(ctx context.Context, l *ledger.Ledger, id string) (Decision, error) {
	id = strings.ToLower(strings.Trim(id, " .'\""))
	e, err := l.Get(ctx, id)
	if errors.Is(err, ledger.ErrNotFound) || (err == nil && e.Kind != KindDecision) {
		return Decision{}, fmt.Errorf("%w as %q; 'aidr guard log' lists them, and --data-dir must be the guard's", ErrNoDecision, id)
	}
	if err != nil {
		return Decision{}, err
	}
	if err := e.Check(l.Signer().Public()); err != nil {
		return Decision{}, fmt.Errorf("%w; run 'aidr ledger verify'", err)
	}
	return decode(e)
}

func decode(e ledger.Entry) (d Decision, err error) {
	if err = e.Decode(&d); err == nil && d.Format > Format {
		err = fmt.Errorf("decision %s has format %d, from a newer aidr; upgrade this one", e.ID, d.Format)
	}
	return d, err
}

// withLedger runs use on a ledger that has every decision so far.
func withLedger(ctx context.Context, cfg *config.Config, use func(*ledger.Ledger) error) error {
	l, err := ledger.Open(cfg.DataDir)
	if err != nil {
		return err
	}
	if spoolSize(cfg) > 0 {
		err = drain(ctx, cfg, l)
	}
	if err == nil {
		err = use(l)
	}
	return errors.Join(err, l.Close())
}
