package config

import (
	"io/fs"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/diag"
	"touba-ls/checker/source"
)

const (
	projectText = `{
  "project_version": "touba-project-v1",
  "language": "JS",
  "sdk": "@touba/sdk",
  "artifact_layout": "touba-artifacts-v1",
  "run_profiles": {"ci": {"require_supply_chain_lock": false}},
  "entry": "strategy:farm.eggs/Collect",
  "entrypoints": ["strategy:farm.eggs/Collect", "skill:farm.eggs/Count"],
  "packages": [{"manifest": "libs/coop/touba.package.json", "editable": true}],
  "configuration": {"binding_fragments": ["grants/café.json"]}
}
`
	packageText = `{
  "package_schema_version": "touba-package-v2",
  "name": "farm.coop-kit",
  "version": "2.0.0",
  "touba": {"air_profile": "touba-air-json-canonical-v1", "runtime_compatibility": ">=1.4.0"},
  "exports": {"tools": ["tool:farm.coop_kit/Open"], "defines": ["constant:farm.coop_kit.door/Width"]},
  "dependencies": {"farm.latch": ">=1.0.0 <2.0.0"},
  "contexts": [{"id": "dusk", "description": "Close up.", "procedure": "dusk.md", "resources": ["map.md"]}],
  "handlers": [{"tool": "tool:farm.coop_kit/Open", "path": "open.mjs", "effect_contract": {"kind": "external_write"}}]
}`
	lockText = `{
  "lock_schema_version": "touba-package-lock-v1",
  "packages": [{"name": "farm.latch", "manifest": "packages/farm.latch/touba.package.json"}]
}`
	bindingsText = `
  "bindings": {"tool:farm.eggs/Sell": {
    "handler": {"kind": "process", "command": "node", "args": ["sell.mjs"], "cwd": ".."},
    "grants": ["network"],
    "secrets": ["TILL_KEY"],
    "memories": [{"ref": "memory:farm.eggs/Stock", "access": "write"}],
    "effect_contract": {"kind": "none"}
  }}`
	manifestText = `{"manifest_version": "touba-manifest-v1",` + bindingsText + `,
  "agent_secret_scopes": {"agent:farm.eggs/Seller": ["TILL_KEY"]},
  "run_limits": {"max_steps": 40},
  "triggers": {"trigger:farm.eggs/Dawn": {"enabled": true}}
}`
	fragmentText = `{"fragment_schema_version": "touba-binding-fragment-v1",` + bindingsText + `}`
)

type format struct {
	valid    string
	severity diag.Severity
	read     func(*source.File) *diag.Diagnostic
}

func problemOf[T any](read func(*source.File) (T, *diag.Diagnostic)) func(*source.File) *diag.Diagnostic {
	return func(file *source.File) *diag.Diagnostic {
		_, problem := read(file)
		return problem
	}
}

var formats = map[string]format{
	ProjectFile:     {projectText, diag.Error, problemOf(ReadProject)},
	PackageFile:     {packageText, diag.Error, problemOf(ReadPackage)},
	LockFile:        {lockText, diag.Error, problemOf(ReadLock)},
	ManifestFile:    {manifestText, diag.Warning, problemOf(ReadManifest)},
	"fragment.json": {fragmentText, diag.Warning, problemOf(ReadFragment)},
}

func spanOf(input, value string) source.Span {
	start := strings.Index(input, `"`+value+`"`)
	return source.Span{Start: start, End: start + len(value) + 2}
}

func pathIn(input, value string) Path { return Path{value, spanOf(input, value)} }

func expect[T any](t *testing.T, read func(*source.File) (T, *diag.Diagnostic), file *source.File, want T) {
	t.Helper()
	if got, problem := read(file); problem != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v, %+v\nwant %+v", file.Path, got, problem, want)
	}
}

