package agentevent_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/dredge/agentevent"
	"github.com/aidr/aidr/schema"
)

// Filling by reflection makes this fail when the schema gains a field that Append lacks.
func TestAppendWritesWhatOtherCommandsDo(t *testing.T) {
	var full schema.AgentEvent
	fill(reflect.ValueOf(&full).Elem())
	for _, e := range []*schema.AgentEvent{&full, {Messages: []schema.Message{{ToolCalls: []schema.ToolCall{{}}}}}, {Messages: []schema.Message{}}} {
		var want strings.Builder
		if err := (&app.Env{Stdout: &want}).Row(e); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want.String(), string(agentevent.Append(nil, e))); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func fill(v reflect.Value) {
	switch {
	case v.Type() == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(time.Unix(1767261600, 5e8).UTC()))
	case v.Type() == reflect.TypeFor[json.RawMessage]():
		v.SetBytes([]byte("{\"a\":\"é\u202e\U000e0041\"}"))
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			fill(field)
		}
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fill(v.Index(0))
	case v.Kind() == reflect.String:
		v.SetString("a long <text> \"é\" \\ \n\x1b[0m \x7f \u009b \u2028 \U000e0041 😀")
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	default:
		v.SetInt(7)
	}
}
