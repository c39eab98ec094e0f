package source

import (
	"cmp"
	"slices"
	"strings"
)

// Span is a half-open range of byte offsets.
type Span struct{ Start, End int }

// Range returns the span itself, so that a node that embeds one exposes it.
func (s Span) Range() Span { return s }

// Touches reports whether a cursor at offset is inside the span or at either end.
func (s Span) Touches(offset int) bool { return s.Start <= offset && offset <= s.End }

// Covers reports whether other lies wholly inside the span.
func (s Span) Covers(other Span) bool { return s.Start <= other.Start && other.End <= s.End }

// Shift moves the span by delta bytes.
func (s Span) Shift(delta int) Span { return Span{s.Start + delta, s.End + delta} }

// In returns the part of text that the span covers.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// Edit replaces a span with new text.
type Edit struct {
	Span
	Text string
}

// Apply returns text after edits, which must not overlap. Insertions at one
// offset keep their order.
func Apply(text string, edits []Edit) string {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
	var result strings.Builder
	done := 0
	for _, edit := range edits {
		result.WriteString(text[done:edit.Start])
		result.WriteString(edit.Text)
		done = edit.End
	}
	result.WriteString(text[done:])
	return result.String()
}
