// Package indextest holds the contract that the index meets on every database.
package indextest

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/schema"
)

var day = time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)

// Contract tests the empty indexes that open returns.
func Contract(t *testing.T, open func(*testing.T) *index.Index) {
	t.Helper()
	for name, test := range map[string]func(*testing.T, *index.Index){
		"filters and order":               filters,
		"only the latest revision stays":  revisions,
		"names that people type":          find,
		"changes arrive once, in order":   changes,
		"delete leaves nothing":           deletes,
		"indicators follow their verdict": sheets,
		"odd text comes back":             oddText,
		"sums and groups":                 summaries,
	} {
		t.Run(name, func(t *testing.T) { test(t, open(t)) })
	}
}

// Verdict returns a first revision that began some days after 1 March 2026.
func Verdict(id string, outcome schema.Outcome, days int) *schema.Verdict {
	return &schema.Verdict{
		Format: schema.VerdictFormat, ID: id, SessionID: "s-" + id, Source: "claude-code", Host: "laptop", Revision: 1,
		Verdict: outcome, Method: schema.ByEvidence, Timestamp: day.AddDate(0, 0, days), JudgedAt: day,
		Findings: []schema.Finding{}, Gaps: []schema.Gap{}, Digests: schema.Digests{Rules: "r1"},
	}
}

func put(t *testing.T, x *index.Index, verdicts ...*schema.Verdict) {
	t.Helper()
	for _, v := range verdicts {
		if err := x.Put(t.Context(), index.Entry{Verdict: v, Archive: true}); err != nil {
			t.Error(err)
		}
	}
}

func filters(t *testing.T, x *index.Index) {
	a, b, c, d := Verdict("a", schema.Benign, 0), Verdict("b", schema.Malicious, 1), Verdict("c", schema.Benign, 2), Verdict("d", schema.Suspicious, 3)
	a.Servers, b.Technique, c.Host, c.Digests.Rules = []schema.Server{{Name: "mail"}}, "T0002", "desk", "r0"
	d.Ruling, d.Digests.Models, d.Digests.Prompts = &schema.Ruling{Decision: schema.Confirm}, "m", "p0"
	put(t, x, a, b, c, d)
	for _, tt := range []struct {
		filter index.Filter
		want   string
	}{
		{index.Filter{}, "[b d c a]"},
		{index.Filter{Limit: 2, Offset: 1}, "[d c]"},
		{index.Filter{Verdicts: []schema.Outcome{schema.Benign, schema.Malicious}}, "[b c a]"},
		{index.Filter{Server: "mail"}, "[a]"},
		{index.Filter{Technique: "T0002", Host: "laptop"}, "[b]"},
		{index.Filter{Since: day.AddDate(0, 0, 1), Until: day.AddDate(0, 0, 3)}, "[b c]"},
		{index.Filter{Ruled: true}, "[d]"},
		{index.Filter{Unruled: true, Host: "desk"}, "[c]"},
		{index.Filter{StaleAgainst: &schema.Digests{Rules: "r1", Prompts: "p1"}}, "[c]"},
		{index.Filter{StaleAgainst: &schema.Digests{Rules: "r1", Prompts: "p1", Models: "m"}}, "[d c]"},
	} {
		if got, err := x.IDs(t.Context(), tt.filter); err != nil || fmt.Sprint(got) != tt.want {
			t.Errorf("%+v picks %v (%v), want %s", tt.filter, got, err, tt.want)
		}
	}
	counts, err := x.Count(t.Context(), index.Filter{Host: "laptop"})
	if want := (map[schema.Outcome]int{schema.Benign: 1, schema.Malicious: 1, schema.Suspicious: 1}); err != nil || !cmp.Equal(counts, want) {
		t.Errorf("Count = %v, %v", counts, err)
	}
}

func revisions(t *testing.T, x *index.Index) {
	first, second := Verdict("a", schema.Benign, 0), Verdict("a", schema.Malicious, 0)
	first.Servers, second.Revision = []schema.Server{{Name: "mail"}}, 2
	put(t, x, first, second, first)
	if got, err := x.Get(t.Context(), "a"); err != nil || !cmp.Equal(got, second) {
		t.Errorf("Get = %+v, %v; want revision 2", got, err)
	}
	if ids, err := x.IDs(t.Context(), index.Filter{Server: "mail"}); err != nil || len(ids) > 0 {
		t.Errorf("the first revision's server is still indexed: %v, %v", ids, err)
	}
	if err := x.SetArchived(t.Context(), []index.Revision{{ID: "a", Number: 1}}); err != nil {
		t.Fatal(err)
	}
	if left, err := x.Unarchived(t.Context(), 10); err != nil || fmt.Sprint(left) != "[{a 2}]" {
		t.Errorf("Unarchived = %v, %v", left, err)
	}
}

func find(t *testing.T, x *index.Index) {
	parent, child := Verdict("abcd1f", schema.Benign, 0), Verdict("abcd2f", schema.Benign, 0)
	child.SessionID, child.ParentID = parent.SessionID, parent.ID
	put(t, x, parent, child)
	for name, want := range map[string]string{
		"abcd2f": child.ID, "ABCD2": child.ID, "session/abcd1f": parent.ID, parent.SessionID: parent.ID, "abcd": "", "ab": "", "%": "",
	} {
		if got, err := x.Find(t.Context(), name); (err == nil) != (want != "") || (err == nil && got.ID != want) {
			t.Errorf("Find(%q) = %v, %v; want %q", name, got, err, want)
		}
	}
}

func changes(t *testing.T, x *index.Index) {
	const writers, each = 4, 10
	var wg sync.WaitGroup
	for w := range writers {
		wg.Go(func() {
			for i := range each {
				v := Verdict(fmt.Sprint(w, "-", i), schema.Benign, 0)
				put(t, x, v, v) // the repeat is no change
			}
		})
	}
	var ids []string
	var cursor int64
	read := func() {
		batch, err := x.Changes(t.Context(), index.Filter{}, cursor, writers*each)
		if err != nil {
			t.Error(err)
		}
		for _, c := range batch {
			ids, cursor = append(ids, c.Verdict.ID), c.Cursor
		}
	}
	for range each {
		read()
	}
	wg.Wait()
	read()
	if distinct := len(slices.Compact(slices.Sorted(slices.Values(ids)))); len(ids) != writers*each || distinct != len(ids) {
		t.Errorf("read %d changes of %d sessions, want %d", len(ids), distinct, writers*each)
	}
}

func deletes(t *testing.T, x *index.Index) {
	put(t, x, Verdict("a", schema.Benign, 0), Verdict("b", schema.Benign, 0))
	if err := x.Delete(t.Context(), "a"); err != nil {
		t.Fatal(err)
	}
	if _, err := x.Get(t.Context(), "a"); !errors.Is(err, index.ErrUnknown) {
		t.Errorf("Get after Delete: %v", err)
	}
	if left, err := x.Unarchived(t.Context(), 10); err != nil || fmt.Sprint(left) != "[{b 1}]" {
		t.Errorf("Unarchived = %v, %v", left, err)
	}
}

func oddText(t *testing.T, x *index.Index) {
	v := Verdict("a", schema.Benign, 0)
	v.Host, v.Title, v.Timestamp = "nul\x00 ' ? $1", "\x00", time.Time{}
	put(t, x, v)
	if got, err := x.List(t.Context(), index.Filter{Host: v.Host}); err != nil || !cmp.Equal(got, []schema.Verdict{*v}) {
		t.Errorf("List = %+v, %v", got, err)
	}
}
