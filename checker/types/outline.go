package types

import (
	"cmp"

	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
)

// indexDeclarations fills the module's name space, and checks the order of its items.
func (m *Module) indexDeclarations() {
	m.declared, m.ambiguous, m.agents, m.outline = make(map[string]*Symbol, len(m.Symbols)), nil, nil, nil
	var order itemOrder
	// latest holds the last declaration of each name that has several.
	latest := map[string]*Symbol{}
	for _, s := range m.Symbols {
		if s.Kind == syntax.KindBlank || s.Kind == syntax.KindInvalid {
			continue
		}
		if s.Kind == syntax.KindAgent {
			m.agents = append(m.agents, s)
		}
		m.outline = order.admit(m.outline, s)
		if earlier := m.declared[s.Name]; earlier != nil {
			m.redeclare(cmp.Or(latest[s.Name], earlier), s)
			latest[s.Name] = s
		} else if s.Name != "" {
			m.declared[s.Name] = s
		}
	}
	for _, s := range m.Symbols {
		if s.Kind == syntax.KindInvalid && s.Name != "" && m.declared[s.Name] == nil {
			m.declared[s.Name] = s
		}
	}
}

func (m *Module) redeclare(earlier, s *Symbol) {
	code := diag.DuplicateDefinition
	if earlier.Kind != s.Kind {
		if m.ambiguous == nil {
			m.ambiguous = map[string]bool{}
		}
		m.ambiguous[s.Name] = true
	} else if s.Kind == syntax.KindMemory {
		code = diag.DuplicateMemoryDeclaration
	}
	d := newError(code, s.Location(), "`%s` is already declared in this module, as %s; rename or remove one of the two",
		s.Name, kindPhrase(earlier.Kind))
	d.Related = []diag.Note{note(earlier.Location(), "`%s` is also declared here", s.Name)}
	m.outline = append(m.outline, d)
}

// itemOrder follows the order `module`, imports, `limits run`, declarations.
type itemOrder struct {
	header, limits, declaration, previous *Symbol
	// early is the first item that needs the `module` line, but stands before it.
	early *Symbol
}

func (o *itemOrder) admit(problems []diag.Diagnostic, s *Symbol) []diag.Diagnostic {
	refuse := func(at *Symbol, other *Symbol, message, remark string) {
		if at.Decl.Damage != syntax.Intact {
			return
		}
		code := diag.AstError
		if at.Kind == syntax.KindLimits {
			code = diag.InvalidRunLimits
		}
		d := newError(code, at.At(firstLine(at.Decl, at.Decl)), "%s", message)
		d.Related = []diag.Note{note(other.At(firstLine(other.Decl, other.Decl)), "%s", remark)}
		problems = append(problems, d)
	}
	switch {
	case s.Kind == syntax.KindModule && o.header != nil:
		refuse(s, o.header, "a file holds one module; remove this second `module` line", "the module is declared here")
	case s.Kind == syntax.KindModule:
		o.header = s
		if o.early != nil {
			refuse(o.early, s, "this must come after the `module` line", "the `module` line is here")
		}
	case s.Kind.Declares():
		if o.declaration == nil {
			o.declaration = s
		}
	case s.Kind == syntax.KindImport && o.previous != nil && o.previous.Kind == syntax.KindImport:
		// A run of imports is in or out of place as a whole.
	case s.Kind == syntax.KindImport && o.declaration != nil:
		refuse(s, o.declaration, "imports must come before all declarations; move this up", "the first declaration is here")
	case s.Kind == syntax.KindImport && o.limits != nil:
		refuse(s, o.limits, "imports must come before `limits run`; move this up", "`limits run` is here")
	case o.limits != nil:
		refuse(s, o.limits, "a module has one `limits run` block; merge the two", "the first block is here")
	case o.declaration != nil:
		refuse(s, o.declaration, "`limits run` must come before all declarations; move it up", "the first declaration is here")
	default:
		if s.Kind == syntax.KindLimits {
			o.limits = s
		}
		if o.header == nil && o.early == nil {
			o.early = s
		}
	}
	o.previous = s
	return problems
}

// MissingHeader is the cause of the error on a file that has no `module` line.
type MissingHeader struct{}

func (m *Module) missingHeader() []diag.Diagnostic {
	if len(m.File.Errors) > 0 || m.Header() != nil {
		return nil
	}
	at := diag.Location{Anchor: m.File.Source}
	for _, s := range m.Symbols {
		if s.Kind == syntax.KindInvalid || s.Kind == syntax.KindBlank && len(s.Decl.Errors) > 0 {
			return nil // It may be the `module` line, misspelt or in a comment that a lone CR did not end.
		}
		if s.Kind != syntax.KindBlank {
			at = s.At(keyword(s.Decl, s.Decl))
			break
		}
	}
	d := newError(diag.AstError, at, "this file has no `module` line; start it with one, such as `module shop.billing`")
	d.Cause = MissingHeader{}
	return []diag.Diagnostic{d}
}
