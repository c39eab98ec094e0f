package flow

import (
	"cmp"
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// gate is the place of an approval. Where several would do, it is one of them. Only
// a survey reads the place, so no edit needs to keep it current.
type gate = *diag.Location

func (e *evaluator) gateAt(s *syntax.Approval) gate { return new(e.self.symbol.At(s.Keyword)) }

// token gives a strand an identity within one body, so that approving one
// expression approves others that hold the same content.
type token struct {
	// parent is what the content was read or computed from. If other is set too,
	// the content is just those two together.
	parent, other *token
	// every is set on one item of a list, and on its fields: it is the same of all the items.
	every *token
	// fields makes two reads of one field the same token.
	fields []namedToken

	// gate is the last approval that covered the token.
	gate gate
	// covered and partly are the answers of covers and coversPart as of these versions of the approvals.
	coveredAt, partlyAt   int32
	covered, partly, seen bool
}

// newToken returns nil where no approval can ask about it.
func (e *evaluator) newToken() *token {
	if !e.mayApprove {
		return nil
	}
	return &token{}
}

type namedToken struct {
	name  string
	token *token
}

func both(a, b *token) *token {
	if a == b || a == nil || b == nil {
		return a
	}
	return &token{parent: a, other: b}
}

func (t *token) field(name string) *token {
	if t == nil {
		return nil
	}
	for _, known := range t.fields {
		if known.name == name {
			return known.token
		}
	}
	var child *token
	if t.other != nil {
		child = both(t.parent.field(name), t.other.field(name))
	} else {
		child = &token{parent: t, every: t.every.field(name)}
	}
	t.fields = append(t.fields, namedToken{name, child})
	return child
}

// approvals is what a person has seen on every path to the current statement.
type approvals struct {
	seen []*token
	// asked is set if some approval lies on every path, whatever it showed.
	asked   gate
	version int32
}

// outcome is what one branch added to the approvals.
type outcome struct {
	seen  []*token
	asked gate
}

func (a *approvals) see(t *token, by gate) {
	if t == nil || t.seen {
		return
	}
	t.seen, t.gate, a.seen = true, by, append(a.seen, t)
	a.version++
	if t.other != nil {
		a.see(t.parent, by)
		a.see(t.other, by)
	}
}

func (a *approvals) covers(t *token) bool {
	if t == nil || len(a.seen) == 0 {
		return false
	}
	if t.coveredAt != a.version {
		t.covered, t.coveredAt = true, a.version
		switch {
		case t.seen:
		case a.covers(t.every):
			t.gate = t.every.gate
		case a.covers(t.parent) && (t.other == nil || a.covers(t.other)):
			t.gate = t.parent.gate
		default:
			t.covered = false
		}
	}
	return t.covered
}

// coversPart reports whether a field of the content is approved, though not all of it.
func (a *approvals) coversPart(t *token) bool {
	if t == nil || a.covers(t) {
		return false
	}
	if t.partlyAt != a.version {
		if t.partlyAt = a.version; t.other != nil {
			t.partly = a.coversPart(t.parent) || a.coversPart(t.other)
		} else {
			t.partly = a.coversPart(t.every) ||
				slices.ContainsFunc(t.fields, func(f namedToken) bool { return a.covers(f.token) || a.coversPart(f.token) })
		}
	}
	return t.partly
}

// stamp writes the approvals so far into a value of type t, for use outside the body.
func (a *approvals) stamp(v *value, t *types.Type) *value {
	if len(a.seen) == 0 || v == nil {
		return v
	}
	if t.Base().Is(types.Record) && slices.ContainsFunc(v.all(), func(s strand) bool { return a.coversPart(s.token) }) {
		var fields []field
		for _, member := range t.Base().Members() {
			fields = append(fields, field{member.Name, a.stamp(narrowed(v.field(member.Name), member.Type), member.Type)})
		}
		return v.memory.record(nil, fields, v.prompt)
	}
	return v.transform(func(s strand) strand {
		if a.covers(s.token) {
			s = s.after(effect{set: approved}, same)
			s.gate = s.token.gate
		}
		return s
	})
}

// branch runs code that may not run, and undoes its approvals.
func (a *approvals) branch(run func()) outcome {
	depth, asked := len(a.seen), a.asked
	run()
	result := outcome{slices.Clone(a.seen[depth:]), a.asked}
	for _, t := range result.seen {
		t.seen = false
	}
	if len(result.seen) > 0 {
		a.version++
	}
	a.seen, a.asked = a.seen[:depth], asked
	return result
}

// join keeps what all the branches that go on have approved, each in its own way.
func (a *approvals) join(outcomes []outcome) {
	var shared []*token
	for _, o := range outcomes {
		shared = append(shared, o.seen...)
	}
	for _, o := range outcomes {
		a.branch(func() {
			for _, t := range o.seen {
				a.see(t, t.gate)
			}
			shared = slices.DeleteFunc(shared, func(t *token) bool { return !a.covers(t) })
		})
	}
	for _, t := range shared {
		a.see(t, t.gate)
	}
	if len(outcomes) > 0 && !slices.ContainsFunc(outcomes, func(o outcome) bool { return o.asked == nil }) {
		a.asked = cmp.Or(a.asked, outcomes[0].asked)
	}
}
