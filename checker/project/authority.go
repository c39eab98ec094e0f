package project

import (
	"path/filepath"
	"slices"

	"touba-ls/checker/authority"
	"touba-ls/checker/diag"
	"touba-ls/checker/project/config"
	"touba-ls/checker/source"
	"touba-ls/checker/types"
)

const defaultProfile = "dev"

// readAuthority reads an application's manifest and binding fragments.
func (u *Unit) readAuthority() {
	a := &authority.Authority{Program: u.Program}
	if u.Authority = a; u.Loose() || u.Project == nil {
		return
	}
	for path := range u.manifestPlaces {
		if file := u.authorityFile(path); file.exists() {
			text, ok := u.warnedText(file, path, diag.ManifestReadFailed)
			manifest, problem := config.ReadManifest(text)
			a.File, a.Manifest, a.Malformed = text, manifest, problem != nil
			u.note(problem, ok)
			break
		}
	}
	for _, entry := range u.Project.BindingFragments {
		path := resolve(u.Root, entry.Value)
		file := u.authorityFile(path)
		if file.text == nil {
			u.warnOfFragment(entry, file.err)
			continue
		}
		bindings, problem := config.ReadFragment(file.text)
		a.Fragments = append(a.Fragments, bindings)
		u.note(problem, true)
	}
}

// manifestPlaces yields where the manifest may be, best first: for each profile
// the one that its run plan names and the default one, and then the root.
func (u *Unit) manifestPlaces(yield func(path string) bool) {
	others := slices.DeleteFunc(slices.Clone(u.Project.Profiles), func(name string) bool { return name == defaultProfile })
	for _, profile := range slices.Insert(others, 0, defaultProfile) {
		dir := filepath.Join(u.Root, ".touba", "build", profile)
		if plan := u.authorityFile(filepath.Join(dir, config.RunPlanFile)).text; plan != nil {
			if named := config.ReadRunPlan(plan); named != "" && !yield(resolve(dir, named)) {
				return
			}
		}
		if !yield(filepath.Join(dir, config.ManifestFile)) {
			return
		}
	}
	yield(filepath.Join(u.Root, config.ManifestFile))
}

// resolve returns the file that a path in a JSON file means.
func resolve(dir, written string) string {
	path := filepath.FromSlash(written)
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// authorityFile also has the folders down to the file watched, since they may come later.
func (u *Unit) authorityFile(path string) configFile {
	for dir := filepath.Dir(path); dir != u.Root && source.Within(dir, u.Root) && !source.Private(path); dir = filepath.Dir(dir) {
		u.authorityDirs = append(u.authorityDirs, dir)
	}
	return u.workspace.roots.tracked(path, readJSON)
}

func readJSON(path string) (*source.File, error) { return ReadText(path, ".json") }

// warnedText is Layout.text for a file that the compiler does not read.
func (u *Unit) warnedText(file configFile, path string, code diag.Code) (*source.File, bool) {
	text, ok := u.text(file, path, code)
	if !ok {
		u.problems[len(u.problems)-1].Severity = diag.Warning
	}
	return text, ok
}

func (u *Unit) warnOfFragment(entry config.Path, err error) {
	why := "there is no such file"
	if err != nil {
		why = source.Reason(err)
	}
	projectFile := u.workspace.roots.config(filepath.Join(u.Root, config.ProjectFile)).text
	u.problems = append(u.problems, diag.Diagnostic{
		Location: diag.Location{Anchor: projectFile, Span: entry.Span},
		Code:     diag.BindingFragmentReadFailed, Severity: diag.Warning, Message: "this binding fragment cannot be read: " + why,
	})
}

// effect tells whether any contract marks a tool as an outside write, and whether it has one.
func (u *Unit) effect(tool *types.Symbol) (externalWrite, known bool) {
	externalWrite, known = u.Authority.Effect(tool)
	_, own := u.packageFile(tool)
	if own == nil {
		return externalWrite, known
	}
	handler := own.Handlers[tool.Reference()]
	return externalWrite || handler.ExternalWrite, known || handler.EffectKnown
}
