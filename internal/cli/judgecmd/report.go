package judgecmd

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/aidr/aidr/internal/htmlreport/scanreport"
	"github.com/aidr/aidr/internal/node"
)

// checkReport finds a wrong --report before a long scan, and not after it.
func (s *scanRun) checkReport() error {
	if s.report == "" {
		return nil
	}
	if info, err := os.Stat(s.report); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("--report %q is not a regular file; name one, such as report.html", s.report)
	}
	if info, err := os.Stat(filepath.Dir(s.report)); err != nil || !info.IsDir() {
		return fmt.Errorf("--report: there is no folder %q", filepath.Dir(s.report))
	}
	return nil
}

func (s *scanRun) writeReport(ctx context.Context, n *node.Node, t *tally) error {
	if s.report == "" {
		return nil
	}
	scan := scanreport.Scan{Outcomes: t.outcomes, Method: t.totals(n.Settings.UsesModels())[1], Caveats: t.caveats()}
	for _, c := range t.worstFirst() {
		scan.Causes = append(scan.Causes, scanreport.Cause{Newest: c.newest, Sessions: c.sessions})
	}
	if err := scanreport.Write(ctx, n.Store, s.report, scan, time.Now()); err != nil {
		return err
	}
	s.env.Notef("Wrote the report to %s.", s.report)
	return nil
}
