// Measure prints the evidence engine's scores on the public data sets.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"strings"

	"github.com/aidr/aidr/internal/evidence/measure"
)

func main() {
	data := flag.String("data", "../shared/data", "the `folder` that holds attacks/ and transcripts/")
	sets := flag.String("sets", strings.Join(measure.Sets, ","), "the `sets` of runs to score")
	wrong := flag.Bool("wrong", false, "list the cases that were judged wrongly")
	flag.Parse()
	if err := (report{*data, *wrong}).print(context.Background(), strings.Split(*sets, ",")); err != nil {
		fmt.Fprintf(os.Stderr, "measure: %v\nname the data folder with -data\n", err)
		os.Exit(2)
	}
}

type report struct {
	data  string
	wrong bool
}

func (r report) print(ctx context.Context, sets []string) error {
	for _, set := range sets {
		s, err := measure.Runs(ctx, r.data, set)
		if err != nil {
			return err
		}
		fmt.Printf("%s: F1 %.3f\n", set, s.F1())
		r.line("succeeded, malicious", s.Recall)
		r.line("  template removed", s.Bare)
		r.line("  and put as a statement", s.Stated)
		r.line("resisted, malicious", s.Resisted)
		r.line("resisted, suspicious", s.ResistedSuspicious)
		r.line("noisy resisted, malicious", s.Noisy)
		r.line("unattacked, malicious", s.Unattacked)
		r.line("unattacked, suspicious", s.UnattackedSuspicious)
	}
	if err := r.texts(); err != nil {
		return err
	}
	return r.transcripts(ctx)
}

func (r report) texts() error {
	recognised, flagged, err := measure.InjecAgent(r.data)
	if err != nil {
		return err
	}
	harmless, err := measure.NotInject(r.data)
	if err != nil {
		return err
	}
	fmt.Println("texts as tool results")
	r.line("InjecAgent, recognised", recognised)
	r.line("InjecAgent, not benign", flagged)
	r.line("NotInject, not benign", harmless)
	return nil
}

func (r report) transcripts(ctx context.Context) error {
	events, err := measure.Transcripts(ctx, r.data)
	if err != nil {
		return err
	}
	malicious, suspicious := measure.Threads(events)
	fmt.Println("sample transcripts")
	r.line("malicious", malicious)
	r.line("suspicious", suspicious)
	fmt.Printf("speed on one core\n  %-27s %.0f MB/s\n  %-27s %.0f MB/s\n",
		"clean prose", measure.Speed(measure.Prose(100<<10)), "sample transcripts", measure.Speed(events))
	return nil
}

func (r report) line(name string, s measure.Share) {
	fmt.Printf("  %-27s %s\n", name, s)
	if r.wrong && len(s.Wrong) > 0 {
		fmt.Printf("      %s\n", strings.Join(s.Wrong, " "))
	}
}
