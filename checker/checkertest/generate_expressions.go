package checkertest

import (
	"slices"
	"strconv"
	"strings"

	"touba-ls/checker/diag"
)

func (g *generator) scalarType() string {
	return pick(g, "Int", "Int", "Text", "Text", "Boolean", "Float", "Date")
}

func (g *generator) simpleType() string {
	if g.chance(3) {
		return pick(g, g.namedTypes...)
	}
	return g.scalarType()
}

func (g *generator) anyType() string {
	return pick(g, "", "", "", "", "", "List of ", "List of ", "Optional of ", "List of Optional of ") + g.simpleType()
}

func (g *generator) enumType() string {
	return pick(g, slices.DeleteFunc(slices.Clone(g.namedTypes), func(name string) bool { return g.members[name] == nil })...)
}

// written returns a type as a declaration spells it.
func (g *generator) written(typ string) string {
	return g.site("unknown type", diag.UnknownTypeReference, g.mention(typ), typ+"Nope")
}

func (g *generator) number() string { return strconv.Itoa(g.between(1, 99)) }

func (g *generator) literal(typ string) string {
	switch typ {
	case "Int":
		return g.site("number too large", diag.InvalidNumericLiteral, g.number(), "9007199254740992")
	case "Float":
		return g.number() + ".5"
	case "Boolean":
		return pick(g, "true", "false")
	case "Date":
		return pick(g, `date("2024-02-29")`, `date("1999-12-31")`)
	default:
		return g.site("bad escape", diag.InvalidTextLiteral, pick(g, `"tea"`, `""`, `"café # {1}"`, `"a\n\"b\" \u00e9"`), `"\q"`)
	}
}

// checked returns a value for a place that expects typ. unknownName is the code
// for an unknown name in that place.
func (g *generator) checked(typ string, unknownName diag.Code) string {
	var value string
	switch {
	case typ == "Float" && g.chance(4):
		value = g.literal("Int")
	case strings.HasPrefix(typ, "List of ") && g.chance(6):
		value = "[]"
	default:
		value = g.expression(typ, g.between(0, 2))
	}
	value = g.site("value of the wrong type", diag.IncompatibleExpressionType, value, misfit(typ))
	return g.site("unknown name", unknownName, value, "nothing")
}

func misfit(typ string) string {
	if typ == "Boolean" {
		return "1"
	}
	return "true"
}

// expression returns one of exactly this type, with or without an expected type.
func (g *generator) expression(typ string, depth int) string {
	if depth <= 0 || g.chance(5) {
		return g.leaf(typ)
	}
	depth--
	if element, isList := strings.CutPrefix(typ, "List of "); isList {
		return g.list(element, depth)
	}
	if payload, isOptional := strings.CutPrefix(typ, "Optional of "); isOptional {
		return "some(" + g.expression(payload, depth) + ")"
	}
	switch typ {
	case "Int", "Float":
		return g.arithmetic(typ, depth)
	case "Text":
		return g.text(depth)
	case "Boolean":
		return g.condition(depth)
	case "Date":
		return "date(" + g.site("day that does not exist",
			diag.InvalidExpressionOperandType, g.operand("Text", depth)+` ++ "-01"`, `"2023-02-29"`) + ")"
	}
	if fields := g.fields[typ]; fields != nil {
		base := g.site("copy of a number", diag.UnknownRecordType, "("+g.expression(typ, depth)+")", "1")
		return "copy " + base + " { " + g.fieldValue(pick(g, fields...), depth) + " }"
	}
	return g.leaf(typ)
}

// leaf returns a name, a field or the smallest value that can be written out.
func (g *generator) leaf(typ string) string {
	if names := g.readable(typ); len(names) > 0 && !g.chance(4) {
		name := pick(g, names...)
		if strings.Contains(name, ".") {
			return g.site("unknown field", diag.UnknownExpressionField, name, name+"x")
		}
		return g.mention(name)
	}
	if element, isList := strings.CutPrefix(typ, "List of "); isList {
		return "[" + g.leaf(element) + "]"
	}
	if payload, isOptional := strings.CutPrefix(typ, "Optional of "); isOptional {
		return "none(" + g.written(payload) + ")"
	}
	if members := g.members[typ]; members != nil {
		return g.mention(typ) + "." + g.site("unknown member", diag.UnknownEnumVariant, pick(g, members...), "nothing")
	}
	if g.fields[typ] != nil {
		return g.recordValue(typ)
	}
	return g.literal(typ)
}

func (g *generator) readable(typ string) []string {
	var names []string
	for _, v := range slices.Concat(g.constants, g.locals) {
		if v.typ == typ {
			names = append(names, v.name)
		}
		if v.typ == "Approval" && typ == "Text" {
			names = append(names, v.name+".decision")
		}
		for _, field := range g.fields[v.typ] {
			if field.typ == typ {
				names = append(names, v.name+"."+field.name)
			}
		}
	}
	return names
}

