package types

import (
	"slices"

	"touba-ls/checker/syntax"
)

// newModule touches nothing outside the module, which the program does not know yet.
func newModule(p *Program, file *syntax.File) *Module {
	m := &Module{Program: p, File: file, Name: moduleName(file), Symbols: make([]*Symbol, len(file.Decls)), shape: 1}
	for i, decl := range file.Decls {
		m.Symbols[i] = newSymbol(m, decl)
		m.Symbols[i].index = i
	}
	m.indexDeclarations()
	return m
}

func moduleName(file *syntax.File) string {
	if i := headerIndex(file); i >= 0 {
		return file.Decls[i].Name.Name
	}
	return ""
}

// Update replaces the module's text, and keeps all that the change leaves true. If no
// more than bodies changed, it returns their declarations.
func (m *Module) Update(file *syntax.File) (bodies []*Symbol) {
	if name := moduleName(file); name != m.Name {
		// The module's name is part of the identity of all that it declares.
		m.replace(0, len(m.Symbols), nil)
		removeFrom(m.Program.named, m.Name, m)
		m.Name = name
		m.register()
	}

	old, oldDecls, decls := m.Symbols, m.File.Decls, file.Decls
	first, kept := 0, 0
	for first < min(len(old), len(decls)) && oldDecls[first] == decls[first] {
		first++
	}
	for first+kept < min(len(old), len(decls)) && oldDecls[len(old)-1-kept] == decls[len(decls)-1-kept] {
		kept++
	}
	edited, fresh := old[first:len(old)-kept], decls[first:len(decls)-kept]
	if slices.EqualFunc(edited, fresh, func(s *Symbol, d *syntax.Decl) bool { return sameHead(s.Decl, d) }) {
		for i, s := range edited {
			if !sameMentions(s.Decl, fresh[i]) {
				m.shape++
				m.Program.shape++
			}
			if s.Decl.Damage != fresh[i].Damage {
				m.unused.at = 0
			}
			s.Decl, s.info = fresh[i], nil
			if m.faulty.at == m.Program.epoch && !slices.Contains(m.faulty.value, s) {
				m.faulty.value = append(m.faulty.value, s)
			}
		}
		bodies = edited
	} else {
		m.replace(first, len(old)-kept, fresh)
	}
	m.File = file
	return bodies
}

// register lets imports find the module by its name.
func (m *Module) register() {
	if named := m.Program.named; m.Name != "" {
		named[m.Name] = append(named[m.Name], m)
		slices.SortFunc(named[m.Name], byPath)
	}
	m.Program.graphChanged()
}

func removeFrom[K, V comparable](index map[K][]V, key K, item V) {
	if index[key] = without(index[key], item); len(index[key]) == 0 {
		delete(index, key)
	}
}

// replace puts decls in the place of Symbols[start:end].
func (m *Module) replace(start, end int, decls []*syntax.Decl) {
	converters := &m.Program.converters
	reusable := map[string]*Symbol{}
	for _, s := range m.Symbols[start:end] {
		converters.remove(s)
		s.removedFrom = m.File
		if s.Name != "" {
			reusable[s.Name] = s
		}
	}
	symbols := make([]*Symbol, len(decls))
	for i, decl := range decls {
		s := reusable[declaredName(decl)]
		if s == nil || s.Kind != decl.Kind {
			s = newSymbol(m, decl)
		} else {
			delete(reusable, s.Name)
			if !sameHead(s.Decl, decl) {
				s.signature = nil
			}
			s.Decl, s.info, s.removedFrom = decl, nil, nil
		}
		converters.add(s)
		symbols[i] = s
	}
	if slices.Equal(symbols, m.Symbols[start:end]) {
		m.Program.interfaceChanged()
	} else {
		m.Symbols = slices.Concat(m.Symbols[:start], symbols, m.Symbols[end:])
		for i := start; i < len(m.Symbols); i++ {
			m.Symbols[i].index = i
		}
		m.Program.namesChanged()
	}
	m.shape++
	m.indexDeclarations()
	m.indexImports()
}

// sameHead reports whether two versions of an item agree on all that others can
// see of it, positions included.
func sameHead(a, b *syntax.Decl) bool {
	return a.Kind == b.Kind && head(a) == head(b) && headDamaged(a) == headDamaged(b)
}

func head(decl *syntax.Decl) string {
	if n := len(decl.Block); n > 0 {
		if body, ok := decl.Block[n-1].(*syntax.Do); ok {
			return decl.Text[:body.Start]
		}
	}
	return decl.Text[:decl.End]
}

// headDamaged reports whether a syntax error may hide a part of the signature.
func headDamaged(decl *syntax.Decl) bool {
	if decl.Damage != syntax.BrokenLine {
		return decl.Damage == syntax.BrokenLayout
	}
	body := syntax.First[*syntax.Do](decl.Block)
	return body == nil || slices.ContainsFunc(decl.Errors, func(e syntax.Error) bool {
		return e.Start < body.Start || e.Start > body.End && body != decl.Block[len(decl.Block)-1]
	})
}

func sameMentions(a, b *syntax.Decl) bool {
	return slices.EqualFunc(a.Mentions, b.Mentions, func(x, y syntax.Mention) bool {
		return x.Role == y.Role && x.Name == y.Name
	})
}
