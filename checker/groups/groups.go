// Package groups finds, by Tarjan's search, the nodes of a graph that lead to each
// other. It knows nothing of what the nodes are.
package groups

// Mark is the search's note on a node. It is zero except during a search.
type Mark struct{ order, lowest int32 }

// Graph is what a Search needs to know of its nodes.
type Graph[N any] interface {
	MarkOf(n N) *Mark
	// Next returns the nodes that n leads to.
	Next(n N) []N
	// Taken reports whether Take has had the node.
	Taken(n N) bool
	// Take gets each group after all that it leads to. It must not keep the slice.
	Take(group []N)
}

// Search keeps its memory from one visit to the next.
type Search[N any] struct {
	Graph Graph[N]
	stack []N
}

// Visit has the graph take n and all that it leads to, less what it has taken before.
func (s *Search[N]) Visit(n N) {
	mark := s.Graph.MarkOf(n)
	if mark.order != 0 || s.Graph.Taken(n) {
		return
	}
	base := len(s.stack)
	s.stack = append(s.stack, n)
	mark.order, mark.lowest = int32(base+1), int32(base+1)
	for _, next := range s.Graph.Next(n) {
		s.Visit(next)
		if below := s.Graph.MarkOf(next); below.order != 0 {
			mark.lowest = min(mark.lowest, below.lowest)
		}
	}
	if mark.lowest < mark.order {
		return
	}
	group := s.stack[base:]
	s.stack = s.stack[:base]
	for _, member := range group {
		*s.Graph.MarkOf(member) = Mark{}
	}
	s.Graph.Take(group)
}
