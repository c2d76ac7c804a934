//go:build linux

package e2e_test

import (
	"bufio"
	"fmt"
	"io/fs"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/dredge/dredgetest"
)

// usage is what one run of aidr cost, from start to exit.
type usage struct {
	rows           int
	firstRow, took time.Duration
	peakMB         float64
}

func (u usage) rate() float64 { return float64(u.rows) / u.took.Seconds() }

func measure(b *testing.B, in *installation, args ...string) usage {
	b.Helper()
	var u usage
	cmd := in.command(append(args, "--json")...)
	stdout, _ := cmd.StdoutPipe()
	began := time.Now()
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	rows := bufio.NewScanner(stdout)
	for rows.Buffer(nil, 64<<20); rows.Scan(); {
		if u.rows++; u.rows == 1 {
			u.firstRow = time.Since(began)
		}
	}
	if err := cmd.Wait(); exitCode(err) == 2 || u.rows == 0 {
		b.Fatalf("aidr %v gave %d rows: %v", args, u.rows, err)
	}
	u.took, u.peakMB = time.Since(began), float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024
	return u
}

// BenchmarkSmallSessions scans, lists and re-analyses, in a new data folder.
func BenchmarkSmallSessions(b *testing.B) {
	for _, sessions := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(sessions), func(b *testing.B) {
			for b.Loop() {
				in := newInstallation(b)
				scan := measure(b, in, "scan", in.smallSessions(sessions))
				list := measure(b, in, "list")
				began := time.Now()
				in.run(0, "list")
				b.ReportMetric(time.Since(began).Seconds(), "list-s")
				again := measure(b, in, "reanalyze", "--all")
				if scan.rows != sessions || again.rows != sessions {
					b.Fatalf("%d verdicts, and then %d", scan.rows, again.rows)
				}
				b.ReportMetric(scan.rate(), "scanned/s")
				b.ReportMetric(scan.firstRow.Seconds(), "first-verdict-s")
				b.ReportMetric(scan.peakMB, "scan-MB")
				b.ReportMetric(list.took.Seconds(), "list-json-s")
				b.ReportMetric(again.rate(), "reanalysed/s")
				b.ReportMetric(again.peakMB, "reanalyse-MB")
			}
		})
	}
}

// BenchmarkHeavyUser scans 3,000 sessions and 4 GB, some of 50 MB, and then scans them again.
func BenchmarkHeavyUser(b *testing.B) {
	const large, largeBytes = 10, 50 << 20
	samples, corpus := shared(b, "transcripts"), b.TempDir()
	var input int64
	for _, part := range []struct {
		name     string
		sessions int
		bytes    int64
	}{{"large", large, large * largeBytes}, {"usual", 3000 - large, 4<<30 - large*largeBytes}} {
		written, err := dredgetest.WriteCorpus(filepath.Join(corpus, part.name), samples, part.sessions, part.bytes)
		if err != nil {
			b.Fatal(err)
		}
		input += written
	}
	for b.Loop() {
		in := newInstallation(b)
		scan, rescan := measure(b, in, "scan", corpus), measure(b, in, "scan", corpus)
		b.ReportMetric(float64(input)/1e9, "input-GB")
		b.ReportMetric(float64(scan.rows), "threads")
		b.ReportMetric(scan.took.Seconds(), "scan-s")
		b.ReportMetric(scan.peakMB, "scan-MB")
		b.ReportMetric(rescan.took.Seconds(), "rescan-s")
		b.ReportMetric(float64(diskUse(b, in.data))/float64(input), "data/input")
	}
}

func diskUse(b *testing.B, dir string) (bytes int64) {
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		var stat syscall.Stat_t
		if err == nil {
			err = syscall.Stat(path, &stat)
		}
		bytes += stat.Blocks * 512
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
	return bytes
}
