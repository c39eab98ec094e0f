// Package extensions holds the tests that run the editor clients in real editors, and the
// release as users get it. The scenarios themselves are in each client's test folder.
package extensions

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/trace"
	"touba-ls/checker/trace/tracetest"
)

// patience bounds each program, the first build of the server on a busy machine included.
const patience = 15 * time.Minute

// missing skips the test, except in CI, where a skipped editor would go unnoticed.
func missing(t *testing.T, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("%s, and CI is set", what)
	}
	t.Skip(what)
}

// need returns the path of the first of names that is on PATH.
func need(t *testing.T, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	missing(t, names[0]+" is not on PATH")
	return ""
}

func needNodeModules(t *testing.T) {
	t.Helper()
	need(t, "node")
	if _, err := os.Stat("vscode/node_modules"); err != nil {
		missing(t, "extensions/vscode/node_modules is missing: run `npm ci` there")
	}
}

// repository returns the top of the checkout. It looks at every file on the way, since that is how
// `go test` learns that a cached result depends on files that only child processes read.
func repository(t *testing.T) string {
	t.Helper()
	root, err := filepath.Abs("..")
	check(t, err)
	check(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.Name() == "node_modules" || entry.Name() == ".git" && entry.IsDir() {
			return filepath.SkipDir
		}
		_, err = os.Lstat(path)
		return err
	}))
	return root
}

// run runs a program in dir with env added to the environment, and returns all that it printed.
func run(t *testing.T, dir string, env []string, program string, args ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	// An interrupt lets a scenario stop the editor that it started.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 10 * time.Second
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, output)
	}
	return string(output)
}

// eachScenario runs a subtest for each file in dir whose name has the suffix.
func eachScenario(t *testing.T, dir, suffix string, test func(t *testing.T, script string)) {
	t.Helper()
	for _, script := range glob(t, dir, "*"+suffix) {
		t.Run(strings.TrimSuffix(filepath.Base(script), suffix), func(t *testing.T) { test(t, script) })
	}
}

func glob(t *testing.T, dir, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no %s in %s (%v)", pattern, dir, err)
	}
	return paths
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// buildRelease returns a folder that holds a fresh release.
func buildRelease(t *testing.T) string {
	t.Helper()
	needNodeModules(t)
	dist := t.TempDir()
	run(t, repository(t), nil, "go", "run", "./cmd/touba-release", "-out", dist)
	return dist
}

// tracedProject returns the environment variable that leads scenarios to a project whose latest run had a refusal.
func tracedProject(t *testing.T) string {
	t.Helper()
	root := checkertest.Write(t, checkertest.Files{"touba.project.json": checkertest.ProjectFile, tracetest.DeskPath: tracetest.Desk})
	tracetest.Append(t, trace.StoreIn(root), tracetest.RefusedMail("run-1", 1, "SecretReadGrantMissing"))
	return "TOUBA_TRACED_PROJECT=" + root
}
