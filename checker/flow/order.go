package flow

import (
	"slices"

	"touba-ls/checker/groups"
	"touba-ls/checker/parallel"
	"touba-ls/checker/types"
)

// callGraph hands take the callees before their callers, and a group of recursive ones together.
type callGraph struct {
	*Analysis
	take func(group []*node)
}

func (a *Analysis) inOrder(take func(group []*node), nodes ...*node) {
	search := groups.Search[*node]{Graph: &callGraph{a, take}}
	for _, n := range nodes {
		search.Visit(n)
	}
}

func (g *callGraph) MarkOf(n *node) *groups.Mark { return &n.searched }

func (g *callGraph) Taken(n *node) bool { return n.verifiedAt == g.epoch }

func (g *callGraph) Next(n *node) []*node {
	if n.body == nil || n.body.info != n.symbol.Info() {
		n.callees = n.callees[:0]
		for callee := range Callees(n.symbol) {
			n.callees = append(n.callees, g.node(callee))
		}
	}
	return n.callees
}

func (g *callGraph) Take(group []*node) {
	for _, member := range group {
		member.verifiedAt = g.epoch
	}
	g.take(group)
}

// Prepare lets Analyse run on several modules at the same time, until the next edit.
func (a *Analysis) Prepare() {
	a.Version()
	for _, m := range a.program.Modules() {
		a.indexOf(m)
	}
}

// Analyse brings a module's callables up to date. It must have been checked, and all
// that it imports analysed, so that nothing changes outside it.
func (a *Analysis) Analyse(m *types.Module) {
	// Up to this length a module is not worth sharing out.
	const short = 64
	var plan heights
	take := a.settle
	if len(m.Symbols) > short {
		take = plan.add
	}
	a.inOrder(take, a.indexOf(m).nodes...)
	for _, level := range plan {
		parallel.Runs(len(level), func(i int) { a.settle(level[i]) })
	}
	a.callersIn(m)
	// If nothing imports the module and it imports no package, the search for origins stays inside it.
	fromPackage := func(line *types.Import) bool { return line.From() != nil && line.From().Package != nil }
	if m.Package == nil && len(a.program.Importers(m)) == 0 && !slices.ContainsFunc(m.Imports(), fromPackage) {
		a.suspectsIn(m)
	}
}

// heights holds groups of callables, each above all that it calls.
type heights [][][]*node

func (h *heights) add(group []*node) {
	height := 0
	for _, n := range group {
		for _, callee := range n.callees {
			height = max(height, callee.height)
		}
	}
	for _, n := range group {
		n.height = height + 1
	}
	for len(*h) <= height {
		*h = append(*h, nil)
	}
	(*h)[height] = append((*h)[height], slices.Clone(group))
}
