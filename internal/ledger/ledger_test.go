package ledger_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/ledger"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// filled returns an open ledger of n entries, and its data folder.
func filled(t testing.TB, n int) (*ledger.Ledger, string) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "odd #name %20")
	l := must(ledger.Open(dir))
	t.Cleanup(func() { _ = l.Close() })
	for i := range n {
		must(l.Post(ledger.Record{ID: fmt.Sprint("id", i+1), Kind: "note", Subject: fmt.Sprint("s", i%2), Body: map[string]any{"n": i, "text": "<é>"}}))
	}
	check(t, l.Flush(t.Context()))
	return l, dir
}

func verify(t *testing.T, path string, key ledger.PublicKey, kept ...ledger.Head) ledger.Integrity {
	t.Helper()
	s := must(ledger.OpenSnapshot(t.Context(), path))
	defer func() { _ = s.Close() }()
	return must(s.Verify(key, kept...))
}

func tamper(t *testing.T, l *ledger.Ledger, statement string) {
	t.Helper()
	check(t, l.Update(t.Context(), func(tx *ledger.Tx) error {
		_, err := tx.SQL().ExecContext(t.Context(), statement)
		return err
	}))
}

func TestQueries(t *testing.T) {
	l, _ := filled(t, 5)
	must(l.Append(t.Context(), ledger.Record{Kind: "other", Subject: "s0"}))
	for _, c := range []struct {
		q    ledger.Query
		want []int64
	}{
		{ledger.Query{}, []int64{1, 2, 3, 4, 5, 6}},
		{ledger.Query{ID: "id2"}, []int64{2}},
		{ledger.Query{Kind: "note", After: 3}, []int64{4, 5}},
		{ledger.Query{Kind: "note", Subject: "s0"}, []int64{1, 3, 5}},
		{ledger.Query{Newest: true, Before: 5, Limit: 2}, []int64{4, 3}},
	} {
		var got []int64
		for e, err := range l.Entries(t.Context(), c.q) {
			got = append(got, must(e, err).Seq)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%+v gave %v, want %v", c.q, got, c.want)
		}
	}
	for _, id := range []string{"", "absent"} {
		if _, err := l.Get(t.Context(), id); !errors.Is(err, ledger.ErrNotFound) {
			t.Errorf("Get(%q) = %v", id, err)
		}
	}
	if _, err := l.Append(t.Context(), ledger.Record{ID: "id1"}); !errors.Is(err, ledger.ErrExists) {
		t.Errorf("a repeated id gave %v", err)
	}
}

