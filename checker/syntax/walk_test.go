package syntax_test

import (
	"fmt"
	"strings"
	"testing"

	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
)

// Completion reads the nodes around the cursor, which is at ‸.
func TestAHalfTypedLineHasItsProperNodes(t *testing.T) {
	for lines, want := range map[string]string{
		"F\n    with ‸":                 "Call With",
		"F\n    with x as ‸":            "Call With",
		"bind a as List of ‸":           "Bind Type",
		"give a.‸":                      "Give Select",
		"give text(a.‸)":                "Give Builtin Select",
		`give f"a {b.‸}"`:               "Give Template Hole Select",
		"give record ‸":                 "Give Record",
		"give record T { a as ‸":        "Give Record FieldValue",
		"give record T { a as 1, ‸ }":   "Give Record",
		"give copy a { ‸}":              "Give Copy",
		"give [a for a in ‸]":           "Give Comprehension",
		"give none(‸)":                  "Give None",
		"give 1 + b‸":                   "Give Binary Name",
		"if present ‸":                  "If Branch",
		"match a\n    case E.‸":         "Match Case",
		"parallel F\n    each a in ‸":   "Parallel Each",
		"human.approve\n    on ‸":       "Approval Outcome",
		"if a\n    stop\nelse if a.‸ b": "If Branch Select",
		"giv‸":                          "BadLine",
	} {
		before, after, _ := strings.Cut(inBody(lines), "‸")
		file := parse(before + after)
		index := file.DeclAt(len(before))
		var got []string
		for _, node := range file.Decls[index].PathTo(len(before) - file.Starts[index]) {
			got = append(got, strings.TrimPrefix(fmt.Sprintf("%T", node), "*syntax."))
		}
		if path := strings.Join(got, " "); path != "Decl Do "+want {
			t.Errorf("%q is in %s, want %s", lines, path, want)
		}
	}
}

// requireSound checks what all readers of a tree rely on, however broken its text.
func requireSound(t *testing.T, file *syntax.File) {
	t.Helper()
	for _, decl := range file.Decls {
		ids := map[int]bool{}
		syntax.Inspect(decl, func(parent syntax.Node) bool {
			if e, ok := parent.(syntax.Expr); ok {
				if ids[e.ID()] || e.ID() >= decl.Exprs {
					t.Fatalf("%q: a %T has the ID %d", decl.Text, e, e.ID())
				}
				ids[e.ID()] = true
			}
			syntax.Inspect(parent, func(node syntax.Node) bool {
				if span := node.Range(); span.Start > span.End || span.End > len(decl.Text) || !parent.Range().Covers(span) {
					t.Fatalf("%q: a %T at %v is in a %T at %v", decl.Text, node, span, parent, parent.Range())
				}
				return node == parent
			})
			return true
		})
		if decl.Damage != syntax.Intact && len(decl.Errors) == 0 {
			t.Fatalf("%q is damaged, with no error", decl.Text)
		}
	}
	for _, e := range file.AllErrors() {
		if e.Start < 0 || e.End < e.Start || e.End > len(file.Source.Text) {
			t.Fatalf("%q has an error at %v", file.Source.Text, e.Span)
		}
		if e.Fix != nil && source.Apply(file.Source.Text, e.Fix.Edits) == file.Source.Text {
			t.Fatalf("%q: the fix of %q changes nothing", file.Source.Text, e.Message)
		}
	}
}

func TestMentionsAreInOrder(t *testing.T) {
	file := parse(sample)
	var got []string
	for _, mention := range file.Decls[file.DeclAt(strings.Index(sample, "skill Tend"))].Mentions {
		got = append(got, fmt.Sprint(mention.Name, ":", [...]string{"type", "value", "callee", "uses"}[mention.Role]))
	}
	const want = "Bed:type Sky:type Reading:type Text:type Water:uses Bed:type Sky:type Water:callee Litres:value Sky:type Reading:type"
	if list := strings.Join(got, " "); list != want {
		t.Errorf("got %s, want %s", list, want)
	}
}
