// Package checkertest supplies tests with Touba programs: written from an
// archive, found on disk, or generated. It never runs the checker, so the tests
// of any package can import it.
package checkertest

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"touba-ls/checker/source"
)

// Files holds texts by their path from a folder, with forward slashes.
type Files map[string]string

// ProjectFile is the text of a touba.project.json that registers no package.
const ProjectFile = `{"project_version": "touba-project-v1", "language": "python", "sdk": "touba-sdk", "artifact_layout": "touba-artifacts-v1"}`

// Archive returns the files of a txtar archive, where "-- PATH --" starts each.
func Archive(archive string) Files {
	files := Files{}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		files[file.Name] = string(file.Data)
	}
	return files
}

// Write puts the files in a new temporary folder, and returns its path.
func Write(tb testing.TB, files Files) string {
	tb.Helper()
	dir := tb.TempDir()
	WriteIn(tb, dir, files)
	return dir
}

// WriteIn creates or replaces the files in dir.
func WriteIn(tb testing.TB, dir string, files Files) {
	tb.Helper()
	for name, text := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		Must(tb, os.MkdirAll(filepath.Dir(path), 0o755))
		Must(tb, os.WriteFile(path, []byte(text), 0o644))
	}
}

// Read returns the text of a file.
func Read(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	Must(tb, err)
	return string(data)
}

// RepositoryPath returns the absolute path of a file of this repository.
func RepositoryPath(elements ...string) string {
	_, thisFile, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(thisFile), "..", "..", filepath.Join(elements...))
}

const corpusVariable = "TOUBA_CORPUS"

// Corpus returns the folder of the outside corpus, and skips the test without one.
func Corpus(tb testing.TB) string {
	tb.Helper()
	dir := os.Getenv(corpusVariable)
	if dir == "" {
		tb.Skip(corpusVariable + " is not set")
	}
	return dir
}

// Programs returns the path of every .tb file in testdata, and in the outside
// corpus if there is one. Many of them have errors, on purpose.
func Programs(tb testing.TB) []string {
	tb.Helper()
	paths := Sources(tb, RepositoryPath("testdata"))
	if corpus := os.Getenv(corpusVariable); corpus != "" {
		paths = append(paths, Sources(tb, corpus)...)
	}
	return paths
}

// Sources returns the path of every .tb file at or below root, in order.
func Sources(tb testing.TB, root string) []string {
	tb.Helper()
	var paths []string
	Must(tb, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && strings.HasSuffix(path, source.Extension) {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

// Must ends the test on an error.
func Must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
