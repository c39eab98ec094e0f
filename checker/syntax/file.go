// Package syntax turns Touba text into an immutable typed tree, with its syntax
// errors. It knows nothing of what names mean.
//
// The tree is tolerant: on a half-typed line any Ident may be missing and any
// Expr or *Type may be nil. Every span inside a Decl counts from the start of
// Decl.Text, so a declaration is reused as it is when the lines above it change.
package syntax

import (
	"slices"
	"sort"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
)

// File is a parsed source.
type File struct {
	Source *source.File
	// Decls tile the text: joined, their Text fields give all of it. A file that
	// is refused whole, as for its encoding, has none.
	Decls []*Decl
	// Starts holds the offset of each declaration's text.
	Starts []int
	// Errors concern the file as a whole, and have spans from its first byte.
	Errors []Error

	tally  tally
	recent recentTrees
	// layouts holds one for each declaration, if the file came from ParseWithLayout.
	layouts []Layout
}

// DeclAt returns the index of the declaration whose text holds offset, or -1 if
// the file has none.
func (f *File) DeclAt(offset int) int { return sort.SearchInts(f.Starts, offset+1) - 1 }

// Error is a breach of the lexical rules or of the grammar.
type Error struct {
	source.Span
	Code    diag.Code
	Message string
	// Fix is nil unless the remedy is mechanical.
	Fix *Fix
}

// Fix mends an Error. Its edits count from the same offset as the error's span.
type Fix struct {
	Title string
	Edits []source.Edit
	// Spacing is set if only white space changes, and it has just one reading.
	Spacing bool
	// Guess is set if the edits assume something about names, types or values, such as
	// the labels of a call. Offer them only if checking the result finds no new error.
	Guess bool
}

// Kind is the keyword that starts a top-level item.
type Kind uint8

// The kinds of top-level item.
const (
	// KindBlank has only comments and blank lines.
	KindBlank Kind = iota
	// KindInvalid starts with an unknown word. It has a Name if one follows that word.
	KindInvalid
	KindModule
	KindImport
	KindLimits
	KindDefine
	KindMemory
	KindType
	KindEnum
	KindFunction
	KindTool
	KindSkill
	KindAgent
	KindStrategy
	KindTrigger
)

var kindWords = [...]string{
	KindInvalid: "declaration", KindModule: "module", KindImport: "import", KindLimits: "limits",
	KindDefine: "define", KindMemory: "memory", KindType: "type", KindEnum: "enum",
	KindFunction: "function", KindTool: "tool", KindSkill: "skill", KindAgent: "agent",
	KindStrategy: "strategy", KindTrigger: "trigger",
}

// String returns the keyword.
func (k Kind) String() string { return kindWords[k] }

// WithArticle returns the keyword after "a" or "an".
func (k Kind) WithArticle() string {
	if k == KindAgent || k == KindEnum || k == KindImport {
		return "an " + k.String()
	}
	return "a " + k.String()
}

// Declares reports whether an item of this kind adds a name to its module.
func (k Kind) Declares() bool { return k >= KindDefine || k == KindInvalid }

// Callable reports whether the kind has a signature and can be called.
func (k Kind) Callable() bool { return KindFunction <= k && k <= KindStrategy }

// Damage says how far the tree of a declaration can be trusted.
type Damage uint8

// The degrees of damage.
const (
	// Intact has at most errors that lose nothing, such as a bad escape or a stray space.
	Intact Damage = iota
	// BrokenLine has a line that is incomplete or unreadable, or a missing block.
	BrokenLine
	// BrokenLayout has lines that may sit in the wrong block.
	BrokenLayout
)

// Decl is a top-level item, with the comments directly above it and the blank
// lines after it.
type Decl struct {
	// Span runs from the keyword to the last token of the block.
	source.Span
	Text string
	// Name is the declared name or, for `module` and `import`, the whole dotted path.
	Name Ident
	// ImportKind and Imported are the kind word and the names of an `import`.
	ImportKind Ident
	Imported   []Ident
	// Type and Value belong to a `define`.
	Type  *Type
	Value Expr
	// Block holds the fields, members, limits or clauses.
	Block Block

	// Comments run from `#` to the end of the line, in order.
	Comments []source.Span
	// Mentions lists, in order, where the item names other declarations.
	Mentions []Mention
	// Texts lists the strings and the f-strings, one in a hole before the f-string around it.
	Texts  []Expr
	Errors []Error
	// Exprs is the number of expressions, whose IDs run from 0.
	Exprs int
	// weight counts all that the parser made of the text, comments too, and nodes
	// estimates the size of the item in the tree of Touba's own parser.
	weight, nodes int32
	Kind          Kind
	Damage        Damage
}

// Role is the way in which a declaration is named.
type Role uint8

// The roles of a Mention. `callable_by`, imports and an item's own name are none.
const (
	// AsType is the base of a Type, or the name in `record` or `case`.
	AsType Role = iota
	// AsValue is a capitalised Name in an expression.
	AsValue
	// AsCallee is the target of a call, of `parallel` or of `fallback`.
	AsCallee
	AsUses
	AsMemory
	AsRuns
)

// Mention is a capitalised name that should be a declaration or a built-in type.
type Mention struct {
	*Ident
	Role Role
}

// Node is any part of the tree.
type Node interface{ Range() source.Span }

// Ident is a word. A missing one has no Name.
type Ident struct {
	source.Span
	Name string
}

// Missing reports whether the word has not been typed yet.
func (i Ident) Missing() bool { return i.Name == "" }

// Capitalised reports whether the word has the shape of a declaration's name.
func (i Ident) Capitalised() bool { return i.Name != "" && 'A' <= i.Name[0] && i.Name[0] <= 'Z' }

// Type is a written type: a name, or `List` or `Optional` with an element.
type Type struct {
	source.Span
	Name Ident
	// Elem follows `of`. It is nil for a plain name and for a half-typed `List of`.
	Elem *Type
}

// Base returns the innermost type.
func (t *Type) Base() *Type {
	for t.Elem != nil {
		t = t.Elem
	}
	return t
}

// AllErrors returns the errors of the file and of its declarations, with spans and
// edits that count from the file's first byte.
func (f *File) AllErrors() []Error {
	all := slices.Clone(f.Errors)
	for i, decl := range f.Decls {
		for _, e := range decl.Errors {
			e.Span = e.Shift(f.Starts[i])
			if e.Fix != nil {
				fix := *e.Fix
				fix.Edits = slices.Clone(fix.Edits)
				for j := range fix.Edits {
					fix.Edits[j].Span = fix.Edits[j].Shift(f.Starts[i])
				}
				e.Fix = &fix
			}
			all = append(all, e)
		}
	}
	return all
}
