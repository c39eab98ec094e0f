// Package diag defines the one diagnostic value that the terminal and the
// editors both render, and its codes. It knows nothing of either of them.
package diag

import (
	"cmp"
	"slices"

	"touba-ls/checker/source"
)

// Severity says whether Touba refuses the program (Error) or we only have
// something to say about it. The values are those of LSP.
type Severity uint8

// The severities, gravest first.
const (
	Error Severity = iota + 1
	Warning
	Information
	Hint
)

func (s Severity) String() string {
	return [...]string{Error: "error", Warning: "warning", Information: "information", Hint: "hint"}[s]
}

// Anchor is what a span counts from: a file, or a declaration that moves as the
// lines above it are edited.
type Anchor interface {
	Origin() (file *source.File, offset int)
}

// Location is a span from an anchor, so it stays right while lines shift.
type Location struct {
	Anchor Anchor
	Span   source.Span
}

// Resolve returns the file and the span in it, as they are now.
func (l Location) Resolve() (*source.File, source.Span) {
	file, offset := l.Anchor.Origin()
	return file, l.Span.Shift(offset)
}

// Note is a remark on another place.
type Note struct {
	Location
	Message string
}

// Diagnostic is one problem. Its texts are plain, with names in backticks.
type Diagnostic struct {
	Location
	Code     Code
	Severity Severity
	// Message is one line that stands alone.
	Message string
	// Label is a few words to print under the underline.
	Label string
	// Detail gives the consequence, where the message does not.
	Detail string
	// Help lists the ways out.
	Help    []string
	Related []Note
	// Path leads from a source of external content to here.
	Path []Note
	// Cause is what a quick fix needs to know. Its type belongs to the package
	// that reported the problem.
	Cause any
}

// Compare orders diagnostics by file, position, code and message.
func Compare(a, b Diagnostic) int {
	fileA, spanA := a.Resolve()
	fileB, spanB := b.Resolve()
	return cmp.Or(
		cmp.Compare(fileA.Path, fileB.Path),
		cmp.Compare(spanA.Start, spanB.Start),
		cmp.Compare(spanA.End, spanB.End),
		cmp.Compare(a.Code, b.Code),
		cmp.Compare(a.Message, b.Message),
	)
}

// Sorted puts diagnostics in a stable order, in place, and drops repeats.
func Sorted(list []Diagnostic) []Diagnostic {
	slices.SortStableFunc(list, Compare)
	return slices.CompactFunc(list, func(a, b Diagnostic) bool { return Compare(a, b) == 0 })
}
