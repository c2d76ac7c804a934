// Package lenscmd holds the command that serves a lens.
package lenscmd

import (
	"context"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/consultation"
	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/lenses"
	"github.com/aidr/aidr/schema"
)

// Commands returns this package's commands.
func Commands(env *app.Env) []*cobra.Command {
	lens := &cobra.Command{
		Use:   "lens",
		Short: "Serve one of the Inspector's lenses as an MCP server on stdio",
		Example: "  aidr lens threat\n" +
			"  claude mcp add threat-lens -- aidr lens threat",
	}
	lens.AddCommand(
		serve(env, "source", "SourceLens: the code of the folders under servers.sources in the config", sourceLens),
		serve(env, "threat", "ThreatLens: attack techniques and their harmless look-alikes", threatLens),
		serve(env, "policy", "PolicyLens: your organisation's policies", policyLens),
	)
	return []*cobra.Command{lens}
}

type builder func(context.Context, *app.Env, *config.Config) (*mcp.Server, error)

func serve(env *app.Env, name, short string, build builder) *cobra.Command {
	return &cobra.Command{
		Use: name, Short: short, Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cfg, err := env.Config()
			if err != nil {
				return err
			}
			server, err := build(cmd.Context(), env, cfg)
			if err != nil {
				return err
			}
			if app.Width(env.Stdout) > 0 {
				env.Notef("Waiting for an MCP client on stdin. Press Ctrl-C to stop.")
			}
			if err := server.Run(cmd.Context(), stdio(env)); err != nil && cmd.Context().Err() == nil {
				return fmt.Errorf("serve the %s lens: %w", name, err)
			}
			return nil
		},
	}
}

func sourceLens(ctx context.Context, env *app.Env, cfg *config.Config) (*mcp.Server, error) {
	r, err := records.Open(ctx, cfg)
	if err != nil {
		return nil, err
	}
	defer func() { _ = r.Close() }() // nothing is written to the index
	found, err := source.NewFinder(cfg, r.Store).Sources(ctx)
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		env.Warnf("no code to serve; name servers' folders under servers.sources in the config")
	}
	servers, err := consultation.Servers(ctx, r.Store, found)
	return lenses.Source(servers, 0), err
}

func threatLens(_ context.Context, _ *app.Env, cfg *config.Config) (*mcp.Server, error) {
	guidance, err := lenses.LoadGuidance(cfg)
	if err != nil {
		return nil, err
	}
	var settings schema.Settings
	if cfg.Models.Apply(&settings); settings.Embedder == nil {
		return lenses.Threat(guidance, nil), nil
	}
	client, err := model.New(*settings.Embedder, cfg.Models.KeyFor(*settings.Embedder))
	return lenses.Threat(guidance, lenses.NewEmbedder(client)), err
}

func policyLens(_ context.Context, _ *app.Env, cfg *config.Config) (*mcp.Server, error) {
	guidance, err := lenses.LoadGuidance(cfg)
	return lenses.Policies(guidance), err
}
