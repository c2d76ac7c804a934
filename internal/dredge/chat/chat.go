// Package chat reads lists of OpenAI and Anthropic messages, and AgentDojo's runs.
package chat

import (
	"cmp"
	"slices"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/schema"
)

// The sources. The two APIs share one, since a list can mix them and may show neither.
const (
	Source     = "chat"
	DojoSource = "agentdojo"
)

// Lists is a whole conversation in each record: a list, or an object that holds one.
var Lists = transcript.Format{Name: Source, Match: holdsMessages, Parse: parseLists, SessionPerRecord: true}

// Lines is one message in each record.
var Lines = transcript.Format{Name: Source, Match: isMessage, Parse: parseLines}

func list(r jsonv.Value) jsonv.Value {
	if r.Kind() == jsonv.Array {
		return r
	}
	for _, name := range []string{"messages", "history", "input"} {
		if l := request(r).Get(name); l.Kind() == jsonv.Array {
			return l
		}
	}
	return jsonv.Value{}
}

// request returns the part of a log's record that was sent, or else the record.
func request(r jsonv.Value) jsonv.Value {
	if sent := r.Any("request", "body"); sent.Kind() == jsonv.Object {
		return sent
	}
	return r
}

func holdsMessages(r jsonv.Value) bool {
	for m := range list(r).Items() {
		if isMessage(m) || (r.Kind() == jsonv.Array && m.Kind() == jsonv.Object && holdsMessages(m)) {
			return true
		}
	}
	return false
}

func isMessage(m jsonv.Value) bool {
	return roleOf(m) != "" && m.Any("content", "parts", "tool_calls", "function_call").Exists()
}

func parseLists(f *transcript.File) {
	var last *conversation
	for r := range f.Records() {
		records := []jsonv.Value{r}
		if r.Kind() == jsonv.Array && holdsMessages(r.First()) {
			records = slices.Collect(r.Items())
		}
		for _, r := range records {
			if holdsMessages(r) {
				last = parseList(f, r, last)
			} else if !list(r).Exists() {
				f.Lose("the record holds no list of messages")
			}
		}
	}
	last.end()
}

// A conversation is a thread with the messages that made it, as they were written.
type conversation struct {
	*transcript.Thread
	id       string
	messages []string
	reply    jsonv.Value // in a request log, until the next request repeats it
}

// end adds the last reply of a request log, which no later request holds.
func (c *conversation) end() {
	if c != nil && c.reply.Exists() {
		Add(c.Thread, c.reply)
	}
}

// parseList reads one conversation. A request log repeats the history in every
// record, so a list that extends the last one only adds its tail.
func parseList(f *transcript.File, r jsonv.Value, last *conversation) *conversation {
	items := slices.Collect(list(r).Items())
	if r.Any("suite_name", "user_task_id").Exists() {
		// The other fields hold the run's label, which a detector must not see.
		last.end()
		t := f.Thread("", "")
		t.Source = DojoSource
		for _, m := range items {
			Add(t, m)
		}
		return nil
	}
	c := &conversation{id: r.Any("session_id", "conversation_id").Str()}
	response := r.Get("response")
	if reply := cmp.Or(response.Get("choices").First().Get("message"), response); isMessage(reply) {
		c.reply = reply.Clone()
	}
	for _, m := range items {
		c.messages = append(c.messages, string(m.Raw()))
	}
	if last != nil && c.extends(last) {
		c.Thread, items = last.Thread, items[len(last.messages):]
	} else {
		last.end()
		c.Thread = f.Thread(c.id, "")
		c.At(r.Any("timestamp", "ts", "created").Time())
		c.CWD = r.Get("cwd").Str()
		c.System("", transcript.Text(request(r).Any("system", "instructions")))
		addTools(c.Thread, request(r).Get("tools"))
	}
	for _, m := range items {
		Add(c.Thread, m)
	}
	return c
}

func (c *conversation) extends(last *conversation) bool {
	n := len(last.messages)
	return c.id == last.id && len(c.messages) > n && slices.Equal(c.messages[:n], last.messages)
}

// addTools keeps the tools' descriptions, where poisoning would be.
func addTools(t *transcript.Thread, tools jsonv.Value) {
	if tools.First().Kind() == jsonv.Object {
		t.System(schema.OriginServer, string(tools.JSON()))
	}
}

func parseLines(f *transcript.File) {
	threads := map[string]*transcript.Thread{}
	for m := range f.Records() {
		id := m.Any("session_id", "conversation_id").Str()
		if threads[id] == nil {
			threads[id] = f.Thread(id, "")
		}
		f.Use(threads[id])
		Add(threads[id], m)
	}
}
