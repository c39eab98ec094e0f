// Package authority compares what tools and agents need with what a manifest
// grants. It opens no file, and never proposes a grant.
package authority

import (
	"iter"
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/project/config"
	"touba-ls/checker/reach"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// Authority is what a host has written down for one program. With only its
// Program set, it stands for a program whose grants are unknown.
type Authority struct {
	Program *types.Program
	// File is the manifest, and nil without one. Manifest is nil then too.
	File     *source.File
	Manifest *config.Manifest
	// Malformed is set if Manifest is only what could be read of the file.
	Malformed bool
	// Fragments holds the bindings of each binding fragment. They grant nothing
	// until they are merged into the manifest.
	Fragments []map[string]*config.Binding

	kept kept
}

// kept is good for one version of the program.
type kept struct {
	version int
	// linked leads to tools and agents, and used to the tools that have secrets.
	linked, used *reach.Index
	warnings     map[*types.Module][]diag.Diagnostic
}

func (a *Authority) current() *kept {
	if version := a.Program.Version(); a.kept.version != version {
		a.kept = kept{
			version:  version,
			linked:   reach.New(reach.Linked, HasNeeds),
			used:     reach.New(usedBy, func(s *types.Symbol) bool { return len(s.Signature().Secrets) > 0 }),
			warnings: map[*types.Module][]diag.Diagnostic{},
		}
	}
	return &a.kept
}

// HasNeeds reports whether a declaration is of a kind that a manifest grants to.
func HasNeeds(s *types.Symbol) bool {
	return s.Name != "" && (s.Kind == syntax.KindTool || s.Kind == syntax.KindAgent)
}

// usedBy does not enter an agent, which works under a scope of its own.
func usedBy(s *types.Symbol) iter.Seq[*types.Symbol] {
	return func(yield func(*types.Symbol) bool) {
		if s.Kind == syntax.KindAgent {
			return
		}
		for _, use := range s.Signature().Uses {
			if use.Target.Kind.Callable() && !yield(use.Target) {
				return
			}
		}
	}
}

// Known reports whether there is a manifest to judge by.
func (a *Authority) Known() bool { return a.Manifest != nil && !a.Malformed }

// Effect tells whether a binding marks a tool as an outside write, and whether
// any has a contract for it.
func (a *Authority) Effect(tool *types.Symbol) (externalWrite, known bool) {
	read := func(bindings map[string]*config.Binding) {
		if binding := bindings[tool.Reference()]; binding != nil {
			externalWrite, known = externalWrite || binding.ExternalWrite, known || binding.EffectKnown
		}
	}
	if a.Manifest != nil {
		read(a.Manifest.Bindings)
	}
	for _, fragment := range a.Fragments {
		read(fragment)
	}
	return externalWrite, known
}

// Kind is a sort of Right.
type Kind string

// The sorts of right.
const (
	Capability Kind = "capability"
	Secret     Kind = "secret"
	Memory     Kind = "memory"
)

// Right is one thing that a manifest can grant.
type Right struct {
	Kind Kind `json:"kind"`
	// Name is a capability, the handle of a secret, or a memory's reference and its access.
	Name string `json:"name"`
}

func memoryRight(reference, access string) Right { return Right{Memory, reference + " " + access} }

// Need is a right, with the place in a declaration that asks for it.
type Need struct {
	Right
	Span source.Span
}

// Needs returns, once each, what a tool asks for, or the secrets that an agent reaches.
func (a *Authority) Needs(s *types.Symbol) (needs []Need) {
	add := func(right Right, at source.Span) {
		if !slices.ContainsFunc(needs, func(n Need) bool { return n.Right == right }) {
			needs = append(needs, Need{right, at})
		}
	}
	sig := s.Signature()
	if s.Kind == syntax.KindAgent {
		for _, use := range sig.Uses {
			for _, handle := range a.secretsUnder(use.Target) {
				add(Right{Secret, handle}, use.Span)
			}
		}
		return needs
	}
	// A misspelt word has its error, and needs no grant.
	for _, word := range sig.Capabilities {
		if slices.Contains(types.Capabilities, word.Name) {
			add(Right{Capability, word.Name}, word.Span)
		}
	}
	for _, handle := range sig.Secrets {
		if syntax.IsSecretName(handle.Name) {
			add(Right{Secret, handle.Name}, handle.Span)
		}
	}
	for _, access := range sig.Memories {
		add(memoryRight(access.Memory.Reference(), access.Mode), access.Span)
	}
	return needs
}

func (a *Authority) secretsUnder(s *types.Symbol) (handles []string) {
	if !s.Kind.Callable() {
		return nil
	}
	for tool := range a.current().used.From(s) {
		for _, handle := range tool.Signature().Secrets {
			if syntax.IsSecretName(handle.Name) {
				handles = append(handles, handle.Name)
			}
		}
	}
	slices.Sort(handles)
	return handles
}

// Granted returns what the manifest gives to the tool or the agent with this
// reference, and whether it has an entry for it. The grants must be Known.
func (a *Authority) Granted(reference string) (rights []Right, listed bool) {
	handles, listed := a.Manifest.AgentSecretScopes[reference]
	if binding := a.Manifest.Bindings[reference]; binding != nil {
		for _, word := range binding.Grants {
			rights = append(rights, Right{Capability, word})
		}
		for _, access := range binding.Memories {
			rights = append(rights, memoryRight(access.Ref, access.Access))
		}
		handles, listed = binding.Secrets, true
	}
	for _, handle := range handles {
		rights = append(rights, Right{Secret, handle})
	}
	return rights, listed
}

// Linked returns the tools and agents that a module declares or takes from
// packages, directly or not, in no particular order.
func (a *Authority) Linked(m *types.Module) []*types.Symbol {
	var roots []*types.Symbol
	for _, imported := range reach.PackageImports(m) {
		roots = append(roots, imported.Symbol)
	}
	linked := slices.Collect(a.current().linked.From(roots...))
	for _, s := range m.Symbols {
		if HasNeeds(s) {
			linked = append(linked, s)
		}
	}
	return linked
}
