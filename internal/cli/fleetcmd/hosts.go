package fleetcmd

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/view"
	"github.com/aidr/aidr/internal/fleet"
)

func hostsCommand(env *app.Env) *cobra.Command {
	var silentAfter time.Duration
	cmd := &cobra.Command{
		Use:   "hosts",
		Short: "List the enrolled hosts, silent ones first",
		Long:  "A host with no findings is clean only if it is reporting. Exits with 3 if one is silent or behind.",
		Args:  cobra.NoArgs,
	}
	cmd.Flags().DurationVar(&silentAfter, "silent-after", 0, "`time` without contact that makes a host silent (default 24h, or serve.silent_after)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		cfg, err := env.Config()
		if err != nil {
			return err
		} else if silentAfter < 0 {
			return errors.New("--silent-after cannot be negative")
		}
		return withRegistry(cmd.Context(), env, func(r fleet.Registry) error {
			hosts, err := r.Hosts(cmd.Context(), cmp.Or(silentAfter, cfg.Serve.SilentAfter))
			if err == nil {
				err = printHosts(env, hosts)
			}
			if err == nil && slices.ContainsFunc(hosts, needsAttention) {
				return app.Incomplete
			}
			return err
		})
	}
	return cmd
}

func needsAttention(h fleet.Host) bool { return h.State == fleet.Silent || h.State == fleet.Behind }

func printHosts(env *app.Env, hosts []fleet.Host) error {
	if env.JSON {
		for _, h := range hosts {
			if err := env.Row(h); err != nil {
				return err
			}
		}
		return nil
	} else if len(hosts) == 0 {
		env.Notef("No host has enrolled. One does with: aidr watch --server URL --token-file FILE")
		return nil
	}
	rows := [][]string{{"STATE", "HOST", "LAST CONTACT", "VERSION", "SYSTEM", "FILES", "SPOOLED", "PROBLEM"}}
	counts := map[fleet.HostState]int{}
	for _, h := range hosts {
		counts[h.State]++
		state, problem := string(h.State), h.Problem
		if needsAttention(h) {
			state = strings.ToUpper(state)
		}
		if h.Rejected > 0 {
			problem = fmt.Sprintf("%d rejected. %s", h.Rejected, problem)
		}
		rows = append(rows, []string{state, h.Name, view.Time(h.LastContact), h.Version, h.OS, strconv.Itoa(h.Files), strconv.Itoa(h.Spooled), problem})
	}
	view.Table(env, rows)
	env.Notef("%s: %d silent, %d behind, %d reporting, %d revoked.", app.Count(len(hosts), "host"),
		counts[fleet.Silent], counts[fleet.Behind], counts[fleet.Reporting], counts[fleet.Revoked])
	return nil
}