func TestWellFormedFiles(t *testing.T) {
	for _, input := range []string{projectText, strings.ReplaceAll(projectText, "\n", "\r\n")} {
		expect(t, ReadProject, source.NewFile(ProjectFile, input), &Project{
			Packages:         []Path{pathIn(input, "libs/coop/touba.package.json")},
			BindingFragments: []Path{pathIn(input, "grants/café.json")},
			Profiles:         []string{"ci"},
			Entry:            "strategy:farm.eggs/Collect",
			EntrySpan:        spanOf(input, "strategy:farm.eggs/Collect"),
			Entrypoints:      []string{"strategy:farm.eggs/Collect", "skill:farm.eggs/Count"},
		})
	}
	const tool, constant = "tool:farm.coop_kit/Open", "constant:farm.coop_kit.door/Width"
	expect(t, ReadPackage, source.NewFile(PackageFile, packageText), &Package{
		Name:         "farm.coop-kit",
		Exports:      map[string]source.Span{tool: spanOf(packageText, tool), constant: spanOf(packageText, constant)},
		Dependencies: []Path{pathIn(packageText, "farm.latch")},
		Contexts:     []Context{{"dusk", "Close up.", pathIn(packageText, "dusk.md"), []Path{pathIn(packageText, "map.md")}}},
		Handlers:     map[string]Handler{tool: {"open.mjs", true, true}},
	})
	expect(t, ReadLock, source.NewFile(LockFile, lockText), []Path{pathIn(lockText, "packages/farm.latch/touba.package.json")})

	bindingsOf := func(file *source.File) map[string]*Binding {
		return map[string]*Binding{"tool:farm.eggs/Sell": {
			Location:   diag.Location{Anchor: file, Span: spanOf(file.Text, "tool:farm.eggs/Sell")},
			HasHandler: true, HandlerArgs: []string{"sell.mjs"}, HandlerDir: "..",
			Grants: []string{"network"}, Secrets: []string{"TILL_KEY"},
			Memories: []MemoryAccess{{"memory:farm.eggs/Stock", "write"}}, EffectKnown: true,
		}}
	}
	manifest, fragment := source.NewFile(ManifestFile, manifestText), source.NewFile("fragment.json", fragmentText)
	expect(t, ReadFragment, fragment, bindingsOf(fragment))
	expect(t, ReadManifest, manifest, &Manifest{
		Bindings:          bindingsOf(manifest),
		AgentSecretScopes: map[string][]string{"agent:farm.eggs/Seller": {"TILL_KEY"}},
		RunLimits:         map[string]int64{"max_steps": 40},
		Triggers:          map[string]Trigger{"trigger:farm.eggs/Dawn": {Enabled: true}},
	})
	if got := ReadRunPlan(source.NewFile(RunPlanFile, `{"air": "a.json", "manifest": "../m.json"}`)); got != "../m.json" {
		t.Errorf("the run plan names %q", got)
	}
}

