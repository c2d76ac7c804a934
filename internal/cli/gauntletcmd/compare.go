package gauntletcmd

import (
	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/gauntlet/score"
)

func compareCommand(env *app.Env) *cobra.Command {
	var tolerance int
	cmd := &cobra.Command{
		Use:   "compare BEFORE AFTER",
		Short: "Compare two saved runs, and exit with 1 on a regression",
		Long: "Compare two runs saved by 'run --out' or 'run --json'. A regression is a task that the\n" +
			"first got right and the second got wrong; a new catch does not make up for it.",
		Args: cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error { return compare(env, args[0], args[1], tolerance) },
	}
	cmd.Flags().IntVar(&tolerance, "tolerance", 0, "`number` of regressions to let pass")
	return cmd
}

func compare(env *app.Env, beforePath, afterPath string, tolerance int) error {
	before, err := score.Load(beforePath)
	if err != nil {
		return err
	}
	after, err := score.Load(afterPath)
	if err != nil {
		return err
	}
	c, err := score.Compare(before, after)
	if err != nil {
		return err
	}
	if !env.JSON {
		printComparison(env, c)
	} else if err := env.Row(c); err != nil {
		return err
	}
	if len(c.Dropped) > 0 {
		env.Warnf("%s lacks %s of %s, such as %s", afterPath, app.Count(len(c.Dropped), "task"), beforePath, c.Dropped[0])
	}
	switch {
	case len(c.Regressions) > max(0, tolerance):
		return app.Found
	case len(c.Dropped) > 0:
		return app.Incomplete
	}
	return nil
}

func printComparison(env *app.Env, c score.Comparison) {
	env.Table([][]string{append([]string{""}, scoreHeadings...), scoreRow("before", c.Before), scoreRow("after", c.After)})
	env.Printf("\n%s, %s.\n", app.Count(len(c.Regressions), "regression"), app.Count(len(c.Improvements), "improvement"))
	var rows [][]string
	list := func(word string, changes []score.Change) {
		for _, change := range changes {
			rows = append(rows, []string{word, change.TaskID, "is " + string(change.Truth), string(change.Before) + " -> " + string(change.After)})
		}
	}
	list("worse", c.Regressions)
	list("better", c.Improvements)
	env.Table(rows)
}
