package syntax

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/grammar"
)

// lowerer turns the grammar's nodes into a Decl, and reports all that the grammar
// let through. It reads the nodes in order, as a recursive descent reads tokens.
type lowerer struct {
	scratch grammar.Tree
	// lineStack and mentions gather items, so that each slice is allocated once.
	lineStack []Line
	mentions  []Mention
	declState
}

type declState struct {
	decl  *Decl
	tree  grammar.Tree
	text  string
	plain bool
	// tabbed is set if the text has a tab.
	tabbed bool
	// pos is the index of the next node, and last is where what has been read ends.
	pos, last int
	// depth is that of the current line in the tree of Touba's own parser.
	depth   int
	tooDeep bool
	block   blockState
	line    lineState
	indents indentState
	// reserved holds the locals with reserved names, as declared and as read.
	reserved struct{ declared, read []Ident }
	// layout is where to record the white space, or nil.
	layout *Layout
}

type lineState struct {
	// Span runs from the first token to the line ending.
	source.Span
	kind grammar.Kind
	// next is the index of the first node after the line and its blocks.
	next   int
	indent string
	// afterBody is set if a deeper block of statements ends just above the line.
	afterBody bool
	// token is the last one read.
	token source.Span
	// gap is what may come before the next token.
	gap gap
	// failed is set once the line has had its error.
	failed bool
	// abandoned is set if the line is too deep to read.
	abandoned bool
	// brackets counts those that are open.
	brackets int
	// valueEnd is where the last expression read ends.
	valueEnd int
	// slashes is the offset of a `//` that may be meant as a comment, or 0.
	slashes int
	spacing *Error
}

var lowerers = sync.Pool{New: func() any { return new(lowerer) }}

// grammarInput returns the text that the grammar is given for a declaration's.
func grammarInput(text string) (input string, plain bool) {
	if plain = isPlain(text); plain && !strings.Contains(text, "//") {
		return text, true
	}
	return masked(text), plain
}

// lower fills in a declaration from its Text.
func (l *lowerer) lower(decl *Decl, layout *Layout) {
	input, plain := grammarInput(decl.Text)
	err := l.scratch.Parse(input)
	l.declState = declState{decl: decl, tree: l.scratch, text: decl.Text, plain: plain, pos: 1, layout: layout}
	l.lowerTree(err)
}

// lowerTree reads the grammar's tree, or reports why there is none.
func (l *lowerer) lowerTree(err error) {
	decl := l.decl
	l.tabbed = strings.Contains(l.text, "\t")
	if decl.weight = int32(len(l.tree.Nodes) + len(l.tree.Comments)); errors.Is(err, grammar.ErrTooComplex) {
		decl.weight = mostWeight + 1
	} else if err != nil {
		decl.weight = 1
	}
	if decl.weight > mostWeight {
		return // The file is refused whole.
	}
	if err != nil {
		decl.Kind, decl.Damage = KindInvalid, BrokenLayout
		l.report(wordAt(l.text, 0), err.Error(), nil)
		return
	}
	decl.nodes = int32(len(l.tree.Nodes) - 2) // less the root and the end

	if l.topLevel(); l.tooDeep {
		decl.nodes = 0 // It has its error, and needs no second one for its size.
	}
	l.comments()
	if !l.plain {
		l.checkBlankLines()
	}
	l.reportIndentation()
	l.reportReserved()
	l.checkLoneCR()
	slices.SortStableFunc(decl.Errors, func(a, b Error) int { return a.Start - b.Start })

	decl.Mentions = append(decl.Mentions, l.mentions...)
	clear(l.mentions)
	l.mentions = l.mentions[:0]
	l.declState = declState{}
}

func (l *lowerer) node() *grammar.Node { return &l.tree.Nodes[l.pos] }

func (l *lowerer) at(kind grammar.Kind) bool { return l.node().Kind == kind }

// enter steps into the next node if it is of this kind.
func (l *lowerer) enter(kind grammar.Kind) bool {
	if !l.at(kind) {
		return false
	}
	l.pos++
	return true
}

// start returns where the next node starts.
func (l *lowerer) start() int { return int(l.node().Start) }

// from returns the span of what has been read since an offset.
func (l *lowerer) from(start int) source.Span { return span(start, max(start, l.last)) }

// peekToken returns the next keyword or punctuation, or "". The grammar finds `as`
// in `asking`, which is no keyword.
func (l *lowerer) peekToken() string {
	node := l.node()
	if node.Kind != grammar.Token {
		return ""
	}
	token := l.text[node.Start:node.End]
	if IsWordByte(token[len(token)-1]) && int(node.End) < len(l.text) && IsWordByte(l.text[node.End]) {
		return ""
	}
	return token
}

// take reads the next node as a token.
func (l *lowerer) take() Ident {
	node := l.node()
	return l.takeSpan(span(int(node.Start), int(node.End)))
}

// takeWord reads the word that the next token starts with; the grammar includes a blank in some.
func (l *lowerer) takeWord() Ident { return l.takeSpan(wordAt(l.text, l.start())) }

