package ide

import (
	"slices"

	"touba-ls/checker/flow"
	"touba-ls/checker/project"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// Token is a name with what it means. Keywords and literals are left to the editor's grammar.
type Token struct {
	source.Span
	Category Category
	Declares bool
	// External is set on a value that can hold content from a source.
	External bool
}

// symbolsIn returns the items whose text touches a span of the file.
func symbolsIn(m *types.Module, span source.Span) []*types.Symbol {
	return m.Symbols[max(m.File.DeclAt(span.Start), 0) : m.File.DeclAt(span.End)+1]
}

// Tokens calls visit with the names that overlap a span, in order.
func Tokens(w *project.Workspace, m *types.Module, within source.Span, visit func(Token)) {
	analysis := w.UnitOf(m).Flow
	var tokens []Token
	for _, s := range symbolsIn(m, within) {
		tokens = declarationTokens(tokens[:0], s, analysis)
		for _, token := range tokens {
			if token.Span = inFile(s, token); token.End > within.Start && token.Start < within.End {
				visit(token)
			}
		}
	}
}

func declarationTokens(tokens []Token, s *types.Symbol, analysis *flow.Analysis) []Token {
	for _, ref := range s.Info().Refs {
		token := Token{Span: ref.Span, Category: categoryOf(ref.Target)}
		token.Declares = ownerOf(ref.Target) == s && ref.Target.Location().Span == ref.Span
		if v, ok := ref.Target.(*types.Var); ok && token.Declares {
			token.External = analysis.OfVar(v).External()
		}
		if ref.Target != s || s.Kind != syntax.KindInvalid {
			tokens = append(tokens, token)
		}
	}
	add := func(name syntax.Ident, category Category) {
		if !name.Missing() {
			tokens = append(tokens, Token{Span: name.Span, Category: category})
		}
	}
	if s.Kind == syntax.KindModule || s.Kind == syntax.KindImport {
		add(s.Decl.Name, ModuleName)
	}
	var external []int
	syntax.Inspect(s.Decl, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Type:
			if BuiltinTypeMeaning(node.Name.Name) != "" {
				add(node.Name, BuiltinName)
			}
		case *syntax.CallableBy:
			add(node.Module, ModuleName)
		case *syntax.With:
			add(node.Label, ParameterName)
			if s.Kind == syntax.KindTrigger && types.IsPayloadPath(node.Value) {
				tokens = append(tokens, Token{Span: types.RootName(node.Value).Span, Category: LocalName, External: true})
			}
		case *syntax.Name:
			if analysis.Of(s, node).External() {
				external = append(external, node.Start)
			}
		case *syntax.Select:
			if analysis.Of(s, node).External() {
				external = append(external, node.Name.Start)
			}
		}
		return true
	})
	// What the checker resolved comes first, and so wins over a guess from the syntax.
	slices.SortStableFunc(tokens, func(a, b Token) int { return a.Start - b.Start })
	tokens = slices.CompactFunc(tokens, func(a, b Token) bool { return a.Start == b.Start })
	for _, start := range external {
		if i, found := slices.BinarySearchFunc(tokens, start, func(t Token, start int) int { return t.Start - start }); found {
			tokens[i].External = true
		}
	}
	return tokens
}
