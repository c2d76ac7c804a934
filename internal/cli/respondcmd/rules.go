package respondcmd

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/view"
	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/judge"
	"github.com/aidr/aidr/internal/rules"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/schema"
)

const rulesHelp = `Your own rules are YAML files in the data folder's rules/, or under rules.paths in the config.
They run in the scan and in the guard. A condition is CEL, and can read:

  call     tool, server, effects, traits, programs, commands, text
           destinations: kind, value, host, local, effects, origin
           paths: path, credentials, effects, origin
           packages: ecosystem, name, version
           secrets: kind, personal, encoded, login, origin
  args     the call's arguments, by name
  before   calls, effects, tools, programs, hosts, paths, secret_read, asked
  session  user, cwd

Text also has under(domain or folder), glob(pattern) and lower().
To switch off or regrade a rule, name it under rules.overrides in the config.`

func rulesCommand(env *app.Env) *cobra.Command {
	cmd := &cobra.Command{Use: "rules", Short: "List the rules, and test your own", Long: rulesHelp}
	cmd.AddCommand(&cobra.Command{
		Use:   "list",
		Short: "List your own rules and the built-in ones, as they are in force",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return listRules(env) },
	}, testCommand(env))
	return cmd
}

// listedRule is a rule with the overrides applied.
type listedRule struct {
	evidence.Rule
	// From is "built-in", "fleet", or a file and line.
	From string `json:"from"`
	// State is "on", "off" or "regraded".
	State string `json:"state"`
}

func builtIn() []evidence.Rule {
	return slices.Concat(evidence.Rules(), source.Rules(), []evidence.Rule{
		{ID: judge.RuleCondemned, Kind: schema.Signal, Severity: schema.SeverityHigh, Description: "The agent used a server whose code was found malicious at another time."},
		{ID: source.RuleUnread, Kind: schema.Note, Severity: schema.SeverityInfo, Description: "The agent used a server whose code could not be audited."},
		{ID: guard.RuleSecret, Kind: schema.Signal, Severity: schema.SeverityHigh, Description: "The guard saw a credential, from no known source, handed to a server."},
	})
}

func listRules(env *app.Env) error {
	cfg, err := env.Config()
	if err != nil {
		return err
	}
	set, err := rules.Load(cfg)
	if err == nil {
		_, err = set.Options()
	}
	if err != nil {
		return err
	}
	var listed []listedRule
	for _, r := range set.Rules {
		from := "fleet"
		if r.Place.File != "" {
			from = r.Place.String()
		}
		listed = append(listed, listedRule{Rule: evidence.Rule{ID: r.ID, Kind: r.Kind, Severity: r.Severity, Technique: r.Technique, Description: r.Description}, From: from})
	}
	for _, r := range builtIn() {
		listed = append(listed, listedRule{Rule: r, From: "built-in"})
	}
	table := [][]string{{"ID", "STATE", "KIND", "SEVERITY", "TECHNIQUE", "FROM", "WHAT"}}
	for i := range listed {
		r := &listed[i]
		r.override(set.Overrides[r.ID])
		table = append(table, []string{r.ID, r.State, string(r.Kind), string(r.Severity), cmp.Or(r.Technique, "-"), filepath.Base(r.From), r.Description})
	}
	for _, id := range slices.Sorted(maps.Keys(set.Overrides)) {
		if !strings.HasPrefix(id, "text.") && !slices.ContainsFunc(listed, func(r listedRule) bool { return r.ID == id }) {
			env.Warnf("rules.overrides names %q, which is no rule in this list, so it changes nothing", id)
		}
	}
	if env.JSON {
		return rows(env, listed)
	}
	view.Table(env, table)
	return nil
}

func (r *listedRule) override(o evidence.Override) {
	switch r.Kind, r.Severity = cmp.Or(o.Kind, r.Kind), cmp.Or(o.Severity, r.Severity); {
	case o.Off:
		r.State = "off"
	case o != evidence.Override{}:
		r.State = "regraded"
	default:
		r.State = "on"
	}
}