func TestManyWritersLoseNothing(t *testing.T) {
	dir := t.TempDir()
	var wg sync.WaitGroup
	for range 20 {
		wg.Go(func() {
			l := must(ledger.Open(dir))
			must(l.Post(ledger.Record{Kind: "posted"}))
			must(l.Append(t.Context(), ledger.Record{Kind: "appended"}))
			must(l.Post(ledger.Record{Kind: "posted"}))
			if err := l.Close(); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	check(t, os.Remove(filepath.Join(ledger.Dir(dir), "private.pem")))
	if in := verify(t, ledger.Dir(dir), must(ledger.ReadPublicKey(ledger.PublicKeyPath(dir)))); !in.OK || in.Entries != 60 {
		t.Errorf("got %+v, want 60 good entries", in)
	}
}

func TestPostedRecordsSurviveAFailedUpdateAndABadNeighbour(t *testing.T) {
	l, _ := filled(t, 0)
	must(l.Post(ledger.Record{Kind: "bad", Body: func() {}}))
	id := must(l.Post(ledger.Record{Kind: "good"}))
	refusal := errors.New("no")
	if err := l.Update(t.Context(), func(tx *ledger.Tx) error {
		must(tx.Append(t.Context(), ledger.Record{Kind: "undone"}))
		return refusal
	}); !errors.Is(err, refusal) {
		t.Fatal(err)
	}
	if err := l.Flush(t.Context()); err == nil || !strings.Contains(err.Error(), "a bad record was left out") {
		t.Errorf("Flush = %v", err)
	}
	if last := must(l.Last(t.Context(), ledger.Query{})); last.ID != id || last.Seq != 1 {
		t.Errorf("the last entry is %+v", last)
	}
}

func TestPostReachesTheDiskUnasked(t *testing.T) {
	l, _ := filled(t, 0)
	id := must(l.Post(ledger.Record{Kind: "note"}))
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if _, err := l.Get(t.Context(), id); err == nil {
			return
		}
	}
	t.Error("the record was never written")
}

func TestTamperingIsFound(t *testing.T) {
	for _, c := range []struct {
		name, sql string
		at        int64
		fault     ledger.Fault
		atTail    bool
	}{
		{"edit", `UPDATE entries SET record = '{}' WHERE seq = 2`, 2, ledger.FaultContent, false},
		{"time", `UPDATE entries SET ts = replace(ts, 'Z', '+00:00') WHERE seq = 2`, 2, ledger.FaultContent, false},
		{"signature", `UPDATE entries SET signature = upper(signature) WHERE seq = 3`, 3, ledger.FaultSignature, false},
		{"removal", `DELETE FROM entries WHERE seq = 2`, 2, ledger.FaultLink, false},
		{"swap", `UPDATE entries SET seq = -seq WHERE seq IN (2, 3); UPDATE entries SET seq = 5 + seq WHERE seq < 0`, 2, ledger.FaultContent, false},
		{"edited tail", `UPDATE entries SET kind = 'x' WHERE seq = 4`, 4, ledger.FaultContent, true},
		{"cut tail", `DELETE FROM entries WHERE seq > 2`, 3, ledger.FaultHead, true},
		{"emptied", `DELETE FROM entries`, 1, ledger.FaultHead, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			l, dir := filled(t, 4)
			tamper(t, l, c.sql)
			in := verify(t, ledger.Dir(dir), l.Signer().Public())
			if in.OK || in.Broken.Seq != c.at || in.Broken.Fault != c.fault {
				t.Errorf("got %+v, want a %s fault at %d", in.Broken, c.fault, c.at)
			}
			var broken *ledger.BrokenError
			if err := l.CheckChain(t.Context()); c.fault != ledger.FaultSignature && !errors.As(err, &broken) {
				t.Errorf("CheckChain = %v", err)
			}
			if _, err := l.Append(t.Context(), ledger.Record{}); c.atTail && !errors.As(err, &broken) {
				t.Errorf("extending it gave %v", err)
			}
		})
	}
}

func TestADeletedDatabaseIsNotReplaced(t *testing.T) {
	l, dir := filled(t, 2)
	check(t, l.Close())
	check(t, os.Remove(filepath.Join(ledger.Dir(dir), "ledger.db")))
	if verify(t, ledger.Dir(dir), l.Signer().Public()).OK {
		t.Error("it verifies")
	}
	l = must(ledger.Open(dir))
	must(l.Post(ledger.Record{}))
	if err := l.Close(); err == nil || !strings.Contains(err.Error(), "restore") {
		t.Errorf("writing gave %v", err)
	}
}

func TestAKeptHeadExposesARollback(t *testing.T) {
	l, dir := filled(t, 2)
	key, headPath := l.Signer().Public(), filepath.Join(ledger.Dir(dir), "head.json")
	old := must(os.ReadFile(headPath))
	must(l.Append(t.Context(), ledger.Record{Kind: "awkward"}))
	kept := must(l.Head(t.Context()))
	if !verify(t, ledger.Dir(dir), key, kept).OK {
		t.Fatal("the honest ledger does not verify")
	}
	tamper(t, l, `DELETE FROM entries WHERE seq = 3`)
	check(t, os.WriteFile(headPath, old, 0o600))
	for _, want := range []string{"ends after entry 2", "rewritten"} {
		if in := verify(t, ledger.Dir(dir), key, kept); in.OK || !strings.Contains(in.Broken.Detail, want) {
			t.Errorf("got %+v, want %q", in.Broken, want)
		}
		must(l.Append(t.Context(), ledger.Record{Kind: "innocent"}))
	}
}

func TestAnotherKeyDoesNotVerify(t *testing.T) {
	_, dir := filled(t, 1)
	other, _ := filled(t, 0)
	if in := verify(t, ledger.Dir(dir), other.Signer().Public()); in.OK || in.Broken.Fault != ledger.FaultSignature {
		t.Errorf("got %+v", in)
	}
}

func TestAnyChangedByteOrCutOfAnExportIsFound(t *testing.T) {
	l, dir := filled(t, 2)
	s := must(ledger.OpenSnapshot(t.Context(), ledger.Dir(dir)))
	var export bytes.Buffer
	check(t, errors.Join(s.Export(&export), s.Close()))
	path := filepath.Join(dir, "export.jsonl")
	holds := func(data []byte) bool {
		_ = os.Remove(path) // some file systems sync a file that is overwritten
		check(t, os.WriteFile(path, data, 0o600))
		s, err := ledger.OpenSnapshot(t.Context(), path)
		return err == nil && must(s.Verify(l.Signer().Public())).OK
	}
	good := export.Bytes()
	if !holds(good) || !holds(bytes.ReplaceAll(good, []byte("\n"), []byte("\r\n"))) {
		t.Fatal("the export does not verify")
	}
	for i := range len(good) - 1 {
		for _, bit := range []byte{0x01, 0x20} {
			bad := bytes.Clone(good)
			if bad[i] ^= bit; holds(bad) {
				t.Errorf("byte %d changed to %q and it verifies", i, bad[i])
			}
		}
		if holds(good[:i]) {
			t.Errorf("cut at byte %d, it verifies", i)
		}
	}
}

func TestANewerFormatIsRefused(t *testing.T) {
	l, dir := filled(t, 0)
	tamper(t, l, `PRAGMA user_version = 2`)
	if _, err := ledger.Open(dir); err == nil || !strings.Contains(err.Error(), "newer aidr") {
		t.Errorf("Open = %v", err)
	}
}

// BenchmarkOpenAppendClose is what a hook pays.
func BenchmarkOpenAppendClose(b *testing.B) {
	l, dir := filled(b, 1000)
	check(b, l.Close())
	for b.Loop() {
		l := must(ledger.Open(dir))
		must(l.Append(b.Context(), ledger.Record{Kind: "note", Body: "text"}))
		check(b, l.Close())
	}
}
