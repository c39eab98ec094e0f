package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"touba-ls/checker/checkertest"
)

const untidy, tidy = "module  a.b\nmemory   Log", "module a.b\n\nmemory Log\n"

func TestFmtWritesOnlyWhenAsked(t *testing.T) {
	const broken = "module  a.c\nmemory\n"
	t.Chdir(checkertest.Write(t, checkertest.Files{
		"touba.project.json": checkertest.ProjectFile, "src/a/b.tb": untidy,
		"packages/x.y/touba.package.json": "{}", "packages/x.y/src/x/y.tb": untidy,
	}))
	path := filepath.Join("src", "a", "b.tb")
	if status, out, _ := runCommand("fmt", "", "--check"); status != 1 || out != path+"\n" {
		t.Errorf("--check gives %d and %q", status, out)
	}
	if status, out, _ := runCommand("fmt", "", "--diff"); status != 1 || !strings.Contains(out, "-module  a.b\n") || !strings.Contains(out, "+memory Log\n") {
		t.Errorf("--diff gives %d and %q", status, out)
	}
	if got := checkertest.Read(t, path); got != untidy {
		t.Fatalf("the file became %q", got)
	}
	checkertest.WriteIn(t, ".", checkertest.Files{"src/a/c.tb": broken})
	if status, _, errs := runCommand("fmt", ""); status != 1 || !strings.Contains(errs, "c.tb:2:1: not formatted") {
		t.Errorf("a syntax error gives %d and %q", status, errs)
	}
	if status, _, errs := runCommand("fmt", "", "packages/x.y"); status != 2 || !strings.Contains(errs, "installed package") {
		t.Errorf("an installed package gives %d and %q", status, errs)
	}
	for name, want := range map[string]string{path: tidy, "src/a/c.tb": broken, "packages/x.y/src/x/y.tb": untidy} {
		if got := checkertest.Read(t, name); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestFmtKeepsModeAndLinks(t *testing.T) {
	t.Chdir(checkertest.Write(t, checkertest.Files{"real.tb": untidy}))
	if err := os.Symlink("real.tb", "link.tb"); err != nil {
		t.Skip(err)
	}
	if err := os.Chmod("real.tb", 0o640); err != nil {
		t.Fatal(err)
	}
	if status, _, errs := runCommand("fmt", "", "link.tb"); status != 0 {
		t.Fatal(errs)
	}
	info, _ := os.Stat("real.tb")
	if target, _ := os.Readlink("link.tb"); target != "real.tb" || info.Mode().Perm() != 0o640 || checkertest.Read(t, "real.tb") != tidy {
		t.Errorf("the link leads to %q, and the mode is %v", target, info.Mode())
	}
}

func TestFmtFiltersStandardInput(t *testing.T) {
	if status, out, _ := runCommand("fmt", untidy, "-"); status != 0 || out != tidy {
		t.Errorf("got %d and %q", status, out)
	}
	if status, out, _ := runCommand("fmt", "tool  (", "-"); status != 1 || out != "tool  (" {
		t.Errorf("a refused text gives %d and %q", status, out)
	}
}
