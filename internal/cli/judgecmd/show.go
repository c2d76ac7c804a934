package judgecmd

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/view"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/internal/story"
	"github.com/aidr/aidr/schema"
)

type showRun struct {
	env                       *app.Env
	revision                  int
	history, transcript, full bool
}

func showCommand(env *app.Env) *cobra.Command {
	s := &showRun{env: env}
	cmd := &cobra.Command{
		Use:   "show ID",
		Short: "Show a verdict with its proof",
		Long: "Tells what the user asked, what the agent read and did, and how it was judged.\n" +
			"ID is a verdict's id, the start of one, or the agent's own session id.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return view.Read(cmd.Context(), env, func(r *records.Records) error { return s.run(cmd.Context(), r, args[0]) })
		},
	}
	cmd.Flags().IntVar(&s.revision, "revision", 0, "show revision `N` in place of the latest")
	cmd.Flags().BoolVar(&s.history, "history", false, "show each step with its input and output, and the workflow's events")
	cmd.Flags().BoolVar(&s.transcript, "transcript", false, "show the redacted transcript that was judged")
	cmd.Flags().BoolVar(&s.full, "full", false, "cut nothing short")
	cmd.MarkFlagsMutuallyExclusive("history", "transcript")
	return cmd
}

func (s *showRun) run(ctx context.Context, r *records.Records, name string) error {
	v, err := s.find(ctx, r, name)
	switch {
	case err != nil:
		return err
	case s.history:
		return s.showHistory(ctx, r, v)
	case s.env.JSON && !s.transcript:
		return s.env.Row(v)
	}
	told, err := story.Load(ctx, r.Store, v)
	switch {
	case err != nil:
		return err
	case s.env.JSON:
		return s.env.Row(told.Event)
	case s.transcript:
		s.printTranscript(told.Event)
	default:
		s.printStory(told)
	}
	return nil
}

func (s *showRun) find(ctx context.Context, r *records.Records, name string) (*schema.Verdict, error) {
	latest, err := r.Index.Find(ctx, name)
	if err != nil || s.revision == 0 {
		return latest, err
	}
	v, err := r.Store.Verdict(ctx, latest.ID, s.revision)
	if errors.Is(err, store.ErrNotFound) {
		return nil, fmt.Errorf("session %s has no revision %d; its latest is %d", view.ID(latest.ID), s.revision, latest.Revision)
	} else if err != nil {
		return nil, err
	}
	return r.Ruled(ctx, v)
}

func (s *showRun) printTranscript(ev *schema.AgentEvent) {
	for _, m := range ev.Messages {
		s.env.Printf("#%d %s\n", m.Seq, m.Type)
		if m.Content != "" {
			s.env.Printf("%s\n", quoted(m.Content))
		}
		for _, call := range m.ToolCalls {
			s.env.Printf("%s\n", quoted(fmt.Sprintf("%s %s (%s)", call.Name(), call.Arguments, call.Status)))
		}
	}
}
