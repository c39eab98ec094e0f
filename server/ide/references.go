package ide

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"touba-ls/checker/parallel"
	"touba-ls/checker/project"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// Occurrence is a place where a name is written.
type Occurrence struct {
	// In holds the name, whose Span is in that declaration's file.
	In *types.Symbol
	source.Span
	Declares bool
}

// File returns the text that the span is in.
func (o Occurrence) File() *source.File { return o.In.Module.File.Source }

// References returns all occurrences of the name at an offset, in every program
// that holds its declaration, by file and position.
func References(w *project.Workspace, m *types.Module, offset int) []Occurrence {
	if named, _ := moduleNamedAt(m, offset); named != nil {
		var found []Occurrence
		for _, twin := range w.Modules(named.Path()) {
			found = appendModuleOccurrences(found, twin)
		}
		return inOrder(found)
	}
	object, _ := objectAt(m, offset)
	switch {
	case object == nil:
		return nil
	case ownerOf(object) == nil:
		return inOrder(appendOccurrences(nil, object, m.Program.Modules()))
	}
	return occurrencesOf(w, object)
}

// Highlights returns the occurrences, in its own file, of the name at an offset.
func Highlights(m *types.Module, offset int) []Occurrence {
	object, _ := objectAt(m, offset)
	return inOrder(appendOccurrences(nil, object, []*types.Module{m}))
}

func occurrencesOf(w *project.Workspace, object types.Object) []Occurrence {
	var found []Occurrence
	for _, twin := range twinsOf(w, object) {
		found = appendOccurrences(found, twin, ownerOf(twin).Module.Program.Modules())
	}
	return inOrder(found)
}

// twinsOf returns an object as each program that holds its file knows it.
func twinsOf(w *project.Workspace, object types.Object) (twins []types.Object) {
	if isLocal(object) {
		return []types.Object{object}
	}
	owner := ownerOf(object)
	_, origin := owner.Origin()
	for _, m := range w.Modules(owner.Module.Path()) {
		twin, _ := m.SymbolAt(origin)
		if member, ok := object.(*types.Var); ok {
			twins = append(twins, twin.Signature().Member(member.Name))
		} else {
			twins = append(twins, twin)
		}
	}
	return twins
}

func isLocal(object types.Object) bool {
	v, ok := object.(*types.Var)
	return ok && v.Kind != types.Parameter && v.Kind != types.Field && v.Kind != types.EnumMember
}

// inOrder sorts occurrences, and drops those that several programs found.
func inOrder(found []Occurrence) []Occurrence {
	compare := func(a, b Occurrence) int {
		if a.In.Module == b.In.Module {
			return a.Start - b.Start
		}
		return cmp.Or(cmp.Compare(a.File().Path, b.File().Path), a.Start-b.Start)
	}
	if !slices.IsSortedFunc(found, compare) {
		slices.SortFunc(found, compare)
	}
	return slices.CompactFunc(found, func(a, b Occurrence) bool { return a.Start == b.Start && a.File() == b.File() })
}

func appendOccurrences(found []Occurrence, object types.Object, modules []*types.Module) []Occurrence {
	switch object := object.(type) {
	case *types.Symbol:
		return appendSymbolOccurrences(found, object, modules)
	case *types.Var:
		if isLocal(object) {
			return appendVarOccurrences(found, object, object.Owner)
		}
		for _, m := range modules {
			for s := range spelling(m, object.Name) {
				if mayUse(s, object) {
					found = appendVarOccurrences(found, object, s)
				}
			}
		}
	}
	return found
}

// spelling yields the items whose text holds a word. Searching the text is much
// quicker than visiting each tree, which lies scattered in memory.
func spelling(m *types.Module, word string) iter.Seq[*types.Symbol] {
	return func(yield func(*types.Symbol) bool) {
		text, starts := m.File.Source.Text, m.File.Starts
		for i := 0; i < len(starts); i++ {
			found := strings.Index(text[starts[i]:], word)
			if found < 0 {
				return
			}
			if i = m.File.DeclAt(starts[i] + found); !yield(m.Symbols[i]) {
				return
			}
		}
	}
}

