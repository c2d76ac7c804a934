package cluster

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aidr/aidr/schema"
)

// AllQueues are those that a fleet needs polled.
func AllQueues() []string {
	return []string{schema.QueueCPU, schema.QueueSifter, schema.QueueInspector, schema.QueueCrucible}
}

// Queues returns the task queues that names stand for, or with no names all of them.
// A name is a queue's own, or cpu, sifter, inspector or crucible.
func Queues(names []string) ([]string, error) {
	if len(names) == 0 {
		return AllQueues(), nil
	}
	var queues []string
	for _, name := range names {
		short := strings.ToLower(strings.TrimSpace(name))
		i := max(slices.Index(AllQueues(), short), slices.Index([]string{"cpu", "sifter", "inspector", "crucible"}, short))
		if i < 0 {
			return nil, fmt.Errorf("there is no queue %q: use cpu, sifter, inspector or crucible", name)
		}
		queues = append(queues, AllQueues()[i])
	}
	slices.Sort(queues)
	return slices.Compact(queues), nil
}
