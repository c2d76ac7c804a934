package config

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"time"
)

// Pay holds the payment settings.
type Pay struct {
	// HoldFor is how long a held payment waits for a person.
	HoldFor time.Duration `yaml:"hold_for"`
	// UseModel lets the configured model review cases. It can only make them stricter.
	UseModel bool `yaml:"use_model"`
	// Screening is nil when it is off.
	Screening *Screening `yaml:"screening"`
}

// Screening says which payments are held for a person. An absent limit has its
// default, and zero switches that check off.
type Screening struct {
	Blocklist       []string       `yaml:"blocklist" json:"blocklist,omitempty"`
	VelocityMax     *int           `yaml:"velocity_max" json:"velocity_max,omitempty"`
	VelocityWindow  *time.Duration `yaml:"velocity_window" json:"velocity_window,omitempty"`
	DuplicateWindow *time.Duration `yaml:"duplicate_window" json:"duplicate_window,omitempty"`
	// AmountAlert is a decimal, in the mandate's currency.
	AmountAlert string `yaml:"amount_alert" json:"amount_alert,omitempty"`
}

func (p *Pay) prepare(*Config) error {
	if p.HoldFor = cmp.Or(p.HoldFor, 24*time.Hour); p.HoldFor < 0 {
		return errors.New("pay.hold_for cannot be negative")
	}
	if p.Screening == nil {
		return nil
	}
	if err := p.Screening.Prepare(); err != nil {
		return fmt.Errorf("pay.screening.%w", err)
	}
	return nil
}

// Prepare fills in the defaults and reports a mistake, starting with its key.
func (s *Screening) Prepare() error {
	s.VelocityMax = cmp.Or(s.VelocityMax, new(5))
	s.VelocityWindow = cmp.Or(s.VelocityWindow, new(time.Hour))
	s.DuplicateWindow = cmp.Or(s.DuplicateWindow, new(10*time.Minute))
	switch {
	case *s.VelocityMax < 0:
		return errors.New("velocity_max cannot be negative")
	case *s.VelocityWindow < 0:
		return errors.New("velocity_window cannot be negative")
	case *s.DuplicateWindow < 0:
		return errors.New("duplicate_window cannot be negative")
	case s.AmountAlert != "" && !regexp.MustCompile(`^\d+(\.\d+)?$`).MatchString(s.AmountAlert):
		return fmt.Errorf("amount_alert is %q; write a plain amount, such as 1000 or 49.99", s.AmountAlert)
	}
	return nil
}
