// Package document takes the text out of the formats that agents are given, and
// remembers where each piece stood and whether a person would see it. It knows
// nothing of what makes a text suspect.
package document

import (
	"sort"
	"strings"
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

// piece says that the content from start on stood at origin.
type piece struct{ start, origin int }

// Append adds content that stood at origin.
func (t *Text) Append(content string, origin int) {
	if content == "" {
		return
	}
	start := t.content.Len()
	if last := len(t.pieces) - 1; last < 0 || origin-t.pieces[last].origin != start-t.pieces[last].start {
		t.pieces = append(t.pieces, piece{start, origin})
	}
	t.content.WriteString(content)
}

// Break ends a passage.
func (t *Text) Break() {
	if content := t.String(); content != "" && !strings.HasSuffix(content, "\n\n") {
		t.content.WriteString("\n\n")
	}
}

func (t *Text) String() string { return t.content.String() }

// Origin returns where the byte at offset stood in the file.
func (t *Text) Origin(offset int) int {
	next := sort.Search(len(t.pieces), func(i int) bool { return t.pieces[i].start > offset })
	origin := 0
	if next > 0 {
		origin = t.pieces[next-1].origin + offset - t.pieces[next-1].start
		// Decoding can lengthen a piece, which must not spill into the next.
		if next < len(t.pieces) && t.pieces[next].origin > t.pieces[next-1].origin {
			origin = min(origin, t.pieces[next].origin-1)
		}
	}
	if t.outer != nil {
		return t.outer.Origin(origin)
	}
	return origin
}

// inner returns an empty text whose origins count in t.
func (t *Text) inner() *Text { return &Text{Hidden: t.Hidden, outer: t} }

// slice returns a part of t as a text of its own.
func (t *Text) slice(start, end int) *Text {
	part := t.inner()
	part.Append(t.String()[start:end], start)
	return part
}
