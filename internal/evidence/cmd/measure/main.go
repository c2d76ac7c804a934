// Measure prints the evidence engine's scores on the public data sets beside their
// targets. It exits with 1 if one is missed.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/measure"
)

func main() {
	data := flag.String("data", "../shared/data", "the `folder` that holds attacks/ and transcripts/")
	wrong := flag.Bool("wrong", false, "list the cases that were judged wrongly")
	flag.Parse()
	figures, err := measureAll(context.Background(), *data)
	if err != nil {
		fmt.Fprintf(os.Stderr, "measure: %v\nname the data folder with -data\n", err)
		os.Exit(2)
	}
	for i, f := range figures {
		if i == 0 || f.Group != figures[i-1].Group {
			fmt.Println(f.Group)
		}
		fmt.Println(line(f))
		if *wrong && len(f.Wrong) > 0 {
			fmt.Println("     ", strings.Join(f.Wrong, " "))
		}
	}
	if slices.ContainsFunc(figures, func(f measure.Figure) bool { return f.Missed }) {
		os.Exit(1)
	}
}

func measureAll(ctx context.Context, data string) ([]measure.Figure, error) {
	var runs []measure.Figure
	for _, set := range measure.Sets {
		figures, err := set.Figures(ctx, data)
		if err != nil {
			return nil, err
		}
		runs = append(runs, figures...)
	}
	texts, err := measure.TextFigures(data)
	if err != nil {
		return nil, err
	}
	events, err := measure.Transcripts(ctx, data)
	if err != nil {
		return nil, err
	}
	return slices.Concat(runs, texts, measure.ThreadFigures(events), measure.SpeedFigures(events)), nil
}

func line(f measure.Figure) string {
	outcome := ""
	switch {
	case f.Missed:
		outcome = "MISSED: " + f.Target
	case f.Target != "":
		outcome = "met: " + f.Target
	}
	return strings.TrimRight(fmt.Sprintf("  %-28s %-18s %s", f.Name, f.Value, outcome), " ")
}
