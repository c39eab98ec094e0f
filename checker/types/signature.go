package types

import (
	"slices"
	"strings"

	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
)

// Signature is what other declarations can see of one, with its names resolved.
// It is the same pointer for as long as none of that changes.
type Signature struct {
	// Members are the parameters, the fields or the members of an enum.
	Members []*Var
	// Result is the type after `gives`, or that of a constant.
	Result *Type
	// Gives spans the `gives` clause, and is empty without one.
	Gives source.Span

	Description string
	// Uses holds the `uses` lines that name something.
	Uses         []Use
	Capabilities []syntax.Ident
	// Approves is set on a tool with its own `human.approve` clause.
	Approves bool
	// Damaged is set if a syntax error may hide a part of the signature.
	Damaged bool

	*rareClauses
	memberIndex map[string]int
	names       nameReads
	verifiedAt  int
}

// rareClauses are kept apart, since most signatures can share the empty ones.
type rareClauses struct {
	Responsibility string
	// Memories holds a tool's accesses, or the scopes of anything else.
	Memories []Access
	Secrets  []syntax.Ident
	Callers  []Caller
	// A faulty clause has its own error, and what it was meant to allow gets none.
	faultyCallers, faultyMemories bool
}

var (
	noRareClauses = new(rareClauses)
	noSignature   = newSignature(false)
)

func newSignature(damaged bool) *Signature {
	return &Signature{Damaged: damaged, rareClauses: noRareClauses}
}

// rare returns the signature's own rare clauses, to write to.
func (s *Signature) rare() *rareClauses {
	if s.rareClauses == noRareClauses {
		s.rareClauses = new(rareClauses)
	}
	return s.rareClauses
}

// Use is a `uses` line; the span is that of the name.
type Use struct {
	source.Span
	Target *Symbol
}

// Access is a memory with `read` or `write`; the span is that of the clause.
type Access struct {
	source.Span
	Memory *Symbol
	Mode   string
}

// Caller is a `callable_by` clause, by identity.
type Caller struct{ Kind, Module, Name string }

// HasGives reports whether there is a `gives` clause, even of an unknown type.
func (s *Signature) HasGives() bool { return s.Gives.End > 0 }

// Member returns the member with this name, or nil.
func (s *Signature) Member(name string) *Var {
	if i := s.MemberIndex(name); i >= 0 {
		return s.Members[i]
	}
	return nil
}

// MemberIndex returns the position of a name in Members, or -1.
func (s *Signature) MemberIndex(name string) int {
	if s.memberIndex == nil {
		return slices.IndexFunc(s.Members, func(v *Var) bool { return v.Name == name })
	}
	return s.memberIndex[name] - 1
}

// addMember lets a repeated name take the place of the earlier one, as Touba does.
func (s *Signature) addMember(v *Var) {
	const longestScanned = 16
	if i := s.MemberIndex(v.Name); i >= 0 {
		s.Members[i] = v
		return
	}
	s.Members = append(s.Members, v)
	if len(s.Members) > longestScanned {
		if s.memberIndex == nil {
			s.memberIndex = map[string]int{}
		}
		for i := len(s.memberIndex); i < len(s.Members); i++ {
			s.memberIndex[s.Members[i].Name] = i + 1
		}
	}
}

// Requires reports whether a tool asks for a capability.
func (s *Signature) Requires(capability string) bool {
	return slices.ContainsFunc(s.Capabilities, func(c syntax.Ident) bool { return c.Name == capability })
}

// Lists reports whether target is on a `uses` line.
func (s *Signature) Lists(target *Symbol) bool {
	return slices.ContainsFunc(s.Uses, func(u Use) bool { return u.Target == target })
}

// Holds reports whether there is a clause for this memory and mode.
func (s *Signature) Holds(access Access) bool {
	return slices.ContainsFunc(s.Memories, access.same)
}

func (a Access) same(b Access) bool { return a.Memory == b.Memory && a.Mode == b.Mode }

// Admits reports whether an agent's `callable_by` lists caller.
func (s *Signature) Admits(caller *Symbol) bool {
	return slices.Contains(s.Callers, Caller{caller.Kind.String(), caller.Module.Name, caller.Name})
}

