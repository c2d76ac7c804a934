package otel_test

import (
	"testing"

	"github.com/aidr/aidr/internal/dredge/dredgetest"
	"github.com/aidr/aidr/internal/dredge/otel"
)

func TestGolden(t *testing.T) { dredgetest.Golden(t) }

func FuzzParse(f *testing.F) { dredgetest.Fuzz(f, otel.Format) }
