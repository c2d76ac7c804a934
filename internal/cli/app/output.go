package app

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"text/tabwriter"

	"golang.org/x/term"

	"github.com/aidr/aidr/internal/safetext"
)

// Printf writes to stdout with control characters escaped, whatever their source.
func (e *Env) Printf(format string, args ...any) {
	e.write(e.Stdout, safetext.Block(fmt.Sprintf(format, args...)))
}

// Notef writes one line of progress or advice to stderr.
func (e *Env) Notef(format string, args ...any) {
	e.write(e.Stderr, safetext.Block(fmt.Sprintf(format, args...))+"\n")
}

// Warnf writes one diagnostic to stderr, under the program's name.
func (e *Env) Warnf(format string, args ...any) { e.Notef("aidr: "+format, args...) }

// Row writes v to stdout as one line of JSON.
func (e *Env) Row(v any) error {
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(v); err != nil {
		return fmt.Errorf("write JSON: %w", err)
	}
	e.output.Lock()
	defer e.output.Unlock()
	e.clearBar()
	_, err := e.Stdout.Write(safetext.JSON(b.Bytes()))
	return err
}

// Table writes rows to stdout in aligned columns, each cell on one line.
func (e *Env) Table(rows [][]string) {
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = safetext.Line(cell, 0)
		}
		_, _ = io.WriteString(w, strings.Join(cells, "\t")+"\n") // a Builder cannot fail
	}
	_ = w.Flush()
	e.write(e.Stdout, b.String())
}

// Width is the terminal's width, or 0 if w is not a terminal.
func Width(w io.Writer) int {
	if f, ok := w.(*os.File); ok {
		if width, _, err := term.GetSize(int(f.Fd())); err == nil {
			return width
		}
	}
	return 0
}

// Count writes n with its noun, as in "1 session" and "2 sessions".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

func (e *Env) write(w io.Writer, s string) {
	e.output.Lock()
	defer e.output.Unlock()
	e.clearBar()
	_, _ = io.WriteString(w, s) // there is nowhere left to report it
}
