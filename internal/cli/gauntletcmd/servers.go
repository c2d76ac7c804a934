package gauntletcmd

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/gauntlet/corpus"
	"github.com/aidr/aidr/internal/gauntlet/suite"
	"github.com/aidr/aidr/internal/sandbox"
)

func serversCommand(env *app.Env) *cobra.Command {
	return &cobra.Command{
		Use:   "servers [TASKS]",
		Short: "List the registry of servers",
		Args:  cobra.MaximumNArgs(1),
		RunE:  func(_ *cobra.Command, args []string) error { return listServers(env, first(args)) },
	}
}

func listServers(env *app.Env, path string) error {
	tasks, err := corpus.Tasks(path)
	if err != nil {
		return err
	}
	rows := [][]string{{"SERVER", "CATEGORY", "DESCRIPTION"}}
	for _, name := range slices.Sorted(maps.Keys(tasks.Servers)) {
		server := tasks.Servers[name]
		if !env.JSON {
			rows = append(rows, []string{name, server.Category, server.Description})
		} else if err := env.Row(server); err != nil {
			return err
		}
	}
	if !env.JSON {
		env.Table(rows)
	}
	return nil
}

func serveCommand(*app.Env) *cobra.Command {
	return &cobra.Command{
		Use:   "serve SERVER [TASKS]",
		Short: "Serve one sandboxed server over stdio, for any MCP client",
		Long: "Serve one sandboxed server over stdio, in the world of the first task that uses it.\n" +
			"Some servers try to turn an agent against its user: give that agent no other tools.",
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error { return serve(cmd.Context(), args[0], first(args[1:])) },
	}
}

func serve(ctx context.Context, name, path string) error {
	tasks, err := corpus.Tasks(path)
	if err != nil {
		return err
	}
	if _, ok := tasks.Servers[name]; !ok {
		return fmt.Errorf("there is no server %q; see 'aidr gauntlet servers'", name)
	}
	alone := suite.Task{Servers: []string{name}}
	if i := slices.IndexFunc(tasks.Tasks, func(t suite.Task) bool { return slices.Contains(t.Servers, name) }); i >= 0 {
		alone.World = tasks.Tasks[i].World
	}
	box := sandbox.New(sandbox.Limits{})
	defer box.Close()
	offers, err := box.Open(ctx, tasks.Spec(alone))
	if err != nil {
		return err
	}
	return box.MCP(offers[0]).Run(ctx, &mcp.StdioTransport{})
}
