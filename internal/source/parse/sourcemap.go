package parse

import (
	"encoding/json"
	"sort"
	"strings"
)

const vlqDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

// sourceMap holds, for each generated line, where its columns came from. The nil
// map leaves positions as they are.
type sourceMap [][]mapping

type mapping struct {
	column int32
	from   place
}

// readSourceMap reads the map that esbuild wrote for one file.
func readSourceMap(data []byte) sourceMap {
	var doc struct {
		Mappings string `json:"mappings"`
	}
	if json.Unmarshal(data, &doc) != nil {
		return nil
	}
	var lines sourceMap
	from := place{line: 1}
	for line := range strings.SplitSeq(doc.Mappings, ";") {
		var column int32
		mappings := []mapping{{0, from}}
		for segment := range strings.SplitSeq(line, ",") {
			if deltas := readVLQ(segment); len(deltas) >= 4 {
				column, from = column+deltas[0], place{from.line + deltas[2], from.column + deltas[3]}
				mappings = append(mappings, mapping{column, from})
			}
		}
		lines = append(lines, mappings)
	}
	return lines
}

func readVLQ(segment string) (numbers []int32) {
	const more, bits = 32, 5
	var value, shift int32
	for i := range len(segment) {
		digit := int32(strings.IndexByte(vlqDigits, segment[i]))
		if value |= (digit &^ more) << shift; digit&more != 0 {
			shift += bits
			continue
		}
		numbers = append(numbers, (value>>1)*(1-2*(value&1)))
		value, shift = 0, 0
	}
	return numbers
}

func (m sourceMap) origin(p place) place {
	if int(p.line) > len(m) {
		return p
	}
	line := m[p.line-1]
	return line[sort.Search(len(line), func(i int) bool { return line[i].column > p.column })-1].from
}
