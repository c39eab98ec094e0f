package format_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/format"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
)

func parse(text string) *syntax.File { return syntax.ParseWithLayout(source.NewFile("test.tb", text)) }

// Each archive in testdata/format holds a text before and after. With no "after" it is refused.
func TestCases(t *testing.T) {
	paths, _ := filepath.Glob(checkertest.RepositoryPath("testdata", "format", "*.txtar"))
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		files := checkertest.Archive(checkertest.Read(t, path))
		for name, save := range map[string]func(string) string{
			"plain": strings.Clone,
			"crlf":  func(text string) string { return source.BOM + strings.ReplaceAll(text, "\n", "\r\n") },
		} {
			t.Run(filepath.Base(path)+"/"+name, func(t *testing.T) {
				want, mendable := files["after"]
				if !mendable {
					want = files["before"]
				}
				if got, refusal := format.Text(parse(save(files["before"]))); got != save(want) || mendable != (refusal == nil) {
					t.Errorf("refusal %v, and the text:\n%s", refusal, got)
				}
				requireSound(t, save(files["before"]))
			})
		}
	}
}

func TestEndsOfTheFile(t *testing.T) {
	for before, want := range map[string]string{
		"": "", "\n \n": "", "module a": "module a\n", "\n\nmodule a \n\n\n": "module a\n", "module a\r\nmemory B\n# c": "module a\r\n\r\nmemory B\n# c\n",
	} {
		if got, _ := format.Text(parse(before)); got != want {
			t.Errorf("%q gives %q, want %q", before, got, want)
		}
	}
}

// meaning spells the tree without its positions, and the comments.
func meaning(file *syntax.File) (tree, comments []string) {
	for _, decl := range file.Decls {
		for _, comment := range decl.Comments {
			comments = append(comments, strings.TrimRight(comment.In(decl.Text), " \t\r"))
		}
		if decl.Kind == syntax.KindBlank {
			continue
		}
		syntax.Inspect(decl, func(node syntax.Node) bool {
			if literal, ok := node.(*syntax.Literal); ok {
				tree = append(tree, literal.Value)
			}
			tree = append(tree, fmt.Sprintf("%T %d", node, len(syntax.BlockOf(node))))
			return true
		})
	}
	return tree, comments
}

func requireSound(t *testing.T, text string) {
	t.Helper()
	file := parse(text)
	formatted, refusal := format.Text(file)
	if ink(text) != ink(formatted) {
		t.Fatalf("%q changes more than white space as %q", text, formatted)
	}
	// The editor formats a tree that was parsed without its layout.
	if got := source.Apply(text, format.Edits(syntax.Parse(file.Source))); got != formatted {
		t.Fatalf("the edits of %q give %q, not %q", text, got, formatted)
	}
	if refusal != nil {
		if formatted != text {
			t.Fatalf("%q was refused, yet changed", text)
		}
		return
	}
	after := parse(formatted)
	if again, _ := format.Text(after); again != formatted || len(after.AllErrors()) > 0 {
		t.Fatalf("%q gives %q, and then %q with errors %v", text, formatted, again, after.AllErrors())
	}
	tree, comments := meaning(file)
	treeAfter, commentsAfter := meaning(after)
	if !slices.Equal(tree, treeAfter) || !slices.Equal(comments, commentsAfter) {
		t.Fatalf("%q changes its meaning or its comments as %q", text, formatted)
	}
}

func ink(text string) string { return strings.Join(strings.Fields(text), "") }

func TestEveryProgram(t *testing.T) {
	for _, path := range checkertest.Programs(t) {
		requireSound(t, checkertest.Read(t, path))
	}
}

func TestACommentInEveryPlace(t *testing.T) {
	files := checkertest.Archive(checkertest.Read(t, checkertest.RepositoryPath("testdata", "format", "spacing.txtar")))
	lines := strings.Split(files["after"], "\n")
	for i := range lines {
		for _, comment := range []string{"# after  code ", "\n# in  column 0", "\n      #odd", "\n                    # deep"} {
			commented := slices.Clone(lines)
			commented[i] += comment
			text := strings.Join(commented, "\n")
			if _, refusal := format.Text(parse(text)); refusal != nil {
				t.Fatalf("%s:\n%s", refusal.Message, text)
			}
			requireSound(t, text)
		}
	}
}

func FuzzFormat(f *testing.F) {
	for _, path := range checkertest.Sources(f, checkertest.RepositoryPath("testdata", "rules")) {
		f.Add(checkertest.Read(f, path))
	}
	f.Fuzz(requireSound)
}
