package grammar

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestCorpus holds our way through the runtime, which reads its private structs, to
// the trees that `tree-sitter test` gets by the public one.
func TestCorpus(t *testing.T) {
	cases := regexp.MustCompile(`(?s)(.*?)\n=+\n(.*?)\n---+\n(.*?)(?:\n=+\n|$)`)
	unchecked := regexp.MustCompile(`\w+:|\(comment\)|\s`)
	words := regexp.MustCompile(`\((identifier|name|type_name)\)`)
	paths, _ := filepath.Glob("test/corpus/*.txt")
	count := 0
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range cases.FindAllStringSubmatch(string(data), -1) {
			var tree Tree
			if err := tree.Parse(match[2]); err != nil {
				t.Fatal(err)
			}
			want := words.ReplaceAllString(unchecked.ReplaceAllString(match[3], ""), "(word)")
			if got := outline(tree.Nodes, 0); got != want || len(tree.Comments) != strings.Count(match[3], "(comment)") {
				t.Errorf("%s: %s\n got %s with %d comments\nwant %s", path, match[1], got, len(tree.Comments), want)
			}
			count++
		}
	}
	if count == 0 {
		t.Fatal("no case was found")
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
