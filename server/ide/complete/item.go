package complete

import (
	"strconv"
	"strings"

	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
	"touba-ls/server/ide"
)

// Kind is the sort of an item, for its icon.
type Kind uint8

// The kinds of item.
const (
	Keyword Kind = iota
	Module
	Record
	Enum
	Member
	Constant
	Memory
	Callable
	Label
	Field
	Local
	Value
)

// Item is one thing that may be written.
type Item struct {
	Label, Detail string
	Kind          Kind
	// From names the module of a declaration that is not imported yet.
	From string
	// Edits add the imports and clauses that the item needs.
	Edits []source.Edit

	// text has holes, and its later lines are indented from the first.
	text string
	// endsLine is set if text runs to the end of the line.
	endsLine bool
	object   types.Object
	meaning  string
	match    match
	rank     rank
}

// A hole is a place in an item's text for the author to fill, with a proposal inside.
const holeStart, holeEnd = "‹", "›"

func hole(proposal string) string { return holeStart + proposal + holeEnd }

// Snippet returns the text with numbered tab stops, and whether it has any. Its
// later lines are indented from the first. Names hold nothing that needs an escape.
func (i Item) Snippet() (text string, isSnippet bool) {
	before, rest, found := strings.Cut(i.text, holeStart)
	if !found {
		return i.text, false
	}
	var snippet strings.Builder
	for stop := 1; found; stop++ {
		proposal, after, _ := strings.Cut(rest, holeEnd)
		if proposal != "" {
			proposal = ":" + proposal
		}
		snippet.WriteString(before + "${" + strconv.Itoa(stop) + proposal + "}")
		before, rest, found = strings.Cut(after, holeStart)
	}
	return snippet.String() + before, true
}

// Plain returns the text without tab stops, for a line with this indentation.
func (i Item) Plain(indent string) string {
	if i.Kind == Keyword && strings.Contains(i.text, holeStart) {
		return i.Label
	}
	text := strings.ReplaceAll(strings.ReplaceAll(i.text, holeStart, ""), holeEnd, "")
	return strings.ReplaceAll(text, "\n", "\n"+indent)
}

// Documented reports whether Doc has something to tell.
func (i Item) Documented() bool { return i.object != nil || i.meaning != "" }

// Doc tells about the item, for a reader in the module from.
func (i Item) Doc(from *types.Module) ide.Doc {
	switch object := i.object.(type) {
	case *types.Symbol:
		if !object.Removed() {
			return ide.SymbolDoc(object, from)
		}
	case *types.Var:
		if object.Owner == nil || !object.Owner.Removed() {
			return ide.VarDoc(object)
		}
	}
	return ide.Doc{Prose: []string{i.meaning}}
}

func (c *completer) symbolItem(s *types.Symbol) Item {
	item := Item{Label: s.Name, Kind: Callable, Detail: strings.TrimSpace(s.Kind.String() + " " + ide.SignatureText(s)), object: s}
	switch s.Kind {
	case syntax.KindType:
		item.Kind = Record
	case syntax.KindEnum:
		item.Kind = Enum
	case syntax.KindDefine:
		item.Kind, item.Detail = Constant, ide.SignatureText(s)
	case syntax.KindMemory:
		item.Kind = Memory
	}
	if c.module.Lookup(s.Name) != s {
		item.From = s.Module.Name
	}
	return item
}

func varItem(label string, v *types.Var) Item {
	item := Item{Label: label, Kind: Local, Detail: v.Type.String(), object: v}
	switch v.Kind {
	case types.Field:
		item.Kind = Field
	case types.EnumMember:
		item.Kind, item.Detail = Member, v.Owner.Name
	}
	return item
}
