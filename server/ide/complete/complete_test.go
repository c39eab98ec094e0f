package complete

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/project"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
	"touba-ls/server/ide/markertest"
)

var programs = flag.Int("programs", 25, "how many programs to type again")

// retype calls visit at each offset of some programs: with the file cut there, and with only the line cut.
func retype(t *testing.T, visit func(w *project.Workspace, m *types.Module, offset int)) {
	random := rand.New(rand.NewPCG(4, 9))
	paths := checkertest.Programs(t)
	for range *programs {
		text, w := checkertest.Read(t, paths[random.IntN(len(paths))]), project.NewWorkspace()
		for offset := range text[:min(len(text), 2000)] {
			for _, rest := range []string{"", text[source.LineEnd(text, offset):]} {
				w.SetText(source.NewFile("buffer", text[:offset]+rest))
				visit(w, w.Module("buffer"), offset)
			}
		}
	}
}

func TestEveryOffsetGetsEditsThatApply(t *testing.T) {
	offered := 0
	retype(t, func(w *project.Workspace, m *types.Module, offset int) {
		SignatureAt(m, offset)
		list, text := At(w, m, offset), m.File.Source.Text
		if list.Span.End != offset || strings.ContainsAny(list.Span.In(text), " \r\n") {
			t.Fatalf("replaces %q after\n%s", list.Span.In(text), text[:offset])
		}
		for _, item := range list.Items {
			offered++
			if slices.ContainsFunc(item.Edits, func(e source.Edit) bool { return e.Start <= offset && e.End >= list.Span.Start }) {
				t.Fatalf("an edit of %s touches the word after\n%s", item.Label, text[:offset])
			}
		}
	})
	if offered == 0 {
		t.Fatal("nothing was offered")
	}
}

// Whatever a correct program reads is on the list when its line ends one letter into the name.
func TestNamesOfCorrectProgramsAreOffered(t *testing.T) {
	asked := 0
	for _, path := range checkertest.Programs(t) {
		text, w := checkertest.Read(t, path), project.NewWorkspace()
		w.SetText(source.NewFile("buffer", text))
		if len(w.Diagnostics("buffer")) > 0 {
			continue
		}
		for _, name := range namesRead(w.Module("buffer")) {
			w.SetText(source.NewFile("buffer", text[:name.Start+1]+text[source.LineEnd(text, name.Start):]))
			items := At(w, w.Module("buffer"), name.Start+1).Items
			if asked++; !slices.ContainsFunc(items, func(item Item) bool {
				return item.Label == name.In(text) || strings.HasPrefix(item.Label, name.In(text)+".")
			}) {
				t.Errorf("%s: %s is not offered after %q", path, name.In(text), text[source.LineStart(text, name.Start):name.Start])
			}
		}
	}
	if asked == 0 {
		t.Fatal("no program is correct")
	}
}

// namesRead leaves out comprehensions, whose item is declared after its use.
func namesRead(m *types.Module) (names []source.Span) {
	for _, s := range m.Symbols {
		_, origin := s.Origin()
		syntax.Inspect(s.Decl, func(node syntax.Node) bool {
			var name syntax.Ident
			switch node := node.(type) {
			case *syntax.Comprehension:
				return false
			case *syntax.Name:
				name = node.Ident
			case *syntax.Select:
				if types.RootName(node) != nil && !types.IsPayloadPath(node) {
					name = node.Name
				}
			case *syntax.Type:
				name = node.Name
			case *syntax.With:
				name = node.Label
			case *syntax.Call:
				name = node.Callee
			}
			if syntax.IsUpperName(name.Name) || syntax.Readable(name.Name) {
				names = append(names, name.Shift(origin))
			}
			return true
		})
	}
	return names
}

// largeProject has a chain of modules that import each other, and a main module with 800 tools.
func largeProject(tb testing.TB, modules int) (*project.Workspace, func(typed string) (*types.Module, int)) {
	files := checkertest.Files{"touba.project.json": checkertest.ProjectFile}
	tools := func(stem string, count int) (text string) {
		for i := range count {
			text += fmt.Sprintf("tool %s%d\n    takes page as Text\n    gives Text\n", stem, i)
		}
		return text
	}
	for i := range modules {
		files[fmt.Sprintf("src/m%d.tb", i)] = fmt.Sprintf("module m%d\nimport tool Far%dx0 from m%[2]d\n", i, i+1) + tools(fmt.Sprintf("Far%dx", i), 12)
	}
	main := "module main\n" + tools("Near", 800) + "skill Run\n    takes page as Text\n    gives Text\n    uses Near799\n    do\n        "
	files["src/main.tb"], files["src/top.tb"] = main, "module top\nimport skill Run from main\n"
	root := checkertest.Write(tb, files)
	w := markertest.Load(root)
	path := w.Units()[0].Program.Named("main")[0].Path()
	return w, func(typed string) (*types.Module, int) {
		w.SetText(source.NewFile(path, main+typed))
		return w.Module(path), len(main + typed)
	}
}

func TestALongListIsCutButKeepsTheBest(t *testing.T) {
	w, write := largeProject(t, smallProgram+1)
	for _, test := range []struct {
		typed, first string
		incomplete   bool
	}{{"", "Near799", true}, {"Near7", "Near7", true}, {"Near790", "Near790", false}, {"Far60x11", "Far60x11", false}} {
		m, offset := write(test.typed)
		list := At(w, m, offset)
		if len(list.Items) > MostItems || list.Items[0].Label != test.first || list.Incomplete != test.incomplete {
			t.Errorf("%q: %d items from %s, incomplete: %v", test.typed, len(list.Items), list.Items[0].Label, list.Incomplete)
		}
	}
}

func BenchmarkCompletion(b *testing.B) {
	w, write := largeProject(b, 1000)
	for _, typed := range []string{"", "gi", "F", "Far99", "give p"} {
		m, offset := write(typed)
		b.Run(typed, func(b *testing.B) {
			for b.Loop() {
				At(w, m, offset)
			}
		})
	}
}
