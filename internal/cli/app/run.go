package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
)

// Exit is an error that only sets the exit code: the command has said the rest.
// Any other error is printed, and exits with 2.
type Exit int

// The exit codes that commands return.
const (
	Found      Exit = 1 // something malicious, refused or broken was found
	Fatal      Exit = 2 // a usage or fatal error
	Incomplete Exit = 3 // something was unreadable or inconclusive, and nothing malicious
)

func (e Exit) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

// Commands builds one area's commands.
type Commands func(*Env) []*cobra.Command

// Main runs the program with the given areas' commands, and returns its exit code.
func Main(areas ...Commands) int {
	env := NewEnv()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second interrupt ends the process at once

	err := Root(env, areas...).ExecuteContext(ctx)
	var exit Exit
	switch {
	case err == nil:
		return 0
	case errors.As(err, &exit):
		return int(exit)
	case ctx.Err() != nil:
		env.Warnf("interrupted; finished work is kept")
	default:
		env.Warnf("%v", err)
	}
	return int(Fatal)
}

// Root builds the command tree.
func Root(env *Env, areas ...Commands) *cobra.Command {
	root := &cobra.Command{
		Use:   "aidr",
		Short: "Detection and response for AI agents",
		Long: "aidr reads what your AI agents did, decides whether they were turned against you,\n" +
			"shows the proof and stops the next attempt. Start with 'aidr scan' or 'aidr scan --demo'.",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetIn(env.Stdin)
	root.SetOut(env.Stdout)
	root.SetErr(env.Stderr)
	root.SetFlagErrorFunc(usageError)
	env.addFlags(root)
	for _, area := range areas {
		root.AddCommand(area(env)...)
	}
	for _, cmd := range root.Commands() {
		explainUsage(cmd)
	}
	return root
}

// explainUsage makes wrong arguments point at the help, and makes an unknown
// subcommand an error, where cobra would print the help and exit with 0.
func explainUsage(cmd *cobra.Command) {
	if !cmd.Runnable() {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return usageError(cmd, fmt.Errorf("unknown command %q", args[0]))
			}
			return cmd.Help()
		}
	}
	if check := cmd.Args; check != nil {
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			if err := check(cmd, args); err != nil {
				return fmt.Errorf("%w\nusage: %s", err, strings.TrimSuffix(cmd.UseLine(), " [flags]"))
			}
			return nil
		}
	}
	for _, sub := range cmd.Commands() {
		explainUsage(sub)
	}
}

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
}