func (l *lowerer) takeSpan(token source.Span) Ident {
	if token.Start > l.line.Start {
		l.checkGap(token)
	}
	l.pos++
	l.last, l.line.token, l.line.gap = token.End, token, spaced
	return Ident{Span: token, Name: token.In(l.text)}
}

// accept reads a keyword or a `=` if it is next.
func (l *lowerer) accept(token string) bool {
	if l.peekToken() != token {
		return false
	}
	l.take()
	return true
}

// acceptBetween reads punctuation if it is next, with the gaps that it allows on each side.
func (l *lowerer) acceptBetween(before gap, token string, after gap) bool {
	if l.peekToken() != token {
		return false
	}
	l.line.gap = before
	l.take()
	l.line.gap = after
	return true
}

func (l *lowerer) comma() bool { return l.acceptBetween(glued, ",", loose) }

func (l *lowerer) dot() bool { return l.acceptBetween(glued, ".", glued) }

// expect reads a keyword or a `=` that must be next.
func (l *lowerer) expect(token string) {
	if !l.accept(token) {
		l.fail("`" + token + "`")
	}
}

// shape is the form that a word must have.
type shape uint8

const (
	anyCase shape = iota
	lowerCase
	upperCase
	allCaps
)

// word reads a word, which is what the message calls it if it is missing or misshapen.
func (l *lowerer) word(want shape, what string) Ident {
	if !l.at(grammar.Word) {
		l.fail(what)
		return Ident{Span: span(l.last, l.last)}
	}
	word := l.take()
	switch {
	case want == lowerCase && word.Capitalised():
		l.refuse(word.Span, what+" starts with a lower-case letter, unlike "+quote(word.Name), nil)
	case want == upperCase && !word.Capitalised():
		l.refuse(word.Span, what+" starts with a capital letter, unlike "+quote(word.Name), nil)
	case want == allCaps && !IsSecretName(word.Name):
		// What stands here by mistake may be the secret itself, so it is not repeated.
		l.refuse(word.Span, what+" is written in capitals, digits and `_`, like `API_KEY`", nil)
	}
	return word
}

// local reads the name that a parameter or a statement introduces.
func (l *lowerer) local(what string) Ident {
	name := l.word(lowerCase, what)
	if isReserved(name.Name) {
		l.reserved.declared = append(l.reserved.declared, name)
	}
	return name
}

// reference reads the name of a declaration into its place in the tree.
func (l *lowerer) reference(into *Ident, role Role, what string) {
	*into = l.word(upperCase, what)
	l.mention(into, role)
}

func (l *lowerer) mention(name *Ident, role Role) {
	if name.Capitalised() {
		l.mentions = append(l.mentions, Mention{name, role})
	}
}

// beginLine enters the node of a line.
func (l *lowerer) beginLine() {
	start := l.start()
	l.line = lineState{Span: span(start,
		source.LineEnd(l.text, start)), kind: l.node().Kind, next: int(l.node().Next), token: span(start, start)}
	l.last = start
	l.pos++
}

// endLine checks what follows the last token, and returns the span of the line.
func (l *lowerer) endLine() source.Span {
	if l.start() < l.line.End {
		l.fail("")
		l.skipLine()
	} else if !l.line.failed {
		l.checkTrailingBlanks()
	}
	if l.line.spacing != nil {
		l.decl.Errors = append(l.decl.Errors, *l.line.spacing)
	}
	return l.from(l.line.Start)
}

// skipLine passes over the rest of the line.
func (l *lowerer) skipLine() {
	for ; l.start() < l.line.End; l.pos++ {
		switch node := l.node(); {
		case node.Kind == grammar.Junk:
			code, comment := splitComment(l.text[:l.line.End], int(node.Start))
			l.last = max(l.last, code)
			if comment < l.line.End {
				l.decl.Comments = append(l.decl.Comments, span(comment, l.line.End))
			}
		case int(node.Next) == l.pos+1:
			l.last = max(l.last, min(int(node.End), l.line.End))
		}
	}
}

// splitComment finds, in the last line of text, where the code that starts at an
// offset ends and where its comment starts.
func splitComment(text string, at int) (codeEnd, comment int) {
	comment = len(text)
	for i := range outsideStrings(text, at) {
		if text[i] == '#' {
			comment = i
			break
		}
	}
	return at + len(strings.TrimRight(text[at:comment], " \t\r")), comment
}

// report adds an error that leaves the tree whole.
func (l *lowerer) report(where source.Span, message string, fix *Fix) {
	l.decl.Errors = append(l.decl.Errors, Error{Span: where, Code: diag.AstError, Message: message, Fix: fix})
}

// refuse marks the line as broken, and reports why unless it has had its error.
func (l *lowerer) refuse(where source.Span, message string, fix *Fix) {
	l.damage(BrokenLine)
	if !l.line.failed {
		l.line.failed = true
		l.report(where, message, fix)
	}
}

func (l *lowerer) damage(degree Damage) { l.decl.Damage = max(l.decl.Damage, degree) }

// replacement returns a fix of one edit.
func replacement(title string, where source.Span, text string) *Fix {
	return &Fix{Title: title, Edits: []source.Edit{{Span: where, Text: text}}}
}
