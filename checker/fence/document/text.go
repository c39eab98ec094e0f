// Package document takes the text out of the formats that agents are given, and
// remembers where each piece stood and whether a person would see it. It knows
// nothing of what makes a text suspect.
package document

import (
	"sort"
	"strings"

	"touba-ls/checker/source"
)

// Text is a stretch of decoded text. A blank line in it separates passages.
type Text struct {
	// Hidden is set for comments, metadata and text that is styled out of sight.
	Hidden bool

	content strings.Builder
	pieces  []piece
	// outer is the text that the origins count in, or nil for the file.
	outer *Text
}

// piece says that the content from start on stood at origin. An escape has the
// width that it took there; other content is taken to be as wide as it is here.
type piece struct{ start, origin, width int }

// Append adds content that stood at origin.
func (t *Text) Append(content string, origin int) {
	if content == "" {
		return
	}
	start := t.content.Len()
	if last := len(t.pieces) - 1; last < 0 || t.pieces[last].width > 0 ||
		origin-t.pieces[last].origin != start-t.pieces[last].start {
		t.pieces = append(t.pieces, piece{start: start, origin: origin})
	}
	t.content.WriteString(content)
}

func (t *Text) endPassage() {
	if content := t.String(); content != "" && !strings.HasSuffix(content, "\n\n") {
		t.content.WriteString("\n\n")
	}
}

func (t *Text) String() string { return t.content.String() }

// Origin returns where a span of the text, which is not empty, stood in the file.
func (t *Text) Origin(span source.Span) source.Span {
	start := t.place(span.Start).Start
	span = source.Span{Start: start, End: max(start+1, t.place(span.End-1).End)}
	if t.outer != nil {
		return t.outer.Origin(span)
	}
	return span
}

// place returns what stood for the byte at offset.
func (t *Text) place(offset int) source.Span {
	next := sort.Search(len(t.pieces), func(i int) bool { return t.pieces[i].start > offset })
	if next == 0 {
		return source.Span{End: 1}
	}
	from := t.pieces[next-1]
	if from.width > 0 {
		return source.Span{Start: from.origin, End: from.origin + from.width}
	}
	origin := from.origin + offset - from.start
	// Decoding can lengthen a piece, which must not spill into the next.
	if next < len(t.pieces) && t.pieces[next].origin > from.origin {
		origin = min(origin, t.pieces[next].origin-1)
	}
	return source.Span{Start: origin, End: origin + 1}
}

// inner returns an empty text whose origins count in t.
func (t *Text) inner() *Text { return &Text{Hidden: t.Hidden, outer: t} }

// slice returns a part of t as a text of its own.
func (t *Text) slice(start, end int) *Text {
	part := t.inner()
	part.Append(t.String()[start:end], start)
	return part
}
