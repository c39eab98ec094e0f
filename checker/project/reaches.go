package project

import (
	"iter"
	"slices"

	"touba-ls/checker/authority"
	"touba-ls/checker/flow"
	"touba-ls/checker/reach"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// reaches is good for one version of the program, so typing keeps it unless a
// call or a signature changes.
type reaches struct {
	version int
	index   *reach.Index
	traits  map[*types.Symbol]flow.Traits
	tallies map[*types.Symbol]*Tally
}

// Reaches yields the tools and agents that a declaration can set going, itself
// included, in no particular order.
func (u *Unit) Reaches(s *types.Symbol) iter.Seq[*types.Symbol] {
	return u.currentReaches().index.From(s)
}

func (u *Unit) currentReaches() *reaches {
	if version := u.Program.Version(); u.reaches.version != version {
		u.reaches = reaches{version, reach.New(flow.Callees, authority.HasNeeds), map[*types.Symbol]flow.Traits{}, map[*types.Symbol]*Tally{}}
	}
	return &u.reaches
}

// Tally sums up what a declaration reaches. Each tool or agent is in the first group that fits it.
type Tally struct {
	Tools, Agents                      int
	Sensitive, Sources, Models, Others Group
}

// Group counts declarations, and keeps the few names that sort first.
type Group struct {
	Count int
	First []string
}

func (g *Group) add(name string) {
	const most = 3
	if g.Count++; len(g.First) < most || name < g.First[most-1] {
		at, _ := slices.BinarySearch(g.First, name)
		g.First = slices.Insert(g.First, at, name)[:min(g.Count, most)]
	}
}

// Tally returns what a declaration reaches, itself apart. The caller must not change it.
func (u *Unit) Tally(s *types.Symbol) *Tally {
	kept := u.currentReaches()
	if t := kept.tallies[s]; t != nil {
		return t
	}
	t := &Tally{}
	for reached := range kept.index.From(s) {
		if reached == s {
			continue
		}
		traits, known := kept.traits[reached]
		if !known {
			traits = u.Flow.Traits(reached)
			kept.traits[reached] = traits
		}
		t.add(reached, traits)
	}
	kept.tallies[s] = t
	return t
}

func (t *Tally) add(s *types.Symbol, traits flow.Traits) {
	if s.Kind == syntax.KindAgent {
		t.Agents++
	} else {
		t.Tools++
	}
	switch {
	case traits.Sensitive != "":
		t.Sensitive.add(s.Name)
	case traits.Source != "":
		t.Sources.add(s.Name)
	case traits.Model:
		t.Models.add(s.Name)
	default:
		t.Others.add(s.Name)
	}
}
