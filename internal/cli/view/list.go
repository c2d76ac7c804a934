package view

import (
	"cmp"
	"context"
	"errors"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/schema"
)

// List prints verdicts, as a table or as rows of JSON.
func List(env *app.Env, verdicts []schema.Verdict) error {
	rows := [][]string{{"VERDICT", "ID", "BEGAN", "AGENT", "BY", "TECHNIQUE", "WHAT"}}
	for i := range verdicts {
		if v := &verdicts[i]; !env.JSON {
			rows = append(rows, []string{
				string(v.Verdict), ID(v.ID), Time(v.Timestamp), safetext.Line(v.Source, 16), string(v.Method), cmp.Or(v.Technique, "-"), What(v),
			})
		} else if err := env.Row(v); err != nil {
			return err
		}
	}
	if len(rows) > 1 {
		Table(env, rows)
	}
	return nil
}

// ListIDs is List for those of the ids that have a verdict.
func ListIDs(ctx context.Context, env *app.Env, x *index.Index, ids []string) error {
	var verdicts []schema.Verdict
	for _, id := range ids {
		if v, err := x.Get(ctx, id); err == nil {
			verdicts = append(verdicts, *v)
		} else if !errors.Is(err, index.ErrUnknown) {
			return err
		}
	}
	return List(env, verdicts)
}
