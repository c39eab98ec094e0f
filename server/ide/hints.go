package ide

import (
	"touba-ls/checker/flow"
	"touba-ls/checker/project"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// Hint is a label to show inside the text, at an offset of the file.
type Hint struct {
	Offset int
	Label  string
}

// Hints returns the type of each `with` value and each `into` name that ends within a span.
func Hints(w *project.Workspace, m *types.Module, within source.Span) (hints []Hint) {
	analysis := w.UnitOf(m).Flow
	for _, s := range symbolsIn(m, within) {
		info := s.Info()
		add := func(after syntax.Node, typeName string, value flow.Value) {
			label := ": " + typeName
			if value.External() {
				label += " (external)"
			}
			if end := inFile(s, after).End; within.Touches(end) {
				hints = append(hints, Hint{end, label})
			}
		}
		syntax.Inspect(s.Decl, func(node syntax.Node) bool {
			switch node := node.(type) {
			case *syntax.With:
				if t := info.TypeOf(node.Value); t != nil {
					add(node.Value, t.String(), analysis.Of(s, node.Value))
				} else if s.Kind == syntax.KindTrigger && types.IsPayloadPath(node.Value) {
					add(node.Value, payloadType, analysis.Of(s, node.Value))
				}
				return false
			case *syntax.Into:
				ref, _ := info.RefAt(node.Name.Start)
				if v, ok := ref.Target.(*types.Var); ok && v.Type != nil {
					add(node.Name, v.Type.String(), analysis.OfVar(v))
				}
			}
			_, isValue := node.(syntax.Expr)
			span := inFile(s, node)
			return !isValue && span.End >= within.Start && span.Start <= within.End
		})
	}
	return hints
}
