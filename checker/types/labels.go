package types

import (
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
)

// labelled matches labels to the members of a signature: the arguments of a call
// or a trigger, and the fields of a record.
type labelled struct {
	sig *Signature
	// owner declares the members; it is nil for Approval.
	owner *Symbol
	name  string
	// noun is what one member is called.
	noun              string
	unknown, repeated diag.Code

	given []syntax.Ident
	// strays are the unknown labels, and repeats counts the repeated ones.
	strays  []syntax.Ident
	repeats int
}

// match returns the member that a label names, or nil.
func (l *labelled) match(c *checker, label syntax.Ident) *Var {
	i := l.sig.MemberIndex(label.Name)
	if i < 0 {
		if !label.Missing() {
			l.strays = append(l.strays, label)
		}
		return nil
	}
	if l.given == nil {
		l.given = make([]syntax.Ident, len(l.sig.Members))
	}
	c.refer(label, l.sig.Members[i])
	if l.given[i].Missing() {
		l.given[i] = label
	} else {
		l.repeats++
		c.repeated(l.repeated, label, l.given[i], "`"+label.Name+"`")
	}
	return l.sig.Members[i]
}

// finish reports the unknown labels, and returns the members that are left out. A
// wrong label was probably meant for one of those, which is then no second mistake.
func (l *labelled) finish(c *checker) (missing []*Var) {
	if l.sig.Damaged {
		return nil
	}
	var free []*Var
	for i, member := range l.sig.Members {
		if l.given == nil || l.given[i].Missing() {
			free = append(free, member)
		}
	}
	unexplained := l.repeats
	for _, label := range l.strays {
		d := c.errorf(l.unknown, label, "`%s` has no %s `%s`", l.name, l.noun, label.Name)
		if l.owner != nil {
			d.Related = declaredHere(l.owner)
		}
		if meant := suggest(d, label.Name, slices.Values(varNames(free))); meant != "" {
			free = without(free, l.sig.Member(meant))
			continue
		}
		unexplained++
		if len(l.sig.Members) == 0 {
			d.Message += "; it has none"
		} else {
			d.Message += "; it has " + quotedList(varNames(l.sig.Members), "and")
		}
		if len(free) == 1 && len(l.strays) == 1 {
			d.Cause.(*UnknownName).Suggestion = free[0].Name
		}
	}
	missing = slices.DeleteFunc(free, func(member *Var) bool { return member.HasDefault })
	if len(missing) <= unexplained {
		return nil
	}
	return missing
}

// reportMissing gives one error for all the members that node leaves out.
func (c *checker) reportMissing(code diag.Code, at, node syntax.Node, missing []*Var, format string, owner string) *diag.Diagnostic {
	d := c.errorf(code, at, format, owner, quotedList(varNames(missing), "and"))
	d.Cause = &MissingMembers{node, missing}
	for _, member := range missing[:min(len(missing), 8)] {
		d.Related = append(d.Related, note(member.Location(), "`%s` is declared here", member.Name))
	}
	return d
}
