package syntax

import (
	"slices"
	"strings"

	"touba-ls/checker/source"
	"touba-ls/grammar"
)

// recentTrees holds the grammar's trees of the declarations that were edited last,
// newest first, so that the next keystroke in one has only its line parsed.
type recentTrees [4]recentTree

type recentTree struct {
	decl *Decl
	// input is the text as the grammar got it.
	input string
	tree  *grammar.Tree
}

// lower fills in decl, which an edit has most likely made of before.
func (r *recentTrees) lower(decl, before *Decl) {
	input, plain := grammarInput(decl.Text)
	var tree *grammar.Tree
	slot := slices.IndexFunc(r[:], func(known recentTree) bool { return known.decl == before })
	if slot >= 0 {
		tree = r[slot].editedInto(input)
	} else {
		slot = len(r) - 1
	}
	var err error
	if tree == nil {
		tree = new(grammar.Tree)
		err = tree.Parse(input)
	}
	if err == nil {
		copy(r[1:], r[:slot])
		r[0] = recentTree{decl, input, tree}
	}
	l := lowerers.Get().(*lowerer)
	l.declState = declState{decl: decl, tree: *tree, text: decl.Text, plain: plain, pos: 1}
	l.lowerTree(err)
	lowerers.Put(l)
}

// editedInto returns the tree of input, or nil unless it differs in one line only.
func (r recentTree) editedInto(input string) *grammar.Tree {
	at, kept := source.Shared(r.input, input)
	if strings.Contains(r.input[at:len(r.input)-kept], "\n") || strings.Contains(input[at:len(input)-kept], "\n") {
		return nil
	}
	return r.tree.Edited(input, at, len(input)-len(r.input))
}
