package grammar

import (
	"slices"
	"strings"
	"testing"
)

func TestParseFlattensInPreOrder(t *testing.T) {
	const text = "memory Log # why\n"
	var tree Tree
	if err := tree.Parse(text); err != nil {
		t.Fatal(err)
	}
	want := []Node{{0, 17, 4, SourceFile}, {0, 17, 4, MemoryDeclaration}, {0, 6, 3, Token}, {7, 10, 4, Word}}
	if last := len(tree.Nodes) - 1; !slices.Equal(tree.Nodes[:last], want) || tree.Nodes[last].Kind != End {
		t.Errorf("got %v, want %v", tree.Nodes, want)
	}
	if len(tree.Comments) != 1 || text[tree.Comments[0].Start:tree.Comments[0].End] != "# why" {
		t.Errorf("got the comments %v", tree.Comments)
	}
}

func TestWideIndentsSurviveTheScannersState(t *testing.T) {
	for _, width := range []int{127, 128, 255, 256, 300, 30_000} {
		indent := strings.Repeat(" ", width)
		var tree Tree
		if err := tree.Parse("skill S\n" + indent + "do\n" + indent + indent + "stop\n" + indent + "gives Int\n"); err != nil {
			t.Fatal(err)
		}
		do := slices.IndexFunc(tree.Nodes, func(n Node) bool { return n.Kind == DoClause })
		if do < 0 || tree.Nodes[tree.Nodes[do].Next].Kind != GivesClause {
			t.Errorf("at width %d, `gives` does not follow `do`: %v", width, tree.Nodes)
		}
	}
}

// FuzzParse holds that parsing ends, and that each node lies within its parent.
func FuzzParse(f *testing.F) {
	f.Add("skill S\n    do\n        if f\"{a} {[1, b.c]}\"\n            stop # c\n\t?\n")
	f.Add(strings.Repeat("((", 600))
	var stairs strings.Builder
	for width := range 700 {
		stairs.WriteString(strings.Repeat(" ", 2*width) + "F\n")
	}
	f.Add(stairs.String())
	f.Fuzz(func(t *testing.T, text string) {
		var tree Tree
		if tree.Parse(text) != nil {
			return
		}
		var open []Node
		for i, node := range tree.Nodes[:len(tree.Nodes)-1] {
			for len(open) > 0 && int(open[len(open)-1].Next) <= i {
				open = open[:len(open)-1]
			}
			parent := Node{End: uint32(len(text)), Next: uint32(len(tree.Nodes) - 1)}
			if len(open) > 0 {
				parent = open[len(open)-1]
			}
			if node.Start < parent.Start || node.End > parent.End || node.End < node.Start || int(node.Next) <= i || node.Next > parent.Next {
				t.Fatalf("node %d, %v, is not within %v", i, node, parent)
			}
			open = append(open, node)
		}
	})
}
