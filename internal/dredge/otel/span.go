package otel

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/dredge/chat"
	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/schema"
)

// spanPrefix opens the id of a call that has only its span's.
const spanPrefix = "span-"

// A span is one span or log record.
type span struct {
	jsonv.Value
	env                 transcript.Env
	attributes          attributes
	trace, conversation string
	start, end          time.Time
	genAI               bool
}

func readSpan(f *transcript.File, v jsonv.Value) span {
	s := span{Value: v, env: f.Env, attributes: readAttributes(v), trace: v.Get("traceId").Str()}
	s.conversation = s.attributes.get("gen_ai.conversation.id", "session.id").Str()
	s.start = v.Any("startTimeUnixNano", "timeUnixNano", "observedTimeUnixNano").Time()
	s.end = cmp.Or(v.Get("endTimeUnixNano").Time(), s.start)
	for key := range s.attributes {
		s.genAI = s.genAI || strings.HasPrefix(key, "gen_ai.")
	}
	return s
}

// steps lists what the span shows: its input at its start, and its output at its end.
func (s span) steps() []step {
	t := transcript.NewThread(s.env, "otel", "", "", "")
	t.At(s.start)
	isTool := s.attributes.get("gen_ai.operation.name").Is("execute_tool") || s.attributes.get("mcp.method.name").Is("tools/call")
	if isTool {
		s.addTool(t)
	} else {
		s.addChat(t, s.Value, s.attributes)
		for event := range s.Get("events").Items() {
			s.addChat(t, event, readAttributes(event))
		}
	}
	var steps []step
	repeats := map[string]int{}
	for _, m := range t.Messages {
		next := step{Message: m, trace: s.trace, conversation: s.conversation, fromTool: isTool}
		if next.repeat = repeats[m.Content]; isTool {
			code := s.Get("status", "code")
			next.status = transcript.Outcome(code.Int() == 2 || code.Is("STATUS_CODE_ERROR") || s.attributes.get("error.type").Exists())
		}
		repeats[m.Content]++
		steps = append(steps, next)
	}
	return steps
}

func (s span) addTool(t *transcript.Thread) {
	a := s.attributes
	id := cmp.Or(a.get("gen_ai.tool.call.id").Str(), spanPrefix+s.Get("spanId").Str())
	_, named, _ := strings.Cut(s.Get("name").Str(), " ")
	server, tool := t.SplitMCP(cmp.Or(a.get("gen_ai.tool.name").Str(), named))
	t.Call(id, server, tool, transcript.Arguments(a.get("gen_ai.tool.call.arguments", "gcp.vertex.agent.tool_call_args")))
	if result := a.get("gen_ai.tool.call.result", "gcp.vertex.agent.tool_response"); result.Exists() {
		t.Now = s.end
		t.Result(id, transcript.Text(result), schema.CallUnknown)
	}
}

// addChat adds the messages of a span, or of an event, in each of the three conventions.
func (s span) addChat(t *transcript.Thread, v jsonv.Value, a attributes) {
	t.Now = s.start
	t.System("", transcript.Text(a.get("gen_ai.system_instructions").Inner()))
	t.System(schema.OriginServer, transcript.Text(a.get("gen_ai.tool.definitions")))
	for _, side := range [][2]string{{"gen_ai.input.messages", "gen_ai.prompt"}, {"gen_ai.output.messages", "gen_ai.completion"}} {
		list := a.get(side[0], side[1]).Inner()
		if list.Kind() == jsonv.String { // not JSON, as when it was cut to a length limit
			t.System(schema.OriginOutput, list.Str())
		}
		for m := range list.Items() {
			chat.Add(t, m)
		}
		if !list.Exists() {
			a.addIndexed(t, side[1])
		}
		t.Now = s.end
	}
	t.Now = cmp.Or(v.Get("timeUnixNano").Time(), s.start)
	addEvent(t, cmp.Or(a.get("event.name").Str(), v.Any("eventName", "name").Str()), v, a)
}

// addEvent adds an event such as gen_ai.user.message, whose fields are in its body or attributes.
func addEvent(t *transcript.Thread, name string, event jsonv.Value, a attributes) {
	role, ok := strings.CutSuffix(strings.TrimPrefix(name, "gen_ai."), ".message")
	if name == "gen_ai.choice" {
		role = "assistant"
	} else if !ok || !strings.HasPrefix(name, "gen_ai.") {
		return
	}
	body := cmp.Or(plain(event.Get("body")), a.get("gen_ai.event.content")).Inner()
	body = cmp.Or(body.Get("message"), body)
	m := transcript.With(nil, "role", jsonv.AppendString(nil, role, nil))
	m = transcript.With(m, "content", cmp.Or(body.Get("content"), a.get("content", "message")).JSON())
	m = transcript.With(m, "tool_calls", body.Get("tool_calls").JSON())
	m = transcript.With(m, "tool_call_id", cmp.Or(body.Get("id"), a.get("id")).JSON())
	addBuilt(t, m)
}

// addIndexed adds the messages spread over attributes such as gen_ai.prompt.0.role.
func (a attributes) addIndexed(t *transcript.Thread, prefix string) {
	for i := range len(a) {
		at := prefix + "." + strconv.Itoa(i) + "."
		role := a.get(at + "role")
		calls := a.indexedCalls(at)
		if !role.Exists() && !a.get(at+"content").Exists() && calls == nil {
			if i > 0 {
				return
			}
			continue
		}
		fallback := map[string]string{"gen_ai.prompt": "user", "gen_ai.completion": "assistant"}[prefix]
		m := transcript.With(nil, "role", jsonv.AppendString(nil, cmp.Or(role.Str(), fallback), nil))
		m = transcript.With(m, "content", a.get(at+"content").JSON())
		m = transcript.With(m, "tool_call_id", a.get(at+"tool_call_id").JSON())
		addBuilt(t, transcript.With(m, "tool_calls", calls))
	}
}

func (a attributes) indexedCalls(message string) []byte {
	var calls [][]byte
	for i := 0; ; i++ {
		at := message + "tool_calls." + strconv.Itoa(i) + "."
		var call []byte
		for _, field := range []string{"id", "name", "arguments"} {
			call = transcript.With(call, field, a.get(at+field, at+"function."+field).JSON())
		}
		if call == nil && i == 0 {
			return nil
		} else if call == nil {
			return array(calls)
		}
		calls = append(calls, call)
	}
}

func addBuilt(t *transcript.Thread, message []byte) {
	m, _ := jsonv.Parse(message)
	chat.Add(t, m)
}
