package ide

import (
	"slices"
	"strings"

	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// FoldKind says what a Fold holds.
type FoldKind uint8

// The kinds of fold.
const (
	FoldBlock FoldKind = iota
	FoldComments
	FoldImports
)

// Fold is several lines that an editor can show as their first.
type Fold struct {
	source.Span
	Kind FoldKind
}

// Folds returns a module's blocks, runs of comment lines and runs of imports, by their start.
func Folds(m *types.Module) []Fold {
	var folds []Fold
	text := m.File.Source.Text
	imports := Fold{Kind: FoldImports}
	add := func(fold Fold) {
		if strings.Contains(fold.In(text), "\n") {
			folds = append(folds, fold)
		}
	}
	for _, s := range m.Symbols {
		for _, run := range commentRuns(s.Decl) {
			add(Fold{inFile(s, run), FoldComments})
		}
		if span := inFile(s, s.Decl); s.Kind == syntax.KindImport {
			if imports.End == 0 {
				imports.Start = span.Start
			}
			imports.End = span.End
			continue
		} else if s.Kind != syntax.KindBlank {
			add(imports)
			imports.Span = source.Span{}
		}
		syntax.Inspect(s.Decl, func(node syntax.Node) bool {
			if len(syntax.BlockOf(node)) > 0 {
				add(Fold{Span: inFile(s, node)})
				return true
			}
			_, chain := node.(*syntax.If)
			return chain
		})
	}
	add(imports)
	slices.SortStableFunc(folds, func(a, b Fold) int { return a.Start - b.Start })
	return folds
}

// commentRuns joins the comments that are alone on neighbouring lines.
func commentRuns(decl *syntax.Decl) (runs []source.Span) {
	previousEnd := -1
	for _, comment := range decl.Comments {
		lineStart := source.LineStart(decl.Text, comment.Start)
		switch {
		case strings.TrimSpace(decl.Text[lineStart:comment.Start]) != "":
			continue
		case previousEnd >= 0 && strings.Count(decl.Text[previousEnd:lineStart], "\n") == 1:
			runs[len(runs)-1].End = comment.End
		default:
			runs = append(runs, comment)
		}
		previousEnd = comment.End
	}
	return runs
}

// Selections returns ever narrower spans around an offset, from the whole file to the word.
func Selections(m *types.Module, offset int) []source.Span {
	text := m.File.Source.Text
	spans := []source.Span{{End: len(text)}}
	add := func(span source.Span) {
		if outer := spans[len(spans)-1]; span != outer && span.Start < span.End && span.Touches(offset) && outer.Covers(span) {
			spans = append(spans, span)
		}
	}
	if s, at := m.SymbolAt(offset); s != nil {
		for _, node := range s.Decl.PathTo(at) {
			add(inFile(s, node))
			if block := syntax.BlockOf(node); len(block) > 0 {
				add(inFile(s, source.Span{Start: block[0].Range().Start, End: block[len(block)-1].Range().End}))
			}
		}
	}
	add(wordAround(text, offset))
	return spans
}

func wordAround(text string, offset int) source.Span {
	before, after := syntax.LastWord(text[:offset]), syntax.FirstWord(text[offset:])
	return source.Span{Start: offset - len(before), End: offset + len(after)}
}
