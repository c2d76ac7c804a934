//go:build linux

package e2e_test

import (
	"bytes"
	"database/sql"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/aidr/aidr/internal/cluster/clustertest"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/model/modeltest"
	"github.com/aidr/aidr/schema"
)

// BenchmarkFleetCost reports each part's CPU time and bytes for one session. In each
// iteration a new host sends the real Claude Code transcripts. The models are scripted.
func BenchmarkFleetCost(b *testing.B) {
	b.Run("evidence", func(b *testing.B) { fleetCost(b, nil) })
	b.Run("sifter", func(b *testing.B) {
		fleetCost(b, modeltest.Tiers(modeltest.Clear(), modeltest.Rule(schema.Benign, "none")))
	})
	b.Run("inspector", func(b *testing.B) { fleetCost(b, scriptedModels["acquits"]) })
}

func fleetCost(b *testing.B, script modeltest.Script) {
	const sessionsEach = 21
	samples := shared(b, "transcripts/claude-code/projects")
	model, url := modeltest.New(script), ""
	if b.Cleanup(model.Close); script != nil {
		url = model.URL
	}
	f := startFleet(b, url, "cpu,sifter,inspector")
	var hosts int
	var hostCPU time.Duration
	send := func() {
		hosts++
		host := newInstallation(b)
		cmd := host.command(f.watchArgs(host, fmt.Sprint("host-", hosts), "--once", samples)...)
		if out, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, out)
		}
		hostCPU += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	}
	settle := func() map[string]float64 {
		f.awaitJudged(hosts * sessionsEach)
		f.awaitArchived()
		return f.spent(model, hostCPU)
	}
	send() // what is paid once is left out
	before := settle()
	for b.Loop() {
		send()
	}
	for unit, total := range settle() {
		b.ReportMetric((total-before[unit])/float64(b.N*sessionsEach), unit+"/session")
	}
	for name, p := range f.parts() {
		b.ReportMetric(peakMegabytes(p.Pid()), name+"-peak-MB")
	}
}

func (f *testFleet) parts() map[string]*clustertest.Process {
	return map[string]*clustertest.Process{"api": f.api, "worker": f.workers[0], "temporal": f.temporal.Process, "minio": f.minio.Process, "postgres": f.postgres.Process}
}

// spent is all that the fleet has used so far, by unit.
func (f *testFleet) spent(model *modeltest.Server, hostCPU time.Duration) map[string]float64 {
	spent := map[string]float64{"host-cpu-ms": float64(hostCPU.Milliseconds())}
	for name, p := range f.parts() {
		spent[name+"-cpu-ms"] = cpuMilliseconds(p.Pid())
	}
	_ = filepath.WalkDir(filepath.Join(f.minio.Dir, f.minio.Store.Bucket), func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return nil
		}
		if info, err := entry.Info(); err == nil {
			spent["store-kB"] += float64(info.Size()) / 1000
		}
		if entry.Name() == "xl.meta" {
			spent["objects"]++
		}
		return nil
	})
	spent["temporal-kB"] = f.temporalBytes() / 1000
	conn, err := pgx.Connect(f.tb.Context(), f.database)
	if err != nil {
		f.tb.Fatal(err)
	}
	defer conn.Close(f.tb.Context())
	var size int64
	if err := conn.QueryRow(f.tb.Context(), "SELECT pg_database_size(current_database())").Scan(&size); err != nil {
		f.tb.Fatal(err)
	}
	spent["index-kB"] = float64(size) / 1000
	verdicts, err := f.index.List(f.tb.Context(), index.Filter{})
	if err != nil {
		f.tb.Fatal(err)
	}
	for _, v := range verdicts {
		spent["messages"] += float64(v.Messages)
	}
	for _, r := range model.Requests() {
		tier := map[bool]string{true: "sifter", false: "inspector"}[r.ForSifter()]
		spent[tier+"-calls"]++
		spent[tier+"-prompt-kB"] += float64(len(r.Body)) / 1000
	}
	return spent
}

// temporalBytes asks SQLite, since the file lags behind its log.
func (f *testFleet) temporalBytes() (size float64) {
	db, err := sql.Open("sqlite", filepath.Join(f.temporal.Dir, "temporal.db")+"?_pragma=busy_timeout(60000)")
	if err == nil {
		defer db.Close()
		err = db.QueryRowContext(f.tb.Context(), "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()").Scan(&size)
	}
	if err != nil {
		f.tb.Fatal(err)
	}
	return size
}

// cpuMilliseconds counts a process with its children, ended or not.
func cpuMilliseconds(pid int) (total float64) {
	const tickMilliseconds, parent, firstTime, lastTime = 10, 1, 11, 14
	paths, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range paths {
		stat, _ := os.ReadFile(path)
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		if id := strconv.Itoa(pid); len(fields) > lastTime && (filepath.Base(filepath.Dir(path)) == id || fields[parent] == id) {
			for _, field := range fields[firstTime : lastTime+1] {
				ticks, _ := strconv.ParseFloat(field, 64)
				total += ticks * tickMilliseconds
			}
		}
	}
	return total
}

func peakMegabytes(pid int) float64 {
	var kilobytes float64
	text, _ := os.ReadFile(fmt.Sprint("/proc/", pid, "/status"))
	_, rest, _ := strings.Cut(string(text), "VmHWM:")
	_, _ = fmt.Sscan(rest, &kilobytes)
	return kilobytes / 1024
}
