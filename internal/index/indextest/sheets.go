package indextest

import (
	"fmt"
	"testing"

	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/indicator"
	"github.com/aidr/aidr/schema"
)

func entry(id string, revision int, domains ...string) index.Entry {
	v := Verdict(id, schema.Benign, 0)
	v.Revision, v.Transcript, v.Host = revision, schema.Ref(fmt.Sprint("t", revision)), "host-"+id
	v.Findings = []schema.Finding{{Cause: "page", Citations: []schema.Citation{{Role: schema.CitePlanted}}}}
	sheet := &indicator.Sheet{Credentials: []indicator.Credential{{Fingerprint: fmt.Sprint(id, revision), Name: "nul\x00", First: day, Last: day}}}
	for _, d := range domains {
		sheet.Indicators = append(sheet.Indicators, indicator.Indicator{Kind: indicator.Domain, Value: d})
	}
	return index.Entry{Verdict: v, Sheet: sheet}
}

// holdings spells all that the index says of indicators, for the sessions that f picks.
func holdings(t *testing.T, x *index.Index, f index.Filter) string {
	t.Helper()
	out := ""
	for _, domain := range []string{"old.example", "both.example", "new.example"} {
		for c, err := range x.Candidates(t.Context(), indicator.OfKind(indicator.Domain, domain).Terms(), f) {
			if err != nil {
				t.Fatal(err)
			}
			out += fmt.Sprint(domain, ":", c.ID, len(c.Indicators), " ")
		}
	}
	sightings, err := x.Sightings(t.Context(), f)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range sightings {
		out += "secret:" + s.Fingerprint + " "
	}
	unread, err := x.Unread(t.Context(), f)
	if err != nil {
		t.Fatal(err)
	}
	return out + fmt.Sprint("unread:", unread)
}

func sheets(t *testing.T, x *index.Index) {
	step := func(want string, entries ...index.Entry) {
		t.Helper()
		for _, e := range entries {
			if err := x.Put(t.Context(), e); err != nil {
				t.Fatal(err)
			}
		}
		if got := holdings(t, x, index.Filter{}); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	first, second, other := entry("a", 1, "old.example", "both.example"), entry("a", 2, "both.example", "x.new.example"), entry("b", 1, "both.example")
	step("old.example:a2 both.example:a2 secret:a1 unread:[b]", first, index.Entry{Verdict: other.Verdict, Unread: true})
	const grown = "both.example:b1 both.example:a2 new.example:a2 secret:a2 secret:b1 unread:[]"
	step(grown, other, second)
	step(grown, first, index.Entry{Verdict: second.Verdict}) // a late repeat, and a ruling
	if got := holdings(t, x, index.Filter{Host: "host-b"}); got != "both.example:b1 secret:b1 unread:[]" {
		t.Errorf("for one host: %s", got)
	}
	for e, want := range map[*index.Entry]bool{&first: false, &second: true} {
		if has, err := x.HasSheet(t.Context(), e.Verdict); has != want || err != nil {
			t.Errorf("HasSheet of revision %d = %v, %v", e.Verdict.Revision, has, err)
		}
	}
	if err := x.Delete(t.Context(), "a"); err != nil {
		t.Fatal(err)
	}
	if planted, err := x.Planted(t.Context(), "page", 10); err != nil || len(planted) != 1 || planted[0].ID != "b" {
		t.Errorf("Planted = %v, %v", planted, err)
	}
	step("both.example:b1 secret:b1 unread:[]", index.Entry{Verdict: first.Verdict}) // nothing of a comes back with its id
}
