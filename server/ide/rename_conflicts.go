package ide

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// checkBindings says why, in the object's own program, a rename would not keep what every name means.
func checkBindings(object types.Object, name string) error {
	if s, ok := object.(*types.Symbol); ok {
		return symbolConflict(s, name)
	}
	v := object.(*types.Var)
	if inBody(v) {
		if err := localConflict(v, name); err != nil {
			return err
		}
	}
	if isLocal(v) {
		return nil
	}
	return memberConflict(v, name)
}

func clash(name string, in *types.Symbol, at syntax.Node) error {
	return fmt.Errorf("`%s` is already in use (%s); choose another name", name, placeOf(in, at))
}

func capture(name string, in *types.Symbol, at syntax.Node) error {
	return fmt.Errorf("the `%s` at %s would change its meaning; choose another name", name, placeOf(in, at))
}

func twice(name string, in *types.Symbol, at syntax.Node) error {
	return fmt.Errorf("`%s` is declared twice (%s), so a use could mean either; change one of the two by hand", name, placeOf(in, at))
}

func symbolConflict(target *types.Symbol, name string) error {
	for _, m := range target.Module.Program.Modules() {
		if err := cmp.Or(importConflict(target, m, name), scopeConflict(target, m, name)); err != nil {
			return err
		}
	}
	return nil
}

// importConflict looks at the lines that bring either name from the target's module.
func importConflict(target *types.Symbol, m *types.Module, name string) error {
	if line := m.ImportOf(name); line != nil && line.From() == target.Module {
		return capture(name, line.Symbol, line.Decl)
	}
	var ours, theirs *types.Import
	for _, line := range m.Imports() {
		switch {
		case !slices.ContainsFunc(line.Decl.Imported, func(imported syntax.Ident) bool { return imported.Name == target.Name }):
		case line.From() == target.Module:
			ours = line
		default:
			theirs = line
		}
	}
	switch own := m.Declared(target.Name); {
	case theirs != nil && (ours != nil || m == target.Module):
		return twice(target.Name, theirs.Symbol, theirs.Decl)
	case ours != nil && own != nil && m != target.Module:
		return twice(target.Name, own, own.Decl)
	}
	return nil
}

func scopeConflict(target *types.Symbol, m *types.Module, name string) error {
	inScope := m == target.Module || m.Lookup(target.Name) == target
	if other := m.Declared(name); inScope && other != nil {
		return clash(name, other, other.Decl)
	}
	if line := m.ImportOf(name); inScope && line != nil {
		return clash(name, line.Symbol, line.Decl)
	}
	for _, s := range m.Symbols {
		if m == target.Module && s != target && s.Name == target.Name {
			return twice(s.Name, s, s.Decl)
		}
		for i := 0; inScope && i < len(s.Decl.Mentions); i++ {
			if mention := s.Decl.Mentions[i]; mention.Name == name {
				return capture(name, s, mention.Ident)
			}
		}
		for _, clause := range callerClauses(s) {
			if clause.Name.Name == name && (inScope && clause.Module.Missing() || namesCaller(clause, target)) {
				return capture(name, s, clause)
			}
		}
		// Only an import or a dotted caller can name what is not in scope.
		if inScope || s.Kind == syntax.KindImport || s.Kind == syntax.KindAgent || s.Kind == syntax.KindInvalid {
			if err := cmp.Or(hiddenUse(s, target.Name), hiddenUse(s, name)); err != nil {
				return err
			}
		}
	}
	return unreadableUse(m, target.Name)
}

