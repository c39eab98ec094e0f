// Package reach tells which declarations lie below another, at a cost that does
// not grow with the number of paths. It knows nothing of why that is asked.
package reach

import (
	"iter"
	"math/bits"
	"slices"

	"touba-ls/checker/types"
)

// Index keeps its answers, so it is good for one version of a program.
type Index struct {
	next   func(*types.Symbol) iter.Seq[*types.Symbol]
	counts func(*types.Symbol) bool

	nodes map[*types.Symbol]*node
	// counted gives the declaration of each bit.
	counted []*types.Symbol
	stack   []*node
}

// node is a declaration in Tarjan's search for recursive groups, which share one set.
type node struct {
	order, lowest int
	settled       bool
	set           bitset
}

// New returns an index that follows next, and answers with the declarations that count.
func New(next func(*types.Symbol) iter.Seq[*types.Symbol], counts func(*types.Symbol) bool) *Index {
	return &Index{next: next, counts: counts, nodes: map[*types.Symbol]*node{}}
}

// From yields, once each, what counts among the roots and all that they lead to.
// The order depends on earlier questions.
func (x *Index) From(roots ...*types.Symbol) iter.Seq[*types.Symbol] {
	var set bitset
	for _, root := range roots {
		set = set.union(x.visit(root).set)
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

func (x *Index) visit(s *types.Symbol) *node {
	if n := x.nodes[s]; n != nil {
		return n
	}
	n := &node{order: len(x.nodes), lowest: len(x.nodes)}
	base := len(x.stack)
	x.nodes[s], x.stack = n, append(x.stack, n)
	if x.counts(s) {
		n.set, x.counted = only(len(x.counted)), append(x.counted, s)
	}
	for target := range x.next(s) {
		below := x.visit(target)
		if n.set = n.set.union(below.set); !below.settled {
			n.lowest = min(n.lowest, below.lowest)
		}
	}
	if n.lowest == n.order {
		for _, member := range x.stack[base:] {
			member.set, member.settled = n.set, true
		}
		x.stack = x.stack[:base]
	}
	return n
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
