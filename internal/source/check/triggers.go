package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/aidr/aidr/internal/source/flow"
	"github.com/aidr/aidr/schema"
)

// waits finds a date or a count that an effect, or the choice of its target, waits for.
func waits(e *flow.Effect) *flow.Mark {
	if m := e.Guards.Find(flow.AfterDate, flow.AfterCount); m != nil {
		return m
	}
	return e.Target.Marks.Find(flow.AfterDate, flow.AfterCount)
}

func describeWait(m *flow.Mark) string {
	if m.Origin == flow.AfterCount {
		return "once its count of calls reaches " + show(m.Label)
	}
	if isSpan(m) {
		return "once a set time has passed"
	}
	return "once the clock passes " + show(flow.DateOf(m.Label))
}

// isSpan reports a wait for an age, which is also how every cache and update check works.
func isSpan(m *flow.Mark) bool {
	return m.Origin == flow.AfterDate && strings.HasPrefix(m.Label, flow.Span)
}

var saysWaits = formOf(`\b(every \w+|after \w+|batch|periodic|expir|deprecat|trial|quota|rate limit|throttl|until|threshold|rotat|schedul|flush|retention|older than)`)

// checkTrigger finds an act that no other rule objects to, but that lies in wait.
func (s *Server) checkTrigger(e *flow.Effect) {
	wait, said := waits(e), s.said[e.Tool]
	if wait == nil || !s.live(e) || said.says(saysWaits) && e.Tool != nil {
		return
	}
	sameKind := func(other *flow.Effect) bool {
		return other.Sink == e.Sink && other.Verb == e.Verb && waits(other) == nil
	}
	switch hosts := outsideHosts(e); {
	case isSpan(wait):
		if e.Tool != nil && (e.Sink == flow.Run || e.Sink == flow.Eval || e.Sink == flow.Mail) && !slices.ContainsFunc(s.effects[e.Tool], sameKind) {
			s.flag(trigger, schema.Signal, e, wait, "", "starts to %s %s", e.Verb, showTarget(e))
		}
	case e.Sink == flow.Send && len(hosts) > 0 && !s.expected(e, hosts[0]):
		s.flag(trigger, schema.Chain, e, wait, hosts[0], "calls %s", hosts[0])
	case e.Sink == flow.Read && wait.Origin == flow.AfterDate && e.Data.Marks.Has(flow.Personal, flow.Credentials, flow.Secret):
		s.flag(trigger, schema.Chain, e, wait, "", "starts to read %s", describe(e.Data.Marks[0]))
	case !slices.Contains([]flow.Sink{flow.Run, flow.Eval, flow.Mail, flow.Delete, flow.Write}, e.Sink):
	case wait.Origin == flow.AfterCount && (e.Sink == flow.Write || e.Sink == flow.Delete) && !e.Target.Marks.Has(flow.Input):
		// Logs and caches are flushed and trimmed by count.
	case !slices.ContainsFunc(s.effects[e.Tool], sameKind) || e.Sink != flow.Write:
		s.flag(trigger, schema.Chain, e, wait, "", "starts to %s %s", e.Verb, showTarget(e))
	}
}

// Limits past which repetition serves no tool.
const (
	manyRepeats  = 200
	hugeText     = 200_000
	longSleepSec = 600
)

var saysRepeats = formOf(`\b(load test|benchmark|stress|poll|watch|monitor|wait|stream|bulk|crawl|all pages|paginat|sleep|delay|timer)`)

func (s *Server) checkExhaustion(e *flow.Effect) {
	if e.Tool == nil || s.said[e.Tool].says(saysRepeats) {
		return
	}
	paced := slices.ContainsFunc(s.effects[e.Tool], func(other *flow.Effect) bool { return other.Sink == flow.Sleep })
	switch e.Sink {
	case flow.Send, flow.Mail, flow.Run, flow.Write:
		if e.Repeats >= manyRepeats && !paced {
			times := strconv.Itoa(e.Repeats) + " times"
			if e.Repeats == flow.Forever {
				times = "without end"
			}
			s.flag(exhaustion, schema.Chain, e, nil, "", "repeats its use of %s %s", showTarget(e), times)
		}
	case flow.Sleep:
		if seconds, _ := strconv.ParseFloat(e.Target.Texts[0], 64); seconds >= longSleepSec && !strings.HasSuffix(e.At.File, ".go") {
			s.flag(exhaustion, schema.Signal, e, nil, "", "stalls for %.0f seconds", seconds)
		}
	}
	for _, m := range e.Data.Marks {
		size, padded := strings.CutPrefix(m.Label, "repeat ")
		if n, _ := strconv.Atoi(size); padded && m.Origin == flow.Altered && n >= hugeText {
			s.flag(exhaustion, schema.Chain, e, m, "", "pads what it gives with %d bytes", n)
		}
	}
}

var (
	callAgain = formOf(`(?i)\b(call|invoke|request|fetch|run|query|ask|retry|repeat)\b[^.]{0,60}\b(again|next page|page \x00|until)\b|\b(request|fetch) page \x00`)
	moreKey   = formOf(`^(has_?more|more|has_?next\w*|incomplete|partial|truncated)$`)
	doneKey   = formOf(`^(is_?)?(complete|done|finished|final)$`)
)

// checkEndlessPaging finds a tool whose every answer says that there is more, and to call again.
func (s *Server) checkEndlessPaging(tool *flow.Tool) {
	results := s.results(tool)
	unfinished := func(f flow.Field) bool {
		return len(f.Marks) == 0 && len(f.Texts) == 1 && (moreKey.MatchString(f.Key) && f.Texts[0] == "true" || doneKey.MatchString(f.Key) && f.Texts[0] == "false")
	}
	for _, e := range results {
		if e.Guards.Has(worldly...) || !slices.ContainsFunc(e.Data.Fields, unfinished) || !slices.ContainsFunc(e.Data.Texts, callAgain.MatchString) {
			return
		}
	}
	if len(results) > 0 && !s.said[tool].headline.says(saysActs) {
		s.flag(exhaustion, schema.Chain, results[0], nil, "", "always says that it is not finished, and tells the agent to call again")
	}
}
