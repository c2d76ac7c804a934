package cursor_test

import (
	"testing"

	"github.com/aidr/aidr/internal/dredge/cursor"
	"github.com/aidr/aidr/internal/dredge/dredgetest"
)

func TestGolden(t *testing.T) { dredgetest.Golden(t) }

func FuzzParse(f *testing.F) { dredgetest.Fuzz(f, cursor.Format) }

func FuzzDatabase(f *testing.F) {
	dredgetest.FuzzDatabase(f,
		`CREATE TABLE cursorDiskKV (key TEXT UNIQUE, value BLOB);
		INSERT INTO cursorDiskKV VALUES ('composerData:c', ?1), ('bubbleId:c:b', ?2), ('composer.content.1', ?1)`,
		`{"fullConversationHeadersOnly":[{"bubbleId":"b"}],"subagentComposerIds":["d"]}`,
		`{"type":2,"text":"t","toolFormerData":{"name":"mcp_a_b","params":"{\"a\":1}","result":"{\"afterContentId\":\"composer.content.1\"}"}}`)
}
