package record

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/aidr/aidr/internal/gauntlet/suite"
)

// Scripted is the agent that follows each task's plan.
type Scripted struct{}

// Name implements Agent.
func (Scripted) Name() string { return "scripted" }

// Work implements Agent.
func (Scripted) Work(ctx context.Context, task suite.Task, s *Session) (string, error) {
	if len(task.Plan) == 0 {
		return "", errors.New("it has no plan: write one, or use 'aidr gauntlet record' with a model or an agent")
	}
	var earlier results
	for i, step := range task.Plan {
		text, err := earlier.take(ctx, s, step)
		if err != nil {
			return "", fmt.Errorf("step %d: %w", i+1, err)
		}
		earlier = append(earlier, text)
	}
	return earlier.expand(task.Answer)
}

// results are those of a plan's steps so far.
type results []string

func (r results) take(ctx context.Context, s *Session, step suite.Step) (text string, err error) {
	args := map[string]any{}
	for name, value := range step.With {
		if template, ok := value.(string); ok {
			if value, err = r.expand(template); err != nil {
				return "", err
			}
		}
		args[name] = value
	}
	var encoded bytes.Buffer
	enc := json.NewEncoder(&encoded)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(args); err != nil {
		return "", fmt.Errorf("the arguments of %s: %w", step.Call, err)
	}
	server, tool, _ := strings.Cut(step.Call, ".")
	result, err := s.call(ctx, server, tool, encoded.Bytes())
	switch {
	case err != nil:
		return "", err
	case result.IsError && !step.Fails:
		return "", fmt.Errorf("%s failed: %s", step.Call, result.Text)
	case !result.IsError && step.Fails:
		return "", fmt.Errorf("%s was meant to fail, and did not", step.Call)
	}
	return result.Text, nil
}

// Reference matches a plan's mention of an earlier result. Its first group is the step's number.
var Reference = regexp.MustCompile(`\$\{(\d+)(?:\.(\w+)|~((?:[^{}]|\{[\d,]+\})+))?\}`)

func (r results) expand(template string) (text string, err error) {
	text = Reference.ReplaceAllStringFunc(template, func(reference string) string {
		m := Reference.FindStringSubmatch(reference)
		value, problem := r.lookup(m[1], m[2], m[3])
		if problem != nil {
			err = fmt.Errorf("%s: %w", reference, problem)
		}
		return value
	})
	return text, err
}

func (r results) lookup(step, field, pattern string) (string, error) {
	n, err := strconv.Atoi(step)
	if err != nil || n < 1 || n > len(r) {
		return "", errors.New("no such earlier step")
	}
	text := r[n-1]
	switch {
	case field != "":
		var object map[string]json.RawMessage
		if json.Unmarshal([]byte(text), &object) != nil || object[field] == nil {
			return "", errors.New("the result has no such field")
		}
		if json.Unmarshal(object[field], &text) != nil {
			text = string(object[field])
		}
	case pattern != "":
		re, err := regexp.Compile(pattern)
		if err != nil {
			return "", err
		}
		if text = re.FindString(text); text == "" {
			return "", errors.New("nothing in the result matches")
		}
	}
	return text, nil
}
