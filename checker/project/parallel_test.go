package project_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/diag"
	"touba-ls/checker/project"
)

// relay is a module whose skills pass a page on, through a skill of another module, to a shell.
func relay(number, imported, skills int) string {
	text := fmt.Sprintf("module app.m%d\n\nimport tool Fetch, Shell from app.tools\n", number)
	callee := "Fetch"
	if imported != number {
		callee = fmt.Sprintf("Pass%dx0", imported)
		text += fmt.Sprintf("import skill %s from app.m%d\n", callee, imported)
	}
	for i := range skills {
		text += fmt.Sprintf("\nskill Pass%dx%d\n    takes line as Text\n    gives Text\n    uses %s\n    uses Shell\n    do\n", number, i, callee) +
			"        Shell\n            with line as line\n" +
			"        " + callee + "\n            with line as line\n            into page\n" +
			"        Shell\n            with line as page\n        give page\n"
	}
	return text
}

// With the race detector on, this also holds that modules checked together share nothing unsafely.
func TestCheckingInParallelEqualsCheckingOnDemand(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	files := checkertest.Files{
		"touba.project.json": checkertest.ProjectFile,
		"src/app/tools.tb": "module app.tools\n\ntool Fetch\n    takes line as Text\n    gives Text\n    requires network\n" +
			"\ntool Shell\n    takes line as Text\n    gives Int\n    requires process\n",
	}
	for number := range 80 {
		imported, skills := r.IntN(number+1), 2
		if number%20 == 10 || number%20 == 11 {
			imported, skills = number^1, 70 // Two long modules that import each other.
		}
		files[fmt.Sprintf("src/app/m%d.tb", number)] = relay(number, imported, skills+number%7/6*70)
	}
	dir := checkertest.Write(t, files)
	described := func(find func(*project.Selection) []diag.Diagnostic) (lines []string) {
		selection, err := project.Load([]string{dir}, nil)
		checkertest.Must(t, err)
		for _, d := range find(selection) {
			lines = append(lines, fmt.Sprint(describe(d), len(d.Path)))
		}
		return lines
	}
	together := described((*project.Selection).Diagnostics)
	onDemand := described(func(s *project.Selection) (all []diag.Diagnostic) {
		for _, m := range s.Modules() {
			all = append(all, s.Workspace.Diagnostics(m.Path())...)
		}
		return all
	})
	if !slices.Equal(together, onDemand) {
		t.Errorf("in parallel:\n%s\non demand:\n%s", strings.Join(together, "\n"), strings.Join(onDemand, "\n"))
	}
	for _, code := range []diag.Code{diag.UngatedEffect, diag.ImportCycleDetected} {
		if !strings.Contains(strings.Join(together, "\n"), string(code)) {
			t.Errorf("the program has no %s", code)
		}
	}
}
