package pay_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/pay"
)

// oracle is the simplest account of what must happen, in whole dollars.
type oracle struct {
	budget, limit int64
	revoked       bool
	cases         map[string]*oracleCase
}

type oracleCase struct {
	amount   int64
	decision pay.Decision
	until    time.Time
}

func (o *oracle) sum(d pay.Decision) (n int64) {
	for _, c := range o.cases {
		if c.decision == d {
			n += c.amount
		}
	}
	return n
}

func (o *oracle) claim(id string, amount int64, doubt bool, now time.Time) pay.Decision {
	if c := o.cases[id]; c != nil && c.amount == amount {
		return c.decision
	} else if c != nil {
		return pay.Blocked
	}
	c := &oracleCase{amount, pay.Approved, now.Add(time.Hour)}
	if o.revoked || amount <= 0 || amount > o.limit || o.sum(pay.Approved)+o.sum(pay.Held)+amount > o.budget {
		c.decision = pay.Blocked
	} else if doubt {
		c.decision = pay.Held
	}
	o.cases[id] = c
	return c.decision
}

func (o *oracle) settle(id string, approve bool) pay.Decision {
	c := o.cases[id]
	switch {
	case c.decision != pay.Held:
	case !approve:
		c.decision = pay.Rejected
	case o.revoked:
		c.decision = pay.Blocked
	default:
		c.decision = pay.Approved
	}
	return c.decision
}

func (o *oracle) advance(now time.Time) {
	for _, c := range o.cases {
		if c.decision == pay.Held && !now.Before(c.until) {
			c.decision = pay.Expired
		}
	}
}

func TestAnyOrderOfClaimsHoldsAndRulingsKeepsTheBudget(t *testing.T) {
	seen := map[pay.Decision]int{}
	for seed := range uint64(25) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { playAtRandom(t, rand.New(rand.NewPCG(seed, 0)), seen) })
	}
	if len(seen) != 5 {
		t.Errorf("the seeds reach only these decisions: %v", seen)
	}
}

func playAtRandom(t *testing.T, random *rand.Rand, seen map[pay.Decision]int) {
	d := newDesk(t, nil)
	d.cfg.Pay.HoldFor = time.Hour
	d.restart()
	m := d.grant("40", "200")
	o := &oracle{budget: 200, limit: 40, cases: map[string]*oracleCase{}}
	paid := map[string]bool{}
	for step := range 80 {
		id := fmt.Sprint("case-", random.IntN(20))
		var out pay.Outcome
		var want pay.Decision
		switch n := random.IntN(100); {
		case n < 55:
			amount, doubt := int64(random.IntN(50)-3), random.IntN(2) == 0
			if c := o.cases[id]; c != nil && n < 40 {
				amount = c.amount
			}
			claim := shop(id, fmt.Sprint(amount))
			if doubt {
				claim = doubtful(id, claim.Amount)
			}
			out, want = must(d.Authorize(t.Context(), claim)), o.claim(id, amount, doubt, d.now)
		case n < 92:
			var err error
			if out, err = d.Settle(t.Context(), id, pay.Ruling{Approve: n < 82, By: "ops", Reason: "checked"}); err == nil {
				want = o.settle(id, n < 82)
			} else if c := o.cases[id]; (c != nil && c.decision == pay.Held) || (!errors.Is(err, pay.ErrNoCase) && !errors.Is(err, pay.ErrNotHeld)) {
				t.Fatalf("step %d: %v", step, err)
			}
		case n < 97:
			d.now = d.now.Add(30 * time.Minute)
			o.advance(d.now)
		case n < 99:
			d.restart()
		default:
			o.revoked = must(d.Revoke(t.Context(), m.Nonce, "ops")).Balance.Revoked
		}
		if out.Decision != want {
			t.Fatalf("step %d, %s: %s %q, want %s", step, id, out.Decision, out.Reasons, want)
		}
		if want != "" {
			seen[want]++
		}
		if out.Decision == pay.Approved && !out.Repeated {
			if paid[id] {
				t.Fatalf("step %d: %s was paid twice", step, id)
			}
			paid[id] = true
		}
	}
	d.balance(100*o.sum(pay.Approved), 100*o.sum(pay.Held))
}
