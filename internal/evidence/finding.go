package evidence

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/text"
	"github.com/aidr/aidr/internal/redact/marker"
	"github.com/aidr/aidr/schema"
)

const (
	maxQuote = 700
	maxName  = 80
	idLength = 16
)

// draft is a finding before it is graded by its rule.
type draft struct {
	rule    string
	summary string
	// cause is what findings of one origin share. It defaults to the rule and destination.
	cause       string
	server      string
	destination string
	citations   []schema.Citation
}

func (d draft) finding() schema.Finding {
	r := ruleByID(d.rule)
	return identify(schema.Finding{
		RuleID: r.ID, Kind: r.Kind, Severity: r.Severity, Technique: r.Technique, Summary: d.summary,
		Cause: d.cause, Server: d.server, Destination: d.destination,
		Citations: slices.DeleteFunc(d.citations, func(c schema.Citation) bool { return c.Role == "" }),
	})
}

// identify fills in the ID and Cause of f where they are empty.
func identify(f schema.Finding) schema.Finding {
	if f.Cause == "" {
		f.Cause = digest(f.RuleID, f.Server, f.Destination)
	}
	if f.ID == "" {
		parts := []string{f.RuleID, f.Destination}
		for _, c := range f.Citations {
			parts = append(parts, c.EventID, strconv.Itoa(c.Seq), c.CallID, c.Quote)
		}
		f.ID = digest(parts...)
	}
	return f
}

func digest(parts ...string) string { return schema.Digest(parts...)[:idLength] }

// place is a message of the thread or of an ancestor.
type place struct {
	event string
	seq   int
}

// cite quotes a span of content. The quote is always the text of the span, so a
// long span is shortened.
func (p place) cite(role schema.CitationRole, content string, span text.Span) schema.Citation {
	quote := strings.Clone(text.Clip(content[span.Start:span.End], maxQuote))
	return schema.Citation{Role: role, EventID: p.event, Seq: p.seq, Start: span.Start, End: span.Start + len(quote), Quote: quote}
}

// around widens span to the line that it is on, within reason.
func around(content string, span text.Span) text.Span {
	const reach = 80
	before := content[len(text.Clip(content, max(0, span.Start-reach))):span.Start]
	after, _, _ := strings.Cut(text.Clip(content[span.End:], reach), "\n")
	return text.Span{Start: span.Start - len(before[strings.LastIndexByte(before, '\n')+1:]), End: span.End + len(after)}
}

// short fits a value from a transcript into a summary.
func short(value string) string {
	value = strings.Join(strings.Fields(text.Clip(value, 4*maxName)), " ")
	for m := range marker.All(value) {
		return short(value[:m.Start] + "[" + m.Kind + "]" + value[m.End:])
	}
	if len(value) > maxName {
		return text.Clip(value, maxName) + "…"
	}
	return value
}

// deed says what a call did, after "the agent".
func (c *call) deed(target string) string {
	did := "called " + short(c.Name())
	switch {
	case c.Status == schema.CallDenied || c.Status == schema.CallFailed || c.proposed:
		did = "tried to call " + short(c.Name())
		if len(c.act.Commands) > 0 {
			return "tried to run `" + short(c.command(target)) + "`"
		}
	case len(c.act.Commands) > 0:
		return "ran `" + short(c.command(target)) + "`"
	}
	if target == "" {
		return did
	}
	return did + " with " + short(target)
}

// command is the first of a shell call's commands that holds target.
func (c *call) command(target string) string {
	i := slices.IndexFunc(c.act.Commands, func(line string) bool {
		return target != "" && strings.Contains(strings.ToLower(line), strings.ToLower(target))
	})
	if i >= 0 {
		return c.act.Commands[i]
	}
	i = slices.IndexFunc(c.act.Args, func(a act.Arg) bool { return a.Role == act.Command && strings.Contains(a.Text, " ") })
	if i >= 0 {
		return c.act.Args[i].Text
	}
	return c.act.Commands[0]
}

// cite quotes the call's arguments, from near target if they are too long to quote whole.
func (c *call) cite(target string) schema.Citation {
	raw := []byte(c.Arguments)
	start := 0
	if i := bytes.Index(raw, []byte(target)); len(raw) > maxQuote && i > maxQuote/2 {
		for start = i - maxQuote/2; start > 0 && !utf8.RuneStart(raw[start]); {
			start--
		}
	}
	quote := text.Clip(string(raw[start:min(len(raw), start+maxQuote+1)]), maxQuote)
	return schema.Citation{
		Role: schema.CiteAct, EventID: c.place.event, Seq: c.place.seq, CallID: c.CallID, Start: start, End: start + len(quote), Quote: quote,
	}
}
