package ide

import (
	"slices"
	"strings"

	"touba-ls/checker/flow"
	"touba-ls/checker/project"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// payloadType stands where the type of a trigger's `payload.…` would.
const payloadType = "unchecked"

// Hover tells about what is at an offset. The span is empty if there is nothing to tell.
func Hover(w *project.Workspace, m *types.Module, offset int) (Doc, source.Span) {
	s, at := m.SymbolAt(offset)
	if s == nil {
		return Doc{}, source.Span{}
	}
	if named, name := moduleNamedAt(m, offset); named != nil {
		return moduleDoc(named), name
	}
	h := hover{symbol: s, info: s.Info(), flow: w.UnitOf(m).Flow, at: at, path: s.Decl.PathTo(at)}
	subject := h.name()
	if subject == nil {
		subject = h.word()
	}
	if subject == nil {
		subject = h.expression()
	}
	if with, above, ok := innermost[*syntax.With](h.path); ok && with.Value != nil && with.Value.Range().Touches(at) {
		if h.isWhole(with.Value) {
			h.Summary = nil // The argument's line says the same, and more.
		}
		if h.argument(with, above[len(above)-1]); subject == nil {
			subject = with.Value
		}
	}
	if subject == nil {
		return Doc{}, source.Span{}
	}
	return h.Doc, inFile(s, subject)
}

// hover builds a Doc. Its methods that return a node return what they described, or nil.
type hover struct {
	Doc
	symbol *types.Symbol
	info   *types.Info
	flow   *flow.Analysis
	at     int
	path   []syntax.Node
}

// isWhole reports whether the cursor is on a value itself, and not on a part of it.
func (h *hover) isWhole(value syntax.Expr) bool {
	return h.path[len(h.path)-1] == syntax.Node(value)
}

func (h *hover) name() syntax.Node {
	ref, ok := h.info.RefAt(h.at)
	if !ok {
		return nil
	}
	switch target := ref.Target.(type) {
	case *types.Symbol:
		h.Doc = SymbolDoc(target, h.symbol.Module)
	case *types.Var:
		h.Doc = VarDoc(target)
		switch e := h.path[len(h.path)-1].(type) {
		case *syntax.Name, *syntax.Select:
			h.origin(h.flow.Of(h.symbol, e.(syntax.Expr)))
		case *syntax.With, *syntax.FieldValue: // A label is no value.
		default:
			h.origin(h.flow.OfVar(target))
		}
	}
	return ref
}

// word describes the words that the language gives a meaning.
func (h *hover) word() syntax.Node {
	switch node := h.path[len(h.path)-1].(type) {
	case *syntax.Type:
		if meaning := BuiltinTypeMeaning(node.Name.Name); meaning != "" && node.Name.Touches(h.at) {
			h.Summary, h.Prose = []string{node.In(h.symbol.Decl.Text)}, []string{meaning}
			h.define(types.Builtin(node.Name.Name))
			return node.Name
		}
	case *syntax.Requires:
		if word, ok := touched(node.Names, h.at); ok && CapabilityMeaning(word.Name) != "" {
			h.Code = []string{"requires " + word.Name}
			h.Prose = []string{CapabilityMeaning(word.Name) + " The tool only asks for this: the manifest grants it."}
			return word
		}
	case *syntax.Secrets:
		if word, ok := touched(node.Names, h.at); ok {
			h.Code = []string{"secrets " + word.Name}
			h.Prose = []string{"The handle of a secret. The host gives its value to the handler, if the manifest allows."}
			return word
		}
	case *syntax.With:
		typeName, meaning := LabelMeaning(node.Label.Name)
		if meaning != "" && node.Label.Touches(h.at) && hasFixedLabels(h.path[len(h.path)-2]) {
			h.Summary, h.Prose = []string{node.Label.Name + ": " + typeName}, []string{meaning}
			return node.Label
		}
	}
	return nil
}

func touched(words []syntax.Ident, offset int) (syntax.Ident, bool) {
	if i := slices.IndexFunc(words, func(word syntax.Ident) bool { return word.Touches(offset) }); i >= 0 {
		return words[i], true
	}
	return syntax.Ident{}, false
}

func hasFixedLabels(statement syntax.Node) bool {
	switch statement.(type) {
	case *syntax.Interaction, *syntax.Approval:
		return true
	}
	return false
}

func (h *hover) expression() syntax.Node {
	e, above, ok := innermost[syntax.Expr](h.path)
	if _, text := e.(*syntax.Literal); text {
		if template, inside := above[len(above)-1].(*syntax.Template); inside {
			e, h.path = template, above
		}
	}
	t := h.info.TypeOf(e)
	if !ok || t == nil {
		return nil
	}
	h.Summary = []string{h.spell(e) + ": " + t.String()}
	h.origin(h.flow.Of(h.symbol, e))
	h.define(t)
	return e
}

// origin adds the way by which external content comes into a value, if any does.
func (h *hover) origin(value flow.Value) {
	steps, approved := value.Origin()
	if steps == nil {
		return
	}
	names := make([]string, len(steps))
	for i, step := range steps {
		names[i] = step.String()
	}
	h.Summary = append(h.Summary, "external: "+strings.Join(slices.Compact(names), " → "))
	if approved {
		h.Summary = append(h.Summary, "approved: a person has seen it")
	}
}

// argument adds the type of a whole `with` value, and what its receiver expects.
func (h *hover) argument(with *syntax.With, statement syntax.Node) {
	got, want := h.info.TypeOf(with.Value), h.info.Expected(with.Value)
	gotName, wantName := got.String(), want.String()
	if got != want && gotName == wantName {
		gotName, wantName = got.Qualified(), want.Qualified()
	}
	if h.symbol.Kind == syntax.KindTrigger && types.IsPayloadPath(with.Value) {
		gotName = payloadType
		h.Prose = append(h.Prose, "It comes from the request, and the compiler does not check its type.")
	}
	if want == nil && hasFixedLabels(statement) {
		wantName, _ = LabelMeaning(with.Label.Name)
	}
	line := h.spell(with.Value) + ": " + gotName
	if wantName != "" && wantName != "?" {
		line += "          " + syntax.ReceiverOf(statement).Name + " expects " + wantName
	}
	h.Summary = append(h.Summary, line)
	h.origin(h.flow.Of(h.symbol, with.Value))
	h.define(got)
	h.define(want)
}

// spell gives a value a short name, which repeats none of its strings.
func (h *hover) spell(e syntax.Expr) string {
	const longestSpelt = 48
	if e == nil {
		return "?"
	}
	text := e.Range().In(h.symbol.Decl.Text)
	if literal, ok := e.(*syntax.Literal); ok && literal.Kind == syntax.StringLiteral {
		return `"…"`
	}
	if len(text) <= longestSpelt && !strings.ContainsAny(text, "\"'{\n") {
		return text
	}
	switch e := syntax.Unparen(e).(type) {
	case *syntax.Template:
		return `f"…"`
	case *syntax.Record:
		return "record " + e.Type.Name + " {…}"
	case *syntax.Copy:
		return "copy " + h.spell(e.Base) + " {…}"
	case *syntax.Builtin:
		return e.Func.Name + "(…)"
	case *syntax.List, *syntax.Comprehension:
		return "[…]"
	}
	return "value"
}
