package guardcmd

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/safetext"
)

func checkCommand(env *app.Env) *cobra.Command {
	var policyPath string
	cmd := &cobra.Command{
		Use:   "check TEXT|-",
		Short: "Say what the guard would do with a text",
		Long:  "Scans a text, or stdin for -, as if a tool had returned it.\nExits with 1 if it would be withheld or cleaned.",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			cfg, err := env.Config()
			if err != nil {
				return err
			}
			p, err := guard.LoadPolicy(cfg, policyPath)
			if err != nil {
				return err
			}
			text := strings.Join(args, " ")
			if text == "-" {
				if text, err = readText(env.Stdin, cfg.Guard.MaxFrameMiB); err != nil {
					return err
				}
			}
			report := guard.CheckText(p, text)
			if env.JSON {
				err = env.Row(report)
			} else {
				var redactor *redact.Redactor
				if redactor, err = redact.New(nil, cfg.Redaction); err == nil {
					printReport(env, report.Action, guard.CheckText(p, redactor.Text(text)))
				}
			}
			if err == nil && report.Action != guard.Allow {
				return app.Found
			}
			return err
		},
	}
	addPolicyFlag(cmd, &policyPath)
	return cmd
}

// readText reads UTF-8, or the UTF-16 that PowerShell writes.
func readText(r io.Reader, limitMiB int) (string, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), int64(limitMiB)<<20+1))
	if err == nil && len(data) > limitMiB<<20 {
		err = fmt.Errorf("the text is over the limit of %d MiB (guard.max_frame_mib)", limitMiB)
	}
	return string(data), err
}

func printReport(env *app.Env, action guard.Action, redacted guard.TextReport) {
	switch {
	case action == guard.Withhold:
		env.Printf("withhold: the model would not see this text.\n")
	case action == guard.Clean:
		env.Printf("clean: it would pass without its invisible characters and terminal escapes.\n")
	case len(redacted.Hits) > 0:
		env.Printf("allow: it would pass, and a high-stakes call that obeys it would be checked against it.\n")
	default:
		env.Printf("allow: nothing was found.\n")
	}
	var table [][]string
	for _, h := range redacted.Hits {
		table = append(table, []string{string(h.Severity), h.ID, h.Summary, safetext.Line(redacted.Text[h.Start:h.End], 80)})
	}
	env.Table(table)
}
