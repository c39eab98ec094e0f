package config

import (
	"slices"
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
)

// Package is the file at the root of a package.
type Package struct {
	Name string
	// Exports tells where each exported reference is listed.
	Exports map[string]source.Span
	// Dependencies holds package names.
	Dependencies []Path
	Contexts     []Context
	// Handlers holds the proposed handlers, by tool reference.
	Handlers map[string]Handler
}

// Context is a procedure, in Markdown, that a package offers to agents.
type Context struct {
	ID, Description string
	Procedure       Path
	Resources       []Path
}

// Handler is an implementation that a package proposes for a tool. It grants nothing.
type Handler struct {
	Path                       string
	ExternalWrite, EffectKnown bool
}

// The keys of `exports`, and in the same order the kinds of their references.
var (
	exportKeys  = []string{"types", "defines", "functions", "tools", "skills", "agents", "strategies", "memories"}
	exportKinds = []string{"type", "constant", "function", "tool", "skill", "agent", "strategy", "memory"}
)

// ReadPackage reads a package file. Versions, digests and the presence of its
// files are the toolchain's to verify.
func ReadPackage(file *source.File) (*Package, *diag.Diagnostic) {
	r, root := open(file, diag.Error, diag.PackageSchemaMismatch, diag.PackageSchemaMismatch)
	r.forbiddenKeys(root)
	// The version comes before unknown keys, so that a file of another kind is never quoted.
	r.oneOf(root, "package_schema_version", "touba-package-v1", "touba-package-v2")
	r.closed(root, "package_schema_version", "name", "version", "touba", "exports", "dependencies", "files",
		"contexts", "handlers", "hosts", "description", "publisher", "license", "readme", "engines",
		"provenance", "contract_tests", "root")

	name := r.required(root, "name", text)
	if name != nil && !isPackageName(name.value) {
		r.under(diag.PackageNameInvalid).want(name, `two or more lower-case words joined by dots, such as "acme.sql-kit"`)
	}
	r.required(root, "version", text)
	toolchain := r.required(root, "touba", object)
	r.required(toolchain, "air_profile", text)
	r.under(diag.PackageAirProfileIncompatible).oneOf(toolchain, "air_profile", "touba-air-json-canonical-v1")
	r.required(toolchain, "runtime_compatibility", text)
	r.paths(root.get("files"))
	if root.get("root") != nil {
		r.oneOf(root, "root", ".")
	}

	exports := r.required(root, "exports", object)
	pkg := &Package{
		Name:         name.string(),
		Exports:      r.exports(exports, name.string()),
		Dependencies: r.dependencies(root.get("dependencies")),
		Contexts:     r.contexts(root.get("contexts")),
		Handlers:     r.handlers(root.get("handlers")),
	}
	hosts := r.each(root.get("hosts"), array, object)
	if exports != nil && len(pkg.Exports)+len(pkg.Contexts)+len(hosts) == 0 {
		r.under(diag.PackageExportMissing).fail(exports.keySpan, "the package offers nothing: it needs an export, a context or a host")
	}
	return pkg, r.problem()
}

func (r reader) forbiddenKeys(root *node) {
	for _, member := range root.members {
		switch member.key {
		case "binding", "bindings", "grant", "grants", "handler", "manifest", "secrets", "secret_values",
			"callable_by", "memory_scopes", "permissions", "authority", "hooks", "postinstall":
			r.under(diag.PackageAuthorityFieldForbidden).fail(member.keySpan,
				"a package cannot carry authority, so it may not have `"+member.key+"`",
				"remove it: only the manifest of the application grants anything")
		case "registry", "registries", "registry_url":
			r.under(diag.PackageRegistryForbidden).fail(member.keySpan,
				"a package cannot choose a registry, so it may not have `"+member.key+"`")
		}
	}
}

func (r reader) exports(n *node, packageName string) map[string]source.Span {
	exports := map[string]source.Span{}
	moduleRoot := strings.ReplaceAll(packageName, "-", "_")
	for _, list := range r.closed(n, exportKeys...).children() {
		index := slices.Index(exportKeys, list.key)
		for _, item := range r.each(list, array, text) {
			ref, valid := parseReference(item.value)
			_, repeated := exports[item.value]
			switch {
			case index >= 0 && (!valid || ref.kind != exportKinds[index]):
				r.under(diag.PackageExportUnknownRef).want(item, `a reference of the form "`+exportKinds[index]+`:module/Name"`)
			case !strings.HasPrefix(ref.module+".", moduleRoot+"."):
				r.under(diag.PackageModuleOwnershipMismatch).fail(item.span,
					"this package can export only from the module `"+moduleRoot+"` and the modules below it")
			case repeated:
				r.under(diag.PackageNameConflict).fail(item.span, "`"+item.value+"` is exported twice")
			}
			// A misplaced export still counts, or each of its imports would be a second error.
			if valid && !repeated {
				exports[item.value] = item.span
			}
		}
	}
	return exports
}

func (r reader) dependencies(n *node) []Path {
	var names []Path
	for _, dependency := range r.as(n, object).children() {
		// The name becomes a folder under packages/, so a bad one is left out.
		if !isPackageName(dependency.key) {
			r.under(diag.PackageNameInvalid).fail(dependency.keySpan,
				`each key of `+"`dependencies`"+` must be a package name, such as "acme.sql-kit"`)
			continue
		}
		r.as(dependency, text)
		names = append(names, Path{dependency.key, dependency.keySpan})
	}
	return names
}

func (r reader) contexts(n *node) []Context {
	var contexts []Context
	for _, entry := range r.each(n, array, object) {
		context := Context{
			ID:          r.required(entry, "id", text).string(),
			Description: r.required(entry, "description", text).string(),
			Procedure:   r.required(entry, "procedure", text).path(),
		}
		for _, resource := range r.as(entry.get("resources"), array).children() {
			if resource.is(text) {
				context.Resources = append(context.Resources, resource.path())
			}
		}
		contexts = append(contexts, context)
	}
	return contexts
}

func (r reader) handlers(n *node) map[string]Handler {
	handlers := map[string]Handler{}
	for _, entry := range r.each(n, array, object) {
		tool := r.required(entry, "tool", text)
		handler := Handler{Path: r.required(entry, "path", text).string()}
		handler.ExternalWrite, handler.EffectKnown = effect(entry.get("effect_contract"))
		if tool != nil {
			handlers[tool.value] = handler
		}
	}
	return handlers
}

// ReadLock returns the paths of the package files that a lock lists.
func ReadLock(file *source.File) ([]Path, *diag.Diagnostic) {
	r, root := open(file, diag.Error, diag.PackageLockInvalid, diag.PackageLockInvalid)
	r.oneOf(root, "lock_schema_version", "touba-package-lock-v1")
	var manifests []Path
	for _, entry := range r.each(r.required(root, "packages", array), array, object) {
		name, manifest := r.required(entry, "name", text), r.required(entry, "manifest", text)
		switch {
		case name == nil || manifest == nil:
		case !isPackageName(name.value):
			r.want(name, "a package name")
		case manifest.value != "packages/"+name.value+"/"+PackageFile:
			r.want(manifest, "`packages/NAME/"+PackageFile+"`, with the name of this package")
		default:
			manifests = append(manifests, manifest.path())
		}
	}
	return manifests, r.problem()
}
