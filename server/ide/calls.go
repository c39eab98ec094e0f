package ide

import (
	"slices"

	"touba-ls/checker/flow"
	"touba-ls/checker/project"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// Calls is an edge of the call graph. A trigger calls what it runs, and an agent what it uses.
type Calls struct {
	Caller, Callee *types.Symbol
	// Sites are in the caller's file.
	Sites []source.Span
}

// CallableAt returns the callable or trigger that is named at an offset or, on
// anything else, the one around it. It returns nil if there is none.
func CallableAt(m *types.Module, offset int) *types.Symbol {
	object, _ := objectAt(m, offset)
	s, named := object.(*types.Symbol)
	if !named {
		var at int
		if s, at = m.SymbolAt(offset); s == nil || !s.Decl.Touches(at) {
			return nil
		}
	}
	if s.Name == "" || !s.Kind.Callable() && s.Kind != syntax.KindTrigger {
		return nil
	}
	return s
}

// Outgoing returns what a declaration calls, in the order of the first calls.
func Outgoing(caller *types.Symbol) (edges []Calls) {
	for _, mention := range caller.Decl.Mentions {
		callee := caller.Module.Lookup(mention.Name)
		if callee == nil || !callee.Kind.Callable() || !flow.Starts(caller, mention) {
			continue
		}
		i := slices.IndexFunc(edges, func(edge Calls) bool { return edge.Callee == callee })
		if i < 0 {
			i, edges = len(edges), append(edges, Calls{Caller: caller, Callee: callee})
		}
		edges[i].Sites = append(edges[i].Sites, inFile(caller, mention.Ident))
	}
	return edges
}

// Incoming returns what calls a declaration, by file and position.
func Incoming(w *project.Workspace, callee *types.Symbol) (edges []Calls) {
	for _, found := range occurrencesOf(w, callee) {
		caller := found.In
		if !slices.ContainsFunc(caller.Decl.Mentions, func(mention syntax.Mention) bool {
			return flow.Starts(caller, mention) && inFile(caller, mention.Ident) == found.Span
		}) {
			continue
		}
		if len(edges) == 0 || edges[len(edges)-1].Caller.Decl != caller.Decl {
			edges = append(edges, Calls{Caller: caller, Callee: callee})
		}
		last := &edges[len(edges)-1]
		last.Sites = append(last.Sites, found.Span)
	}
	return edges
}