func TestOneMistake(t *testing.T) {
	const secret = "hunter2-9f8e7d"
	_, offers, _ := strings.Cut(packageText, `"exports": `)
	for _, c := range []struct {
		file, old, new string
		line           int
		code           diag.Code
		words          string
	}{
		{ProjectFile, projectText, " \n", 1, diag.ProjectConfigInvalid, "empty"},
		{ProjectFile, projectText, "\xff\xfe{\x00}\x00", 1, diag.ProjectConfigInvalid, "UTF-16"},
		{ProjectFile, projectText, "{\x00}\x00", 1, diag.ProjectConfigInvalid, "UTF-16"},
		{ProjectFile, projectText, "[]", 1, diag.ProjectConfigInvalid, "JSON object"},
		{ProjectFile, projectText, strings.Repeat("[", 20_000), 1, diag.ProjectConfigInvalid, "nested"},
		{ProjectFile, projectText, "[" + strings.Repeat("0,", maxValues) + "0]", 1, diag.ProjectConfigInvalid, "500,000"},
		{ProjectFile, "é", "\xe9", 10, diag.ProjectConfigInvalid, "UTF-8"},
		{ProjectFile, "]}\n", "]},\n", 10, diag.ProjectConfigInvalid, "trailing comma"},
		{ProjectFile, `Count"]`, `Count", ]`, 8, diag.ProjectConfigInvalid, "trailing comma"},
		{ProjectFile, `"sdk"`, "// why\n\"sdk\"", 4, diag.ProjectConfigInvalid, "comments"},
		{ProjectFile, `"JS",`, `"JS"`, 3, diag.ProjectConfigInvalid, "comma is missing"},
		{ProjectFile, `"sdk":`, `"sdk"`, 4, diag.ProjectConfigInvalid, "colon is missing"},
		{ProjectFile, `"JS"`, `'JS'`, 3, diag.ProjectConfigInvalid, "double quotes"},
		{ProjectFile, `"JS"`, `“JS”`, 3, diag.ProjectConfigInvalid, "straight"},
		{ProjectFile, `"JS"`, `"JS`, 3, diag.ProjectConfigInvalid, "unfinished"},
		{ProjectFile, ` "JS"`, "\u00a0\"JS\"", 3, diag.ProjectConfigInvalid, "no-break space"},
		{ProjectFile, `"sdk"`, "<<<<<<< HEAD", 4, diag.ProjectConfigInvalid, "merge conflict"},
		{ProjectFile, "{", "```json\n{", 1, diag.ProjectConfigInvalid, "code fence"},
		{ProjectFile, `"JS"`, secret, 3, diag.ProjectConfigInvalid, "unexpected"},
		{ProjectFile, "libs/", `libs\`, 9, diag.ProjectConfigInvalid, "backslash"},
		{ProjectFile, "\n}\n", "\n", 10, diag.ProjectConfigInvalid, "ends before"},
		{ProjectFile, "\n}\n", "\n}\n}", 12, diag.ProjectConfigInvalid, "after the closing"},
		{ProjectFile, "language", "languages", 3, diag.ProjectConfigFieldUnknown, "did you mean `language`?"},
		{ProjectFile, "binding_fragments", secret, 10, diag.ProjectConfigFieldUnknown, "this key"},
		{ProjectFile, "JS", "typescript", 3, diag.ProjectConfigInvalid, `"javascript" or "python"`},
		{ProjectFile, "JS", "py", 4, diag.ProjectConfigInvalid, `"touba-sdk"`},
		{ProjectFile, `"sdk": "@touba/sdk",`, "", 1, diag.ProjectConfigInvalid, "`sdk` is missing"},
		{ProjectFile, `"ci"`, `"../ci"`, 6, diag.ProjectConfigInvalid, "run profile"},
		{ProjectFile, `"ci": {"require_supply_chain_lock": false}`, "", 6, diag.ProjectConfigInvalid, "at least one"},
		{ProjectFile, "false", "true", 6, diag.ProjectConfigInvalid, "`supply_chain_lock` is missing"},
		{ProjectFile, "strategy:farm.eggs/Collect", secret, 7, diag.ProjectEntrypointsInvalid, "a reference"},
		{ProjectFile, "skill:", "agent:", 8, diag.ProjectEntrypointsInvalid, "agent"},
		{ProjectFile, "skill:farm.eggs/Count", "strategy:farm.eggs/Collect", 8, diag.ProjectEntrypointsInvalid, "already"},
		{ProjectFile, "true}", `true}, "x"`, 9, diag.ProjectConfigInvalid, "each item of `packages` must be an object"},
		{ProjectFile, "true}", `true}, {"manifest": "./libs/coop/touba.package.json"}`, 9, diag.PackageNameConflict, "already"},

		{PackageFile, packageText, `{"password": 1}`, 1, diag.PackageSchemaMismatch, "`package_schema_version` is missing"},
		{PackageFile, "package-v2", "package-v0.1", 2, diag.PackageSchemaMismatch, "touba-package-v1"},
		{PackageFile, `"exports"`, `"export"`, 6, diag.PackageSchemaMismatch, "did you mean `exports`?"},
		{PackageFile, `"version"`, `"secrets": "` + secret + `", "version"`, 4, diag.PackageAuthorityFieldForbidden, "`secrets`"},
		{PackageFile, `"version"`, `"registry": "", "version"`, 4, diag.PackageRegistryForbidden, "`registry`"},
		{PackageFile, "farm.coop-kit", "coop", 3, diag.PackageNameInvalid, "two or more"},
		{PackageFile, "farm.latch", "../latch", 7, diag.PackageNameInvalid, "package name"},
		{PackageFile, "canonical-v1", "canonical-v0", 5, diag.PackageAirProfileIncompatible, "canonical-v1"},
		{PackageFile, "constant:", "define:", 6, diag.PackageExportUnknownRef, "constant:module/Name"},
		{PackageFile, "coop_kit.door", "coop_kitchen", 6, diag.PackageModuleOwnershipMismatch, "`farm.coop_kit`"},
		{PackageFile, `Open"]`, `Open", "tool:farm.coop_kit/Open"]`, 6, diag.PackageNameConflict, "twice"},
		{PackageFile, offers, "{}}", 6, diag.PackageExportMissing, "offers nothing"},

		{LockFile, "lock-v1", "lock-v9", 2, diag.PackageLockInvalid, "touba-package-lock-v1"},
		{LockFile, "packages/farm", "../farm", 3, diag.PackageLockInvalid, "packages/NAME/"},

		{ManifestFile, `["network"]`, `["network",]`, 4, diag.ManifestReadFailed, "trailing comma"},
		{ManifestFile, "manifest-v1", "manifest-v2", 1, diag.ManifestVersionInvalid, "touba-manifest-v1"},
		{ManifestFile, bindingsText, `"bindings": []`, 1, diag.ManifestBindingsInvalid, "an object"},
		{ManifestFile, "grants", "grant", 4, diag.ManifestFieldUnknown, "did you mean `grants`?"},
		{ManifestFile, "TILL_KEY", secret, 5, diag.ManifestBindingsInvalid, "handle"},
		{ManifestFile, "40", "4.5", 10, diag.ManifestReadFailed, "whole number"},
		{ManifestFile, "true", `"yes"`, 11, diag.ManifestTriggerInvalid, "true or false"},
		{"fragment.json", fragmentText, secret, 1, diag.BindingFragmentReadFailed, "not valid JSON"},
		{"fragment.json", `"write"`, `"all"`, 6, diag.BindingFragmentSchemaMismatch, `"read" or "write"`},
	} {
		t.Run(c.words, func(t *testing.T) {
			format := formats[c.file]
			file := source.NewFile(c.file, strings.Replace(format.valid, c.old, c.new, 1))
			problem := format.read(file)
			if problem == nil {
				t.Fatal("no problem")
			}
			line, _ := file.Position(problem.Span.Start)
			if line != c.line || problem.Code != c.code || problem.Severity != format.severity ||
				!strings.Contains(problem.Message, c.words) || strings.Contains(problem.Message, secret) {
				t.Errorf("line %d: %s %s: %s", line, problem.Severity, problem.Code, problem.Message)
			}
		})
	}
}

func TestTheRestIsStillRead(t *testing.T) {
	for _, edit := range [][2]string{{"{", "// ours\n{"}, {"false", "false,"}, {"sdk", "sbk"}, {`"configuration"`, "?"}} {
		input := strings.Replace(projectText, edit[0], edit[1], 1)
		project, problem := ReadProject(source.NewFile(ProjectFile, input))
		if want := []Path{pathIn(input, "libs/coop/touba.package.json")}; problem == nil || !reflect.DeepEqual(project.Packages, want) {
			t.Errorf("%q: got %v, %v", edit[1], project.Packages, problem)
		}
	}
}

func TestToubasSamples(t *testing.T) {
	read := 0
	err := filepath.WalkDir(filepath.Join(checkertest.Corpus(t), "..", "samples"), func(path string, _ fs.DirEntry, err error) error {
		format, known := formats[strings.Replace(filepath.Base(path), ".template", "", 1)]
		if !known || err != nil {
			return err
		}
		if problem := format.read(source.NewFile(path, checkertest.Read(t, path))); problem != nil {
			t.Errorf("%s: %s", path, problem.Message)
		}
		read++
		return nil
	})
	if err != nil || read == 0 {
		t.Fatalf("read %d samples: %v", read, err)
	}
}

func FuzzReaders(f *testing.F) {
	for _, format := range formats {
		f.Add(format.valid)
	}
	f.Add(`/* a */ {"manifest": [1,], "b": "\`)
	f.Fuzz(func(t *testing.T, input string) {
		file := source.NewFile("fuzz.json", input)
		ReadRunPlan(file)
		for name, format := range formats {
			problem := format.read(file)
			if problem == nil {
				continue
			}
			if span := problem.Span; span.Start < 0 || span.Start > span.End || span.End > len(input) || problem.Message != source.Printable(problem.Message) {
				t.Errorf("%s: %q at %v of %d bytes", name, problem.Message, span, len(input))
			}
		}
	})
}
