package config

import (
	"path"
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
)

// Project is the file at the root of an application.
type Project struct {
	// Packages holds the paths of the registered package files.
	Packages         []Path
	BindingFragments []Path
	ResourceBindings []Path
	// Profiles holds the names of the run profiles, or Touba's default ones.
	Profiles    []string
	Entry       string
	EntrySpan   source.Span
	Entrypoints []string
}

// ReadProject reads a project file.
func ReadProject(file *source.File) (*Project, *diag.Diagnostic) {
	r, root := open(file, diag.Error, diag.ProjectConfigInvalid, diag.ProjectConfigFieldUnknown)
	r.closed(root, "project_version", "language", "sdk", "artifact_layout", "run_profiles",
		"entry", "entrypoints", "packages", "configuration")
	configuration := r.closed(root.get("configuration"), "binding_fragments", "resource_bindings", "ownership",
		"contexts", "fragment_baselines", "package_contracts", "tool_policies")
	r.oneOf(root, "project_version", "touba-project-v1")
	r.language(root)
	r.oneOf(root, "artifact_layout", "touba-artifacts-v1")
	r.as(configuration.get("ownership"), text)

	entries := r.under(diag.ProjectEntrypointsInvalid)
	project := &Project{
		Profiles:         r.profiles(root.get("run_profiles")),
		Entry:            entries.entry(root.get("entry")),
		Entrypoints:      entries.entrypoints(root.get("entrypoints")),
		Packages:         r.registrations(root.get("packages")),
		BindingFragments: r.paths(configuration.get("binding_fragments")),
		ResourceBindings: r.paths(configuration.get("resource_bindings")),
	}
	if project.Entry != "" {
		project.EntrySpan = root.get("entry").span
	}
	return project, r.problem()
}

func (r reader) language(root *node) {
	switch strings.ToLower(root.get("language").string()) {
	case "javascript", "js":
		r.oneOf(root, "sdk", "@touba/sdk")
	case "python", "py":
		r.oneOf(root, "sdk", "touba-sdk")
	default:
		r.oneOf(root, "language", "javascript", "python")
	}
}

func (r reader) profiles(n *node) []string {
	var names []string
	for _, profile := range r.each(n, object, object) {
		// The name becomes a folder under .touba/build, so a bad one is left out.
		if !isLowerName(profile.key) {
			r.fail(profile.keySpan,
				"the name of a run profile must start with a lower-case letter, and hold only such letters, digits, `_` and `-`")
			continue
		}
		names = append(names, profile.key)
		if r.as(profile.get("require_supply_chain_lock"), boolean).isTrue() {
			r.required(profile, "supply_chain_lock", text)
		}
		r.as(profile.get("supply_chain_lock"), text)
		r.as(profile.get("hardened_profile"), text)
	}
	if len(names) > 0 {
		return names
	}
	if n != nil {
		r.want(n, "left out, or hold at least one profile")
	}
	return []string{"pure", "dev", "prod"}
}

func (r reader) entry(n *node) string {
	if _, valid := parseReference(n.string()); n != nil && !valid {
		r.want(n, `a reference such as "strategy:shop.billing/Run"`)
		return ""
	}
	return n.string()
}

func (r reader) entrypoints(n *node) []string {
	var references []string
	seen := map[string]bool{}
	for _, item := range r.as(n, array).children() {
		switch entry := r.entry(item); {
		case entry == "":
		case strings.HasPrefix(entry, "agent:"):
			r.fail(item.span, "an agent cannot be an entry point", "list a strategy that calls the agent")
		case seen[entry]:
			r.fail(item.span, "`entrypoints` already lists this reference")
		default:
			seen[entry] = true
			references = append(references, entry)
		}
	}
	return references
}

func (r reader) registrations(n *node) []Path {
	var manifests []Path
	seen := map[string]bool{}
	for _, entry := range r.each(n, array, object) {
		manifest := r.required(entry, "manifest", text)
		r.as(entry.get("version"), text)
		r.as(entry.get("editable"), boolean)
		switch cleaned := path.Clean(manifest.string()); {
		case manifest == nil:
		case manifest.value == "":
			r.want(manifest, "the path of a `"+PackageFile+"`")
		case seen[cleaned]:
			r.under(diag.PackageNameConflict).fail(manifest.span, "`packages` already registers this package")
		default:
			seen[cleaned] = true
			manifests = append(manifests, manifest.path())
		}
	}
	return manifests
}
