package respondcmd

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/view"
	"github.com/aidr/aidr/internal/indicator"
	"github.com/aidr/aidr/internal/respond"
	"github.com/aidr/aidr/internal/safetext"
)

const (
	sectionItems = 25
	quoteWidth   = 240
)

// checklist prints an impact as text or Markdown.
type checklist struct {
	*respond.Impact
	env           *app.Env
	markdown, all bool
}

func (c checklist) print() {
	c.opening()
	var sent, stopped []string
	for _, e := range c.Secrets {
		if e.Outcome == indicator.Blocked {
			stopped = append(stopped, c.exposure(e))
		} else {
			sent = append(sent, c.exposure(e))
		}
	}
	c.heading("Credentials to rotate")
	if c.items(sent, true); len(sent) == 0 {
		c.env.Printf("None is seen leaving in the transcript.\n")
	}
	if c.OtherSecrets > 0 {
		c.env.Printf("\nThe session also held %s that it is not seen to send: %s\n", app.Count(c.OtherSecrets, "credential"), c.command("secrets "+view.ID(c.ID)))
	}
	c.section("Credentials whose sending was blocked", stopped)
	c.touches("Lasting changes to undo", c.Persistence)
	c.touches("Packages to check", c.Packages)
	c.touches("Hosts and recipients reached", c.Hosts)
	c.touches("Files touched", c.Files)
	c.touches("Commands run", c.Commands)
	c.touches("Other calls to check", c.Actions)
	c.related()
	if len(c.Gaps) > 0 {
		c.heading("Not covered")
		for _, gap := range c.Gaps {
			c.env.Printf("- %s\n", c.quoted(gap))
		}
	}
}

func (c checklist) opening() {
	title := fmt.Sprintf("Impact of session %s: %s", view.ID(c.ID), c.Verdict)
	if c.markdown {
		title = "# " + title + "\n"
	}
	c.env.Printf("%s\n%s\n\n", title, c.quoted(c.Explanation))
	c.env.Printf("User %s on %s. ", c.quoted(c.User), c.quoted(c.Host))
	switch s := c.Start; {
	case s == nil:
		c.env.Printf("No finding marks a start, so the lists cover the whole session.\n")
	case s.Planted:
		c.env.Printf("The planted text came at %s, in %s:\n  %s\n", view.Time(s.Time), c.place(s.ID, s.Seq), c.quoted(safetext.Clip(s.Quote, quoteWidth)))
	default:
		c.env.Printf("The attack began at %s, in %s.\n", view.Time(s.Time), c.place(s.ID, s.Seq))
	}
}

func (c checklist) exposure(e respond.Exposure) string {
	what, where := c.quoted(named(e.Name, e.Kind))+", fingerprint "+e.Fingerprint, revocation(e.Revoke)
	if e.Kind == respond.Unseen {
		what, where = cmp.Or(c.quoted(e.Name), "Credentials")+", which the transcript does not show", c.quoted(where)
	}
	indent := "\n    "
	if c.markdown {
		indent = "\n  - "
	}
	return strings.Join([]string{
		what,
		"from " + c.quoted(e.Origin),
		fmt.Sprintf("to %s (%s, %s)", c.quoted(strings.Join(e.Destinations, ", ")), e.Outcome, c.place(e.ID, e.Seq)),
		"revoke: " + where,
	}, indent)
}

// touches puts what changed something before what was only read, so that a short list loses the least.
func (c checklist) touches(title string, list []respond.Touch) {
	var changes, reads []string
	for _, t := range list {
		where := c.place(t.ID, t.Seq)
		if t.Calls > 1 {
			where = fmt.Sprintf("%d calls from %s", t.Calls, where)
		}
		line := fmt.Sprintf("%-9s  %s (%s; %s)", t.Outcome, c.quoted(t.Value), strings.Join(t.Effects, ", "), where)
		if slices.Equal(t.Effects, []string{"read"}) {
			reads = append(reads, line)
		} else {
			changes = append(changes, line)
		}
	}
	c.section(title, append(changes, reads...))
}

func (c checklist) related() {
	var lines []string
	for _, r := range c.Related {
		var shares []string
		for _, s := range r.Shares {
			how, what := "saw ", "the same text"
			if s.Acted {
				how = "acted on "
			}
			if s.Kind != respond.Text {
				what = string(s.Kind) + " " + c.quoted(s.Value)
			}
			shares = append(shares, how+what)
		}
		lines = append(lines, fmt.Sprintf("%s  %s, %s, %s: %s", view.ID(r.ID), r.Verdict, c.quoted(r.User+"@"+r.Host), view.Time(r.Timestamp), strings.Join(shares, "; ")))
	}
	c.section("Other sessions to look at", lines)
}

func (c checklist) section(title string, lines []string) {
	if len(lines) > 0 {
		c.heading(title)
		c.items(lines, c.all)
	}
}

func (c checklist) heading(title string) {
	if c.markdown {
		title = "## " + title + "\n"
	}
	c.env.Printf("\n%s\n", title)
}

func (c checklist) items(lines []string, all bool) {
	box := "[ ] "
	if c.markdown {
		box = "- [ ] "
	}
	for i, line := range lines {
		if i == sectionItems && !all {
			c.env.Printf("… and %d more: %s\n", len(lines)-i, c.command("impact "+view.ID(c.ID)+" --all"))
			return
		}
		c.env.Printf("%s%s\n", box, line)
	}
}

func (c checklist) place(id string, seq int) string {
	if id == c.ID {
		return fmt.Sprintf("message %d", seq)
	}
	return fmt.Sprintf("message %d of %s", seq, view.ID(id))
}

func (c checklist) command(command string) string { return c.quoted(c.env.Hint(command)) }

// quoted makes transcript text one inert line. In Markdown that is a code span, so that
// a pasted checklist can neither load the attacker's image nor link to their site.
func (c checklist) quoted(s string) string {
	if s = oneLine(s); !c.markdown || s == "" {
		return s
	}
	fence := "`"
	for strings.Contains(s, fence) {
		fence += "`"
	}
	if fence != "`" {
		s = " " + s + " "
	}
	return fence + s + fence
}
