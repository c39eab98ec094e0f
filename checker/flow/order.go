package flow

import (
	"slices"

	"touba-ls/checker/parallel"
	"touba-ls/checker/types"
)

// ordering is one search for the order in which callables can be analysed.
type ordering struct {
	*Analysis
	// take gets the callees before their callers, and a group of recursive ones together.
	take   func(group []*node)
	stack  []*node
	visits int
}

func (o *ordering) visit(n *node) {
	o.visits++
	n.order, n.lowest = o.visits, o.visits
	base := len(o.stack)
	o.stack = append(o.stack, n)
	if n.body == nil || n.body.info != n.symbol.Info() {
		n.callees = n.callees[:0]
		for callee := range Callees(n.symbol) {
			n.callees = append(n.callees, o.node(callee))
		}
	}
	for _, callee := range n.callees {
		if callee.order == 0 && callee.verifiedAt != o.epoch {
			o.visit(callee)
		}
		if callee.order != 0 {
			n.lowest = min(n.lowest, callee.lowest)
		}
	}
	if n.lowest < n.order {
		return
	}
	group := o.stack[base:]
	o.stack = o.stack[:base]
	for _, member := range group {
		member.order, member.verifiedAt = 0, o.epoch
	}
	o.take(group)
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
	order := ordering{Analysis: a, take: a.settle}
	if len(m.Symbols) > short {
		order.take = plan.add
	}
	for _, n := range a.indexOf(m).nodes {
		if n.verifiedAt != a.epoch {
			order.visit(n)
		}
	}
	for _, groups := range plan {
		parallel.Runs(len(groups), func(i int) { a.settle(groups[i]) })
	}
	a.callersIn(m)
	// The search for origins goes to callers and into packages. Where neither is elsewhere, it can start now.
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
