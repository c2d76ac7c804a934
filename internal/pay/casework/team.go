package casework

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/pay/money"
	"github.com/aidr/aidr/schema"
)

// Team is a Sentinel team config: the mandate and screening that an operator runs cases under.
type Team struct {
	Terms pay.Terms
	// Screening is nil if the file has no screener.
	Screening *config.Screening
	// HasSecret reports a shared secret, which nothing here uses.
	HasSecret bool
}

// IsTeam tells a team config from aidr's own.
func IsTeam(data []byte) bool {
	o, err := parseObject(DecodeText(data), "")
	return err == nil && o.members["mandate"] != nil
}

// ReadTeam reads a team config. An unknown key is an error, since it may be a misspelt limit.
func ReadTeam(data []byte) (*Team, error) {
	o, err := parseObject(DecodeText(data), "")
	if err != nil {
		return nil, err
	}
	o.only("mandate", "secret", "screener")
	t := &Team{HasSecret: o.value("secret") != nil}
	if m := o.object("mandate"); m != nil {
		t.Terms = readTerms(m)
	} else {
		o.fail(errors.New(`"mandate" is missing`))
	}
	if s := o.object("screener"); s != nil {
		t.Screening = readScreener(s)
	}
	return t, o.err()
}

func readTerms(o *object) pay.Terms {
	o.only("agent_id", "max_amount", "total_budget", "currency", "allowed_recipients", "expires_at", "nonce", "signature")
	t := pay.Terms{
		AgentID: o.text("agent_id"), MaxAmount: o.text("max_amount"), TotalBudget: o.text("total_budget"),
		Currency: money.Currency(o.text("currency")), AllowedRecipients: o.texts("allowed_recipients"), Nonce: o.text("nonce"),
	}
	if expiry := o.number("expires_at"); expiry != nil {
		t.ExpiresAt = int64(*expiry)
	}
	if t.Nonce == "" { // the same file must be the same mandate, or each run would get a new budget
		terms, _ := json.Marshal(t) // plain data
		t.Nonce = "m-" + schema.Digest(string(terms))[:16]
	}
	return t
}

func readScreener(o *object) *config.Screening {
	o.only("blocklist", "velocity_max", "velocity_window", "duplicate_window", "amount_alert")
	s := &config.Screening{
		Blocklist: o.texts("blocklist"), AmountAlert: o.text("amount_alert"),
		VelocityWindow: o.seconds("velocity_window"), DuplicateWindow: o.seconds("duplicate_window"),
	}
	if limit := o.number("velocity_max"); limit != nil {
		s.VelocityMax = new(int(*limit))
	}
	if err := s.Prepare(); err != nil {
		o.fail(fmt.Errorf("screener.%w", err))
	}
	return s
}

func (o *object) number(key string) *float64 {
	const most = 1e15
	if o.value(key) == nil {
		return nil
	}
	n, err := strconv.ParseFloat(o.text(key), 64)
	if inRange := n >= 0 && n < most; err != nil || !inRange {
		o.want(key, "a plain number that is not negative")
		return nil
	}
	return &n
}

func (o *object) seconds(key string) *time.Duration {
	const century = 100 * 365 * 24 * 60 * 60
	if n := o.number(key); n != nil {
		return new(time.Duration(min(*n, century) * float64(time.Second)))
	}
	return nil
}
