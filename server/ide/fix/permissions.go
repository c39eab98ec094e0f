package fix

import (
	"fmt"
	"slices"

	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
	"touba-ls/server/ide/edit"
)

func (f *fixer) addUses(target *types.Symbol) {
	var change edit.Change
	change.AddClause(f.symbol, "uses "+target.Name)
	if f.allowReach(&change, f.symbol, target) {
		f.offer(fmt.Sprintf("Add `uses %s` to `%s`", target.Name, f.symbol.Name), &change)
	}
}

func (f *fixer) addScope(missing *types.MissingScope) {
	var change edit.Change
	if change.AddScope(missing.Owner, missing.Access) {
		f.offerUntried(fmt.Sprintf("Add `%s` to `%s`", edit.ScopeLine(missing.Access), missing.Owner.Name), &change)
	}
}

func (f *fixer) addCapability(capability string) {
	var change edit.Change
	if listed := f.symbol.Signature().Capabilities; len(listed) > 0 {
		change.Insert(f.symbol, listed[len(listed)-1].End, ", "+capability)
	} else {
		change.AddClause(f.symbol, "requires "+capability)
	}
	f.offer(fmt.Sprintf("Add `requires %s` to `%s`", capability, f.symbol.Name), &change)
}

func (f *fixer) admitCaller(refused *types.ForbiddenCaller) {
	var change edit.Change
	clause := types.CallableByLine(refused.Agent, refused.Caller)
	change.AddClause(refused.Agent, clause)
	// A package cannot depend on the application that uses it.
	if pkg := refused.Agent.Module.Package; (pkg == nil || pkg == f.module.Package) && change.AllowCall(refused.Caller, refused.Agent) {
		f.offerUntried(fmt.Sprintf("Add `%s` to `%s`", clause, refused.Agent.Name), &change)
	}
}

// allowCall adds all that a new call from caller to target needs, there and elsewhere.
func (f *fixer) allowCall(change *edit.Change, caller, target *types.Symbol) bool {
	return change.AllowCall(caller, target) && f.allowReach(change, caller, target)
}

// allowReach gives each agent that reaches caller the scopes that it needs to reach target too.
func (f *fixer) allowReach(change *edit.Change, caller, target *types.Symbol) bool {
	accesses := target.Accesses()
	if len(accesses) == 0 {
		return true
	}
	seen := map[*types.Symbol]bool{caller: true}
	for pending := []*types.Symbol{caller}; len(pending) > 0; pending = pending[1:] {
		reached := pending[0]
		if reached.Kind == syntax.KindAgent {
			if slices.ContainsFunc(accesses, func(access types.Access) bool { return !change.AddScope(reached, access) }) {
				return false
			}
			continue
		}
		for _, user := range mentioning(reached) {
			if !seen[user] && user.Signature().Lists(reached) {
				seen[user], pending = true, append(pending, user)
			}
		}
	}
	return true
}

// mentioning returns the declarations of the whole program that name target.
func mentioning(target *types.Symbol) (found []*types.Symbol) {
	home := target.Module
	for _, m := range append([]*types.Module{home}, home.Program.Importers(home)...) {
		if m.Lookup(target.Name) == target {
			found = append(found, mentioningIn(m, target.Name)...)
		}
	}
	return found
}

func mentioningIn(m *types.Module, name string) (found []*types.Symbol) {
	for _, s := range m.Symbols {
		if slices.ContainsFunc(s.Decl.Mentions, func(mention syntax.Mention) bool { return mention.Name == name }) {
			found = append(found, s)
		}
	}
	return found
}

// mentionsAs reports whether a declaration names something in this role.
func mentionsAs(s *types.Symbol, name string, role syntax.Role) bool {
	return slices.ContainsFunc(s.Decl.Mentions, func(m syntax.Mention) bool { return m.Name == name && m.Role == role })
}
