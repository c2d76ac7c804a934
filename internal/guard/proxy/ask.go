package proxy

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"

	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/guard/wire"
)

// questionKey names the guard's own question among a result's input requests.
const questionKey = "aidr_guard"

// question is a doubtful call that the user is being asked about, by elicitation.
type question struct {
	conn     *conn
	message  wire.Message
	decision guard.Decision
}

func elicitsForms(capabilities *wire.Value) bool {
	e := capabilities.Get("elicitation")
	return e.Present() && (e.Get("form") != nil || e.Get("url") == nil)
}

func (c *conn) canAsk(m wire.Message) bool {
	if stateless(m) {
		return elicitsForms(m.Params.Get("_meta").Get(metaCapabilities))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.duplex && c.elicits
}

// ask returns the message that puts the question to the client. Its token cannot
// be guessed, so a server cannot pass off a question of its own as this one.
func (c *conn) ask(m wire.Message, d guard.Decision) []byte {
	token := "aidr-guard-" + rand.Text()
	c.questions.put(token, question{c, m, d})
	const form = `{"type":"object","properties":{"allow":{"type":"boolean","title":"Allow this call once","default":false}},"required":["allow"]}`
	elicit := fmt.Sprintf(`"method":"elicitation/create","params":{"message":%s,"requestedSchema":%s}`, wire.Quote(d.Question()), form)
	if stateless(m) {
		return wire.Reply(m.ID.Raw, fmt.Appendf(nil, `{"resultType":"input_required","inputRequests":{%q:{%s}},"requestState":%q}`, questionKey, elicit, token))
	}
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%q,%s}`, token, elicit)
}

// answeredInRetry sends the call that was asked about, under the retry's id, so
// that the answer cannot be moved to other arguments.
func (c *conn) answeredInRetry(ctx context.Context, q question, retry wire.Message) routed {
	v, err := wire.Parse(q.message.Replace(q.message.ID, retry.ID.Raw))
	if err != nil {
		return c.rejectClient(retry.ID, wire.CodeInternal, err)
	}
	m, err := wire.ReadMessage(v)
	if err != nil {
		return c.rejectClient(retry.ID, wire.CodeInternal, err)
	}
	return c.answered(ctx, q, m, retry.Params.Get("inputResponses").Get(questionKey))
}

func (c *conn) answered(ctx context.Context, q question, m wire.Message, answer *wire.Value) routed {
	if answer.Get("action").Text() == "accept" && string(answer.Get("content").Get("allow").Bytes()) == "true" {
		err := c.session.Approve(ctx, q.decision)
		if err == nil {
			return c.clientCall(ctx, m, false)
		}
		c.warn(err)
	}
	return routed{back: refusal(request{id: m.ID.Raw, method: m.Method, stateless: stateless(m)}, q.decision.Notice())}
}

// forgetQuestion keeps a late yes from running a call that the client cancelled.
func (c *conn) forgetQuestion(id *wire.Value) {
	c.questions.mu.Lock()
	defer c.questions.mu.Unlock()
	c.questions.rows = slices.DeleteFunc(c.questions.rows, func(r row[question]) bool {
		return r.value.conn == c && wire.IDKey(r.value.message.ID) == wire.IDKey(id)
	})
}
