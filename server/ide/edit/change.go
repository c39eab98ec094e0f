// Package edit writes Touba into existing files: lines at the right place and
// depth, imports, clauses, calls and fresh names. It keeps comments and line
// endings. It must never know why a change is made, nor LSP.
package edit

import (
	"cmp"
	"slices"
	"strings"

	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// Change gathers the edits of one action. The zero value is empty. Texts may end
// their lines in any way, and get the ending of their file. Nodes and spans count
// from the symbol that they are given with.
type Change struct {
	edits   []placed
	imports []wanted
	clauses []clause
}

type placed struct {
	source.Edit
	file *source.File
	// rank orders the insertions at one offset.
	rank int
}

// ReplaceIn replaces a span that counts from the start of a file.
func (c *Change) ReplaceIn(file *source.File, span source.Span, text string) {
	c.edits = append(c.edits, placed{Edit: source.Edit{Span: span, Text: text}, file: file})
}

// Replace puts text in the place of a node.
func (c *Change) Replace(s *types.Symbol, node syntax.Node, text string) {
	file, origin := s.Origin()
	c.ReplaceIn(file, node.Range().Shift(origin), text)
}

// Insert puts text at an offset.
func (c *Change) Insert(s *types.Symbol, offset int, text string) {
	c.Replace(s, source.Span{Start: offset, End: offset}, text)
}

// InsertBefore puts lines above a line and above the comments that lead it, at its depth.
func (c *Change) InsertBefore(s *types.Symbol, line syntax.Node, lines string) {
	start := line.Range().Start
	c.Insert(s, LeadStart(s.Decl.Text, start), Indent(lines, IndentAt(s.Decl.Text, start))+"\n")
}

// InsertAfter puts lines below a line and its block, at its depth.
func (c *Change) InsertAfter(s *types.Symbol, line syntax.Node, lines string) {
	span := line.Range()
	c.Insert(s, source.LineEnd(s.Decl.Text, span.End), "\n"+Indent(lines, IndentAt(s.Decl.Text, span.Start)))
}

// InsertUnder puts lines first in the block of a line or of the declaration.
func (c *Change) InsertUnder(s *types.Symbol, header syntax.Node, lines string) {
	start := header.Range().Start
	c.Insert(s, source.LineEnd(s.Decl.Text, start), "\n"+Indent(lines, IndentAt(s.Decl.Text, start)+Step))
}

// DeclareBefore puts a new declaration above another and its comments.
func (c *Change) DeclareBefore(s *types.Symbol, declaration string) {
	c.InsertBefore(s, s.Decl, declaration+"\n")
}

// RemoveLines removes the lines of a node. A comment at their end takes their place.
func (c *Change) RemoveLines(s *types.Symbol, node syntax.Node) {
	text, span := s.Decl.Text, node.Range()
	end := source.LineEnd(text, span.End)
	if comment := strings.IndexByte(text[span.End:end], '#'); comment >= 0 {
		c.Replace(s, source.Span{Start: span.Start, End: span.End + comment}, "")
		return
	}
	c.Replace(s, source.Span{Start: source.LineStart(text, span.Start), End: source.NextLine(text, end)}, "")
}

// Edits returns each file's edits, in order. No two of them touch.
func (c *Change) Edits() map[*source.File][]source.Edit {
	all := Change{edits: slices.Clone(c.edits)}
	all.writeImports(c.imports)
	slices.SortStableFunc(all.edits, func(a, b placed) int {
		return cmp.Or(a.Start-b.Start, a.End-b.End, a.rank-b.rank)
	})
	byFile := map[*source.File][]source.Edit{}
	for _, e := range all.edits {
		e.Text = strings.ReplaceAll(strings.ReplaceAll(e.Text, "\r\n", "\n"), "\n", e.file.Newline())
		list := byFile[e.file]
		if last := len(list) - 1; last >= 0 && list[last].End == e.Start {
			list[last].End, list[last].Text = e.End, list[last].Text+e.Text
		} else {
			byFile[e.file] = append(list, e.Edit)
		}
	}
	return byFile
}
