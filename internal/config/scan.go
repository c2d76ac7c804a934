package config

import (
	"cmp"
	"errors"
	"time"
)

// Scan says when sessions are judged, and for how long.
type Scan struct {
	// Budget is how long one scan gives the models.
	Budget time.Duration `yaml:"budget"`
	// Quiet is how long watch lets a file rest before it submits its session.
	Quiet time.Duration `yaml:"quiet"`
	// Interval is how often watch submits a session that never rests.
	Interval time.Duration `yaml:"interval"`
	// SignalWindow is how long a session's workflow stays open after a verdict.
	SignalWindow time.Duration `yaml:"signal_window"`
}

func (s *Scan) prepare(*Config) error {
	if min(s.Budget, s.Quiet, s.Interval, s.SignalWindow) < 0 {
		return errors.New("scan: budget, quiet, interval and signal_window cannot be negative")
	}
	s.Budget = cmp.Or(s.Budget, 15*time.Minute)
	s.Quiet = cmp.Or(s.Quiet, 30*time.Second)
	s.Interval = cmp.Or(s.Interval, 5*time.Minute)
	return nil
}
