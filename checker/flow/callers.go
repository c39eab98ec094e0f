package flow

import (
	"slices"

	"touba-ls/checker/types"
)

// question asks whether any caller passes content that meets a demand.
type question struct {
	callee *node
	param  int
	path   string
	demand
}

// answer has no route if nothing arrives.
type answer struct {
	question
	route *route
}

func (q question) remember(found *route) {
	q.callee.arrivals = append(q.callee.arrivals, answer{q, found})
}

// search is one walk up through the callers.
type search struct {
	*Analysis
	// entered holds the questions met. One met again lies on a loop, or has an
	// answer that is not yet known to be whole.
	entered map[question]bool
	looped  bool
}

// origin returns a route by which one of the strands, in n, meets the demand, or nil.
func (a *Analysis) origin(n *node, strands []strand, want demand) *route {
	s := search{Analysis: a}
	found := s.among(n, strands, want)
	if found == nil && s.looped {
		// Every question was followed to its end, so each answer is no.
		for q := range s.entered {
			q.remember(nil)
		}
	}
	return found
}

// among prefers content that enters in this body: that needs no other.
func (s *search) among(n *node, strands []strand, want demand) *route {
	for _, candidate := range strands {
		if _, ok := want.before(candidate.effect); ok && candidate.param == fromSource {
			return &route{trail: candidate.trail}
		}
	}
	for _, candidate := range strands {
		if needed, ok := want.before(candidate.effect); ok {
			if arrival := s.arrival(question{n, candidate.param, candidate.path, needed}); arrival != nil {
				return &route{arrival, candidate.trail}
			}
		}
	}
	return nil
}

func (s *search) arrival(q question) *route {
	n := q.callee
	if n.askedAt != s.epoch {
		n.arrivals, n.askedAt = n.arrivals[:0], s.epoch
	}
	if i := slices.IndexFunc(n.arrivals, func(known answer) bool { return known.question == q }); i >= 0 {
		return n.arrivals[i].route
	}
	if s.entered[q] {
		s.looped = true
		return nil
	}
	if s.entered == nil {
		s.entered = map[question]bool{}
	}
	s.entered[q] = true
	found := s.firstArrival(q)
	// Past a loop an answer depends on where the search began, so it is not kept.
	if !s.looped {
		q.remember(found)
		delete(s.entered, q)
	}
	return found
}

func (s *search) firstArrival(q question) *route {
	for _, symbol := range s.callersOf(q.callee.symbol) {
		caller := s.current(symbol)
		for _, site := range caller.body.calls {
			if site.callee != q.callee || s.charges(caller, site, q.demand) {
				continue
			}
			arg := site.args[q.param].at(q.path)
			if found := s.among(caller, arg.all(), q.demand); found != nil || q.has&promptText != 0 && arg.isPrompt() {
				return &route{found, &trail{in: caller, mark: site.mark, kind: Passed}}
			}
		}
	}
	return nil
}

// charges reports whether a call's arguments are charged, where the demand is for what is not.
func (a *Analysis) charges(caller *node, site call, want demand) bool {
	// An agent passes all that it has read to each parameter, so one tells for all.
	return site.exposed && want.lacks&charged != 0 && len(site.args) > 0 &&
		a.origin(caller, site.args[0].all(), demand{lacks: approved}) != nil
}

// callersOf returns the declarations that can set s going, in a fixed order.
func (a *Analysis) callersOf(s *types.Symbol) []*types.Symbol {
	callers := slices.Clone(a.callersIn(s.Module)[s])
	for _, importer := range a.program.Importers(s.Module) {
		if importer != s.Module && importer.ImportOf(s.Name) != nil {
			callers = append(callers, a.callersIn(importer)[s]...)
		}
	}
	slices.SortFunc(callers, byPlace)
	return callers
}

// moduleIndex is what follows from the names that a module mentions.
type moduleIndex struct {
	names, shape int
	nodes        []*node
	callers      map[*types.Symbol][]*types.Symbol
	// suspects are the nodes that had something to say in the epoch suspectedAt, or were touched in it.
	suspects    []*node
	suspectedAt int
}

func (a *Analysis) indexOf(m *types.Module) *moduleIndex {
	index := a.indexes[m]
	if index != nil && index.names == a.program.NamesVersion() && index.shape == m.Version() {
		return index
	}
	index = &moduleIndex{names: a.program.NamesVersion(), shape: m.Version()}
	for _, s := range m.Symbols {
		if flows(s) {
			index.nodes = append(index.nodes, a.node(s))
		}
	}
	a.indexes[m] = index
	return index
}

func (a *Analysis) callersIn(m *types.Module) map[*types.Symbol][]*types.Symbol {
	index := a.indexOf(m)
	if index.callers != nil {
		return index.callers
	}
	index.callers = map[*types.Symbol][]*types.Symbol{}
	for _, caller := range index.nodes {
		for callee := range Callees(caller.symbol) {
			if known := index.callers[callee]; len(known) == 0 || known[len(known)-1] != caller.symbol {
				index.callers[callee] = append(known, caller.symbol)
			}
		}
	}
	return index.callers
}

// Crossings lists the calls of a callable, and the `uses` lines of agents for it.
func (a *Analysis) Crossings(s *types.Symbol) (places []Step) {
	for _, symbol := range a.callersOf(s) {
		for _, place := range a.current(symbol).body.marks {
			if place.callee != nil && place.callee.symbol == s {
				places = append(places, Step{Location: symbol.At(place.span), Kind: Passed, Name: s.Name})
			}
		}
	}
	return places
}
