package cline_test

import (
	"testing"

	"github.com/aidr/aidr/internal/dredge/cline"
	"github.com/aidr/aidr/internal/dredge/dredgetest"
)

func TestGolden(t *testing.T) { dredgetest.Golden(t) }

func FuzzParse(f *testing.F) { dredgetest.Fuzz(f, cline.Format) }
