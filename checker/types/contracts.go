package types

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"touba-ls/checker/syntax"
)

// contract holds a field's constraints. The nil contract admits everything.
type contract struct {
	digits            bool
	shortest, longest *syntax.Literal
	least, most       *syntax.Literal
}

type contractFault struct {
	at      syntax.Node
	message string
}

// readContract returns the constraints of a field of type t, or the first fault in them.
func readContract(field *syntax.Field, t *Type) (*contract, *contractFault) {
	if len(field.Constraints) == 0 || t == nil {
		return nil, nil
	}
	rules := &contract{}
	for i, constraint := range field.Constraints {
		if constraint.Value == nil {
			return nil, nil
		}
		word := constraint.Keyword.Name
		problem := rules.add(constraint, t)
		if slices.ContainsFunc(field.Constraints[:i], func(earlier *syntax.Constraint) bool { return earlier.Keyword.Name == word }) {
			problem = "`" + word + "` is given twice; keep one"
		}
		if problem != "" {
			return nil, &contractFault{constraint, problem}
		}
	}
	return rules, nil
}

func (r *contract) add(constraint *syntax.Constraint, t *Type) (problem string) {
	word, value := constraint.Keyword.Name, constraint.Value
	unfit := func(fits string) string {
		return fmt.Sprintf("`%s` constrains only %s, but this field is %s", word, fits, t)
	}
	switch word {
	case "format":
		if r.digits = true; t != Text {
			return unfit("Text")
		}
		if value.Value != "digits" {
			return "the only format is \"digits\""
		}
	case "length":
		if r.shortest, r.longest = value, constraint.Upper; r.longest == nil {
			r.longest = value
		}
		switch {
		case t != Text && t.Kind != List:
			return unfit("Text and lists")
		case number(r.shortest) > number(r.longest):
			return "the smaller length must come first"
		case number(r.longest) > maxInt:
			return "this length is too large"
		}
	default:
		if word == "min" {
			r.least = value
		} else {
			r.most = value
		}
		_, fraction, _ := strings.Cut(value.Value, ".")
		switch {
		case !t.numeric():
			return unfit("Int and Float")
		case t == Int && strings.Trim(fraction, "0") != "":
			return "a bound on an Int must be a whole number"
		case t == Int && number(value) > maxInt || number(value) > math.MaxFloat64:
			return "this bound is too large"
		case r.least != nil && r.most != nil && number(r.least) > number(r.most):
			return "`min` is above `max`, so no value can fit"
		}
	}
	return ""
}

// unmetBy says what a literal of the field's type fails to do, or gives "".
func (r *contract) unmetBy(literal *syntax.Literal) string {
	switch {
	case r == nil || !inRange(literal):
	case literal.Kind == syntax.StringLiteral:
		if r.digits && (literal.Value == "" || strings.Trim(literal.Value, "0123456789") != "") {
			return "must be one or more digits"
		}
		return r.unmetByLength(utf8.RuneCountInString(literal.Value))
	case r.least != nil && number(literal) < number(r.least):
		return "must be at least " + r.least.Value
	case r.most != nil && number(literal) > number(r.most):
		return "must be at most " + r.most.Value
	}
	return ""
}

func (r *contract) unmetByLength(length int) string {
	if r == nil || r.shortest == nil || number(r.shortest) <= float64(length) && float64(length) <= number(r.longest) {
		return ""
	}
	if r.shortest == r.longest {
		return fmt.Sprintf("must have length %s, not %d", r.shortest.Value, length)
	}
	return fmt.Sprintf("must have a length from %s to %s, not %d", r.shortest.Value, r.longest.Value, length)
}

// LeastLiteral returns the smallest literal that meets a field's constraints, or
// "" if they set no lower bound that a short literal can meet.
func (v *Var) LeastLiteral() string {
	const longestWritten = 256
	switch r := v.contract; {
	case r == nil:
	case r.least != nil && v.Type == Int:
		whole, _, _ := strings.Cut(r.least.Value, ".")
		return whole
	case r.least != nil:
		return r.least.Value
	case v.Type != Text:
	case r.shortest != nil && 0 < number(r.shortest) && number(r.shortest) <= longestWritten:
		return `"` + strings.Repeat("0", int(number(r.shortest))) + `"`
	case r.digits:
		return `"0"`
	}
	return ""
}
