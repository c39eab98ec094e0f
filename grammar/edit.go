package grammar

import (
	"slices"
	"strings"
)

// Edited returns the tree of text, which is the tree's own text after one edit
// from offset at, that made it longer by growth. It parses the edited line alone,
// and returns nil if other lines could be affected. The edit must neither remove
// nor add a line break.
func (t *Tree) Edited(text string, at, growth int) *Tree {
	lineStart := strings.LastIndexByte(text[:at], '\n') + 1
	rest := strings.IndexByte(text[at:], '\n')
	index, header, found := t.lineAt(uint32(lineStart))
	// With its first character, a line keeps its indentation and so its block.
	if !found || rest < 0 || at <= int(t.Nodes[index].Start) {
		return nil
	}
	start, end := int(t.Nodes[index].Start), at+rest+1
	var alone Tree
	// Only `else` takes its meaning from the line above, and a byte order mark from having one.
	if strings.HasPrefix(text[start:], "else") || strings.HasPrefix(text[start:], "\uFEFF") || alone.Parse(header+text[start:end]) != nil {
		return nil
	}
	// The kind decides what a line can own: a block, or an `else`.
	first, _, found := alone.lineAt(uint32(max(len(header)-1, 0)))
	if !found || alone.Nodes[first].Kind != t.Nodes[index].Kind {
		return nil
	}
	s := splice{start: uint32(start), end: uint32(end - growth), growth: uint32(growth), shift: uint32(start - len(header))}
	return &Tree{Nodes: s.nodes(t.Nodes, index, alone.Nodes[:len(alone.Nodes)-1], first), Comments: s.comments(t.Comments, alone.Comments)}
}

// lineAt finds the first line that starts at or after an offset. The header is a
// text after which a line is parsed as it is in that place.
func (t *Tree) lineAt(offset uint32) (index int, header string, found bool) {
	parent, owner := SourceFile, SourceFile
	for index = 1; t.Nodes[index].Kind != End; {
		switch node := t.Nodes[index]; {
		case node.End <= offset:
			index = int(node.Next)
		case node.Start < offset || node.Kind == Block:
			index, parent, owner = index+1, node.Kind, parent
		default:
			return index, headerOfBlockIn(owner), parent == Block || parent == SourceFile
		}
	}
	return 0, "", false
}

func headerOfBlockIn(owner Kind) string {
	switch owner {
	case SourceFile:
		return ""
	case TypeDeclaration:
		return "type\n "
	case EnumDeclaration:
		return "enum\n "
	case LimitsDeclaration, LimitsClause:
		return "limits\n "
	case TriggerDeclaration:
		return "trigger\n "
	}
	return "tool\n "
}

// splice puts a line that was parsed alone in the place of the old one, from start
// to end. Shift and growth wrap around when they are negative.
type splice struct{ start, end, growth, shift uint32 }

// nodes keeps the line's own node, old[index], and takes its parts from those of alone[first].
func (s splice) nodes(old []Node, index int, alone []Node, first int) []Node {
	after := index + 1
	for old[after].Start < s.end {
		after++
	}
	parts := alone[first+1:]
	added := uint32(len(parts) - (after - index - 1))
	nodes := slices.Concat(old[:index+1], parts, old[after:])
	for i := range nodes[:len(nodes)-1] {
		switch node := &nodes[i]; {
		case i > index+len(parts):
			node.Start, node.End, node.Next = node.Start+s.growth, node.End+s.growth, node.Next+added
		case i > index:
			node.Start, node.End, node.Next = node.Start+s.shift, node.End+s.shift, node.Next+uint32(index-first)
		case int(node.Next) > index:
			node.End, node.Next = node.End+s.growth, node.Next+added
		}
	}
	return nodes
}

func (s splice) comments(old, alone []Node) (comments []Node) {
	add := func(list []Node, from, to, shift uint32) {
		for _, comment := range list {
			if from <= comment.Start && comment.Start < to {
				comments = append(comments, Node{Start: comment.Start + shift, End: comment.End + shift, Kind: Comment})
			}
		}
	}
	add(old, 0, s.start, 0)
	add(alone, 0, ^uint32(0), s.shift)
	add(old, s.end, ^uint32(0), s.growth)
	return comments
}
