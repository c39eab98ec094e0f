// Package source holds text, positions in it and edits to it, and reads files
// safely. It knows nothing
// of Touba's syntax.
package source

import (
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// BOM is the UTF-8 byte order mark.
const BOM = "\uFEFF"

// File is one immutable version of a text.
type File struct {
	// Path is absolute, or an opaque name for a buffer that has no file.
	Path string
	Text string

	indexOnce  sync.Once
	lineStarts []int
}

// NewFile returns the file with this text.
func NewFile(path, text string) *File { return &File{Path: path, Text: text} }

// Origin makes a file the anchor of spans that count from its first byte.
func (f *File) Origin() (*File, int) { return f, 0 }

// Edited returns the file after one edit. It patches the line index, which is
// much cheaper than reading a long text again.
func (f *File) Edited(edit Edit) *File {
	next := NewFile(f.Path, f.Text[:edit.Start]+edit.Text+f.Text[edit.End:])
	next.indexOnce.Do(func() {
		old := f.index()
		first, last := f.LineOf(edit.Start), f.LineOf(edit.End)
		starts := append(make([]int, 0, len(old)+1), old[:first+1]...)
		starts = appendLineStarts(starts, edit.Text, edit.Start)
		growth := len(next.Text) - len(f.Text)
		for _, start := range old[last+1:] {
			starts = append(starts, start+growth)
		}
		next.lineStarts = starts
	})
	return next
}

func (f *File) index() []int {
	f.indexOnce.Do(func() {
		starts := slices.Grow([]int{0}, strings.Count(f.Text, "\n"))
		f.lineStarts = appendLineStarts(starts, f.Text, 0)
	})
	return f.lineStarts
}

func appendLineStarts(starts []int, text string, offset int) []int {
	for line := range strings.Lines(text) {
		offset += len(line)
		if line[len(line)-1] == '\n' {
			starts = append(starts, offset)
		}
	}
	return starts
}

// LineCount includes the empty line after a final newline.
func (f *File) LineCount() int { return len(f.index()) }

// LineOf returns the line, from 0, that holds offset.
func (f *File) LineOf(offset int) int { return sort.SearchInts(f.index(), offset+1) - 1 }

// Line returns the span of a line, from 0, without its ending.
func (f *File) Line(line int) Span {
	starts := f.index()
	span := Span{starts[line], len(f.Text)}
	if line+1 < len(starts) {
		span.End = starts[line+1] - 1
		if span.End > span.Start && f.Text[span.End-1] == '\r' {
			span.End--
		}
	}
	return span
}

// Position returns the line and column of offset as people count them: from 1,
// and in characters.
func (f *File) Position(offset int) (line, column int) {
	line = f.LineOf(offset)
	return line + 1, utf8.RuneCountInString(f.Text[f.index()[line]:offset]) + 1
}

// Newline returns the ending of the file's first line, for new lines to follow.
func (f *File) Newline() string {
	if end := strings.IndexByte(f.Text, '\n'); end > 0 && f.Text[end-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}
