package ide

import (
	"strings"

	"github.com/sahilm/fuzzy"

	"touba-ls/checker/project"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// Category is the sort of thing that a name means, for its icon and its colour.
type Category uint8

// The categories of name.
const (
	ModuleName Category = iota
	BuiltinName
	RecordName
	EnumName
	ConstantName
	MemoryName
	CallableName
	AgentName
	TriggerName
	ParameterName
	FieldName
	MemberName
	LocalName
)

func categoryOf(object types.Object) Category {
	if v, ok := object.(*types.Var); ok {
		switch v.Kind {
		case types.Parameter:
			return ParameterName
		case types.Field:
			return FieldName
		case types.EnumMember:
			return MemberName
		}
		return LocalName
	}
	switch object.(*types.Symbol).Kind {
	case syntax.KindType:
		return RecordName
	case syntax.KindEnum:
		return EnumName
	case syntax.KindDefine:
		return ConstantName
	case syntax.KindMemory:
		return MemoryName
	case syntax.KindAgent:
		return AgentName
	case syntax.KindTrigger:
		return TriggerName
	}
	return CallableName
}

// Heading is an entry of an outline. Its spans are in its file.
type Heading struct {
	Name, Detail   string
	Category       Category
	Span, NameSpan source.Span
	Children       []Heading
}

// Outline returns a module's declarations, each over its fields, members or parameters.
func Outline(m *types.Module) []Heading {
	headings := make([]Heading, 0, len(m.Symbols))
	for _, s := range m.Symbols {
		if listed(s) {
			heading := HeadingOf(s)
			heading.Children = memberHeadings(s)
			headings = append(headings, heading)
		}
	}
	return headings
}

func listed(s *types.Symbol) bool { return s.Name != "" && s.Kind != syntax.KindInvalid }

// HeadingOf returns a declaration's heading, without children.
func HeadingOf(s *types.Symbol) Heading {
	return Heading{
		Name: s.Name, Detail: strings.TrimSpace(s.Kind.String() + " " + SignatureText(s)), Category: categoryOf(s),
		Span: inFile(s, s.Decl), NameSpan: inFile(s, s.Decl.Name),
	}
}

func memberHeadings(s *types.Symbol) (headings []Heading) {
	add := func(category Category, whole syntax.Node, name syntax.Ident, t *syntax.Type) {
		if name.Missing() {
			return
		}
		heading := Heading{Name: name.Name, Category: category, Span: inFile(s, whole), NameSpan: inFile(s, name)}
		if t != nil {
			heading.Detail = t.In(s.Decl.Text)
		}
		headings = append(headings, heading)
	}
	for _, line := range s.Decl.Block {
		switch line := line.(type) {
		case *syntax.Field:
			add(FieldName, line, line.Name, line.Type)
		case *syntax.Member:
			add(MemberName, line, line.Ident, nil)
		case *syntax.Takes:
			for _, param := range line.Params {
				add(ParameterName, param, param.Name, param.Type)
			}
		}
	}
	return headings
}

// mostFound bounds a search. Editors ask again as the query grows.
const mostFound = 256

// Search returns the declarations whose names hold the letters of a query in
// order, best first. A query with a dot is also held against the module's name.
func Search(w *project.Workspace, query string) []*types.Symbol {
	query = strings.Join(strings.Fields(query), "")
	all := searched{qualified: strings.Contains(query, ".")}
	for _, unit := range w.Units() {
		for _, m := range unit.Program.Modules() {
			if w.Module(m.Path()) != m {
				continue // It is listed with its own program.
			}
			for _, s := range m.Symbols {
				if listed(s) {
					all.symbols = append(all.symbols, s)
				}
			}
		}
	}
	if query == "" {
		return all.symbols[:min(len(all.symbols), mostFound)]
	}
	var found []*types.Symbol
	matches := fuzzy.FindFrom(query, all)
	for _, match := range matches[:min(len(matches), mostFound)] {
		found = append(found, all.symbols[match.Index])
	}
	return found
}

type searched struct {
	symbols   []*types.Symbol
	qualified bool
}

func (all searched) Len() int { return len(all.symbols) }

func (all searched) String(i int) string {
	s := all.symbols[i]
	if all.qualified {
		return s.Module.Name + "." + s.Name
	}
	return s.Name
}
