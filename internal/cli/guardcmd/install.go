package guardcmd

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/guard/hook"
	"github.com/aidr/aidr/internal/guard/install"
	"github.com/aidr/aidr/internal/mcpconfig"
)

const (
	previewTime     = 10 * time.Second
	previewSessions = 5
)

type installFlags struct {
	targetFlags
	policy                  string
	observe, yes, noPreview bool
}

// targetFlags are what install and uninstall share.
type targetFlags struct {
	install.Target
	project, dryRun bool
}

func (f *targetFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&f.Agents, "agent", nil, "only these agents' settings, by `name`")
	cmd.Flags().BoolVar(&f.project, "project", false, "the current folder's settings, in place of the user's")
	cmd.Flags().BoolVar(&f.dryRun, "dry-run", false, "show the changes and make none")
}

func (f *targetFlags) resolve() (err error) {
	f.Homes = mcpconfig.UserHomes()
	for i, name := range f.Agents {
		if agent, err := hook.ParseAgent(name); err == nil {
			f.Agents[i] = string(agent)
		} else if !slices.Contains(mcpconfig.Agents(), name) {
			return fmt.Errorf("unknown agent %q: use %s", name, strings.Join(mcpconfig.Agents(), ", "))
		}
	}
	if f.project {
		f.Project, err = os.Getwd()
	}
	return err
}

func installCommand(env *app.Env) *cobra.Command {
	var f installFlags
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Add the guard's hooks to your agents, and wrap their MCP servers",
		Long: "Shows what the guard would have stopped so far, then edits each agent's settings, keeping a backup.\n" +
			"It is safe to run again, as after adding a server. 'aidr guard uninstall' undoes it.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd.Context(), env) },
	}
	f.add(cmd)
	addPolicyFlag(cmd, &f.policy)
	cmd.Flags().BoolVar(&f.observe, "observe", false, "record decisions and enforce none")
	cmd.Flags().BoolVar(&f.NoHooks, "no-hooks", false, "only wrap MCP servers")
	cmd.Flags().BoolVar(&f.NoServers, "no-servers", false, "only add hooks")
	cmd.Flags().BoolVar(&f.noPreview, "no-preview", false, "skip the look at past sessions")
	cmd.Flags().BoolVarP(&f.yes, "yes", "y", false, "do not ask before editing")
	cmd.MarkFlagsMutuallyExclusive("no-hooks", "no-servers")
	return cmd
}

func (f *installFlags) run(ctx context.Context, env *app.Env) error {
	if err := f.resolve(); err != nil {
		return err
	}
	program, err := f.program(env)
	if err != nil {
		return err
	}
	changes := install.PlanInstall(f.Target, program)
	if len(changes) == 0 {
		env.Notef("Nothing to change: the guard is installed already, or no agent was found. See 'aidr guard status'.")
		return nil
	}
	if !f.noPreview {
		f.preview(ctx, env)
	}
	if !env.JSON {
		printPlan(env, changes)
	}
	if f.dryRun || (!f.yes && !confirmed(ctx, env)) {
		env.Notef("Nothing was changed.")
		return finish(env, changes)
	}
	if err := install.Install(changes, f.Target, program); err != nil {
		return err
	}
	printNextSteps(env, changes, program)
	return finish(env, changes)
}

// program checks first what the hooks will load, since a mistake would stop every agent.
func (f *installFlags) program(env *app.Env) (install.Program, error) {
	cfg, err := env.Config()
	if err != nil {
		return install.Program{}, err
	}
	g, err := guard.Open(cfg, guard.Options{Policy: f.policy})
	if err != nil {
		return install.Program{}, err
	}
	p, err := install.FindProgram(cfg.DataDir)
	if env.ConfigFlag != "" {
		p.Flags = append(p.Flags, "--config", cfg.Path)
	}
	if f.policy != "" {
		path, _ := filepath.Abs(f.policy) // Open has done the same
		p.Flags = append(p.Flags, "--policy", path)
	}
	if f.observe {
		p.Flags = append(p.Flags, "--observe")
	}
	return p, errors.Join(err, g.Close())
}

func (f *installFlags) preview(ctx context.Context, env *app.Env) {
	ctx, cancel := context.WithTimeout(ctx, previewTime)
	defer cancel()
	r := &replayer{env: env, policy: f.policy}
	r.each = func(s simulated) error {
		if r.interrupted <= previewSessions && !env.JSON {
			printSteps(env, s)
		}
		return nil
	}
	err := r.run(ctx, nil)
	if err != nil && ctx.Err() == nil {
		env.Warnf("no preview: %v", err)
		return
	}
	more := ""
	if err != nil || r.interrupted > previewSessions {
		more = " These are your newest; 'aidr guard simulate' shows them all."
	}
	env.Notef("%s%s\n", r.summary(), more)
}

func printPlan(env *app.Env, changes []install.Change) {
	table := [][]string{{"AGENT", "FILE", "CHANGE"}}
	for _, c := range changes {
		var parts []string
		if c.Hooks {
			parts = append(parts, "add hooks")
		}
		if len(c.Servers) > 0 {
			parts = append(parts, "wrap "+strings.Join(c.Servers, ", "))
		}
		if c.Problem != "" {
			parts = []string{"none"}
		}
		table = append(table, []string{c.Agent, c.Path, strings.Join(parts, "; ")})
	}
	env.Table(table)
}

// confirmed asks only where there is a person to answer.
func confirmed(ctx context.Context, env *app.Env) bool {
	if in, ok := env.Stdin.(*os.File); !ok || !term.IsTerminal(int(in.Fd())) {
		return ctx.Err() == nil
	}
	env.Notef("\nMake these changes? [y/N]")
	answer := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(env.Stdin).ReadString('\n')
		answer <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case word := <-answer:
		return word == "y" || word == "yes"
	case <-ctx.Done():
		return false
	}
}

func printNextSteps(env *app.Env, changes []install.Change, program install.Program) {
	if !slices.ContainsFunc(changes, func(c install.Change) bool { return c.Problem == "" }) {
		return
	}
	env.Notef("\nInstalled. Each file's backup is beside it, as NAME.aidr-backup. Next:")
	var steps []string
	for _, c := range changes {
		step := "restart " + c.Agent
		if agent, err := hook.ParseAgent(c.Agent); err == nil {
			step = install.Activation(agent)
		}
		if c.Problem == "" && !slices.Contains(steps, step) {
			steps = append(steps, step)
			env.Notef("  - %s", step)
		}
	}
	env.Notef("  - run 'aidr guard status' after a task, to see that the hooks fire")
	if !program.Slim {
		env.Notef("  - for faster hooks, add aidr-guard ('go install ./cmd/aidr-guard', or from a release) and install again")
	}
}

// finish reports the files that were left alone.
func finish(env *app.Env, changes []install.Change) (err error) {
	if env.JSON {
		err = rows(env, changes)
	}
	for _, c := range changes {
		if c.Problem != "" {
			env.Warnf("left %s alone: %s", c.Path, c.Problem)
			if err == nil {
				err = app.Incomplete
			}
		}
	}
	return err
}
