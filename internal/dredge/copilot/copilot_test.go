package copilot_test

import (
	"testing"

	"github.com/aidr/aidr/internal/dredge/copilot"
	"github.com/aidr/aidr/internal/dredge/dredgetest"
)

func TestGolden(t *testing.T) { dredgetest.Golden(t) }

func FuzzParse(f *testing.F) { dredgetest.Fuzz(f, copilot.Format) }
