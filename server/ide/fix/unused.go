package fix

import (
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
	"touba-ls/server/ide/edit"
)

func (f *fixer) removeUses() {
	var change edit.Change
	clause := enclosing[*syntax.Uses](f)
	change.RemoveLines(f.symbol, clause)
	f.offer("Remove "+quote("uses "+clause.Name.Name), &change)
}

// removeLocal removes a `bind`, which has no effect, but of a call only its `into`.
func (f *fixer) removeLocal(local *types.Var) {
	var change edit.Change
	line := enclosing[syntax.Line](f)
	change.RemoveLines(f.symbol, line)
	if _, bound := line.(*syntax.Bind); bound {
		f.offer("Remove the unused "+quote(local.Name), &change)
	} else {
		f.offer("Remove "+quote("into "+local.Name), &change)
	}
}

func (f *fixer) removeImport() {
	var change edit.Change
	name := f.dropImported(&change)
	if f.problem.Code == diag.UnusedImport && timesImported(f.module, name) > 1 {
		return // The repeat has an error, whose fix comes first.
	}
	f.offerUntried("Remove the import of "+quote(name), &change)
}

func timesImported(m *types.Module, name string) (count int) {
	for _, line := range m.Imports() {
		for _, imported := range line.Decl.Imported {
			if imported.Name == name {
				count++
			}
		}
	}
	return count
}

// dropImported takes the name that has the problem off its import line, and returns it.
func (f *fixer) dropImported(change *edit.Change) string {
	names := f.symbol.Decl.Imported
	i := slices.IndexFunc(names, func(name syntax.Ident) bool { return name.Span == f.problem.Span })
	switch {
	case len(names) == 1:
		change.RemoveLines(f.symbol, f.symbol.Decl)
		f.closeGap(change)
	case i == 0:
		change.Replace(f.symbol, source.Span{Start: names[0].Start, End: names[1].Start}, "")
	default:
		change.Replace(f.symbol, source.Span{Start: names[i-1].End, End: names[i].End}, "")
	}
	return names[i].Name
}

// closeGap removes the blank lines under a removed item that has one above it too.
func (f *fixer) closeGap(change *edit.Change) {
	file, origin := f.symbol.Origin()
	decl := f.symbol.Decl
	if line := file.LineOf(origin); line > 0 && len(decl.Comments) == 0 && file.Line(line-1).In(file.Text) == "" {
		change.Replace(f.symbol, source.Span{Start: source.NextLine(decl.Text, decl.End), End: len(decl.Text)}, "")
	}
}

// correctImportKind imports a name as what it is. It has no target if it is imported twice.
func (f *fixer) correctImportKind(target *types.Symbol) {
	if target == nil {
		f.removeImport()
		return
	}
	var change edit.Change
	decl, kind := f.symbol.Decl, target.ImportKind()
	if len(decl.Imported) == 1 {
		change.Replace(f.symbol, decl.ImportKind, kind)
	} else {
		change.InsertAfter(f.symbol, decl, edit.ImportLine(kind, []string{f.dropImported(&change)}, decl.Name.Name))
	}
	f.offer("Change to "+quote("import "+kind+" "+target.Name), &change)
}
