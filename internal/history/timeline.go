package history

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	historypb "go.temporal.io/api/history/v1"
)

// Timeline is a run in words.
type Timeline struct {
	WorkflowID string  `json:"workflow_id"`
	RunID      string  `json:"run_id"`
	Type       string  `json:"type"`
	Events     []Event `json:"events"`
}

// Event is one event of a run.
type Event struct {
	ID     int64     `json:"id"`
	Time   time.Time `json:"time"`
	Type   string    `json:"type"`
	Detail string    `json:"detail,omitempty"`
}

// Timeline describes the run's events, leaving out the routine ones of workflow tasks.
func (r Run) Timeline() (Timeline, error) {
	h, err := r.History()
	if err != nil {
		return Timeline{}, err
	}
	t := Timeline{WorkflowID: r.WorkflowID, RunID: r.RunID, Type: r.Type}
	for _, e := range h.GetEvents() {
		if e.GetWorkflowTaskScheduledEventAttributes() == nil && e.GetWorkflowTaskStartedEventAttributes() == nil &&
			e.GetWorkflowTaskCompletedEventAttributes() == nil {
			t.Events = append(t.Events, Event{ID: e.GetEventId(), Time: e.GetEventTime().AsTime(), Type: e.GetEventType().String(), Detail: detail(e)})
		}
	}
	return t, nil
}

func detail(e *historypb.HistoryEvent) string {
	var summary, retried string
	_ = json.Unmarshal(e.GetUserMetadata().GetSummary().GetData(), &summary) // most events have none
	if started := e.GetActivityTaskStartedEventAttributes(); started.GetAttempt() > 1 {
		retried = fmt.Sprintf("attempt %d, after: %s", started.GetAttempt(), started.GetLastFailure().GetMessage())
	}
	return strings.TrimSpace(summary + " " + cmp.Or(
		retried,
		e.GetWorkflowExecutionSignaledEventAttributes().GetSignalName(),
		e.GetActivityTaskFailedEventAttributes().GetFailure().GetMessage(),
		e.GetActivityTaskTimedOutEventAttributes().GetFailure().GetMessage(),
		e.GetMarkerRecordedEventAttributes().GetFailure().GetMessage(),
		e.GetChildWorkflowExecutionFailedEventAttributes().GetFailure().GetMessage(),
		e.GetWorkflowExecutionFailedEventAttributes().GetFailure().GetMessage(),
	))
}