func memberConflict(v *types.Var, name string) error {
	if other := v.Owner.Signature().Member(name); other != nil {
		return clash(name, v.Owner, other)
	}
	for _, m := range v.Owner.Module.Program.Modules() {
		if err := unreadableUse(m, v.Name); err != nil {
			return err
		}
		for _, word := range [...]string{v.Name, name} {
			for s := range spelling(m, word) {
				if !mayUse(s, v) {
					continue
				}
				if err := cmp.Or(hiddenUse(s, word), looseLabel(s, v, name)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// looseLabel finds a label that means nothing now, but would mean the member
// under its new name, or may be meant for it under the old one.
func looseLabel(s *types.Symbol, member *types.Var, name string) (err error) {
	info := s.Info()
	check := func(label syntax.Ident, kind types.VarKind, owner *types.Symbol) {
		if err == nil && label.Name == name && kind == member.Kind && owner == member.Owner {
			err = capture(name, s, label)
		}
	}
	checkField := func(label syntax.Ident, base syntax.Expr) {
		if t := info.TypeOf(base); t != nil {
			check(label, types.Field, t.Symbol)
		} else if err == nil && member.Kind == types.Field && (label.Name == member.Name || label.Name == name) {
			err = fmt.Errorf("an error leaves it unknown which field the `%s` at %s is; mend that first", label.Name, placeOf(s, label))
		}
	}
	syntax.Inspect(s.Decl, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Select:
			if base, ok := node.X.(*syntax.Name); ok && base.Capitalised() {
				check(node.Name, types.EnumMember, s.Module.Lookup(base.Name))
			} else if s.Kind != syntax.KindTrigger {
				checkField(node.Name, node.X)
			}
		case *syntax.Record:
			for _, field := range node.Fields {
				check(field.Label, types.Field, s.Module.Lookup(node.Type.Name))
			}
		case *syntax.Copy:
			for _, field := range node.Fields {
				checkField(field.Label, node.Base)
			}
		case *syntax.Case:
			check(node.Member, types.EnumMember, s.Module.Lookup(node.Enum.Name))
		}
		for with := range syntax.All[*syntax.With](syntax.BlockOf(node)) {
			check(with.Label, types.Parameter, s.Module.Lookup(syntax.ReceiverOf(node).Name))
		}
		return true
	})
	return err
}

func localConflict(v *types.Var, name string) error {
	s := v.Owner
	if s.Decl.Damage == syntax.BrokenLayout {
		return fmt.Errorf("the indentation of `%s` has an error (%s), so it is unknown where `%s` is visible; mend that first",
			s.Name, placeOf(s, s.Decl), v.Name)
	}
	if err := cmp.Or(hiddenUse(s, v.Name), hiddenUse(s, name)); err != nil {
		return err
	}
	for _, other := range slices.Concat(s.Signature().Members, s.Info().Locals) {
		switch {
		case other == v || other.Name != name && other.Name != v.Name || !hides(v, other) && !hides(other, v):
		case other.Name == name:
			return clash(name, s, other)
		default:
			return twice(v.Name, s, other)
		}
	}
	var err error
	syntax.Inspect(s.Decl, func(node syntax.Node) bool {
		if read, ok := node.(*syntax.Name); ok && read.Name == name && s.Info().VarOf(read) == nil && scopeOf(v).Covers(read.Span) {
			err = capture(name, s, read)
		}
		return err == nil
	})
	return err
}

func scopeOf(v *types.Var) source.Span {
	if v.Kind == types.Parameter {
		return v.Owner.Decl.Span
	}
	return v.Scope
}

// hides reports whether, under one name, inner would be refused or would take a read from outer.
func hides(inner, outer *types.Var) bool {
	if !scopeOf(outer).Touches(scopeOf(inner).Start) {
		return false
	}
	// Only a comprehension may reuse a visible name.
	if list, ok := introducerOf(inner).(*syntax.Comprehension); ok {
		return slices.ContainsFunc(inner.Owner.Info().Refs, func(ref types.Ref) bool {
			return ref.Target == outer && list.Covers(ref.Span) && (list.Collection == nil || !list.Collection.Range().Covers(ref.Span))
		}) && (outer.Kind == types.Parameter || !list.Covers(outer.Span))
	}
	switch introducerOf(outer).(type) {
	case *syntax.Comprehension, *syntax.Each:
		return false // Their scopes hold no statement.
	}
	return true
}

func introducerOf(v *types.Var) syntax.Node {
	path := v.Owner.Decl.PathTo(v.Start)
	return path[len(path)-1]
}

// hiddenUse refuses if a broken declaration holds the name where the checker could not tell what it means.
func hiddenUse(s *types.Symbol, name string) error {
	decl := s.Decl
	if decl.Damage == syntax.Intact {
		return nil
	}
	for start := 0; ; {
		i := strings.Index(decl.Text[start:], name)
		if i < 0 {
			return nil
		}
		word := wordAround(decl.Text, start+i)
		start = word.End
		path := decl.PathTo(word.Start)
		_, inString := path[len(path)-1].(*syntax.Literal)
		_, understood := s.Info().RefAt(word.Start)
		inComment := slices.ContainsFunc(decl.Comments, func(comment source.Span) bool { return comment.Covers(word) })
		if word.In(decl.Text) == name && !inString && !inComment && !understood {
			return fmt.Errorf("a syntax error could hide a use of `%s` (%s); mend that first", name, placeOf(s, word))
		}
	}
}

// unreadableUse refuses if a file that was refused whole holds the name.
func unreadableUse(m *types.Module, name string) error {
	if len(m.Symbols) > 0 || !strings.Contains(m.File.Source.Text, name) {
		return nil
	}
	return fmt.Errorf("%s cannot be read as Touba, and could hide a use of `%s`; mend that first",
		source.Printable(filepath.Base(m.Path())), name)
}
