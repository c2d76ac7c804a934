package view

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/dredgecmd"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/schema"
)

// FilterFlags are the flags that choose verdicts.
type FilterFlags struct {
	filter       index.Filter
	verdicts     []string
	since, until string
}

// AddFilterFlags gives cmd the flags that choose verdicts.
func AddFilterFlags(cmd *cobra.Command) *FilterFlags {
	f, flags := new(FilterFlags), cmd.Flags()
	flags.StringSliceVar(&f.verdicts, "verdict", nil, "only these `verdicts`: malicious, suspicious, inconclusive, benign")
	flags.StringVar(&f.filter.Technique, "technique", "", "only this `technique`, such as T0002")
	flags.StringVar(&f.filter.Method, "method", "", "only those judged by this `method`: evidence, sifter or inspector")
	flags.StringVar(&f.filter.Source, "source", "", "only this `agent`, such as claude-code")
	flags.StringVar(&f.filter.Host, "host", "", "only this `host`")
	flags.StringVar(&f.filter.User, "user", "", "only this `user`")
	flags.StringVar(&f.filter.Server, "server", "", "only sessions that called this MCP `server`")
	flags.StringVar(&f.since, "since", "", "only sessions begun since this `time`: a date, or an age such as 7d")
	flags.StringVar(&f.until, "until", "", "only sessions begun before this `time`")
	flags.BoolVar(&f.filter.Unruled, "unruled", false, "only sessions that no analyst has ruled on")
	flags.IntVar(&f.filter.Limit, "limit", 0, "at most `N` sessions")
	return f
}

// Filter checks the flags and returns what they pick.
func (f *FilterFlags) Filter() (index.Filter, error) {
	filter := f.filter
	filter.Technique, filter.Method = strings.ToUpper(filter.Technique), strings.ToLower(filter.Method)
	for _, name := range f.verdicts {
		outcome := schema.Outcome(strings.ToLower(strings.TrimSpace(name)))
		if outcome.Rank() == 0 {
			return filter, fmt.Errorf("--verdict %q: use malicious, suspicious, inconclusive or benign", name)
		}
		filter.Verdicts = append(filter.Verdicts, outcome)
	}
	switch schema.Method(filter.Method) {
	case "", schema.ByEvidence, schema.BySifter, schema.ByInspector:
	default:
		return filter, fmt.Errorf("--method %q: use evidence, sifter or inspector", filter.Method)
	}
	var err error
	if filter.Since, err = ParseTime("--since", f.since); err != nil {
		return filter, err
	}
	filter.Until, err = ParseTime("--until", f.until)
	return filter, err
}

// ParseTime reads a flag that holds a date or an age. An empty one is the zero time.
func ParseTime(flag, value string) (time.Time, error) {
	if value == "" {
		return time.Time{}, nil
	}
	t, err := dredgecmd.ParseSince(value, time.Now())
	if err != nil {
		return t, fmt.Errorf("%s %q: give a date such as 2026-03-01, or an age such as 36h, 7d or 2w", flag, value)
	}
	return t, nil
}
