package audit

import (
	"cmp"
	"maps"
	"slices"

	"touba-ls/checker/authority"
	"touba-ls/checker/credential"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// holder returns a tool or an agent with its needs, and makes it part of the report.
func (a *auditor) holder(s *types.Symbol) *Holder {
	if h := a.holders[s]; h != nil {
		return h
	}
	h := &Holder{Declaration: declarationOf(s)}
	var granted []authority.Right
	otherwise := Unknown
	if a.Authority.Known() {
		granted, _ = a.Authority.Granted(h.Reference)
		binding := a.Authority.Manifest.Bindings[h.Reference]
		otherwise, h.Unbound = Refused, s.Kind == syntax.KindTool && (binding == nil || !binding.HasHandler)
	}
	for _, need := range a.Authority.Needs(s) {
		status := otherwise
		if slices.Contains(granted, need.Right) {
			status = Granted
		}
		h.Needs = append(h.Needs, Need{need.Right, status})
	}
	h.Needs, a.holders[s] = summed(h.Needs), h
	return h
}

// summed returns each right once, in order, and refused if it is refused anywhere.
func summed(needs []Need) (sum []Need) {
	statuses := map[authority.Right]Status{}
	for _, need := range needs {
		if statuses[need.Right] != Refused {
			statuses[need.Right] = need.Status
		}
	}
	for _, right := range slices.SortedFunc(maps.Keys(statuses), byRight) {
		sum = append(sum, Need{right, statuses[right]})
	}
	return sum
}

func byRight(a, b authority.Right) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
}

// describeHolders fills in the sections about the tools and agents met so far.
func (a *auditor) describeHolders(p *Program) {
	for _, s := range sortedSymbols(a.holders) {
		h, traits := a.holders[s], a.Flow.Traits(s)
		p.Holders = append(p.Holders, h)
		if traits.Network && !traits.EffectKnown {
			p.UnknownEffects = append(p.UnknownEffects, h.Declaration)
		}
		if traits.Sensitive != "" {
			p.UnconstrainedText = append(p.UnconstrainedText, textInputs(s)...)
		}
		if a.Authority.Known() {
			p.Unneeded = append(p.Unneeded, a.grantsBeyond(h.Reference, h.Needs)...)
		}
	}
	slices.SortFunc(p.Unneeded, func(a, b Grant) int { return cmp.Or(cmp.Compare(a.To, b.To), byRight(a.Right, b.Right)) })
	p.Unneeded = slices.Compact(p.Unneeded)
}

func (a *auditor) grantsBeyond(reference string, needs []Need) (grants []Grant) {
	granted, _ := a.Authority.Granted(reference)
	for _, right := range granted {
		if !slices.ContainsFunc(needs, func(n Need) bool { return n.Right == right }) {
			// These words are the manifest's alone, and somebody may have pasted a secret there.
			right.Name = credential.Hide(right.Name)
			grants = append(grants, Grant{credential.Hide(reference), right})
		}
	}
	return grants
}

// strayGrants returns what is granted to tools and agents that the program does not have.
func (a *auditor) strayGrants() (grants []Grant) {
	if !a.Authority.Known() {
		return nil
	}
	manifest := a.Authority.Manifest
	for _, reference := range slices.AppendSeq(slices.Collect(maps.Keys(manifest.Bindings)), maps.Keys(manifest.AgentSecretScopes)) {
		if a.holders[lookUp(a.Program, reference)] == nil {
			grants = append(grants, a.grantsBeyond(reference, nil)...)
		}
	}
	return grants
}

// textInputs returns where a tool takes Text with neither a format nor a length.
// A record that comes twice is listed once.
func textInputs(tool *types.Symbol) (inputs []TextInput) {
	seen := map[*types.Type]bool{}
	var visit func(members []*types.Var, prefix string)
	visit = func(members []*types.Var, prefix string) {
		for _, member := range members {
			switch t := member.Type.Base(); {
			case t == types.Text && !constrained(member):
				inputs = append(inputs, TextInput{tool.Reference(), prefix + member.Name, member.Location()})
			case t.Is(types.Record) && t != types.Approval && !seen[t]:
				seen[t] = true
				visit(t.Members(), prefix+member.Name+".")
			}
		}
	}
	visit(tool.Signature().Members, "")
	return inputs
}

func constrained(v *types.Var) bool {
	for field := range syntax.All[*syntax.Field](v.Owner.Decl.Block) {
		if field.Name.Span == v.Span {
			return len(field.Constraints) > 0
		}
	}
	return false
}
