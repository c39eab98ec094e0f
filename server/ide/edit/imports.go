package edit

import (
	"slices"
	"strings"

	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// wanted is an import that is yet to be written.
type wanted struct {
	in     *types.Module
	target *types.Symbol
}

func (w wanted) sharesLine(other wanted) bool {
	return w.in == other.in && w.target.Module == other.target.Module && w.target.ImportKind() == other.target.ImportKind()
}

// Import lets m name a declaration, and reports whether that is legal.
func (c *Change) Import(m *types.Module, target *types.Symbol) bool {
	if m.Lookup(target.Name) == target {
		return true
	}
	for _, other := range c.imports {
		if other.in == m && other.target.Name == target.Name {
			return other.target == target
		}
	}
	hidesBuiltin := target.Type() != nil && types.Builtin(target.Name) != nil
	if m.Header() == nil || target.Kind == syntax.KindTrigger || hidesBuiltin || !m.CanName(target) {
		return false
	}
	c.imports = append(c.imports, wanted{m, target})
	return true
}

// ImportType lets m spell a type, and reports whether it can.
func (c *Change) ImportType(m *types.Module, t *types.Type) bool {
	base := t.Base()
	if base == nil {
		return false
	}
	if base.Symbol != nil {
		return c.Import(m, base.Symbol)
	}
	hiding := m.Lookup(base.String())
	return hiding == nil || hiding.Type() == nil
}

// ImportLine writes an import.
func ImportLine(kind string, names []string, module string) string {
	return "import " + kind + " " + strings.Join(names, ", ") + " from " + module
}

// writeImports adds each name to a line of its kind and module, or to a new one.
func (c *Change) writeImports(imports []wanted) {
	for i, first := range imports {
		if slices.ContainsFunc(imports[:i], first.sharesLine) {
			continue
		}
		var names []string
		for _, other := range imports[i:] {
			if first.sharesLine(other) {
				names = append(names, other.target.Name)
			}
		}
		kind, from := first.target.ImportKind(), first.target.Module
		if line := importLineOf(first.in, kind, from); line != nil {
			c.Insert(line.Symbol, line.Decl.Imported[len(line.Decl.Imported)-1].End, ", "+strings.Join(names, ", "))
			continue
		}
		text, above := ImportLine(kind, names, from.Name), lastOfPreamble(first.in)
		if above.Kind == syntax.KindModule && !slices.ContainsFunc(imports[:i], func(w wanted) bool { return w.in == first.in }) {
			text = "\n" + text
		}
		c.InsertAfter(above, above.Decl, text)
	}
}

func importLineOf(m *types.Module, kind string, from *types.Module) *types.Import {
	for _, line := range m.Imports() {
		if line.From() == from && line.Decl.ImportKind.Name == kind && line.Decl.Damage == syntax.Intact {
			return line
		}
	}
	return nil
}

// lastOfPreamble returns the last import that follows the `module` line, or that line.
func lastOfPreamble(m *types.Module) *types.Symbol {
	last := m.Header()
	for _, s := range m.Symbols[slices.Index(m.Symbols, last)+1:] {
		if s.Kind == syntax.KindImport {
			last = s
		} else if s.Kind != syntax.KindBlank {
			break
		}
	}
	return last
}

// Imported returns the declarations that the change imports.
func (c *Change) Imported() []*types.Symbol {
	targets := make([]*types.Symbol, len(c.imports))
	for i, w := range c.imports {
		targets[i] = w.target
	}
	return targets
}
