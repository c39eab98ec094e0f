package types

import (
	"strings"

	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
)

// firstLine returns the part of a node that is on its first line, without a comment.
func firstLine(decl *syntax.Decl, node syntax.Node) source.Span {
	span := node.Range()
	end := span.Start
	for end < span.End && decl.Text[end] != '\n' {
		end++
	}
	for _, comment := range decl.Comments {
		if span.Start <= comment.Start && comment.Start < end {
			end = comment.Start
		}
	}
	for end > span.Start && decl.Text[end-1] <= ' ' {
		end--
	}
	return source.Span{Start: span.Start, End: end}
}

// keyword returns the first word of a node.
func keyword(decl *syntax.Decl, node syntax.Node) source.Span {
	span := node.Range()
	end := span.Start
	for end < span.End && decl.Text[end] > ' ' && decl.Text[end] != '#' {
		end++
	}
	return source.Span{Start: span.Start, End: end}
}

func (c *checker) header(node syntax.Node) source.Span { return firstLine(c.decl, node) }

func (c *checker) keyword(node syntax.Node) source.Span { return keyword(c.decl, node) }

// under returns the part of a node that follows its first line.
func (c *checker) under(node syntax.Node) source.Span {
	span := node.Range()
	first, _, _ := strings.Cut(span.In(c.decl.Text), "\n")
	return source.Span{Start: span.Start + len(first), End: span.End}
}
