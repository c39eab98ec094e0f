package fix

import (
	"cmp"
	"slices"
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/project"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
	"touba-ls/server/ide/edit"
)

// importLine is an import with the comments above it and at its end.
type importLine struct {
	module, kind string
	names        []string
	above, after string
}

func (l importLine) commented() bool { return l.above != "" || l.after != "" }

// OrganizeImports sorts and merges the imports, puts them under the `module` line
// and drops the unused ones. It offers nothing if they are in order.
func OrganizeImports(w *project.Workspace, m *types.Module) []Action {
	header, imports := m.Header(), m.Imports()
	damaged := slices.ContainsFunc(imports, func(line *types.Import) bool { return line.Decl.Damage != syntax.Intact })
	if header == nil || len(imports) == 0 || damaged {
		return nil
	}
	var change edit.Change
	for _, line := range imports {
		text := line.Decl.Text
		end := source.NextLine(text, line.Decl.End)
		if strings.TrimSpace(text[end:]) == "" {
			end = len(text)
		}
		change.Replace(line.Symbol, source.Span{Start: edit.LeadStart(text, line.Decl.Start), End: end}, "")
	}
	file := m.File.Source
	change.ReplaceIn(file, gapUnder(header), importBlock(m, merged(neededImports(m))))
	f := fixer{workspace: w, module: m}
	if edits := f.legalEdits(&change); edits != nil && source.Apply(file.Text, edits[file]) != file.Text {
		f.add("Organize imports", edits)
	}
	return f.actions
}

// gapUnder spans the line ending of the `module` line and the blank lines after it, in the file.
func gapUnder(header *types.Symbol) source.Span {
	text := header.Decl.Text
	start := source.LineEnd(text, header.Decl.End)
	gap := source.Span{Start: start, End: len(text) - len(strings.TrimLeft(text[start:], " \t\r\n"))}
	_, origin := header.Origin()
	return gap.Shift(origin)
}

func importBlock(m *types.Module, lines []importLine) string {
	block := "\n"
	if len(lines) > 0 {
		block += "\n"
	}
	for _, line := range lines {
		if block += line.above; len(line.names) > 0 {
			block += edit.ImportLine(line.kind, line.names, line.module) + line.after + "\n"
		} else if line.after != "" {
			block += strings.TrimSpace(line.after) + "\n"
		}
	}
	if len(m.Symbols) > len(m.Imports())+1 {
		block += "\n"
	}
	return block
}

// neededImports returns the lines without their repeated and unused names.
func neededImports(m *types.Module) (lines []importLine) {
	unused := map[string]bool{}
	for _, d := range m.Diagnostics() {
		if d.Code == diag.UnusedImport {
			file, span := d.Resolve()
			unused[span.In(file.Text)] = true
		}
	}
	seen := map[[3]string]bool{}
	for _, line := range m.Imports() {
		decl := line.Decl
		needed := importLine{
			module: line.ModuleName(), kind: decl.ImportKind.Name,
			above: decl.Text[edit.LeadStart(decl.Text, decl.Start):source.LineStart(decl.Text, decl.Start)],
			after: strings.TrimRight(decl.Text[decl.End:source.LineEnd(decl.Text, decl.End)], " \t"),
		}
		for _, name := range decl.Imported {
			key := [3]string{needed.module, needed.kind, name.Name}
			if !seen[key] && (!unused[name.Name] || bringsRunLimits(m.Lookup(name.Name))) {
				needed.names, seen[key] = append(needed.names, name.Name), true
			}
		}
		if needed.names != nil || needed.commented() {
			lines = append(lines, needed)
		}
	}
	return lines
}

// bringsRunLimits reports whether importing s tightens the limits of a run. Editors
// organise imports on save, which must not lift those.
func bringsRunLimits(s *types.Symbol) bool {
	if s == nil || !s.Kind.Callable() {
		return false
	}
	needed, _ := s.Needs()
	return slices.ContainsFunc(needed, func(other *types.Symbol) bool {
		return other.Kind.Callable() &&
			slices.ContainsFunc(other.Module.Symbols, func(item *types.Symbol) bool { return item.Kind == syntax.KindLimits })
	})
}

// merged sorts lines by module and kind, and joins those that no comment sets apart.
func merged(lines []importLine) (result []importLine) {
	slices.SortStableFunc(lines, func(a, b importLine) int {
		return cmp.Or(cmp.Compare(a.module, b.module), slices.Index(types.ImportKinds, a.kind)-slices.Index(types.ImportKinds, b.kind))
	})
	for _, line := range lines {
		i := slices.IndexFunc(result, func(other importLine) bool {
			return other.module == line.module && other.kind == line.kind && !other.commented() && !line.commented()
		})
		if i < 0 {
			i, result = len(result), append(result, line)
		} else {
			result[i].names = append(result[i].names, line.names...)
		}
		slices.Sort(result[i].names)
	}
	return result
}

// AtImports reports whether an offset of m's file is on its `module` line or an import.
func AtImports(m *types.Module, offset int) bool {
	s, _ := m.SymbolAt(offset)
	return s != nil && (s.Kind == syntax.KindModule || s.Kind == syntax.KindImport)
}
