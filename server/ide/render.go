package ide

import (
	"fmt"
	"slices"
	"strings"

	"touba-ls/checker/credential"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// mostLinesShown keeps the doc of a huge declaration quick and readable.
const mostLinesShown = 40

// SymbolDoc tells about a declaration, for a reader in the module from.
func SymbolDoc(s *types.Symbol, from *types.Module) Doc {
	sig := s.Signature()
	doc := Doc{Code: []string{declarationText(s)}, Prose: []string{sig.Description}}
	if sig.Responsibility != "" {
		doc.Prose = append(doc.Prose, "Responsibility: "+sig.Responsibility)
	}
	doc.Prose = append(doc.Prose, commentAbove(s))
	switch {
	case s.Module.Package != nil:
		doc.Prose = append(doc.Prose, "From "+s.Module.Name+", in the package "+s.Module.Package.Name+".")
	case s.Module != from:
		doc.Prose = append(doc.Prose, "From "+s.Module.Name+".")
	}
	return doc
}

func moduleDoc(m *types.Module) Doc {
	if m.Name == "" {
		return Doc{Prose: []string{"This file has no module line."}}
	}
	return Doc{Code: []string{"module " + m.Name}, Prose: []string{commentAbove(m.Header())}}
}

// VarDoc tells about a parameter, a field, a member of an enum or a local.
func VarDoc(v *types.Var) Doc {
	doc := Doc{Summary: []string{v.Name + ": " + v.Type.String()}, Prose: []string{varRole(v)}}
	if v.Kind == types.Field && v.Owner != nil {
		if field, _, ok := innermost[*syntax.Field](v.Owner.Decl.PathTo(v.Start)); ok && (field.Constraints != nil || v.HasDefault) {
			doc.Code = append(doc.Code, fieldText(v.Owner.Decl, field))
		}
	}
	doc.define(v.Type)
	return doc
}

func varRole(v *types.Var) string {
	switch {
	case v.Owner == nil:
		return "Field of Approval."
	case v.Kind == types.Parameter:
		return "Parameter of " + v.Owner.Kind.String() + " " + v.Owner.Name + "."
	case v.Kind == types.Field:
		return "Field of " + v.Owner.Name + "."
	case v.Kind == types.EnumMember:
		return "Member of " + v.Owner.Name + "."
	}
	return ""
}

// define adds the fields or members of the record or enum inside a type, once.
func (d *Doc) define(t *types.Type) {
	text := ""
	switch base := t.Base(); {
	case base == types.Approval:
		text = "type Approval"
		for _, field := range base.Members() {
			text += "\n    " + field.Name + " is " + field.Type.String()
		}
	case base != nil && base.Symbol != nil:
		text = declarationText(base.Symbol)
	}
	if text != "" && !slices.Contains(d.Code, text) {
		d.Code = append(d.Code, text)
	}
}

// SignatureText sums a declaration up in one line, without its kind and name.
func SignatureText(s *types.Symbol) string {
	sig := s.Signature()
	if s.Kind == syntax.KindDefine {
		return sig.Result.String()
	}
	if !s.Kind.Callable() {
		return ""
	}
	var parts, params []string
	for _, param := range sig.Members {
		params = append(params, param.Name+" as "+param.Type.String())
	}
	if params != nil {
		parts = append(parts, "takes "+strings.Join(params, ", "))
	}
	if sig.HasGives() {
		parts = append(parts, "gives "+sig.Result.String())
	}
	return strings.Join(parts, " ")
}

// declarationText writes what others can see of a declaration, without its prose.
func declarationText(s *types.Symbol) string {
	decl := s.Decl
	lines := []string{s.Kind.String() + " " + s.Name}
	if s.Kind == syntax.KindDefine {
		lines[0] += " as " + written(decl, decl.Type) + " = " + constantText(decl, s.Name, decl.Value)
	}
	for i, line := range decl.Block {
		if len(lines) > mostLinesShown {
			lines = append(lines, fmt.Sprintf("# and %d more", len(decl.Block)-i))
			break
		}
		switch line := line.(type) {
		case *syntax.Field:
			lines = append(lines, fieldText(decl, line))
		case *syntax.Approval:
			lines = append(lines, line.Keyword.Name)
		case *syntax.Member, *syntax.Takes, *syntax.Gives, *syntax.Uses, *syntax.MemoryAccess,
			*syntax.Requires, *syntax.Secrets, *syntax.CallableBy, *syntax.Event, *syntax.Runs:
			first, _, _ := strings.Cut(line.Range().In(decl.Text), "\n")
			lines = append(lines, strings.TrimSpace(first))
		}
	}
	return strings.Join(lines, "\n    ")
}

func written(decl *syntax.Decl, t *syntax.Type) string {
	if t == nil {
		return "?"
	}
	return t.In(decl.Text)
}

func fieldText(decl *syntax.Decl, field *syntax.Field) string {
	text := field.Name.Name + " is " + written(decl, field.Type)
	for _, constraint := range field.Constraints {
		text += " " + constraint.In(decl.Text)
	}
	if field.Default != nil {
		text += " default " + constantText(decl, field.Name.Name, field.Default)
	}
	return text
}

// constantText spells the value of a constant or a default, unless it could be a secret.
func constantText(decl *syntax.Decl, name string, value syntax.Expr) string {
	if value == nil {
		return "?"
	}
	const longestShown = 120
	text := value.Range().In(decl.Text)
	if !strings.ContainsAny(text, `"'`) {
		return text
	}
	if call, ok := value.(*syntax.Builtin); ok && call.Func.Name == "date" && len(text) == len(`date("2000-01-01")`) {
		return text
	}
	if literal, ok := value.(*syntax.Literal); ok && len(text) <= longestShown && !credential.Possible(name, literal.Value) {
		return text
	}
	return `"…"`
}

// commentAbove returns the comment directly above a declaration, without our directives.
func commentAbove(s *types.Symbol) string {
	var lines []string
	for _, comment := range s.Decl.Comments {
		if comment.Start > s.Decl.Start {
			break
		}
		gap := source.Span{Start: comment.Start, End: s.Decl.Start}.In(s.Decl.Text)
		text := strings.TrimSpace(strings.TrimLeft(comment.In(s.Decl.Text), "#"))
		attached := !strings.Contains(gap, "\n\n") && !strings.Contains(gap, "\n\r\n")
		if attached && !strings.HasPrefix(text, types.DirectivePrefix) {
			if lines = append(lines, text); len(lines) == mostLinesShown {
				break
			}
		}
	}
	return strings.Join(lines, " ")
}
