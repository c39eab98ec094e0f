// Package reach tells which declarations lie below another, at a cost that does
// not grow with the number of paths. It knows nothing of why that is asked.
package reach

import (
	"iter"
	"math/bits"
	"slices"

	"touba-ls/checker/groups"
	"touba-ls/checker/types"
)

// Index keeps its answers, so it is good for one version of a program.
type Index struct {
	next   func(*types.Symbol) iter.Seq[*types.Symbol]
	counts func(*types.Symbol) bool

	nodes map[*types.Symbol]*node
	// counted gives the declaration of each bit.
	counted []*types.Symbol
	search  groups.Search[*node]
}

// node is a declaration. Those of a recursive group share one set.
type node struct {
	symbol  *types.Symbol
	mark    groups.Mark
	below   []*node
	settled bool
	set     bitset
}

// New returns an index that follows next, and answers with the declarations that count.
func New(next func(*types.Symbol) iter.Seq[*types.Symbol], counts func(*types.Symbol) bool) *Index {
	x := &Index{next: next, counts: counts, nodes: map[*types.Symbol]*node{}}
	x.search.Graph = graph{x}
	return x
}

// From yields, once each, what counts among the roots and all that they lead to.
// The order depends on earlier questions.
func (x *Index) From(roots ...*types.Symbol) iter.Seq[*types.Symbol] {
	var set bitset
	for _, root := range roots {
		n := x.node(root)
		x.search.Visit(n)
		set = set.union(n.set)
	}
	return func(yield func(*types.Symbol) bool) {
		for i, word := range set {
			for ; word != 0; word &= word - 1 {
				if !yield(x.counted[i*64+bits.TrailingZeros64(word)]) {
					return
				}
			}
		}
	}
}

func (x *Index) node(s *types.Symbol) *node {
	if x.nodes[s] == nil {
		x.nodes[s] = &node{symbol: s}
	}
	return x.nodes[s]
}

// graph is the index as its search sees it.
type graph struct{ *Index }

func (graph) MarkOf(n *node) *groups.Mark { return &n.mark }

func (graph) Taken(n *node) bool { return n.settled }

func (g graph) Next(n *node) []*node {
	if g.counts(n.symbol) {
		n.set, g.counted = only(len(g.counted)), append(g.counted, n.symbol)
	}
	for target := range g.next(n.symbol) {
		n.below = append(n.below, g.node(target))
	}
	return n.below
}

func (graph) Take(group []*node) {
	var set bitset
	for _, member := range group {
		set = set.union(member.set)
		for _, below := range member.below {
			set = set.union(below.set)
		}
	}
	for _, member := range group {
		member.set, member.below, member.settled = set, nil, true
	}
}

// bitset is immutable, so a chain of callers shares one.
type bitset []uint64

func only(bit int) bitset {
	set := make(bitset, bit/64+1)
	set[bit/64] = 1 << (bit % 64)
	return set
}

func (a bitset) union(b bitset) bitset {
	if len(a) < len(b) {
		a, b = b, a
	}
	shared := true
	for i, word := range b {
		if word&^a[i] != 0 {
			if shared {
				a, shared = slices.Clone(a), false
			}
			a[i] |= word
		}
	}
	return a
}

// Linked yields the callables that the compiler links in with a declaration: all
// that it calls, runs or lists under `uses`.
func Linked(s *types.Symbol) iter.Seq[*types.Symbol] {
	return func(yield func(*types.Symbol) bool) {
		for _, name := range s.Decl.Mentions {
			if target := s.Module.Lookup(name.Name); target != nil && target.Kind.Callable() && !yield(target) {
				return
			}
		}
	}
}
