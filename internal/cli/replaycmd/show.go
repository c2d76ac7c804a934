package replaycmd

import (
	"strings"

	"github.com/aidr/aidr/internal/consultation"
	"github.com/aidr/aidr/internal/replay"
	"github.com/aidr/aidr/internal/safetext"
)

const (
	indent       = "             "
	excerptWidth = 300
)

func (c *command) show(r *replay.Report) error {
	if c.env.JSON {
		return c.env.Row(r)
	}
	c.env.Printf("Session %s, revision %d: %s\n\n", r.ID, r.Revision, r.Verdict)
	for _, s := range r.Steps {
		c.showStep(s)
	}
	if r.Failure != "" {
		c.env.Printf("\nRecorded failure: %s", safetext.Line(r.Failure, 0))
	}
	if r.Reproduced {
		c.env.Printf("\nReproduced.\n\n")
	} else {
		c.env.Printf("\nDiverged at %s\n\n", safetext.Line(r.Divergence, 0))
	}
	return nil
}

func (c *command) showStep(s replay.Step) {
	mark, summary := " ", s.Summary
	if s.Diverged {
		mark = "!"
	}
	if s.Name == consultation.StepRetry {
		summary = "retry under a shorter prompt: " + summary
	}
	if s.Call != nil {
		summary += " " + s.Call.Arguments
	}
	if s.Error != "" {
		summary += ": " + s.Error
	}
	c.env.Printf("%s %-10s %s\n", mark, s.Title(), safetext.Line(summary, excerptWidth))
	if s.Reply != nil {
		c.excerpt(s.Reply.Content)
	}
	if s.Result != nil {
		c.excerpt(s.Result.Text)
	}
}

// excerpt marks every line of text, which must not pass for the command's own.
func (c *command) excerpt(text string) {
	if !c.full {
		text = safetext.Line(text, excerptWidth)
	}
	for line := range strings.Lines(text) {
		c.env.Printf("%s| %s\n", indent, strings.TrimRight(line, "\r\n"))
	}
}
