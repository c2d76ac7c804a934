package doctorcmd

import (
	"runtime"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/version"
)

func versionCommand(env *app.Env) *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			build := struct {
				Version  string `json:"version"`
				Go       string `json:"go"`
				Platform string `json:"platform"`
			}{version.String(), runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
			if env.JSON {
				return env.Row(build)
			}
			env.Printf("aidr %s (%s, %s)\n", build.Version, build.Go, build.Platform)
			return nil
		},
	}
}
