package dredgecmd

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/dredge"
)

// Flags is --since, --source and --ignore.
type Flags struct {
	since           string
	sources, ignore []string
}

// AddFlags gives cmd the flags that choose which sessions are collected.
func AddFlags(cmd *cobra.Command) *Flags {
	f, set := new(Flags), cmd.Flags()
	set.StringVar(&f.since, "since", "", "only sessions active since this `time`: 36h, 7d, 2w or 2026-01-31")
	set.StringSliceVar(&f.sources, "source", nil, "only these `agents`, such as claude-code,codex")
	set.StringArrayVar(&f.ignore, "ignore", nil, "leave out files and working folders that match this `pattern`; may be repeated")
	return f
}

// Options returns the settings' Options with the flags applied.
func (f *Flags) Options(cfg *config.Config) (dredge.Options, error) {
	opts := dredge.OptionsFrom(cfg)
	opts.Ignore = append(opts.Ignore, f.ignore...)
	for _, source := range f.sources {
		opts.Sources = append(opts.Sources, strings.TrimSpace(source))
	}
	if f.since == "" {
		return opts, nil
	}
	var err error
	if opts.Since, err = ParseSince(f.since, time.Now()); err != nil {
		return opts, fmt.Errorf("--since: %w", err)
	}
	return opts, nil
}

// ParseSince reads an age, such as 36h, 7d or 2w, or a date or time, which is local unless it has a zone.
func ParseSince(s string, now time.Time) (time.Time, error) {
	s = strings.TrimSpace(s)
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateTime, "2006-01-02T15:04", "2006-01-02 15:04", time.DateOnly} {
		if t, err := time.ParseInLocation(layout, s, now.Location()); err == nil {
			return t, nil
		}
	}
	for unit, days := range map[string]int{"d": 1, "w": 7} {
		if count, ok := strings.CutSuffix(s, unit); ok {
			if n, err := strconv.ParseUint(count, 10, 16); err == nil {
				return now.AddDate(0, 0, -days*int(n)), nil
			}
		}
	}
	if age, err := time.ParseDuration(s); err == nil && age >= 0 {
		return now.Add(-age), nil
	}
	return time.Time{}, fmt.Errorf("%q is not an age or a date; write 36h, 7d, 2w or 2026-01-31", s)
}

// NoSessions says that no session was found, where the search went, and which filters applied.
func NoSessions(env *app.Env, found dredge.Found, opts dredge.Options) {
	env.Notef("No sessions found. Looked in:")
	said := map[string]bool{}
	for _, l := range found.Looked {
		switch {
		case l.Exists:
			env.Notef("  %s (%s)", l.Path, app.Count(l.Files, "file"))
		case l.Agent == "" || !said[l.Agent]: // an agent's other places are seldom used
			env.Notef("  %s (absent)", l.Path)
		}
		said[l.Agent] = true
	}
	if !opts.Since.IsZero() {
		env.Notef("Only sessions active since %s were wanted.", opts.Since.Format("2006-01-02 15:04"))
	}
	if len(opts.Sources) > 0 {
		env.Notef("Only --source %s was wanted. The built-in sources are %s.", strings.Join(opts.Sources, ","), strings.Join(dredge.Sources(), ", "))
	}
	if len(opts.Ignore) > 0 {
		env.Notef("Ignored: %s", strings.Join(opts.Ignore, " "))
	}
}
