// Package sqlitefile prepares the files of aidr's SQLite databases.
package sqlitefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

var escaper = strings.NewReplacer("%", "%25", "#", "%23", "?", "%3F")

// Escape spells path for a file: URI, in which # and ? would cut it short.
func Escape(path string) string { return escaper.Replace(filepath.ToSlash(path)) }

// Touch creates an empty, private database if there is none. SQLite would create
// it readable by all, and gives its journals the same mode.
func Touch(path string) error {
	f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return f.Close()
}
