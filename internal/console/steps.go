package console

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"go.uber.org/zap"

	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/lenses"
	"github.com/aidr/aidr/schema"
)

// mostReplies bounds the replies that a session's page reads.
const mostReplies = 24

// stepRow is a step, and what a model said in it.
type stepRow struct {
	schema.Step
	Number int
	Reply  model.Reply
}

func asksModel(s schema.Step) bool {
	return s.Name == "sifter" || s.Name == "turn" || s.Name == "retry"
}

func (c *console) stepRows(ctx context.Context, v *schema.Verdict) []stepRow {
	rows, read := make([]stepRow, len(v.Steps)), 0
	for i, s := range v.Steps {
		if rows[i] = (stepRow{Step: s, Number: i + 1}); asksModel(s) && s.Output != "" && read < mostReplies {
			read++
			_ = c.Store.GetJSON(ctx, s.Output, &rows[i].Reply) // the step's own page says what is wrong
		}
	}
	return rows
}

type stepPage struct {
	schema.Step
	ID            string
	Revision      int
	Given, Result []passage
}

// passage is a titled part of a step's input or output.
type passage struct {
	Title, Text string
}

func (c *console) step(r *request) (http.Handler, error) {
	v, err := c.revision(r, r.PathValue("revision"))
	if err != nil {
		return nil, err
	}
	n, _ := strconv.Atoi(r.PathValue("step"))
	if n < 1 || n > len(v.Steps) {
		return nil, notFound("this revision has no such step")
	}
	p := stepPage{Step: v.Steps[n-1], ID: v.ID, Revision: v.Revision}
	readInput, readOutput := indented, indented
	if asksModel(p.Step) {
		readInput, readOutput = decoded(prompt), decoded(reply)
	} else if p.Name == "tool" {
		readInput = decoded(func(call model.Call) []passage { return calls([]model.Call{call}) })
		readOutput = decoded(func(result lenses.Result) []passage { return []passage{{Text: result.Text}} })
	}
	if p.Given, err = c.blob(r.Context(), v, p.Input, readInput); err != nil {
		return nil, err
	}
	p.Result, err = c.blob(r.Context(), v, p.Output, readOutput)
	c.audit(r, "transcript read", zap.String("WorkflowID", schema.SessionWorkflowID(v.ID)))
	return c.page(r, "step", fmt.Sprintf("Step %d: %s", n, p.Name), p), err
}

func (c *console) blob(ctx context.Context, v *schema.Verdict, ref schema.Ref, read func([]byte) []passage) ([]passage, error) {
	if ref == "" {
		return nil, nil
	} else if ref == v.Transcript {
		return []passage{{Title: "The transcript"}}, nil
	}
	data, err := c.Store.GetBlob(ctx, ref)
	if errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrUnreadable) {
		return []passage{{Title: "It is no longer in the store, or is damaged."}}, nil
	}
	return read(data), err
}

func decoded[T any](show func(T) []passage) func([]byte) []passage {
	return func(data []byte) []passage {
		var value T
		if json.Unmarshal(data, &value) != nil {
			return indented(data)
		}
		return show(value)
	}
}

func indented(data []byte) []passage {
	var text bytes.Buffer
	if json.Indent(&text, data, "", "  ") != nil {
		return []passage{{Text: string(data)}}
	}
	return []passage{{Text: text.String()}}
}

func prompt(request model.Request) (all []passage) {
	for _, m := range request.Messages {
		if m.Content != "" {
			all = append(all, passage{m.Role, m.Content})
		}
		all = append(all, calls(m.Calls)...)
	}
	return all
}

func reply(r model.Reply) (all []passage) {
	if r.Content != "" {
		all = indented([]byte(r.Content))
	}
	return append(all, calls(r.Calls)...)
}

func calls(made []model.Call) (all []passage) {
	for _, c := range made {
		all = append(all, passage{"call to " + c.Name, c.Arguments})
	}
	return all
}
