package types

import (
	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
)

// writtenType checks a type expression and records its references.
func (c *checker) writtenType(written *syntax.Type) *Type {
	if written == nil {
		return nil
	}
	for t := written; t.Elem != nil; t = t.Elem {
		if gap := c.decl.Text[t.Name.End:t.Elem.Start]; gap != " of " && !t.Elem.Name.Missing() {
			c.errorf(diag.UnknownTypeReference, written, "Touba reads `%s of` only with exactly one space on each side of `of`", t.Name.Name).
				Cause = &UnknownName{Name: written.In(c.decl.Text), Suggestion: spellType(written)}
			break
		}
	}
	name := written.Base().Name
	found := c.lookup(name.Name)
	switch {
	case found != nil && found.typ != nil:
		c.refer(name, found)
	case name.Missing() || Builtin(name.Name) != nil:
	case found == nil && habitualType(name.Name) != "":
		meant := habitualType(name.Name)
		c.errorf(diag.UnknownTypeReference, name, "there is no type `%s`; Touba calls it `%s`", name.Name, meant).
			Cause = &UnknownName{Name: name.Name, Suggestion: meant}
	default:
		c.wrongName(diag.UnknownTypeReference, name, c.resolve(name), "a type", OfKind(syntax.KindType, syntax.KindEnum), builtinNames()...)
	}
	return resolveType(written, c.lookup)
}

func spellType(written *syntax.Type) string {
	if written.Elem == nil {
		return written.Name.Name
	}
	return written.Name.Name + " of " + spellType(written.Elem)
}

func builtinNames() []string {
	names := make([]string, len(Builtins))
	for i, t := range Builtins {
		names[i] = t.builtin
	}
	return names
}

func habitualType(name string) string {
	switch name {
	case "String", "Str":
		return "Text"
	case "Bool":
		return "Boolean"
	case "Integer":
		return "Int"
	case "Number", "Double", "Decimal":
		return "Float"
	}
	return ""
}
