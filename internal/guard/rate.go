package guard

import (
	"context"
	"encoding/json"
	"os"
	"slices"
	"time"
)

// admit counts a call in a sliding minute that the session's processes share, unless
// the minute is full.
func (s *Session) admit(ctx context.Context, tool string, limit int) (bool, error) {
	path := s.journal.state + ".rates"
	unlock, err := lock(ctx, path+".lock")
	defer unlock()
	if err != nil {
		return false, err
	}
	calls := map[string][]int64{}
	if data, err := os.ReadFile(path); err == nil && (json.Unmarshal(data, &calls) != nil || calls == nil) {
		calls = map[string][]int64{}
	}
	now := time.Now().UnixMilli()
	calls[tool] = slices.DeleteFunc(calls[tool], func(at int64) bool { return now-at >= time.Minute.Milliseconds() })
	if len(calls[tool]) >= limit {
		return false, nil
	}
	calls[tool] = append(calls[tool], now)
	data, err := json.Marshal(calls)
	if err != nil {
		return false, err
	}
	return true, replaceFile(path, data)
}
