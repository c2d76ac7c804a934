package detect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/schema"
)

// linesAround is how much is shown on each side of a cited line, in a file that is
// too long to show whole.
const linesAround = 12

// code gives the files that findings cite, the entry file and then the others, as
// far as they fit. It is for an audit, or an Inspector that has no tools.
func (c *Case) code(alarms []schema.Finding, room int) string {
	var b strings.Builder
	used := c.usedServers()
	for _, server := range c.Servers {
		if server.Code == nil || (!c.IsAudit() && !slices.Contains(used, server.Name)) {
			continue
		}
		files, cited := readingOrder(server.Code, alarms)
		shown := 0
		for _, file := range files {
			if room <= 3*noticeTokens {
				break
			}
			head := fmt.Sprintf("File %s of %s:\n", name(file.Path), name(server.Name))
			text, share := head+quoted(file.Content), room
			if lines := cited[file.Path]; len(lines) > 0 {
				// Neither padding nor another cited file may push a cited line out.
				if share = max(room/(len(cited)-shown), 3*noticeTokens); model.Fit(text, share) < len(text) {
					text = head + excerpt(file.Content, lines, share-model.EstimateTokens(head))
				}
			}
			text = clipped(text, share)
			b.WriteString(text)
			shown, room = shown+1, room-model.EstimateTokens(text)
		}
		if more := len(files) - shown; more > 0 {
			fmt.Fprintf(&b, "[%d more files are not shown here]\n", more)
		}
	}
	return b.String()
}

// readingOrder returns a snapshot's files, the cited ones first, and their cited lines.
func readingOrder(snap *source.Snapshot, alarms []schema.Finding) (files []*source.File, cited map[string][]int) {
	seen, cited := map[string]bool{}, map[string][]int{}
	add := func(path string) bool {
		file := snap.File(path)
		if file != nil && !seen[path] {
			files, seen[path] = append(files, file), true
		}
		return file != nil
	}
	for _, f := range alarms {
		for _, cite := range f.Citations {
			if add(cite.File) {
				cited[cite.File] = append(cited[cite.File], cite.Line)
			}
		}
	}
	add(snap.Entry)
	for _, f := range snap.Files {
		add(f.Path)
	}
	return files, cited
}

// excerpt gives the cited lines of a file with as much around them as fits.
func excerpt(content string, cited []int, room int) (text string) {
	lines := strings.Split(content, "\n")
	slices.Sort(cited)
	for around := linesAround; ; around /= 2 {
		var b strings.Builder
		b.WriteString("[Only the lines that the rules cite, and those near them, are shown here]\n")
		next := 1
		for _, line := range cited {
			if from, to := max(line-around, next), min(line+around, len(lines)); from <= to {
				fmt.Fprintf(&b, "From line %d:\n%s", from, quoted(strings.Join(lines[from-1:to], "\n")))
				next = to + 1
			}
		}
		if text = b.String(); around == 0 || model.Fit(text, room) == len(text) {
			return text
		}
	}
}
