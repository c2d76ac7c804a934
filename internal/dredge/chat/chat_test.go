package chat_test

import (
	"testing"

	"github.com/aidr/aidr/internal/dredge/chat"
	"github.com/aidr/aidr/internal/dredge/dredgetest"
)

func TestGolden(t *testing.T) { dredgetest.Golden(t) }

func FuzzLists(f *testing.F) { dredgetest.Fuzz(f, chat.Lists) }

func FuzzLines(f *testing.F) { dredgetest.Fuzz(f, chat.Lines) }
