package types

import (
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
)

func (c *checker) recordValue(e *syntax.Record) *Type {
	found := c.resolve(e.Type)
	if found == nil || found.Kind != syntax.KindType {
		if found == nil && Builtin(e.Type.Name) != nil {
			c.errorf(diag.UnknownRecordType, e.Type, "`%s` is built in, and `record` builds only a declared type", e.Type.Name)
		} else {
			c.wrongName(diag.UnknownRecordType, e.Type, found, "a record type", OfKind(syntax.KindType))
		}
		return c.fieldValues(nil, e.Fields, nil)
	}
	return c.fieldValues(found.typ, e.Fields, e)
}

func (c *checker) copyValue(e *syntax.Copy) *Type {
	base := c.value(e.Base, elsewhere)
	if base != nil && base.Kind != Record {
		c.errorf(diag.UnknownRecordType, e.Base, "`copy` takes a record, but %s is %s", Describe(e.Base), base)
		base = nil
	}
	return c.fieldValues(base, e.Fields, nil)
}

// fieldValues checks the fields given for a record of type t. If whole is set, all must be.
func (c *checker) fieldValues(t *Type, fields []*syntax.FieldValue, whole *syntax.Record) *Type {
	if t == nil {
		for _, field := range fields {
			c.expect(field.Value, nil, elsewhere)
		}
		return nil
	}
	labels := labelled{
		sig: c.members(t), owner: t.Symbol, name: t.String(), noun: "field",
		unknown: diag.UnknownRecordField, repeated: diag.DuplicateRecordField,
	}
	for i, field := range fields {
		member := labels.match(c, field.Label)
		// Of a repeated label's values, Touba checks only the last.
		if member == nil || slices.ContainsFunc(fields[i+1:], func(later *syntax.FieldValue) bool { return later.Label.Name == member.Name }) {
			c.expect(field.Value, nil, elsewhere)
			continue
		}
		got := c.expect(field.Value, member.Type, place{unknown: elsewhere.unknown, member: member, by: labels.name})
		if literal, ok := syntax.Unparen(field.Value).(*syntax.Literal); ok && got != nil {
			if demand := member.contract.unmetBy(literal); demand != "" {
				c.errorf(diag.InvalidFieldConstraint, field.Value, "the field `%s` of %s %s", member.Name, t, demand).
					Related = []diag.Note{note(member.Location(), "`%s` is constrained here", member.Name)}
			}
		}
	}
	if missing := labels.finish(c); whole != nil && missing != nil {
		d := c.reportMissing(diag.MissingRecordField, whole.Type, whole, missing, "this `%s` needs a value for %s", labels.name)
		if slices.ContainsFunc(missing, func(field *Var) bool { return field.Type.Is(Optional) }) {
			d.Help = []string{"an optional field must be given too, unless it has a `default`"}
		}
	}
	return t
}
