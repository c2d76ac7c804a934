package uplink

import (
	"context"
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/internal/version"
)

const (
	heartbeatEvery = 5 * time.Minute
	longestProblem = 500
	// problemLife is how long a problem is reported to the server, and kept from being printed again.
	problemLife = time.Hour
	// rememberedProblems bounds the table of those printed.
	rememberedProblems = 1000
)

// Warn tells the user of a problem, and the server at the next heartbeat.
func (u *Uplink) Warn(err error) {
	if u.problems.note(err) {
		u.problems.tell(err)
	}
}

// heartbeat reports at intervals, and sooner if there is something new to say.
func (u *Uplink) heartbeat(ctx context.Context) error {
	report := fleet.Report{
		Version: version.String(), OS: runtime.GOOS + "/" + runtime.GOARCH,
		Redactor: u.redactor.Digest(), Rules: strings.Trim(u.rules.tag, `"`), Files: int(u.Files.Load()),
		Problem: safetext.Line(u.redactor.Text(u.problems.recent()), longestProblem),
	}
	report.Spooled, report.Rejected = u.spool.count()
	if report == u.reported && time.Since(u.reportedAt) < heartbeatEvery {
		return nil
	}
	var limits fleet.Limits
	if err := u.client.call(ctx, http.MethodPost, "/v1/heartbeat", report, &limits); err != nil {
		return err
	}
	u.maxBody.Store(limits.MaxBodyBytes)
	u.reported, u.reportedAt = report, time.Now()
	return nil
}

func (u *Uplink) explain(err error) error {
	if statusOf(err) == http.StatusUnauthorized {
		return fmt.Errorf("%w; to enrol again, restart with a new ingest token in --token-file or AIDR_TOKEN", err)
	}
	return err
}

type problems struct {
	tell func(error)

	mu     sync.Mutex
	latest string
	at     time.Time
	told   map[string]time.Time
}

// note reports whether err is news.
func (p *problems) note(err error) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.latest, p.at = err.Error(), time.Now()
	if time.Since(p.told[p.latest]) < problemLife {
		return false
	}
	if p.told == nil || len(p.told) >= rememberedProblems {
		p.told = map[string]time.Time{}
	}
	p.told[p.latest] = p.at
	return true
}

func (p *problems) recent() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	if time.Since(p.at) > problemLife {
		return ""
	}
	return p.latest
}
