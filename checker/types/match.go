package types

import (
	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
)

func (c *checker) match(s *syntax.Match) (terminates bool) {
	enum := c.value(s.Subject, asCondition)
	valid := enum == nil || enum.Kind == Enum
	if !valid {
		c.errorf(diag.MatchRequiresEnum, s.Subject, "`match` takes an enum, but %s is %s; use `if` for other values", Describe(s.Subject), enum)
		enum = nil
	}
	covered := map[*Var]*syntax.Case{}
	faulty := 0
	terminates = true
	for arm := range syntax.All[*syntax.Case](s.Block) {
		switch member := c.caseMember(arm, enum); {
		case member == nil:
			faulty++
		case covered[member] != nil:
			faulty++
			c.repeated(diag.DuplicateMatchCase, c.header(arm), c.header(covered[member]), "the case `"+member.Name+"`")
		default:
			covered[member] = arm
		}
		terminates = c.block(arm.Body) && terminates
	}
	if enum == nil {
		return terminates && valid
	}
	var missing []*Var
	for _, member := range c.members(enum).Members {
		if covered[member] == nil {
			missing = append(missing, member)
		}
	}
	// A faulty case was probably meant for a member that is missing.
	if len(missing) > faulty {
		c.reportMissing(diag.NonExhaustiveMatch, c.header(s), s, missing, "this `match` on %s has no case for %s", enum.String())
	}
	return terminates && len(missing) == 0 && faulty == 0
}

// caseMember returns the member of the subject's enum that a case names, or nil.
func (c *checker) caseMember(arm *syntax.Case, enum *Type) *Var {
	found := c.resolve(arm.Enum)
	if enum != nil && found == enum.Symbol {
		return c.member(enum, arm.Member)
	}
	if found != nil && found.Kind == syntax.KindEnum {
		c.quietly(func() { c.member(found.typ, arm.Member) })
	}
	if enum == nil || found == unresolved || c.alreadySaid(diag.MatchCaseTypeMismatch, arm.Enum.Name, arm.Enum) {
		return nil
	}
	d := c.errorf(diag.MatchCaseTypeMismatch, arm.Enum, "this `match` is on %s, but the case names `%s`", enum, arm.Enum.Name)
	d.Related = declaredHere(enum.Symbol)
	d.Cause = &UnknownName{Name: arm.Enum.Name}
	switch {
	case arm.Enum.Name != enum.String():
		if c.module.lookup(enum.String()) == enum.Symbol && c.members(enum).Member(arm.Member.Name) != nil {
			d.Cause = &UnknownName{Name: arm.Enum.Name, Suggestion: enum.String()}
		}
	case found == nil:
		d.Message = "`" + arm.Enum.Name + "` must be imported from `" + enum.Symbol.Module.Name + "` before a case can name it"
	default:
		d.Message = "this `match` is on " + enum.Qualified() + ", but `" + arm.Enum.Name + "` means something else in this module"
	}
	return nil
}
