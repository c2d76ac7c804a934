package gemini_test

import (
	"testing"

	"github.com/aidr/aidr/internal/dredge/dredgetest"
	"github.com/aidr/aidr/internal/dredge/gemini"
)

func TestGolden(t *testing.T) { dredgetest.Golden(t) }

func FuzzParse(f *testing.F) { dredgetest.Fuzz(f, gemini.Format) }
