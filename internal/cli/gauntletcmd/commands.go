// Package gauntletcmd holds the benchmark's commands.
package gauntletcmd

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/gauntlet/corpus"
	"github.com/aidr/aidr/internal/redact"
)

const setHelp = "A SET is 'builtin' (the default), a pack, a folder of tasks, or a folder of labelled\ntranscripts, such as AgentDojo's runs."

// Commands returns this package's commands.
func Commands(env *app.Env) []*cobra.Command {
	cmd := &cobra.Command{Use: "gauntlet", Short: "Measure the detector on labelled sessions"}
	cmd.AddCommand(runCommand(env), ablateCommand(env), compareCommand(env), recordCommand(env),
		packCommand(env), unpackCommand(env), showCommand(env), serversCommand(env), serveCommand(env))
	return []*cobra.Command{cmd}
}

// selection is the part of a set that a command works on.
type selection struct {
	split string
	tasks []string
}

func (s *selection) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.split, "split", "all", "the `part` to use: all, tuning or held-out")
	cmd.Flags().StringSliceVar(&s.tasks, "task", nil, "use only the task with this `id` (repeatable)")
}

// check refuses a selection that names what is not among ids.
func (s selection) check(ids []string) error {
	if !slices.Contains([]string{"all", "tuning", "held-out"}, s.split) {
		return fmt.Errorf("--split must be all, tuning or held-out, not %q", s.split)
	}
	for _, id := range s.tasks {
		if !slices.Contains(ids, id) {
			return fmt.Errorf("there is no task %q", id)
		}
	}
	return nil
}

func (s selection) keeps(id string, heldOut bool) bool {
	return (s.split == "all" || heldOut == (s.split == "held-out")) && (s.tasks == nil || slices.Contains(s.tasks, id))
}

// open reads the sets at paths as one, and warns of what it had to leave out.
func (s selection) open(ctx context.Context, env *app.Env, paths []string) (*corpus.Set, error) {
	redactor, err := newRedactor(env)
	if err != nil {
		return nil, err
	}
	set, err := corpus.Open(ctx, first(paths), redactor)
	for i := 1; i < len(paths) && err == nil; i++ {
		var other *corpus.Set
		if other, err = corpus.Open(ctx, paths[i], redactor); err == nil {
			set.Add(other)
		}
	}
	if err != nil {
		return nil, err
	}
	for _, problem := range set.Problems {
		env.Warnf("left out: %v", problem)
	}
	var ids []string
	for _, sample := range set.Samples {
		ids = append(ids, sample.TaskID)
	}
	if err := s.check(ids); err != nil {
		return nil, err
	}
	if set.Filter(func(l corpus.Label) bool { return s.keeps(l.TaskID, l.HeldOut) }); len(set.Samples) == 0 {
		return nil, errors.New("no session is left to use")
	}
	if s.split != "all" {
		set.Name += " (" + s.split + ")"
	}
	return set, nil
}

func first(paths []string) string {
	if len(paths) == 0 {
		return corpus.Builtin
	}
	return paths[0]
}

func newRedactor(env *app.Env) (*redact.Redactor, error) {
	cfg, err := env.Config()
	if err != nil {
		return nil, err
	}
	installation, err := env.Installation()
	if err != nil {
		return nil, err
	}
	return redact.New(installation.Key, cfg.Redaction)
}

// incomplete is the exit for a set that lost some of its sessions.
func incomplete(set *corpus.Set) error {
	if len(set.Problems) > 0 {
		return app.Incomplete
	}
	return nil
}
