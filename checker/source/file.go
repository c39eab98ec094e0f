// Package source holds text, positions in it and edits to it, and reads files
// safely. It knows nothing of Touba's syntax.
package source

import (
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"
)

// BOM is the UTF-8 byte order mark.
const BOM = "\uFEFF"

// File is one immutable version of a text.
type File struct {
	// Path is absolute, or an opaque name for a buffer that has no file.
	Path string
	Text string

	indexOnce sync.Once
	lines     lineIndex
	// serial names the version for those made of it, which must not keep it alive.
	serial uint64
	// made tells of which version an edit made this one, and how much it kept at each end.
	made struct {
		from           uint64
		prefix, suffix int
	}
}

var serials atomic.Uint64

// NewFile returns the file with this text.
func NewFile(path, text string) *File { return &File{Path: path, Text: text, serial: serials.Add(1)} }

// Origin makes a file the anchor of spans that count from its first byte.
func (f *File) Origin() (*File, int) { return f, 0 }

// Edited returns the file after one edit. It knows what it shares with this one,
// which is much cheaper than reading a long text again.
func (f *File) Edited(edit Edit) *File {
	next := NewFile(f.Path, f.Text[:edit.Start]+edit.Text+f.Text[edit.End:])
	next.made.from, next.made.prefix, next.made.suffix = f.serial, edit.Start, len(f.Text)-edit.End
	next.indexOnce.Do(func() { next.lines = f.index().edited(edit) })
	return next
}

func (f *File) index() *lineIndex {
	f.indexOnce.Do(func() { f.lines = newLineIndex(f.Text) })
	return &f.lines
}

// LineCount includes the empty line after a final newline.
func (f *File) LineCount() int { return len(f.index().starts) }

// LineOf returns the line, from 0, that holds offset.
func (f *File) LineOf(offset int) int { return f.index().lineOf(offset) }

// Line returns the span of a line, from 0, without its ending.
func (f *File) Line(line int) Span {
	lines := f.index()
	span := Span{lines.start(line), len(f.Text)}
	if line+1 < len(lines.starts) {
		span.End = lines.start(line+1) - 1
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
	return line + 1, utf8.RuneCountInString(f.Text[f.index().start(line):offset]) + 1
}

// Newline returns the ending of the file's first line, for new lines to follow.
func (f *File) Newline() string {
	if end := strings.IndexByte(f.Text, '\n'); end > 0 && f.Text[end-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}
