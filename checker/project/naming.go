package project

import (
	"path/filepath"
	"slices"
	"strings"

	"touba-ls/checker/project/config"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// FilesNaming returns the project, package, manifest and binding files that hold
// a text, such as a declaration's reference.
func (u *Unit) FilesNaming(text string) []string {
	if u.Root == "" {
		return nil
	}
	paths := []string{filepath.Join(u.Root, config.ProjectFile), filepath.Join(u.Root, config.PackageFile)}
	for _, p := range u.Packages {
		paths = append(paths, filepath.Join(p.Root, config.PackageFile))
	}
	if u.Project != nil {
		paths = slices.AppendSeq(paths, u.manifestPlaces)
		for _, entry := range slices.Concat(u.Project.BindingFragments, u.Project.ResourceBindings) {
			paths = append(paths, resolve(u.Root, entry.Value))
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		file := u.workspace.roots.tracked(path, readJSON).text
		return file == nil || !strings.Contains(strings.ReplaceAll(file.Text, `\/`, "/"), text)
	})
}

// Handlers returns those that exist of a tool's handler files: the one that the
// host binds, the one that its package proposes, and the default one, whose name
// starts with stem.
func (u *Unit) Handlers(tool *types.Symbol, stem string) []string {
	if tool.Kind != syntax.KindTool || u.Root == "" {
		return nil
	}
	paths := u.boundScripts(tool)
	if root, own := u.packageFile(tool); own != nil {
		// A package may point only at its own files.
		if path := own.Handlers[tool.Reference()].Path; filepath.IsLocal(path) {
			paths = append(paths, filepath.Join(root, path))
		}
	}
	stem = filepath.Join(u.Root, "handlers", strings.ReplaceAll(tool.Module.Name, ".", "/"), stem)
	var found []string
	for _, path := range append(paths, stem+".handler.mjs", stem+".handler.py") {
		if _, err := source.Vet(path, source.MaxFileSize); err == nil && !slices.Contains(found, path) {
			found = append(found, path)
		}
	}
	return found
}

// boundScripts returns the scripts among the arguments of a tool's process.
func (u *Unit) boundScripts(tool *types.Symbol) (paths []string) {
	tables := u.Authority.Fragments
	if manifest := u.Authority.Manifest; manifest != nil {
		tables = slices.Concat([]map[string]*config.Binding{manifest.Bindings}, tables)
	}
	for _, bindings := range tables {
		binding := bindings[tool.Reference()]
		if binding == nil {
			continue
		}
		file, _ := binding.Location.Resolve()
		for _, argument := range binding.HandlerArgs {
			if slices.Contains([]string{".mjs", ".cjs", ".js", ".py"}, filepath.Ext(argument)) {
				paths = append(paths, resolve(resolve(filepath.Dir(file.Path), binding.HandlerDir), argument))
			}
		}
	}
	return paths
}

// packageFile returns the root and the file of the package that declares s, or nil.
func (u *Unit) packageFile(s *types.Symbol) (root string, file *config.Package) {
	if p := u.packageOf(s.Module.Path()); p != nil {
		return p.Root, p.Config
	}
	return u.Root, u.Package
}
