package edit

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// Names holds the lowercase names that are taken in a declaration.
type Names map[string]bool

// NamesIn returns the names that a declaration introduces or reads, in any block.
func NamesIn(s *types.Symbol) Names {
	names := Names{}
	for _, v := range slices.Concat(s.Signature().Members, s.Info().Locals) {
		names[v.Name] = true
	}
	syntax.Inspect(s.Decl, func(node syntax.Node) bool {
		if name, ok := node.(*syntax.Name); ok {
			names[name.Name] = true
		}
		return true
	})
	return names
}

// Fresh takes the first stem that is free and can be read back, or else the last
// with a number. It skips empty stems, and the last must not be one.
func (n Names) Fresh(stems ...string) string {
	for i := 0; ; i++ {
		name := stems[min(i, len(stems)-1)]
		if i >= len(stems) {
			name += "_" + strconv.Itoa(i-len(stems)+2)
		}
		if name != "" && !n[name] && syntax.Readable(name) {
			n[name] = true
			return name
		}
	}
}

// FreshDeclaration returns stem, with a number if the module has that name already.
func FreshDeclaration(m *types.Module, stem string) string {
	name := stem
	for i := 2; m.Declared(name) != nil || m.ImportOf(name) != nil; i++ {
		name = stem + strconv.Itoa(i)
	}
	return name
}

// SnakeCase turns `LLMResponse` into `llm_response`.
func SnakeCase(name string) string {
	var result strings.Builder
	upper := func(i int) bool { return unicode.IsUpper(rune(name[i])) }
	for i, letter := range name {
		startsWord := i > 0 && upper(i) && name[i-1] != '_' && (!upper(i-1) || i+1 < len(name) && unicode.IsLower(rune(name[i+1])))
		if startsWord {
			result.WriteByte('_')
		}
		result.WriteRune(unicode.ToLower(letter))
	}
	return result.String()
}

// NameFor suggests a name for a value of a type.
func NameFor(t *types.Type) string {
	switch {
	case t.Is(types.List):
		name := NameFor(t.Elem)
		if strings.HasSuffix(name, "s") {
			return name + "_list"
		}
		return name + "s"
	case t.Is(types.Optional):
		return NameFor(t.Elem)
	case t.Is(types.Record) || t.Is(types.Enum):
		return SnakeCase(t.String())
	}
	return "value"
}

// Visible returns the parameters and locals that can be read at an offset of a
// declaration, the latest first.
func Visible(s *types.Symbol, offset int) []*types.Var {
	return VisibleWhere(s, func(v *types.Var) bool { return v.Scope.Touches(offset) })
}

// VisibleWhere is Visible with the caller's own test of whether a local is in scope.
func VisibleWhere(s *types.Symbol, inScope func(*types.Var) bool) []*types.Var {
	if !s.Kind.Callable() {
		return nil
	}
	var visible []*types.Var
	hidden := Names{}
	for _, v := range slices.Backward(slices.Concat(s.Signature().Members, s.Info().Locals)) {
		if (v.Kind == types.Parameter || inScope(v)) && !hidden[v.Name] && syntax.Readable(v.Name) {
			visible, hidden[v.Name] = append(visible, v), true
		}
	}
	return visible
}
