package paycmd

import (
	"strings"
	"time"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/safetext"
)

// caseRow is the --json form of a case that went through the steps.
type caseRow struct {
	pay.Outcome
	Steps      []pay.Step `json:"steps,omitempty"`
	WorkflowID string     `json:"workflow_id,omitempty"`
}

func printOutcome(env *app.Env, row caseRow) error {
	if env.JSON {
		return env.Row(row)
	}
	r := row.Receipt
	env.Printf("%-8s  %s  %s to %s\n", r.Decision, safetext.Line(r.CaseID, 0), amountOf(r), safetext.Line(r.Recipient, 80))
	for _, reason := range r.Reasons {
		env.Printf("  - %s\n", safetext.Line(reason, 0))
	}
	if r.Decision == pay.Approved && r.By != "" {
		env.Printf("  - %s approved it: %s\n", safetext.Line(r.By, 0), safetext.Line(r.Note, 0))
	}
	if row.Repeated {
		env.Printf("  Decided before, at %s; nothing more was spent.\n", localTime(r.Time))
	}
	return nil
}

// printCase is printOutcome for a case on its own, with its steps and what to do next.
func printCase(env *app.Env, row caseRow) error {
	if err := printOutcome(env, row); err != nil || env.JSON {
		return err
	}
	if len(row.Steps) > 1 {
		env.Printf("\n")
		for i, step := range row.Steps {
			env.Printf("  %d. %-15s %s\n", i+1, step.Name, safetext.Line(step.Summary, 0))
		}
	}
	if row.Decision == pay.Held {
		env.Printf("\nIt is reserved until %s. End the hold with 'aidr pay approve' or 'aidr pay reject'.\n", localTime(row.Receipt.HeldUntil))
	}
	return nil
}

// exitFor lets a script pay only on success.
func exitFor(d pay.Decision) error {
	if d != pay.Approved {
		return app.Found
	}
	return nil
}

func amountOf(r pay.Receipt) string {
	return strings.TrimSpace(safetext.Line(r.Amount, 30) + " " + safetext.Line(r.Currency, 10))
}

func localTime(t time.Time) string { return t.Local().Format("2006-01-02 15:04:05 MST") }