// Signature returns the item's signature, which is empty for kinds that have none.
func (s *Symbol) Signature() *Signature {
	if !s.Kind.Declares() {
		return noSignature
	}
	if sig, epoch := s.signature, s.Module.Program.epoch; sig == nil || sig.verifiedAt != epoch {
		if sig == nil || !sig.names.hold(s.Module, sig.verifiedAt) {
			s.signature = resolveSignature(s)
		}
		s.signature.verifiedAt = epoch
	}
	return s.signature
}

// resolveSignature reports nothing: the declaration's own check does.
func resolveSignature(s *Symbol) *Signature {
	sig := newSignature(headDamaged(s.Decl))
	names := make(nameReads, 0, recentReads)
	lookup := func(name string) (found *Symbol) {
		names, found = names.lookup(s.Module, name)
		return found
	}
	member := func(kind VarKind, name syntax.Ident, t *Type) *Var {
		v := &Var{Ident: name, Kind: kind, Owner: s, Type: t}
		if !name.Missing() {
			sig.addMember(v)
		}
		return v
	}
	sig.Result = resolveType(s.Decl.Type, lookup)
	for _, line := range s.Decl.Block {
		switch line := line.(type) {
		case *syntax.Field:
			field := member(Field, line.Name, resolveType(line.Type, lookup))
			field.HasDefault = line.Default != nil
			field.contract, _ = readContract(line, field.Type)
		case *syntax.Member:
			member(EnumMember, line.Ident, s.typ)
		case *syntax.Takes:
			for _, param := range line.Params {
				member(Parameter, param.Name, resolveType(param.Type, lookup))
			}
		case *syntax.Gives:
			if !sig.HasGives() {
				sig.Gives, sig.Result = line.Span, resolveType(line.Type, lookup)
			}
		case *syntax.Description:
			sig.Description = trimmed(line.Text)
		case *syntax.Responsibility:
			sig.rare().Responsibility = trimmed(line.Text)
		case *syntax.Uses:
			if target := lookup(line.Name.Name); target != nil && target != unresolved {
				sig.Uses = append(sig.Uses, Use{line.Name.Span, target})
			}
		case *syntax.MemoryAccess:
			memory := lookup(line.Name.Name)
			if memory == nil || memory.Kind != syntax.KindMemory || !slices.Contains(AccessModes, line.Access.Name) {
				sig.rare().faultyMemories = true
			} else if access := (Access{line.Span, memory, line.Access.Name}); !sig.Holds(access) {
				sig.rare().Memories = append(sig.rare().Memories, access)
			}
		case *syntax.Requires:
			sig.Capabilities = append(sig.Capabilities, line.Names...)
		case *syntax.Secrets:
			sig.rare().Secrets = append(sig.rare().Secrets, line.Names...)
		case *syntax.CallableBy:
			if caller, ok := resolveCaller(line, lookup); ok {
				sig.rare().Callers = append(sig.rare().Callers, caller)
			} else {
				sig.rare().faultyCallers = true
			}
		case *syntax.Approval:
			sig.Approves = true
		}
	}
	sig.names = append(sig.names, names...)
	return sig
}

func trimmed(text *syntax.Literal) string {
	if text == nil {
		return ""
	}
	return strings.TrimSpace(text.Value)
}

func resolveType(written *syntax.Type, lookup func(string) *Symbol) *Type {
	switch {
	case written == nil:
		return nil
	case written.Elem == nil:
		return namedType(written.Name.Name, lookup(written.Name.Name))
	case written.Name.Name == "List":
		return ListOf(resolveType(written.Elem, lookup))
	}
	return OptionalOf(resolveType(written.Elem, lookup))
}

// namedType lets a declared type, and no other declaration, hide a built-in one.
func namedType(name string, found *Symbol) *Type {
	if found != nil && found.typ != nil {
		return found.typ
	}
	return Builtin(name)
}

func resolveCaller(clause *syntax.CallableBy, lookup func(string) *Symbol) (Caller, bool) {
	caller := Caller{clause.Kind.Name, clause.Module.Name, clause.Name.Name}
	if !slices.Contains(CallerKinds, caller.Kind) {
		return caller, false
	}
	if clause.Module.Missing() {
		found := lookup(caller.Name)
		if found == nil || found.Kind.String() != caller.Kind {
			return caller, false
		}
		caller.Module = found.Module.Name
	}
	return caller, true
}
