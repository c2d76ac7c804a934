package inline

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/guard/hook"
)

const maxHookInput = 64 << 20

func hookCommand(env *app.Env) *cobra.Command {
	var agent string
	opts := guard.Options{Hook: true}
	cmd := &cobra.Command{
		Use:   "hook",
		Short: "Decide one event of an agent's hook, read from stdin",
		Long: "Decides one hook event of Claude Code, Codex, Cursor or Gemini CLI, and answers in that\n" +
			"agent's own form. 'aidr guard install' sets agents up to run it.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			var given hook.Agent
			if agent != "" {
				if given, err = hook.ParseAgent(agent); err != nil {
					return err
				}
			}
			return runHook(cmd.Context(), env, given, opts)
		},
	}
	cmd.Flags().StringVar(&agent, "agent", "", "`name` of the agent: claude-code, codex, cursor or gemini-cli (default: tell from the event)")
	addGuardFlags(cmd, &opts)
	return cmd
}

func runHook(ctx context.Context, env *app.Env, given hook.Agent, opts guard.Options) error {
	collectLess()
	if app.Width(asWriter(env.Stdin)) > 0 {
		return errors.New("an agent runs this with an event on stdin; 'aidr guard install' sets that up")
	}
	data, err := io.ReadAll(io.LimitReader(env.Stdin, maxHookInput+1))
	if err == nil && len(data) > maxHookInput {
		err = fmt.Errorf("it is over the limit of %d MiB", maxHookInput>>20)
	}
	var e hook.Event
	if err == nil {
		e, err = hook.Parse(given, data)
	}
	if err != nil {
		if env.Warnf("the guard cannot read the hook's event: %v", err); hook.MustBlock(data) && !opts.Observe {
			return app.Fatal // every agent reads this code as a refusal
		}
		return nil
	}
	reply := e.NoObjection()
	if given != hook.ClaudeCode || e.Agent != hook.Cursor || !cursorHasOwnHooks() {
		reply = decide(ctx, env, e, opts)
	}
	if reply == nil {
		return nil
	}
	return env.Row(reply)
}

func decide(ctx context.Context, env *app.Env, e hook.Event, opts guard.Options) *hook.Reply {
	var mu sync.Mutex
	var problems []error
	opts.Warn = func(err error) {
		mu.Lock()
		defer mu.Unlock()
		problems = append(problems, err)
	}
	var g *guard.Guard
	cfg, err := env.Config()
	if err == nil {
		opts.Observe = opts.Observe || cfg.Guard.Observe
		g, err = guard.Open(cfg, opts)
	}
	if err != nil {
		dataDir, _ := config.DataDir(env.DataDirFlag) // that may be what failed
		g = guard.Broken(err, dataDir, opts)
		opts.Warn(err)
	} else if err := hook.MarkFired(cfg.DataDir, e); err != nil {
		opts.Warn(err)
	}
	reply := hook.Handle(ctx, g, e)
	if err := g.Close(); err != nil {
		opts.Warn(err)
	}
	mu.Lock()
	defer mu.Unlock()
	if len(problems) == 0 {
		return reply
	}
	env.Warnf("%v", problems[0])
	return e.WithWarning(reply, "aidr guard: "+problems[0].Error())
}

// cursorHasOwnHooks matters because Cursor also runs Claude Code's, and each call
// would then be judged, counted and charged twice.
func cursorHasOwnHooks() bool {
	home, _ := os.UserHomeDir()
	data, _ := os.ReadFile(filepath.Join(home, ".cursor", "hooks.json"))
	return bytes.Contains(data, []byte(" hook --agent "+hook.Cursor))
}

func asWriter(r io.Reader) io.Writer {
	w, _ := r.(io.Writer)
	return w
}
