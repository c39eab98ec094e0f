// Package complete says what may be written at the cursor, and what the call
// around it takes. It must never know LSP or a client's abilities.
//
// The line at the cursor is half typed, so it is read as text, and its
// indentation says which block it is in. The tree and the types of the other
// lines say the rest.
package complete

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"touba-ls/checker/project"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
	"touba-ls/server/ide/edit"
)

// MostItems is the length at which a list is cut.
const MostItems = 100

// List is what may be written at a cursor, best first.
type List struct {
	Items []Item
	// Span is what an item replaces, and Indent the indentation of its line.
	Span   source.Span
	Indent string
	// Incomplete is set if typing more may bring other items.
	Incomplete bool
	// Idle is set where nothing has to follow, so a list that opened by itself would be in the way.
	Idle bool
}

// rank orders items that match the typed word equally well.
type rank uint8

const (
	best rank = iota
	good
	plain
	distant
)

type completer struct {
	cursor
	workspace *project.Workspace
	list      List
	// visible and taken are found on first use, since many items need them.
	visible func() []*types.Var
	taken   edit.Names
}

// At returns the completions at an offset of a module's file.
func At(w *project.Workspace, m *types.Module, offset int) List {
	c := &completer{cursor: cursorAt(m, offset), workspace: w}
	c.visible = sync.OnceValue(c.locals)
	switch {
	case c.within == inComment:
		c.directive()
	case c.within == inString || c.typed != "" && '0' <= c.typed[0] && c.typed[0] <= '9':
	case len(c.owners) == 0:
		c.topLevel()
	default:
		c.blockLine()
	}
	list := c.list
	slices.SortStableFunc(list.Items, func(a, b Item) int {
		return cmp.Or(cmp.Compare(a.match, b.match), cmp.Compare(a.rank, b.rank))
	})
	if len(list.Items) > MostItems {
		list.Items, list.Incomplete = list.Items[:MostItems], true
	}
	list.Span, list.Indent = source.Span{Start: offset - len(c.typed), End: offset}, c.indent
	return list
}

// add offers an item if it matches the typed word.
func (c *completer) add(r rank, item Item) {
	if item.match = matchOf(item.Label, c.typed); item.match == noMatch {
		return
	}
	// What stands after the cursor, or under its line, would be written twice.
	if item.text == "" || item.endsLine && c.rest != "" || strings.Contains(item.text, "\n") && c.hasBlock() {
		item.text = item.Label
	}
	item.rank = r
	c.list.Items = append(c.list.Items, item)
}

// addWith offers an item with the edits that make it legal.
func (c *completer) addWith(r rank, item Item, change *edit.Change) {
	item.Edits = change.Edits()[c.module.File.Source]
	// In a file that is out of order, an import or a clause could fall on the word itself.
	if !slices.ContainsFunc(item.Edits, func(e source.Edit) bool { return e.Touches(c.origin + c.at) }) {
		c.add(r, item)
	}
}

// words offers fixed words, in their order.
func (c *completer) words(words ...string) {
	for _, word := range words {
		c.add(good, Item{Label: word, Kind: Keyword})
	}
}

// continuations offers words that may follow what is whole already.
func (c *completer) continuations(words ...string) {
	c.list.Idle = true
	c.words(words...)
}

func (c *completer) wants(label string) bool { return matchOf(label, c.typed) != noMatch }

// match says how well a label answers the typed word.
type match uint8

const (
	exactMatch match = iota
	prefixMatch
	looseMatch
	noMatch
)

// matchOf ignores case. A loose match has the typed letters in order, from the start of one of the label's words.
func matchOf(label, typed string) match {
	switch {
	case label == typed:
		return exactMatch
	case len(label) < len(typed):
		return noMatch
	case typed == "":
		return prefixMatch
	}
	const caseBit = 'a' - 'A'
	found := 0
	for i := range len(label) {
		if label[i]|caseBit == typed[found]|caseBit && (found > 0 || startsWord(label, i)) {
			if found++; found == len(typed) && found == i+1 {
				return prefixMatch
			} else if found == len(typed) {
				return looseMatch
			}
		}
	}
	return noMatch
}

func startsWord(label string, i int) bool {
	return i == 0 || label[i-1] == '_' || !syntax.IsWordByte(label[i-1]) || syntax.IsUpperName(label[i:i+1])
}
