package types

import (
	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
)

func (c *checker) constant() {
	want, value := c.writtenType(c.decl.Type), c.decl.Value
	if value == nil {
		return
	}
	allowed := false
	switch e := value.(type) {
	case *syntax.Literal:
		allowed = true
	case *syntax.Select:
		name, _ := e.X.(*syntax.Name)
		allowed = c.enumOf(e) != nil || name != nil && c.lookup(name.Name) == unresolved
	}
	day := dateLiteral(value)
	switch {
	case allowed || day != nil && validDate(day.Value):
		c.expect(value, want, place{unknown: elsewhere.unknown, by: "`" + c.symbol.Name + "`", declared: c.decl.Type})
		return
	case day != nil:
		c.errorf(diag.UnsupportedModuleConstantExpression, value, invalidDate)
	default:
		c.errorf(diag.UnsupportedModuleConstantExpression, value,
			"a constant must be a bare literal, `date(\"…\")` or a member of a declared or imported enum; nothing is computed here")
	}
	c.quietly(func() { c.expect(value, want, elsewhere) })
}

func (c *checker) enum() {
	seen := make(map[string]syntax.Ident, len(c.decl.Block))
	for member := range syntax.All[*syntax.Member](c.decl.Block) {
		c.declareMember(member.Ident)
		if first, ok := seen[member.Name]; ok {
			c.repeated(diag.DuplicateEnumVariant, member, first, "the member `"+member.Name+"`")
		} else {
			seen[member.Name] = member.Ident
		}
	}
}

func (c *checker) record() {
	for field := range syntax.All[*syntax.Field](c.decl.Block) {
		c.declareMember(field.Name)
		t := c.writtenType(field.Type)
		rules, fault := readContract(field, t)
		if fault != nil {
			c.errorf(diag.InvalidFieldConstraint, fault.at, "%s", fault.message)
		}
		if field.Default == nil {
			continue
		}
		faults := c.faults
		c.quietly(func() { c.expect(field.Default, t, elsewhere) })
		if t == nil || fault != nil {
			continue
		}
		if problem := c.defaultProblem(field.Default, t, rules); problem != "" {
			c.errorf(diag.InvalidFieldDefault, field.Default, "the default of `%s` %s", field.Name.Name, problem)
		} else if c.faults > faults {
			// A default of the right form and type can still misspace the type in its `none`.
			c.errorf(diag.InvalidFieldDefault, field.Default, "the default of `%s` must be written `none(%s)`", field.Name.Name, t.Elem)
		}
	}
}

func (c *checker) defaultProblem(value syntax.Expr, want *Type, rules *contract) string {
	got := c.info.TypeOf(value)
	literal, _ := syntax.Unparen(value).(*syntax.Literal)
	list, _ := value.(*syntax.List)
	_, none := value.(*syntax.None)
	day := dateLiteral(syntax.Unparen(value))
	switch {
	case literal != nil && !inRange(literal):
		return "is too large"
	case day != nil && !validDate(day.Value):
		return "is not a day of the calendar, written as YYYY-MM-DD"
	case literal == nil && day == nil && !none && (list == nil || len(list.Items) > 0):
		return "must be a literal, `date(\"…\")`, `[]` or `none(Type)`; Touba takes no constant, enum member or `some(…)` here"
	case got == nil || !got.Fits(want):
		return "must be " + want.String()
	case literal != nil:
		return rules.unmetBy(literal)
	case list != nil:
		return rules.unmetByLength(0)
	}
	return ""
}