func (g *generator) recordValue(typ string) string {
	fields := ""
	for _, field := range g.fields[typ] {
		if !field.hasDefault {
			value := g.once("repeated field", diag.DuplicateRecordField, ", "+g.fieldValue(field, 0))
			fields += g.needed("missing field", diag.MissingRecordField, value)
		}
	}
	fields += g.extra("unknown record field", diag.UnknownRecordField, ", nothing as 1")
	return "record " + g.site("record of no type", diag.UnknownRecordType, g.mention(typ),
		"Nothing") + " {" + strings.TrimPrefix(fields, ",") + " }"
}

func (g *generator) fieldValue(field variable, depth int) string {
	return field.name + " as " + g.site("field of the wrong type",
		diag.RecordFieldTypeMismatch, g.expression(field.typ, depth), misfit(field.typ))
}

// operand returns an expression that can stand beside any operator.
func (g *generator) operand(typ string, depth int) string {
	value := g.expression(typ, depth)
	if depth > 0 {
		value = "(" + value + ")"
	}
	value = g.site("unknown operand", diag.InvalidGiveValue, value, "nothing")
	return g.site("unknown constant", diag.UnsupportedExpression, value, "Nothing")
}

func (g *generator) operation(left, operator, right string, depth int) string {
	return g.operand(left, depth) + " " + operator + " " +
		g.site("operand of the wrong type", diag.InvalidExpressionOperandType, g.operand(right, depth), "some(1)")
}

func (g *generator) arithmetic(typ string, depth int) string {
	switch g.between(0, 3) {
	case 0:
		return "sum(" + g.expression("List of "+typ, depth) + ")"
	case 1:
		operator := map[string]string{"Int": pick(g, " // ", " % "), "Float": " / "}[typ]
		return g.operand("Int", depth) + operator + g.site("division by zero", diag.StaticExpressionDivisionByZero, g.number(), "0")
	default:
		return g.operation(typ, pick(g, "+", "-", "*"), pick(g, typ, "Int"), depth) + pick(g, "", " * 2", "+1")
	}
}

func (g *generator) text(depth int) string {
	switch g.between(0, 3) {
	case 0:
		return g.operation("Text", "++", "Text", depth)
	case 1:
		return "text(" + g.expression(pick(g, g.scalarType(), g.enumType()), depth) + ")"
	case 2:
		return "join(" + g.expression("List of Text", depth) + `, ", ")`
	default:
		return `f"{{No. #{` + g.site("number in a hole", diag.InvalidExpressionOperandType, g.expression("Text", depth), "1") + `} of it}}"`
	}
}

func (g *generator) condition(depth int) string {
	switch g.between(0, 3) {
	case 0:
		return "not " + g.operand("Boolean", depth)
	case 1:
		return g.operation("Boolean", pick(g, "and", "or"), "Boolean", depth) + pick(g, "", " or 1 < 2 and true")
	case 2:
		typ := pick(g, "", "List of ") + g.simpleType()
		return g.operation(typ, pick(g, "==", "!="), typ, depth)
	default:
		types := pick(g, [2]string{"Int", "Float"}, [2]string{"Int", "Int"}, [2]string{"Date", "Date"})
		return g.operation(types[0], pick(g, "<", "<=", ">", ">="), types[1], depth)
	}
}

func (g *generator) list(element string, depth int) string {
	switch form := g.between(0, 3); {
	case form == 0 && (element == "Int" || element == "Float" || element == "Text"):
		return "sort(" + g.expression("List of "+element, depth) + ")"
	case form == 1:
		return "concat(" + g.expression("List of "+element, depth) + ", " + pick(g, "[]", "([])") + ")"
	case form == 2:
		item, header := g.iteration()
		g.locals = append(g.locals, item)
		defer func() { g.locals = g.locals[:len(g.locals)-1] }()
		if g.chance(2) {
			header += " if " + g.expression("Boolean", depth)
		}
		return "[" + g.expression(element, depth) + " for " + header + "]"
	default:
		return "[" + g.expression(element, depth) + ", " + g.expression(element, depth) + "]"
	}
}

// iteration returns a new item, and "item in collection".
func (g *generator) iteration() (variable, string) {
	item := variable{name: g.fresh("item"), typ: g.simpleType()}
	collection := g.site("loop over a number", diag.InvalidLoopCollection, g.leaf("List of "+item.typ), "1")
	return item, item.name + " in " + g.site("loop over an unknown name", diag.InvalidLoopCollection, collection, "nothing")
}