// mayUse reports whether a declaration can use a member. Only a field needs no mention of its owner.
func mayUse(s *types.Symbol, member *types.Var) bool {
	return member.Kind == types.Field || strings.Contains(s.Decl.Text, member.Owner.Name)
}

func appendVarOccurrences(found []Occurrence, v *types.Var, in *types.Symbol) []Occurrence {
	for _, ref := range in.Info().Refs {
		if ref.Target == v {
			found = append(found, Occurrence{in, inFile(in, ref), in == v.Owner && ref.Span == v.Span})
		}
	}
	return found
}

// appendSymbolOccurrences searches modules in parallel, which only reads them once their imports are resolved.
func appendSymbolOccurrences(before []Occurrence, target *types.Symbol, modules []*types.Module) []Occurrence {
	for _, m := range modules {
		m.Imports()
	}
	batches := slices.Collect(slices.Chunk(modules, 64))
	found := make([][]Occurrence, len(batches))
	parallel.For(len(batches), func(i int) {
		list := make([]Occurrence, 0, 4*len(batches[i]))
		for _, m := range batches[i] {
			list = appendOccurrencesInModule(list, target, m)
		}
		found[i] = list
	})
	return slices.Concat(slices.Insert(found, 0, before)...)
}

// appendOccurrencesInModule needs no body to be checked: in a module, a capitalised
// name means the same everywhere.
func appendOccurrencesInModule(found []Occurrence, target *types.Symbol, m *types.Module) []Occurrence {
	inScope := m.Lookup(target.Name) == target
	mayBeDotted := slices.Contains(types.CallerKinds, target.Kind.String())
	if !inScope && !mayBeDotted && m != target.Module && m.ImportOf(target.Name) == nil {
		return found
	}
	add := func(in *types.Symbol, name syntax.Node) {
		found = append(found, Occurrence{In: in, Span: inFile(in, name)})
	}
	// A tool named `Text` does not hide the built-in type.
	hidesType := target.Type() != nil || types.Builtin(target.Name) == nil
	for s := range spelling(m, target.Name) {
		for _, name := range s.Decl.Imported {
			if name.Name == target.Name && importedFrom(s) == target.Module && target.Module.Declared(name.Name) == target {
				add(s, name)
			}
		}
		if s == target {
			found = append(found, Occurrence{s, inFile(s, s.Decl.Name), true})
		}
		for i := 0; inScope && i < len(s.Decl.Mentions); i++ {
			if mention := s.Decl.Mentions[i]; mention.Name == target.Name && (hidesType || mention.Role != syntax.AsType) {
				add(s, mention.Ident)
			}
		}
		for _, clause := range callerClauses(s) {
			if clause.Name.Name == target.Name && (inScope && clause.Module.Missing() || namesCaller(clause, target)) {
				add(s, clause.Name)
			}
		}
	}
	return found
}

func callerClauses(s *types.Symbol) []*syntax.CallableBy {
	if s.Kind != syntax.KindAgent {
		return nil
	}
	return slices.Collect(syntax.All[*syntax.CallableBy](s.Decl.Block))
}

// namesCaller reports whether a dotted `callable_by` has a declaration's kind and module.
func namesCaller(clause *syntax.CallableBy, caller *types.Symbol) bool {
	return !clause.Module.Missing() && clause.Module.Name == caller.Module.Name && clause.Kind.Name == caller.Kind.String()
}

// appendModuleOccurrences adds a module's own line, its imports, and the dotted callers in it.
func appendModuleOccurrences(found []Occurrence, target *types.Module) []Occurrence {
	if target.Name == "" {
		return found
	}
	header := target.Header()
	found = append(found, Occurrence{header, inFile(header, header.Decl.Name), true})
	ownsName := len(target.Program.Named(target.Name)) == 1
	for _, m := range target.Program.Modules() {
		for s := range spelling(m, target.Name) {
			if s.Kind == syntax.KindImport && importedFrom(s) == target {
				found = append(found, Occurrence{In: s, Span: inFile(s, s.Decl.Name)})
			}
			for _, clause := range callerClauses(s) {
				if clause.Module.Name == target.Name && (ownsName || target.Declared(clause.Name.Name) != nil) {
					found = append(found, Occurrence{In: s, Span: inFile(s, clause.Module)})
				}
			}
		}
	}
	return found
}
