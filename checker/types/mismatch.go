package types

import (
	"fmt"
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
)

// Mismatch is the cause of an error on a value of the wrong type.
type Mismatch struct {
	Value     syntax.Expr
	Got, Want *Type
}

func (c *checker) mismatch(e syntax.Expr, got, want *Type, at place) {
	gotName, wantName := Contrast(got, want)
	code, needs := diag.IncompatibleExpressionType, at.by+" needs "+wantName
	if member := at.member; member != nil && member.Kind == Field {
		needs = fmt.Sprintf("the field `%s` of %s needs %s", member.Name, at.by, wantName)
		if !at.part {
			code = diag.RecordFieldTypeMismatch
		}
	} else if member != nil {
		needs = fmt.Sprintf("`%s` needs %s for `%s`", member.Owner.Name, wantName, member.Name)
	}
	d := c.errorf(code, syntax.Unparen(e), "%s is %s, but %s", Describe(e), gotName, needs)
	d.Label, d.Cause = "this is "+gotName, &Mismatch{e, got, want}
	d.Message += resemblance(got.Base(), want.Base())

	if root := RootName(e); root != nil {
		if local := c.info.VarOf(root); local != nil {
			d.Related = append(d.Related, note(local.Location(), "`%s` gets its value here", local.Name))
		} else if found := c.module.Lookup(root.Name); found != nil {
			d.Related = declaredHere(found)
		}
	}
	if member := at.member; member != nil && member.Owner != nil {
		d.Related = append(d.Related, note(member.Location(), "`%s` declares `%s` as %s here", member.Owner.Name, member.Name, member.Type))
	} else if at.declared != nil {
		d.Related = append(d.Related, note(c.symbol.At(at.declared), "the type is set here"))
	}
	if IsInstruction(want.Base()) && !IsInstruction(got.Base()) {
		d.Detail = "Whoever wrote this value could give the agent orders if it were used as an instruction."
	}
	d.Help = c.waysOut(e, got, want)
}

// Contrast spells two types so that they can be told apart.
func Contrast(a, b *Type) (string, string) {
	if a.Base() != b.Base() && a.Base().String() == b.Base().String() {
		return a.Qualified(), b.Qualified()
	}
	return a.String(), b.String()
}

func resemblance(a, b *Type) string {
	if a == b {
		return ""
	}
	sameName, sameFields := a.String() == b.String(), a.Kind == Record && b.Kind == Record && sameMembers(a.Members(), b.Members())
	switch {
	case sameName && sameFields:
		return "; they have the same name and the same fields, but are different types"
	case sameName:
		return "; they have the same name, but are different types"
	case sameFields:
		return "; they have the same fields, but are different types"
	}
	return ""
}

func sameMembers(a, b []*Var) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(field *Var) bool {
		return !slices.ContainsFunc(b, func(other *Var) bool { return other.Name == field.Name && other.Type == field.Type })
	})
}

func (c *checker) waysOut(e syntax.Expr, got, want *Type) []string {
	switch {
	case want.ElemOf(Optional) == got:
		return []string{"wrap it in `some(…)`"}
	case got.Kind == Optional && (got.Elem.Fits(want) || want == Boolean):
		return []string{"it may be absent: open it with `if present … as name`, and use that name"}
	case want == Text && got.Renders():
		return []string{"wrap it in `text(…)`"}
	case want == Date && got == Text:
		return []string{"wrap it in `date(…)`"}
	case want == Int && got == Float:
		return []string{"a Float never narrows to Int; `/` always gives a Float, and `//` divides whole numbers"}
	case want.Kind == Enum && stringLiteral(e) != nil && len(want.Members()) > 0:
		return []string{fmt.Sprintf("name a member, such as `%s.%s`", want, want.Members()[0].Name)}
	case got.Base() == Int && want.Base() == Float:
		return []string{"Int widens to Float only by itself, not inside a list or an optional"}
	case got.Base().Symbol == nil && want.Base().Symbol == nil || got.Base() == want.Base():
		return nil
	}
	return c.boundaryHelp(got, want)
}

func (c *checker) boundaryHelp(got, want *Type) []string {
	const mostNamed = 3
	var help []string
	for _, conversion := range c.symbol.Conversions(got, want) {
		if len(help) == mostNamed {
			break
		}
		first := conversion.Steps[0]
		through := fmt.Sprintf("the boundary %s `%s`", first.Kind, first.Name)
		if len(conversion.Steps) > 1 {
			through = fmt.Sprintf("`%s`, then `%s`", first.Name, conversion.Steps[1].Name)
		}
		if conversion.Parallel {
			help = append(help, fmt.Sprintf("put each item through %s (%s to %s) with `parallel`, and pass the results",
				through, got.Elem, want.Elem))
		} else {
			help = append(help, fmt.Sprintf("put it through %s (%s to %s), and pass the result", through, got, want))
		}
	}
	if help == nil {
		gotName, wantName := Contrast(got, want)
		help = []string{fmt.Sprintf("no boundary that can be called here takes %s and gives %s; if the value is meant to cross, declare one", gotName, wantName)}
	}
	return help
}
