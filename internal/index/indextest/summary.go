package indextest

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/schema"
)

func summaries(t *testing.T, x *index.Index) {
	a, b, c := Verdict("a", schema.Malicious, 0), Verdict("b", schema.Malicious, 0), Verdict("c", schema.Malicious, 1)
	d, e := Verdict("d", schema.Benign, 2), Verdict("e", schema.Benign, 2)
	for _, v := range []*schema.Verdict{a, b, c} {
		v.Findings, v.Tokens.Input, v.Cost = []schema.Finding{{Kind: schema.Chain, Cause: "page"}}, 10, 0.25
	}
	a.Ruling, b.Gaps, c.Host = &schema.Ruling{Decision: schema.Confirm}, []schema.Gap{{}, {}}, "desk"
	a.Servers, b.Servers = []schema.Server{{Name: "mail", Digest: "1"}}, []schema.Server{{Name: "mail"}}
	put(t, x, a, b, c, d, e)

	cells, cellsErr := x.Cells(t.Context(), index.Filter{Host: "laptop"})
	servers, serversErr := x.ServerCells(t.Context(), index.Filter{Server: "mail"})
	groups, groupsErr := x.Groups(t.Context(), index.Filter{Limit: 1})
	hosts, hostsErr := x.HostCells(t.Context())
	gappy, err := x.IDs(t.Context(), index.Filter{Gaps: true})
	if err := errors.Join(cellsErr, serversErr, groupsErr, hostsErr, err); err != nil {
		t.Fatal(err)
	}
	if desk := (index.HostCell{Host: "desk", Verdict: schema.Malicious, Sessions: 1, Latest: c.Timestamp}); len(hosts) != 3 || !slices.Contains(hosts, desk) {
		t.Errorf("the hosts are %v", hosts)
	}
	if diff := cmp.Diff([]index.Cell{
		{Day: day, Verdict: schema.Malicious, Method: a.Method, Source: a.Source, Sessions: 2, Unruled: 1, WithGaps: 1, Tokens: 20, Cost: 0.5},
		{Day: d.Timestamp, Verdict: schema.Benign, Method: a.Method, Source: a.Source, Sessions: 2, Unruled: 2},
	}, cells, cmpopts.SortSlices(func(a, b index.Cell) bool { return a.Day.Before(b.Day) })) +
		cmp.Diff([]index.ServerCell{{Server: "mail", Verdict: schema.Malicious, Sessions: 2, Unseen: 1}}, servers) +
		cmp.Diff([]index.Group{{Newest: "c", Cause: "page", Sessions: 3, Hosts: 2}, {Newest: "d", Sessions: 1, Hosts: 1}, {Newest: "e", Sessions: 1, Hosts: 1}}, groups) +
		cmp.Diff([]string{"b"}, gappy); diff != "" {
		t.Error(diff)
	}
}
