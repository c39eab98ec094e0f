package authority

import (
	"fmt"
	"slices"
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/project/config"
	"touba-ls/checker/reach"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// Warnings returns what one of the user's modules needs and is not granted, in no
// particular order. What a package needs is shown on the import that brings it in.
// The caller must not change the list.
func (a *Authority) Warnings(m *types.Module) []diag.Diagnostic {
	if !a.Known() || m.Package != nil || m.Name == "" {
		return nil
	}
	kept := a.current()
	all, known := kept.warnings[m]
	if known {
		return all
	}
	for _, s := range m.Symbols {
		if HasNeeds(s) {
			all = append(all, a.unmet(s)...)
		}
	}
	for s, imported := range kept.linked.BroughtIn(reach.PackageImports(m)) {
		// A package that imports the user's module does not make its tools the package's.
		if s.Module.Package == nil {
			continue
		}
		for _, d := range a.unmet(s) {
			d.Related = append(d.Related, diag.Note{Location: d.Location, Message: "the package asks for it here"})
			d.Location, d.Label = imported.At, ""
			d.Message = fmt.Sprintf("in package `%s`: %s", s.Module.Package.Name, d.Message)
			all = append(all, d)
		}
	}
	kept.warnings[m] = all
	return all
}

func (a *Authority) unmet(s *types.Symbol) []diag.Diagnostic {
	if s.Module.Declared(s.Name) != s {
		return nil // A second declaration of a name has its error.
	}
	granted, listed := a.Granted(s.Reference())
	missing := slices.DeleteFunc(a.Needs(s), func(n Need) bool { return slices.Contains(granted, n.Right) })
	if s.Kind == syntax.KindAgent {
		return a.unscoped(s, missing, listed)
	}
	binding := a.Manifest.Bindings[s.Reference()]
	if binding == nil {
		return []diag.Diagnostic{a.unbound(s)}
	}
	if !binding.HasHandler {
		return nil // Touba looks no further at such a binding.
	}
	var all []diag.Diagnostic
	for _, need := range missing {
		code, format, key := diag.ManifestGrantMissing, "`%s` requires `%s`, which the manifest does not grant it", "grants"
		switch need.Kind {
		case Secret:
			code, format, key = diag.ManifestSecretMissing, "`%s` needs the secret `%s`, which its binding in the manifest does not list", "secrets"
		case Memory:
			code, format, key = diag.ManifestMemoryAccessMissing, "`%s` needs `%s`, which its binding in the manifest does not list", "memories"
		}
		all = append(all, diag.Diagnostic{
			Location: s.At(need.Span), Code: code, Severity: diag.Warning, Message: fmt.Sprintf(format, s.Name, need.Name),
			Label: "not granted", Detail: "The runtime will refuse each call of this tool.",
			Help:    []string{"whoever runs the program decides whether it goes into the binding's `" + key + "`"},
			Related: []diag.Note{{Location: binding.Location, Message: "the binding is here"}},
		})
	}
	return all
}

func (a *Authority) unbound(tool *types.Symbol) diag.Diagnostic {
	d := diag.Diagnostic{
		Location: tool.Location(), Code: diag.ManifestBindingMissing, Severity: diag.Warning,
		Message: fmt.Sprintf("the manifest has no binding for `%s`", tool.Reference()),
		Detail:  "Nothing runs for this tool, so each call fails.",
		Help:    []string{"`touba prepare --mode write` adds a binding, which grants nothing yet"},
		Related: []diag.Note{a.manifestNote()},
	}
	if slices.ContainsFunc(a.Fragments, func(bindings map[string]*config.Binding) bool { return bindings[tool.Reference()] != nil }) {
		d.Help = []string{"a binding fragment has one; `touba prepare --mode write` merges it into the manifest"}
	}
	return d
}

func (a *Authority) unscoped(agent *types.Symbol, missing []Need, listed bool) (all []diag.Diagnostic) {
	warn := func(code diag.Code, at Need, message string) {
		all = append(all, diag.Diagnostic{
			Location: agent.At(at.Span), Code: code, Severity: diag.Warning, Message: "agent `" + agent.Name + "` reaches " + message,
			Detail:  "The runtime will refuse the tool whenever this agent is the one at work.",
			Help:    []string{"whoever runs the program decides what `agent_secret_scopes` lists for `" + agent.Reference() + "`"},
			Related: []diag.Note{a.manifestNote()},
		})
	}
	var handles []string
	for _, need := range missing {
		if handles = append(handles, need.Name); listed {
			warn(diag.ManifestAgentSecretScopeSecretMissing, need, "the secret `"+need.Name+"`, which its scope in the manifest does not list")
		}
	}
	if !listed && len(missing) > 0 {
		warn(diag.ManifestAgentSecretScopeMissing, missing[0],
			"`"+strings.Join(handles, "`, `")+"`, and the manifest has no secret scope for it")
	}
	return all
}

func (a *Authority) manifestNote() diag.Note {
	return diag.Note{Location: diag.Location{Anchor: a.File}, Message: "this is the manifest"}
}
