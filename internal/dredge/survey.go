package dredge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/internal/safetext"
)

// AgentSurvey is what was found of one agent.
type AgentSurvey struct {
	// Agent is empty for the paths in the settings.
	Agent string `json:"agent"`
	// Paths are the agent's folders that exist. With no Sessions, its format may have moved on.
	Paths []string `json:"paths"`
	// Sessions counts the sessions, each with its subagents, and Bytes their files.
	Sessions int       `json:"sessions"`
	Bytes    int64     `json:"bytes"`
	Latest   time.Time `json:"latest,omitzero"`
	// Unread counts the older files that were taken for one session each, unopened.
	Unread int `json:"unread,omitempty"`
	// Gaps counts the parts of sessions that could not be read.
	Gaps int `json:"gaps,omitempty"`
	// Unknown counts the records of each type that was not understood.
	Unknown map[string]int `json:"unknown_records,omitempty"`
	// Problems has a line for each file that could not be read.
	Problems []string `json:"problems,omitempty"`
}

// surveyBytes is how much of each agent's newest files is read. New record types show there first.
const surveyBytes = 256 << 20

// Survey looks at this user's agents, and reports on those that have a folder.
func Survey(ctx context.Context, opts Options) ([]AgentSurvey, error) {
	found, err := Discover(ctx, nil, opts)
	if err != nil {
		return nil, err
	}
	var surveys []AgentSurvey
	for _, l := range found.Looked {
		if !l.Exists {
			continue
		}
		i := slices.IndexFunc(surveys, func(s AgentSurvey) bool { return s.Agent == l.Agent })
		if i < 0 {
			i, surveys = len(surveys), append(surveys, AgentSurvey{Agent: l.Agent, Unknown: map[string]int{}})
		}
		surveys[i].Paths = append(surveys[i].Paths, l.Path)
	}
	slices.SortStableFunc(found.Units, func(a, b Unit) int { return b.ModTime.Compare(a.ModTime) })
	for i := range surveys {
		for _, u := range found.Units {
			if u.Agent == surveys[i].Agent {
				surveys[i].add(ctx, u)
			}
		}
	}
	return surveys, ctx.Err()
}

func (s *AgentSurvey) add(ctx context.Context, u Unit) {
	if s.Bytes += u.Size; s.Bytes-u.Size > surveyBytes {
		s.Sessions++
		s.Unread++
		return
	}
	const maxTypes, maxTypeLen = 50, 60
	env := transcript.Env{Local: true, Unknown: func(_, recordType string) {
		name := cmp.Or(safetext.Line(recordType, maxTypeLen), "(no type)")
		if len(s.Unknown) >= maxTypes && s.Unknown[name] == 0 {
			name = "(others)"
		}
		s.Unknown[name]++
	}}
	for e, err := range u.events(ctx, "", env) {
		switch {
		case errors.Is(err, ErrUnrecognised):
		case err != nil:
			s.Problems = append(s.Problems, err.Error())
		default:
			if s.Gaps += len(e.Gaps); e.Thread == "" {
				s.Sessions++
			}
			if u.ModTime.After(s.Latest) {
				s.Latest = u.ModTime
			}
		}
	}
}
