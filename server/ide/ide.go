// Package ide holds the editor's features: hover, navigation, completion, rename
// and fixes. They take a module and byte offsets in its file, and return plain
// values. It must never know LSP, the connection, or how a client counts columns.
//
// Half-typed code is the usual input, so any part of a tree may be missing. A
// feature at the cursor reads only the declaration there.
package ide

import (
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// inFile returns where a node of a declaration lies in its file.
func inFile(s *types.Symbol, node syntax.Node) source.Span {
	_, origin := s.Origin()
	return node.Range().Shift(origin)
}

// innermost returns the last node of type N on a path, and the nodes above it.
func innermost[N syntax.Node](path []syntax.Node) (node N, above []syntax.Node, found bool) {
	for i := len(path) - 1; i >= 0; i-- {
		if node, found = path[i].(N); found {
			return node, path[:i], true
		}
	}
	return node, nil, false
}
