package grammar

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

type corpusCase struct{ input, tree string }

// corpusCases returns the grammar's own test cases.
func corpusCases(t testing.TB) (cases []corpusCase) {
	paths, _ := filepath.Glob("test/corpus/*.txt")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for part := range strings.SplitSeq(string(data), "===\n") {
			if input, tree, isCase := strings.Cut(part, "\n---"); isCase {
				cases = append(cases, corpusCase{input, strings.Trim(tree, "-=\n")})
			}
		}
	}
	if len(cases) == 0 {
		t.Fatal("no case was found")
	}
	return cases
}

// TestCorpus holds our way through the runtime, which reads its private structs, to
// the trees that `tree-sitter test` gets by the public one.
func TestCorpus(t *testing.T) {
	unchecked := regexp.MustCompile(`\w+:|\(comment\)|\s`)
	words := regexp.MustCompile(`\((identifier|name|type_name)\)`)
	for _, c := range corpusCases(t) {
		var tree Tree
		if err := tree.Parse(c.input); err != nil {
			t.Fatal(err)
		}
		want := words.ReplaceAllString(unchecked.ReplaceAllString(c.tree, ""), "(word)")
		if got := outline(tree.Nodes, 0); got != want || len(tree.Comments) != strings.Count(c.tree, "(comment)") {
			t.Errorf("%q:\n got %s with %d comments\nwant %s", c.input, got, len(tree.Comments), want)
		}
	}
}

func outline(nodes []Node, index int) string {
	switch nodes[index].Kind {
	case Token:
		return ""
	case Word:
		return "(word)"
	}
	text := "(" + ruleNames[nodes[index].Kind]
	for child := index + 1; child < int(nodes[index].Next); child = int(nodes[child].Next) {
		text += outline(nodes, child)
	}
	return text + ")"
}
