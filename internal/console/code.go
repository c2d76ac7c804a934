package console

import (
	"cmp"
	"context"
	"math"
	"net/http"
	"strings"

	"github.com/aidr/aidr/internal/htmlreport/proof"
	"github.com/aidr/aidr/internal/source"
)

const (
	pageLines = 2000
	lineRoom  = 2000
)

type codePage struct {
	source.Snapshot
	Digest, File string
	Lines        []proof.Line
	Pager        pager
}

// code shows a file of a server's snapshot.
func (c *console) code(r *request) (http.Handler, error) {
	params := r.params()
	path, cited, number := params.String("file"), params.Int("line", 0, 0, math.MaxInt32), params.Int("page", 0, 0, math.MaxInt32)
	if err := params.Err(); err != nil {
		return nil, err
	}
	snap, err := c.snapshot(r.Context(), r.PathValue("digest"))
	if err != nil {
		return nil, err
	}
	p := codePage{Snapshot: snap, Digest: r.PathValue("digest"), File: cmp.Or(path, snap.Entry)}
	if p.File == "" && len(snap.Files) > 0 {
		p.File = snap.Files[0].Path
	}
	file := snap.File(p.File)
	if file == nil {
		return nil, notFound("this snapshot has no such file")
	}
	lines := proof.SplitLines(file.Content)
	p.Pager = newPager(cmp.Or(number, (cited-1)/pageLines+1), pageLines, len(lines))
	for i := p.Pager.From(); i < p.Pager.To(); i++ {
		p.Lines = append(p.Lines, proof.Line{Number: i + 1, Cited: i+1 == cited, Text: proof.Mark(lines[i], nil, lineRoom)})
	}
	return c.page(r, "code", p.File, p), nil
}

// snapshot checks a digest from an address before it becomes part of a key.
func (c *console) snapshot(ctx context.Context, digest string) (source.Snapshot, error) {
	if digest == "" || strings.Trim(digest, "0123456789abcdef") != "" {
		return source.Snapshot{}, notFound("there is no such snapshot")
	}
	return source.Load(ctx, c.Store, digest)
}
