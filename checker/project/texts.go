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
	// symbols and decls are the module's as they were last read.
	symbols  []*types.Symbol
	decls    []*syntax.Decl
	warnings []diag.Diagnostic
}

// of reads only what lies between the unchanged start and end of the module.
func (t *texts) of(m *types.Module) []diag.Diagnostic {
	same := func(old, now int) bool { return t.decls[old] == m.File.Decls[now] && t.symbols[old] == m.Symbols[now] }
	first, kept, shared := 0, 0, min(len(t.symbols), len(m.Symbols))
	for first < shared && same(first, first) {
		first++
	}
	for first+kept < shared && same(len(t.symbols)-1-kept, len(m.Symbols)-1-kept) {
		kept++
	}
	gone, fresh := t.symbols[first:len(t.symbols)-kept], m.Symbols[first:len(m.Symbols)-kept]
	warned := t.forget(gone)
	if warned || len(gone) != 1 || len(fresh) != 1 || !sameTexts(t.decls[first], fresh[0].Decl) {
		found := make([][]diag.Diagnostic, len(fresh))
		parallel.Runs(len(fresh), func(i int) {
			found[i] = append(fence.Declaration(fresh[i].Decl, fresh[i]), credential.Declaration(fresh[i].Decl, fresh[i])...)
		})
		t.warnings = append(t.warnings, slices.Concat(found...)...)
	}
	t.symbols, t.decls = m.Symbols, m.File.Decls
	return t.warnings
}

// forget drops the warnings of some declarations, and reports whether there were any.
func (t *texts) forget(gone []*types.Symbol) bool {
	before := len(t.warnings)
	if before == 0 || len(gone) == 0 {
		return false
	}
	anchors := make(map[diag.Anchor]bool, len(gone))
	for _, s := range gone {
		anchors[s] = true
	}
	t.warnings = slices.DeleteFunc(slices.Clone(t.warnings), func(d diag.Diagnostic) bool { return anchors[d.Anchor] })
	return len(t.warnings) < before
}

// sameTexts reports whether two declarations have the same strings and comments.
func sameTexts(a, b *syntax.Decl) bool {
	return commented(a) == commented(b) &&
		slices.EqualFunc(a.Texts, b.Texts, func(x, y syntax.Expr) bool { return x.Range().In(a.Text) == y.Range().In(b.Text) })
}

// commented returns the text from a declaration's first comment to its last. What lies
// between two comments decides whether they are read as one.
func commented(decl *syntax.Decl) string {
	if len(decl.Comments) == 0 {
		return ""
	}
	return decl.Text[decl.Comments[0].Start:decl.Comments[len(decl.Comments)-1].End]
}

func (u *Unit) appendTextWarnings(all []diag.Diagnostic, m *types.Module) []diag.Diagnostic {
	if m.Package != nil {
		return all
	}
	return u.appendImportedFlags(append(all, u.texts[m].of(m)...), m)
}
