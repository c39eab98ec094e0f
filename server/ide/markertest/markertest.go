// Package markertest runs the editor's test cases, which are data: archives under
// testdata/editor whose comments mark what to ask, with the expected answers at
// the end. testdata/editor/README.md has the format. It knows no feature.
package markertest

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/txtar"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/project"
)

var update = flag.Bool("update", false, "rewrite the expected answers of marker tests")

// answersName is the last file of an archive.
const answersName = "answers"

// Kinds gives each kind of marker the function that answers it, as text.
type Kinds map[string]func(*Marker) string

// Run runs each case in a feature's folder, with LF and again with CRLF line endings.
func Run(t *testing.T, feature string, kinds Kinds) {
	paths, _ := filepath.Glob(checkertest.RepositoryPath("testdata", "editor", feature, "*.txtar"))
	if len(paths) == 0 {
		t.Fatalf("testdata/editor/%s has no case", feature)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) { runCase(t, path, kinds) })
	}
}

func runCase(t *testing.T, path string, kinds Kinds) {
	archive := txtar.Parse([]byte(checkertest.Read(t, path)))
	want := ""
	if i := slices.IndexFunc(archive.Files, func(f txtar.File) bool { return f.Name == answersName }); i >= 0 {
		want = string(archive.Files[i].Data)
		archive.Files = slices.Delete(archive.Files, i, i+1)
	}
	got := answer(t, archive.Files, "\n", kinds)
	if *update {
		archive.Files = append(archive.Files, txtar.File{Name: answersName, Data: []byte(got)})
		if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	if got != want {
		t.Fatalf("the answers differ; if the new ones are right, run with -update\n%s", udiff.Unified("want", "got", want, got))
	}
	if crlf := answer(t, archive.Files, "\r\n", kinds); crlf != got {
		t.Errorf("line endings change the answers\n%s", udiff.Unified("LF", "CRLF", got, crlf))
	}
}

func answer(t *testing.T, archived []txtar.File, newline string, kinds Kinds) string {
	files := checkertest.Files{}
	var markers []*Marker
	for _, file := range archived {
		text, found := takeMarkers(t, file.Name, string(file.Data), newline)
		files[file.Name], markers = text, append(markers, found...)
	}
	if len(markers) == 0 {
		t.Fatal("the case has no marker")
	}
	root := checkertest.Write(t, files)
	var answers strings.Builder
	for _, m := range markers {
		m.T, m.Root, m.Workspace = t, root, Load(root)
		m.Module = m.Workspace.Module(filepath.Join(root, m.file))
		if m.Module == nil || kinds[m.kind] == nil {
			t.Fatalf("%s: the file is in no program, or the kind of marker is unknown", m.title)
		}
		fmt.Fprintf(&answers, "@ %s\n", m.title)
		if text := strings.TrimRight(strings.ReplaceAll(kinds[m.kind](m), "\r\n", "\n"), "\n"); text != "" {
			answers.WriteString(text + "\n")
		}
		answers.WriteString("\n")
	}
	return strings.TrimSuffix(answers.String(), "\n")
}

// Load returns a workspace that has read all of a folder.
func Load(dir string) *project.Workspace {
	w := project.NewWorkspace()
	w.AddFolder(dir)
	for job := w.NextJob(); job != nil; job = w.NextJob() {
		job.Run()
		w.Finish(job)
	}
	w.Units() // Each program loads its imports, as it does once the server has published.
	return w
}
