package export

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/aidr/aidr/internal/safefile"
)

// CursorFormat is the version of a cursor file.
const CursorFormat = 1

// Cursor is how far a Feed has got. The zero value is the start.
type Cursor struct {
	Format int `json:"format"`
	// Index and Ledger name what Change and Seq count in. If either is replaced, its
	// count starts again: an event that comes twice is better than one that is lost.
	Index  int64  `json:"index"`
	Change int64  `json:"change"`
	Ledger string `json:"ledger,omitempty"`
	Seq    int64  `json:"seq,omitempty"`
	// Forwarded is the place among the refusals that a fleet's hosts sent.
	Forwarded string `json:"forwarded,omitempty"`
}

// LoadCursor reads a cursor file. One that is absent is the start.
func LoadCursor(path string) (c Cursor, err error) {
	data, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return c, nil
	case err != nil:
		return c, fmt.Errorf("read the cursor: %w", err)
	case json.Unmarshal(data, &c) != nil || c.Format == 0:
		return c, fmt.Errorf("%s is not an export cursor: name another file, or delete it to start again", path)
	case c.Format > CursorFormat:
		return c, fmt.Errorf("the cursor %s has format %d, and this aidr reads up to %d; upgrade aidr", path, c.Format, CursorFormat)
	}
	return c, nil
}

// Save replaces the cursor file.
func (c Cursor) Save(path string) error {
	c.Format = CursorFormat
	data, err := json.Marshal(c)
	if err == nil {
		err = safefile.Write(path, append(data, '\n'))
	}
	if err != nil {
		return fmt.Errorf("save the cursor: %w", err)
	}
	return nil
}
