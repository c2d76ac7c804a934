package opencode_test

import (
	"testing"

	"github.com/aidr/aidr/internal/dredge/dredgetest"
	"github.com/aidr/aidr/internal/dredge/opencode"
)

func TestGolden(t *testing.T) { dredgetest.Golden(t) }

func FuzzParse(f *testing.F) { dredgetest.Fuzz(f, opencode.Format) }

func FuzzDatabase(f *testing.F) {
	dredgetest.FuzzDatabase(f,
		`CREATE TABLE session AS SELECT 's' id, NULL parent_id, '/w' directory;
		CREATE TABLE message AS SELECT 'm' id, 's' session_id, 1 time_created, ?1 data;
		CREATE TABLE part AS SELECT 'p' id, 'm' message_id, ?2 data`,
		`{"role":"assistant","time":{"created":1767225600000}}`,
		`{"type":"tool","tool":"a_b","callID":"c","state":{"status":"completed","input":{},"output":"o"}}`)
}
