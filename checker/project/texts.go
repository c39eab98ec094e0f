package project

import (
	"slices"

	"touba-ls/checker/credential"
	"touba-ls/checker/diag"
	"touba-ls/checker/fence"
	"touba-ls/checker/parallel"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// texts keeps the warnings on the strings and comments of a module's declarations,
// which depend on nothing else.
type texts struct {
	file     *syntax.File
	items    []textItem
	warnings []diag.Diagnostic
}

type textItem struct {
	symbol   *types.Symbol
	decl     *syntax.Decl
	warnings []diag.Diagnostic
}

func (item textItem) holds(s *types.Symbol) bool { return item.symbol == s && item.decl == s.Decl }

// of reads only what lies between the unchanged start and end of the module.
func (t *texts) of(m *types.Module) []diag.Diagnostic {
	if t.file == m.File {
		return t.warnings
	}
	old, now := t.items, m.Symbols
	first, kept, shared := 0, 0, min(len(old), len(now))
	for first < shared && old[first].holds(now[first]) {
		first++
	}
	for first+kept < shared && old[len(old)-1-kept].holds(now[len(now)-1-kept]) {
		kept++
	}
	fresh := make([]textItem, len(now)-first-kept)
	parallel.Runs(len(fresh), func(i int) {
		s := now[first+i]
		fresh[i] = textItem{s, s.Decl, append(fence.Declaration(s.Decl, s), credential.Declaration(s.Decl, s)...)}
	})
	t.file, t.items, t.warnings = m.File, slices.Replace(old, first, len(old)-kept, fresh...), nil
	for i := range t.items {
		t.warnings = append(t.warnings, t.items[i].warnings...)
	}
	return t.warnings
}

func (u *Unit) appendTextWarnings(all []diag.Diagnostic, m *types.Module) []diag.Diagnostic {
	if m.Package != nil {
		return all
	}
	return u.appendImportedFlags(append(all, u.texts[m].of(m)...), m)
}
