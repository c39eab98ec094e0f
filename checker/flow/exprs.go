package flow

import (
	"slices"

	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

func (e *evaluator) expr(x syntax.Expr) *value {
	if x == nil {
		return nil
	}
	v := narrowed(e.compute(x), e.info.TypeOf(x))
	e.probe.saw(x, e, v)
	return v
}

func (e *evaluator) compute(x syntax.Expr) *value {
	switch x := x.(type) {
	case *syntax.Name:
		if local := e.info.VarOf(x); local != nil {
			return e.locals[local.Start]
		}
	case *syntax.Select:
		v := e.expr(x.X).field(x.Name.Name)
		if types.IsInstruction(e.info.TypeOf(x.X)) {
			v = union(v, &value{prompt: true})
		}
		return v
	case *syntax.Paren:
		return e.expr(x.X)
	case *syntax.Hole:
		return e.expr(x.X)
	case *syntax.Template:
		return e.together(x.Parts...).through(effect{}, built, nil)
	case *syntax.List:
		return e.together(x.Items...)
	case *syntax.Comprehension:
		return e.comprehension(x)
	case *syntax.Record:
		return e.record(x, nil, x.Fields)
	case *syntax.Copy:
		return e.record(x, e.expr(x.Base), x.Fields)
	case *syntax.Builtin:
		switch v := e.together(x.Args...); x.Func.Name {
		case "text", "date", "join", "sum":
			return v.through(effect{}, built, nil)
		default:
			return v
		}
	case *syntax.Binary:
		f := built
		if e.info.TypeOf(x) == types.Boolean || x.Op.Name == "%" {
			f = derived
		}
		return e.together(x.X, x.Y).through(effect{}, f, nil)
	case *syntax.Not:
		return e.expr(x.X).through(effect{}, derived, nil)
	}
	return nil
}

func (e *evaluator) together(parts ...syntax.Expr) (v *value) {
	for _, part := range parts {
		v = union(v, e.expr(part))
	}
	return v
}

func (e *evaluator) comprehension(x *syntax.Comprehension) *value {
	// Without a filter the result shows every item, so approving it approves them.
	if x.Filter == nil {
		e.bind(x.Name, e.expr(x.Collection))
	} else {
		e.bind(x.Name, e.item(x.Collection))
		e.expr(x.Filter)
	}
	return e.expr(x.Item)
}

// record builds a record from the given fields and, for the rest, from base.
func (e *evaluator) record(x syntax.Expr, base *value, given []*syntax.FieldValue) *value {
	t := e.info.TypeOf(x)
	instruction := types.IsInstruction(t)
	fields := e.memory.fieldsFor(len(given))
	for _, f := range given {
		valueType := e.info.TypeOf(f.Value)
		v := e.asField(e.expr(f.Value), valueType)
		if instruction && v != nil && !types.IsInstruction(valueType.Base()) {
			if !e.convertsTo(t) && valueType.Fits(e.info.Expected(f.Value)) {
				e.addSink(builtInstruction, sink{
					span: f.Value.Range(), value: f.Value, whole: x,
					strands: e.stamp(v, valueType).all(), typ: valueType, subject: t.String(),
				})
			}
			v = v.through(effect{clear: agentMade}, same, nil)
		}
		fields = append(fields, field{f.Label.Name, v})
	}
	if base != nil {
		for _, member := range t.Members() {
			if kept := (field{name: member.Name}); !slices.ContainsFunc(fields[:len(given)], kept.sameName) {
				fields = append(fields, field{member.Name, e.asField(base.field(member.Name), member.Type)})
			}
		}
	}
	return e.memory.record(nil, fields, false)
}

// asField drops the free text that a field of type t cannot carry. The type of the
// record around it would no longer tell.
func (e *evaluator) asField(v *value, t *types.Type) *value {
	if v == nil || !t.Base().Is(types.Record) {
		return narrowed(v, t)
	}
	judged := nestedRecord{t, carriesText(t)}
	if e.nested = append(e.nested, judged); judged.carriesText {
		return v
	}
	return v.through(effect{clear: freeText}, same, nil)
}
