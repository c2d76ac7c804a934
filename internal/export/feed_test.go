package export_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/export"
	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/ledger"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/schema"
)

// listener notes what it is given, and fails once it has had room things.
type listener struct {
	got  []string
	room int
}

func (l *listener) note(format string, args ...any) error {
	if l.room > 0 && len(l.got) == l.room {
		return errors.New("broken pipe")
	}
	l.got = append(l.got, fmt.Sprintf(format, args...))
	return nil
}

func (l *listener) Verdict(v *schema.Verdict, c export.Change) error {
	return l.note("%s %s %s", v.ID, c, v.Verdict)
}
func (l *listener) Refusal(r export.Refusal) error { return l.note("%s on %s", r.ID, r.Host) }
func (*listener) Close() error                     { return nil }

type follower struct {
	t *testing.T
	export.Feed
	cursor string
}

func follow(t *testing.T) *follower {
	f := &follower{t: t, Feed: export.Feed{DataDir: t.TempDir(), Host: "here"}, cursor: filepath.Join(t.TempDir(), "cursor")}
	f.open()
	return f
}

func (f *follower) open() {
	cfg, err := config.Load(f.DataDir, "")
	check(f.t, err)
	r, err := records.Open(f.t.Context(), cfg)
	check(f.t, err)
	f.Records = r
	f.t.Cleanup(func() { _ = r.Close() })
}

func (f *follower) judge(id string, revision int, outcome schema.Outcome) {
	v := verdict(id, outcome)
	v.Revision = revision
	_, err := f.Records.Add(f.t.Context(), v)
	check(f.t, err)
}

// next runs as a new process would, from the cursor's file.
func (f *follower) next(l *listener, want ...string) {
	f.t.Helper()
	c, err := export.LoadCursor(f.cursor)
	check(f.t, err)
	if err := f.Since(f.t.Context(), l, &c); (err != nil) != (l.room > 0) {
		f.t.Fatalf("got error %v", err)
	}
	check(f.t, c.Save(f.cursor))
	if !slices.Equal(l.got, want) {
		f.t.Errorf("got %q, want %q", l.got, want)
	}
}

func TestFollowingReportsEveryChangeOnce(t *testing.T) {
	f := follow(t)
	f.judge("a", 1, schema.Malicious)
	f.judge("b", 1, schema.Benign)
	f.judge("c", 1, schema.Suspicious)
	f.judge("d", 1, schema.Malicious)
	f.next(&listener{room: 1}, "a created malicious")
	f.next(new(listener), "c created suspicious", "d created malicious")
	f.next(new(listener))

	f.judge("a", 2, schema.Benign)
	f.judge("a", 3, schema.Benign)
	f.judge("b", 2, schema.Malicious)
	f.judge("c", 2, schema.Malicious)
	check(t, f.Records.Store.PutRuling(t.Context(), schema.Ruling{ID: "r", EventID: "d", Decision: schema.Dismiss, Findings: []string{"f1"}}))
	_, err := f.Records.Refresh(t.Context(), "d")
	check(t, err)
	f.next(new(listener), "a closed benign", "b created malicious", "c updated malicious", "d closed benign")

	now := new(listener)
	_, err = f.Latest(t.Context(), now)
	if want := []string{"b created malicious", "c updated malicious"}; err != nil || !slices.Equal(now.got, want) {
		t.Errorf("the latest are %q (%v), want %q", now.got, err, want)
	}
}

func TestARebuiltIndexLosesNothing(t *testing.T) {
	f := follow(t)
	for revision := range 3 {
		f.judge("a", revision+1, schema.Benign)
	}
	f.next(new(listener))
	f.judge("b", 1, schema.Malicious)
	check(t, f.Records.Close())
	check(t, os.Remove(filepath.Join(f.DataDir, "index.db")))
	f.open()
	f.next(new(listener), "b created malicious")
}

func TestFollowingReportsRefusals(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := follow(t)
		time.Sleep(1000 * time.Hour)
		l, err := ledger.Open(f.DataDir)
		check(t, err)
		defer l.Close()
		decide := func(id string, action guard.Action, age time.Duration) {
			d := guard.Decision{Action: action}
			_, err := l.Append(t.Context(), ledger.Record{ID: id, Kind: guard.KindDecision, Body: d})
			check(t, err)
			record, err := json.Marshal(d)
			check(t, err)
			forwarded := fleet.Decision{ID: id, Kind: guard.KindDecision, Time: time.Now().Add(-age), Record: record}
			check(t, fleet.Registry{Store: f.Records.Store}.PutDecision(t.Context(), fleet.Token{ID: "t1", Name: "laptop"}, forwarded))
		}
		decide("allowed", guard.Allow, 0)
		decide("denied", guard.Deny, 0)
		f.next(new(listener), "denied on here")
		time.Sleep(time.Minute)
		f.next(new(listener), "denied on laptop")

		time.Sleep(48 * time.Hour)
		decide("late", guard.Withhold, 200*time.Hour) // from a laptop that was offline
		time.Sleep(time.Minute)
		f.next(new(listener), "late on here", "late on laptop")
		f.next(new(listener))
	})
}
