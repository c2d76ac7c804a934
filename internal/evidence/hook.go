package evidence

import (
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/text"
)

const (
	maxRecalled     = 64
	maxRecalledSize = 256
)

// Recalled is the latest of what earlier calls used. Only an engine with a hook keeps it.
type Recalled struct {
	Programs, Hosts, Paths []string `json:",omitempty"`
}

// Wildcard compares s with a pattern, as allowances do.
func Wildcard(pattern, s string) bool { return matches(pattern, s) }

// recall keeps what the options' callers want of a call that was made.
func (e *Engine) recall(c *call) {
	if e.opts.Described != nil && e.state.Event == "" {
		e.opts.Described(&c.act)
	}
	if e.opts.Hook == nil {
		return
	}
	r := &e.state.History.Recalled
	for _, program := range c.act.Programs {
		r.Programs = keepLatest(r.Programs, program)
	}
	for _, d := range c.act.Destinations {
		r.Hosts = keepLatest(r.Hosts, d.Host)
	}
	for _, p := range c.act.Paths {
		r.Paths = keepLatest(r.Paths, act.PlainPath(p.Text))
	}
}

func keepLatest(list []string, value string) []string {
	if value == "" {
		return list
	}
	value = strings.Clone(text.Clip(value, maxRecalledSize))
	list = append(slices.DeleteFunc(list, func(old string) bool { return old == value }), value)
	return list[max(0, len(list)-maxRecalled):]
}
