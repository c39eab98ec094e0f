package source

import (
	"slices"
	"sort"
	"strings"
)

// lineIndex tells where each line starts. While typing stays on one line, the
// versions of a file share their starts, and those after that line lag behind.
type lineIndex struct {
	starts []int32
	// The starts after line typed are short by lag.
	typed, lag int
}

func newLineIndex(text string) lineIndex {
	return lineIndex{starts: appendLineStarts(slices.Grow([]int32{0}, strings.Count(text, "\n")), text, 0)}
}

func appendLineStarts(starts []int32, text string, offset int) []int32 {
	for line := range strings.Lines(text) {
		offset += len(line)
		if line[len(line)-1] == '\n' {
			starts = append(starts, int32(offset))
		}
	}
	return starts
}

func (x *lineIndex) start(line int) int {
	if line > x.typed {
		return int(x.starts[line]) + x.lag
	}
	return int(x.starts[line])
}

func (x *lineIndex) lineOf(offset int) int {
	return sort.Search(len(x.starts), func(line int) bool { return x.start(line) > offset }) - 1
}

func (x *lineIndex) edited(edit Edit) lineIndex {
	first, last, growth := x.lineOf(edit.Start), x.lineOf(edit.End), len(edit.Text)-(edit.End-edit.Start)
	if first == last && (x.lag == 0 || x.typed == first) && !strings.Contains(edit.Text, "\n") {
		return lineIndex{x.starts, first, x.lag + growth}
	}
	starts := make([]int32, 0, len(x.starts)+1)
	for line := range first + 1 {
		starts = append(starts, int32(x.start(line)))
	}
	starts = appendLineStarts(starts, edit.Text, edit.Start)
	for line := last + 1; line < len(x.starts); line++ {
		starts = append(starts, int32(x.start(line)+growth))
	}
	return lineIndex{starts: starts}
}
