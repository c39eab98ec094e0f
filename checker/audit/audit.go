package audit

import (
	"cmp"
	"maps"
	"slices"

	"touba-ls/checker/credential"
	"touba-ls/checker/diag"
	"touba-ls/checker/flow"
	"touba-ls/checker/project"
	"touba-ls/checker/reach"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// auditor holds what the entries of one program share.
type auditor struct {
	*project.Unit
	survey *flow.Survey
	// landmarks leads to all that a map or a warning can be about.
	landmarks *reach.Index
	limits    *runLimits
	holders   map[*types.Symbol]*Holder
	nodes     map[*types.Symbol]*Node
	// flowWarnings holds the warnings about external content, by declaration.
	flowWarnings map[*types.Symbol][]diag.Diagnostic
}

// Of audits the modules of one program. If entry is not empty, the report is about
// the entries with that name or reference alone.
func Of(u *project.Unit, modules []*types.Module, entry string) *Program {
	a := &auditor{
		Unit: u, survey: u.Flow.Survey(), limits: newRunLimits(),
		holders: map[*types.Symbol]*Holder{}, nodes: map[*types.Symbol]*Node{}, flowWarnings: map[*types.Symbol][]diag.Diagnostic{},
	}
	p := &Program{GrantsKnown: u.Authority.Known()}
	if !u.Loose() {
		p.Root = u.Root
	}
	if u.Authority.File != nil {
		p.Manifest.Anchor = u.Authority.File
	}
	allowed := a.diagnose(p, modules)
	modules = own(modules)
	a.landmarks = reach.New(flow.Callees, func(s *types.Symbol) bool { return a.node(s) != nil || a.flowWarnings[s] != nil })

	entries := Entries(u, modules)
	if entry != "" {
		entries = slices.DeleteFunc(entries, func(s *types.Symbol) bool { return !answersTo(s, entry) })
		allowed = allowedUnder(entries, allowed)
	} else {
		for _, m := range modules {
			for _, s := range u.Authority.Linked(m) {
				a.holder(s)
			}
		}
		if len(modules) == len(own(u.Program.Modules())) {
			p.Unneeded = a.strayGrants()
		}
	}
	for _, s := range entries {
		p.Entries = append(p.Entries, a.entry(s))
	}
	a.describeHolders(p)
	for _, d := range allowed {
		warning := brief(d.Diagnostic)
		warning.Reason = credential.Hide(d.Reason)
		p.Allowed = append(p.Allowed, warning)
	}
	slices.SortFunc(p.Allowed, byWarning)
	return p
}

// own leaves out the modules of packages.
func own(modules []*types.Module) []*types.Module {
	return slices.DeleteFunc(slices.Clone(modules), func(m *types.Module) bool { return m.Package != nil })
}

func (a *auditor) diagnose(p *Program, modules []*types.Module) (allowed []flow.Allowed) {
	for _, m := range modules {
		found, silenced := a.Diagnostics(m)
		allowed = append(allowed, silenced...)
		for _, d := range found {
			if d.Severity == diag.Error {
				p.Errors++
			} else if s, ok := d.Anchor.(*types.Symbol); ok && len(d.Path) > 0 {
				a.flowWarnings[s] = append(a.flowWarnings[s], d)
			}
		}
	}
	return allowed
}

// allowedUnder keeps what is allowed in the entries, in all that they link in, and on
// the imports of those modules.
func allowedUnder(entries []*types.Symbol, allowed []flow.Allowed) []flow.Allowed {
	symbols, modules := map[*types.Symbol]bool{}, map[*types.Module]bool{}
	for s := range reach.New(reach.Linked, func(*types.Symbol) bool { return true }).From(entries...) {
		symbols[s], modules[s.Module] = true, true
	}
	return slices.DeleteFunc(allowed, func(d flow.Allowed) bool {
		s := d.Anchor.(*types.Symbol)
		return !symbols[s] && (s.Kind.Callable() || s.Kind == syntax.KindTrigger || !modules[s.Module])
	})
}

func (a *auditor) entry(s *types.Symbol) *Entry {
	e := &Entry{Declaration: declarationOf(s), Limits: a.limitsOf(s)}
	if event := syntax.First[*syntax.Event](s.Decl.Block); event != nil {
		if e.Event = event.Kind.Name; !event.Method.Missing() {
			e.Event += " " + event.Method.Name
		}
	}
	if s.Kind == syntax.KindTrigger && a.Authority.Known() {
		e.Enabled = new(a.Authority.Manifest.Triggers[e.Reference].Enabled)
	}
	var needs []Need
	for reached := range a.Reaches(s) {
		holder := a.holder(reached)
		if needs = append(needs, holder.Needs...); reached != s {
			e.Reaches = append(e.Reaches, holder.Reference)
		}
	}
	slices.Sort(e.Reaches)
	e.Needs = summed(needs)
	a.drawMap(e, s)
	return e
}

func declarationOf(s *types.Symbol) Declaration {
	return Declaration{s.Reference(), s.Name, s.Kind.String(), s.Location()}
}

func brief(d diag.Diagnostic) Warning {
	s := d.Anchor.(*types.Symbol)
	in := "module:" + s.Module.Name
	if s.Name != "" {
		in = s.Reference()
	}
	return Warning{Code: d.Code, Message: d.Message, In: in, Location: d.Location}
}

func byWarning(a, b Warning) int {
	return cmp.Or(cmp.Compare(a.In, b.In), cmp.Compare(a.Code, b.Code), byLocation(a.Location, b.Location), cmp.Compare(a.Message, b.Message))
}

func byLocation(a, b diag.Location) int {
	fileA, spanA := a.Resolve()
	fileB, spanB := b.Resolve()
	return cmp.Or(cmp.Compare(fileA.Path, fileB.Path), cmp.Compare(spanA.Start, spanB.Start))
}

// byReference also orders loose files that declare the same module.
func byReference(a, b *types.Symbol) int {
	if order := cmp.Or(cmp.Compare(a.Module.Name, b.Module.Name), cmp.Compare(a.Name, b.Name)); order != 0 {
		return order
	}
	return byLocation(a.Location(), b.Location())
}

func sortedSymbols[V any](set map[*types.Symbol]V) []*types.Symbol {
	return slices.SortedFunc(maps.Keys(set), byReference)
}
