package fix

import (
	"path/filepath"
	"slices"
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
	"touba-ls/server/ide/edit"
)

func (f *fixer) unknownName(unknown *types.UnknownName) {
	switch {
	case f.symbol.Kind == syntax.KindModule:
		f.renameModule(unknown.Suggestion)
	case f.symbol.Kind == syntax.KindImport || f.problem.Code == diag.ImportDeclarationNotFound || !syntax.IsUpperName(unknown.Name):
		f.respell(unknown)
	default:
		imported := f.importName(unknown.Name)
		if f.respell(unknown); !imported && types.Builtin(unknown.Suggestion) == nil {
			f.declareFromUse(unknown.Name)
		}
	}
}

// respell takes the suggestion, here and wherever the declaration repeats the mistake.
func (f *fixer) respell(unknown *types.UnknownName) {
	if unknown.Suggestion == "" {
		return
	}
	var change edit.Change
	for _, span := range append([]source.Span{f.problem.Span}, unknown.Repeats...) {
		change.Replace(f.symbol, span, unknown.Suggestion)
	}
	if meant := f.module.Lookup(unknown.Suggestion); meant == nil || f.allowUse(&change, f.symbol, unknown.Name, meant) {
		f.offer("Change to "+quote(unknown.Suggestion), &change)
	}
}

// allowUse adds what s needs once the name that it spells means target.
func (f *fixer) allowUse(change *edit.Change, s *types.Symbol, spelt string, target *types.Symbol) bool {
	listed := mentionsAs(s, spelt, syntax.AsUses)
	called := mentionsAs(s, spelt, syntax.AsCallee) || listed && mentionsAs(s, target.Name, syntax.AsCallee)
	switch {
	case called && !listed:
		return f.allowCall(change, s, target)
	case called || listed && s.Kind == syntax.KindAgent:
		return f.allowReach(change, s, target) &&
			!slices.ContainsFunc(directAccesses(target), func(access types.Access) bool { return !change.AddScope(s, access) })
	}
	return true
}

// importName offers each declaration of that name. An import lets the checker see
// mistakes that were there before, so one that uncovers some will do if none is clean.
func (f *fixer) importName(name string) bool {
	found := map[outcome][]Action{}
	for _, m := range f.module.Program.Modules() {
		target := m.Declared(name)
		var change edit.Change
		if target == nil || m == f.module || !change.Import(f.module, target) {
			continue
		}
		users := mentioningIn(f.module, name)
		if slices.ContainsFunc(users, func(s *types.Symbol) bool { return !f.allowUse(&change, s, name, target) }) {
			continue
		}
		if edits := f.legalEdits(&change); edits != nil {
			result := f.try(edits)
			title := "Import " + target.ImportKind() + " " + quote(name) + " from " + quote(m.Name)
			found[result] = append(found[result], Action{Title: title, Edits: edits})
		}
	}
	best := found[mends]
	if best == nil {
		best = found[uncovers]
	}
	for _, action := range best {
		f.add(action.Title, action.Edits)
	}
	return best != nil
}

// renameModule corrects the `module` line, and the lines that rely on the wrong name.
func (f *fixer) renameModule(name string) {
	m := f.module
	if len(m.Program.Named(name)) > 0 {
		return
	}
	var change edit.Change
	change.Replace(f.symbol, f.symbol.Decl.Name, name)
	if f.problem.Code == diag.ModulePathMismatch {
		for _, other := range m.Program.Modules() {
			for _, s := range other.Symbols {
				for _, spelt := range moduleNamesIn(s) {
					if spelt.Name == m.Name {
						change.Replace(s, spelt, name)
					}
				}
			}
		}
	}
	f.offerUntried("Change to "+quote("module "+name), &change)
}

func moduleNamesIn(s *types.Symbol) (names []syntax.Ident) {
	switch s.Kind {
	case syntax.KindImport:
		names = append(names, s.Decl.Name)
	case syntax.KindAgent:
		for clause := range syntax.All[*syntax.CallableBy](s.Decl.Block) {
			names = append(names, clause.Module)
		}
	}
	return names
}

// addHeader names the module after its path.
func (f *fixer) addHeader() {
	file, unit := f.module.File.Source, f.workspace.UnitOf(f.module)
	name, placed := unit.ModuleNameOf(file.Path)
	if !placed {
		name = strings.TrimSuffix(filepath.Base(file.Path), source.Extension)
	}
	valid := syntax.IsModuleName(name)
	if !unit.Loose() && (!valid || !strings.Contains(name, ".")) {
		return
	}
	if !valid {
		name = "main"
	}
	start := len(file.Text) - len(strings.TrimPrefix(file.Text, source.BOM))
	line := "module " + name + "\n"
	if source.LineEnd(file.Text, start) > start {
		line += "\n"
	}
	var change edit.Change
	change.ReplaceIn(file, source.Span{Start: start, End: start}, line)
	f.offerUntried("Add "+quote("module "+name), &change)
}

// mendSyntax offers the parser's remedy. One that is certain may uncover the
// errors that the broken line hid.
func (f *fixer) mendSyntax(remedy *syntax.Fix) {
	file, origin := f.problem.Anchor.Origin()
	var change edit.Change
	for _, e := range remedy.Edits {
		change.ReplaceIn(file, e.Shift(origin), e.Text)
	}
	switch {
	case !remedy.Guess:
		f.offerUntried(remedy.Title, &change)
	case !f.renamesLabel(remedy):
		f.offer(remedy.Title, &change)
	}
}

// renamesLabel reports whether a remedy changes a parameter that callers may name.
func (f *fixer) renamesLabel(remedy *syntax.Fix) bool {
	return f.symbol != nil && slices.ContainsFunc(f.symbol.Signature().Members, func(member *types.Var) bool {
		return slices.ContainsFunc(remedy.Edits, func(e source.Edit) bool { return e.Span == member.Span })
	}) && mentioning(f.symbol) != nil
}
