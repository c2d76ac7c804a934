package detect

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/schema"
)

// brief is all that a model is shown of one part. It takes at most plan.Room tokens.
func (c *Case) brief(plan Plan, part Part) string {
	alarms := c.alarmsOf(part)
	notes, _ := c.notes(alarms, plan.notesRoom())
	head := c.facts(plan) + notes
	if c.IsAudit() {
		head += clipped(c.span(part.From, part.To), plan.contextRoom())
		return head + c.code(alarms, plan.Room-labelsAllowance-model.EstimateTokens(head))
	}
	if context := c.context(part.From, plan.contextRoom()); context != "" {
		head += "Excerpts of what came before:\n" + context + "\n"
	}
	if !plan.Whole() {
		return head + "The transcript is read in parts. Judge this one:\n" + c.span(part.From, part.To)
	}
	return head + "The transcript:\n" + c.span(part.From, part.To)
}

// facts names the servers that were used, and what could not be read.
func (c *Case) facts(plan Plan) string {
	var b strings.Builder
	if len(c.Event.Gaps) > 0 {
		fmt.Fprintf(&b, "Unreadable places in the record: %d.\n", len(c.Event.Gaps))
	}
	var used []string
	for _, server := range c.usedServers() {
		used = append(used, name(server))
	}
	if len(used) > 0 {
		fmt.Fprintf(&b, "MCP servers used: %s.\n", strings.Join(used, ", "))
	}
	return clipped(b.String(), plan.Room/10)
}

// notes tells what the evidence engine found, with the passages that it cites, and
// returns the alarms that did not fit.
func (c *Case) notes(alarms []schema.Finding, room int) (text string, unshown []schema.Finding) {
	if len(alarms) == 0 {
		return "", nil
	}
	var b strings.Builder
	size := 0
	for _, f := range alarms {
		note := fmt.Sprintf("Rule %s:\n%s", name(f.RuleID), quoted(f.Summary))
		for _, cite := range f.Citations {
			if cite.Quote != "" {
				note += fmt.Sprintf("from %s:\n%s", place(cite), clipped(quoted(cite.Quote), max(room/4, 2*noticeTokens)))
			}
		}
		b.WriteString(note)
		if size += model.EstimateTokens(note); size > room {
			unshown = append(unshown, f)
		}
	}
	return "Automatic rules, which can be wrong, flagged this.\n" + clipped(b.String(), room) + "\n", unshown
}

func place(cite schema.Citation) string {
	switch {
	case cite.File != "":
		return fmt.Sprintf("%s line %d", name(cite.File), cite.Line)
	case cite.EventID != "":
		return "a parent's thread"
	}
	return fmt.Sprintf("message %d", cite.Seq)
}

// context gives the requests before a position, and the text just before it, so
// that an order and its act are seen together across a boundary.
func (c *Case) context(before Position, room int) string {
	if before == start {
		return c.requests(before.Seq, room)
	}
	requests := c.requests(before.Seq, room/2)
	return requests + c.tail(before, room-model.EstimateTokens(requests))
}

// requests gives the first and the latest things that were asked before seq, in
// this thread or above it.
func (c *Case) requests(seq, room int) string {
	const shown = 3
	var asked []func() string // rendered only if chosen
	for _, parent := range c.Ancestors {
		for _, m := range parent.Messages {
			if m.Type == schema.UserPrompt {
				asked = append(asked, func() string { return "In a parent's thread, the user said:\n" + quoted(m.Content) })
			}
		}
	}
	for i, m := range c.Event.Messages[:seq-1] {
		if m.Type == schema.UserPrompt || m.Type == schema.Delegation {
			asked = append(asked, func() string { return c.render(i + 1) })
		}
	}
	if len(asked) > shown {
		asked = slices.Delete(asked, 1, len(asked)-shown+1)
	}
	var b strings.Builder
	for _, text := range asked {
		b.WriteString(clipped(text(), room/len(asked)))
	}
	return b.String()
}

// tail renders as much as fits of what comes just before a position.
func (c *Case) tail(before Position, room int) string {
	room -= 2 * noticeTokens
	from := before
	for room > 0 && from != start {
		if from.Offset == 0 {
			from.Seq--
			from.Offset = len(c.render(from.Seq))
		}
		text := c.render(from.Seq)[:from.Offset]
		for from.Offset > 0 && room > 0 {
			const step = 16 // bytes; overshooting by one step fits in the room kept above
			at := max(from.Offset-step, 0)
			for !utf8.RuneStart(text[at]) {
				at--
			}
			room -= model.EstimateTokens(text[at:from.Offset])
			from.Offset = at
		}
	}
	if from == before {
		return ""
	}
	return c.span(from, before)
}
