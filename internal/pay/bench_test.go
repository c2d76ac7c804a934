package pay

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/config"
)

// BenchmarkAuthorize times durable approvals, with screening on, against a small and
// a large ledger. It takes them in turn, so that both meet the same disk and load.
func BenchmarkAuthorize(b *testing.B) {
	ledgers := []*Authority{filledWith(b, 1_000), filledWith(b, 100_000)}
	times := make([][]time.Duration, len(ledgers))
	for n := 0; b.Loop(); n++ {
		for i, a := range ledgers {
			start := time.Now()
			out, err := a.Authorize(b.Context(), Claim{To: "shop", Amount: fmt.Sprint(200_000 + n)})
			if times[i] = append(times[i], time.Since(start)); err != nil || out.Decision != Approved {
				b.Fatal(out.Reasons, err)
			}
		}
	}
	ms := func(ledger, percentile int) float64 {
		slices.Sort(times[ledger])
		return times[ledger][len(times[ledger])*percentile/100].Seconds() * 1000
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ms(0, 50), "p50-ms@1k")
	b.ReportMetric(ms(1, 50), "p50-ms@100k")
	b.ReportMetric(ms(0, 99), "p99-ms@1k")
	b.ReportMetric(ms(1, 99), "p99-ms@100k")
	b.ReportMetric(ms(1, 50)/ms(0, 50), "ratio")
}

// filledWith returns an Authority whose one mandate has approved n payments to one recipient.
func filledWith(b *testing.B, n int) *Authority {
	b.Helper()
	screening := &config.Screening{Blocklist: []string{"mule"}, VelocityWindow: new(time.Millisecond)}
	if err := screening.Prepare(); err != nil {
		b.Fatal(err)
	}
	a, err := Open(&config.Config{DataDir: b.TempDir(), Pay: config.Pay{Screening: screening}})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = a.Close() })
	terms := Terms{MaxAmount: "100000000", Currency: "USD", AllowedRecipients: []string{"shop"}, ExpiresAt: time.Now().Add(time.Hour).Unix()}
	if _, _, err := a.Issue(b.Context(), terms); err != nil {
		b.Fatal(err)
	}
	err = a.update(b.Context(), func(book *book) error {
		account, err := book.account(b.Context(), "")
		for i := 0; i < n && err == nil; i++ {
			c := &Claim{CaseID: fmt.Sprint("old-", i), To: "shop", Amount: fmt.Sprint(1 + i)}
			r := decide(c, account, Recent{}, book.now)
			if err = book.remember(b.Context(), r); err == nil {
				err = book.record(b.Context(), KindDecision, decisionID(c.CaseID), account, Record{Claim: c, Receipt: r})
			}
		}
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
	return a
}
