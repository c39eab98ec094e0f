package audit

import (
	"cmp"
	"slices"

	"touba-ls/checker/reach"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

const setByManifest = "manifest"

// runLimits finds the limits of the program that is linked from a module: the
// smallest among its own and those of the modules that give it a callable.
type runLimits struct {
	index       *reach.Index
	own, linked map[*types.Module][]Limit
}

func newRunLimits() *runLimits {
	r := &runLimits{own: map[*types.Module][]Limit{}, linked: map[*types.Module][]Limit{}}
	r.index = reach.New(reach.Linked, func(s *types.Symbol) bool { return len(r.declaredIn(s.Module)) > 0 })
	return r
}

func (r *runLimits) declaredIn(m *types.Module) []Limit {
	limits, known := r.own[m]
	if !known {
		for _, s := range m.Symbols {
			if s.Kind == syntax.KindLimits {
				limits = append(limits, limitsIn(s.Decl.Block, m)...)
			}
		}
		r.own[m] = limits
	}
	return limits
}

func limitsIn(block syntax.Block, m *types.Module) (limits []Limit) {
	for limit := range syntax.All[*syntax.Limit](block) {
		if value, ok := types.WholeNumber(limit.Value); ok {
			limits = append(limits, Limit{limit.Name.Name, int64(value), m.Name})
		}
	}
	return limits
}

func (r *runLimits) of(m *types.Module) []Limit {
	limits, known := r.linked[m]
	if known {
		return limits
	}
	limits = slices.Clone(r.declaredIn(m))
	callables := slices.DeleteFunc(slices.Collect(m.Scope()), func(s *types.Symbol) bool { return !s.Kind.Callable() })
	for s := range r.index.From(callables...) {
		for _, limit := range r.declaredIn(s.Module) {
			if i := slices.IndexFunc(limits, func(l Limit) bool { return l.Name == limit.Name }); i < 0 {
				limits = append(limits, limit)
			} else if byLimit(limit, limits[i]) < 0 {
				limits[i] = limit
			}
		}
	}
	r.linked[m] = limits
	return limits
}

func byLimit(a, b Limit) int {
	return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Value, b.Value), cmp.Compare(a.SetBy, b.SetBy))
}

// limitsOf lists a limit twice if both the source and the manifest set it.
func (a *auditor) limitsOf(entry *types.Symbol) []Limit {
	limits := slices.Clone(a.limits.of(entry.Module))
	if own := syntax.First[*syntax.Limits](entry.Decl.Block); own != nil {
		limits = append(limits, limitsIn(own.Block, entry.Module)...)
	}
	if a.Authority.Known() {
		for name, value := range a.Authority.Manifest.RunLimits {
			limits = append(limits, Limit{name, value, setByManifest})
		}
	}
	slices.SortFunc(limits, byLimit)
	return limits
}
