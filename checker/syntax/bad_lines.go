package syntax

import (
	"slices"
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/grammar"
)

// foreignKeywords gives Touba's word for one that other languages use.
var foreignKeywords = [...]struct{ foreign, own string }{
	{"return", "give"}, {"returns", "gives"}, {"return", "gives"}, {"elif", "else if"}, {"elsif", "else if"},
	{"elseif", "else if"}, {"let", "bind"}, {"var", "bind"}, {"const", "bind"}, {"switch", "match"},
	{"foreach", "for"}, {"def", "function"}, {"func", "function"}, {"fn", "function"}, {"class", "type"},
	{"struct", "type"}, {"record", "type"}, {"const", "define"}, {"package", "module"},
}

func respelling(where source.Span, text string) *Fix {
	return replacement("Change to `"+text+"`", where, text)
}

// unknownDeclaration lowers an item that starts with no keyword.
func (l *lowerer) unknownDeclaration(node grammar.Node) {
	d := l.decl
	d.Kind = KindInvalid
	code := l.restOfLine(l.line.Start)
	first, rest := cutWord(code)
	if name := FirstWord(rest); first != "" && IsUpperName(name) {
		start := l.line.Start + len(code) - len(rest)
		d.Name = Ident{span(start, start+len(name)), name}
	}
	switch word := wordAt(l.text, l.line.Start); {
	case first == "export" || first == "pub" || first == "public" || first == "private":
		l.refuse(word, "Touba has no `"+first+"`; another module can import any declaration", nil)
	case first == "from":
		l.refuse(word, importForm, nil)
	case placesOfWord(first) != 0:
		l.refuse(word, quote(first)+" belongs "+placesOfWord(first).home()+", not at the top level", nil)
	default:
		l.explainUnknownStart(TopLevelKeywords(), "a declaration")
	}
	l.damage(BrokenLayout)
	d.Span = l.skipNode(node)
}

const importForm = "an import has the form `import type Name from some.module`"

// strayLine passes over a line outside any block that starts no item of its own.
func (l *lowerer) strayLine() {
	node := *l.node()
	l.beginLine()
	d, word := l.decl, wordAt(l.text, l.line.Start)
	switch {
	case l.line.Start < l.indents.continued:
	case !IsWordByte(l.text[word.Start]):
		l.explainUnknownStart(nil, "a line")
		l.damage(BrokenLayout)
	case d.Kind == KindInvalid:
	case d.Kind.hasBlock():
		l.misplace(word, "this line is not indented, which leaves it outside the "+d.Kind.String()+" above")
	default:
		l.misplace(word, "`"+d.Kind.String()+"` is a single line, and takes no block")
	}
	bad := &BadLine{Span: l.skipNode(node)}
	d.Block, d.End = append(d.Block, bad), bad.End
}

// explainBadLine reports a line that means nothing in its block.
func (l *lowerer) explainBadLine(node grammar.Node) {
	l.damage(BrokenLine)
	where := wordAt(l.text, l.line.Start)
	if token := l.peekToken(); token != "" {
		where.End = where.Start + len(token)
	}
	word, here := where.In(l.text), l.block.place
	home := placesOf[node.Kind]
	if node.Kind == grammar.BadLine && word != "human" {
		home = placesOfWord(word)
	}
	const clauses = inCallable | inTrigger
	switch {
	case word == "else":
		if !l.block.afterBad {
			l.misplace(where, "this `else` has no `if` directly above it at the same indentation")
		}
	case l.assignment():
	case word == "define" && here == inBody:
		l.refuse(where, "`define` declares a constant at the top level; a value in a body is named with `bind`", nil)
	case home == 0 && here == inTrigger && l.indents.message != "":
		l.misplace(where, "") // A limit that the slip above has put out of its block.
	case home == 0 || node.Kind == grammar.CallStatement && l.nearKeyword(word, here.keywords()) != "":
		l.explainUnknownStart(here.keywords(), here.lineName())
	case word == "uses" && here == inTool:
		l.refuse(where, "a tool calls nothing, so its `uses` has only the form `uses memory Name access`", nil)
	case word == "gives" && here == inBody && !IsUpperName(l.secondWord()):
		l.refuse(where, "`gives` declares the type of the result; the statement is `give`", respelling(where, "give"))
	case here&clauses != 0 && home&^clauses == 0:
		l.refuse(where, l.decl.Kind.WithArticle()+" cannot have "+quote(word)+", which belongs "+home.home(), nil)
	case node.Kind == grammar.CallStatement:
		l.misplace(where, "a call belongs among statements, but this line is "+here.home())
	default:
		l.misplace(where, quote(word)+" belongs "+home.home()+", but this line is "+here.home())
	}
}

func (l *lowerer) secondWord() string {
	_, rest := cutWord(l.text[l.line.Start:l.line.End])
	return FirstWord(rest)
}

// capitalisedKeyword reports whether a line that parsed as a call is like `Give 1` or `If ready`.
func (l *lowerer) capitalisedKeyword() bool {
	name, rest := cutWord(l.text[l.line.Start:l.line.End])
	if rest == "" || strings.ContainsRune("#(:", rune(rest[0])) {
		return false
	}
	return placesOfWord(strings.ToLower(name))&l.block.place != 0
}

// explainUnknownStart reports a line whose first word or character is none of those possible.
func (l *lowerer) explainUnknownStart(keywords []string, what string) {
	where := wordAt(l.text, l.line.Start)
	word := where.In(l.text)
	for _, pair := range foreignKeywords {
		if pair.foreign == word && slices.Contains(keywords, FirstWord(pair.own)) {
			l.refuse(where, "Touba has no `"+word+"`; write `"+pair.own+"`", l.keywordFix(where, pair.own))
			return
		}
	}
	if word == "human" && strings.HasPrefix(l.text[where.End:], ".") {
		where.End += 1 + len(FirstWord(l.text[where.End+1:]))
		word = where.In(l.text)
	}
	if near := l.nearKeyword(word, keywords); near != "" {
		l.refuse(where, quote(word)+" cannot start "+what+diag.DidYouMean(near), l.keywordFix(where, near))
		return
	}
	message, fix := l.oddCharacter(where.Start)
	switch rest := l.text[where.End:]; {
	case message != "":
	case word == "break" || word == "continue" || word == "pass":
		message = "Touba has no `" + word + "`; only `give` and `stop` leave a block early"
	case word == "/" && strings.HasPrefix(rest, "*"):
		message = "Touba has no block comments; start each line with `#`"
	case word == `"`:
		message = "a string cannot start " + what
	case isWord(word) && strings.HasPrefix(rest, "(") && l.block.place == inBody:
		message = quote(word) + " cannot be called; a call is a capitalised name, with a `with` line under it for each argument"
	default:
		message = quote(word) + " cannot start " + what
	}
	l.refuse(where, message, fix)
}

func (l *lowerer) nearKeyword(word string, keywords []string) string {
	return diag.Nearest(word, func(yield func(string) bool) {
		for _, keyword := range keywords {
			if first, _, _ := strings.Cut(keyword, " "); !yield(first) {
				return
			}
		}
	})
}

// keywordFix respells the word that starts a line. The rest of the line has not been read.
func (l *lowerer) keywordFix(where source.Span, keyword string) *Fix {
	fix := respelling(where, keyword)
	if code := l.restOfLine(where.Start); strings.HasSuffix(code, ":") || strings.HasSuffix(code, ";") {
		end := where.Start + len(code)
		fix.Edits = append(fix.Edits, source.Edit{Span: span(end-1, end)})
	}
	name, rest := cutWord(strings.TrimLeft(l.restOfLine(where.Start)[where.End-where.Start:], " "))
	if value, untyped := strings.CutPrefix(rest, "="); untyped && (keyword == "bind" || keyword == "define") {
		if written := literalType(strings.Trim(value, " ;")); written != "" {
			at := where.End + strings.Index(l.text[where.End:], name) + len(name)
			fix.Edits = slices.Insert(fix.Edits, 1, source.Edit{Span: span(at, at), Text: " as " + written})
		}
	}
	fix.Guess = true
	return fix
}

// assignment refuses the current line if it has the form `x = 1` or `x += 1`.
func (l *lowerer) assignment() bool {
	code := l.restOfLine(l.line.Start)
	name, rest := cutWord(code)
	value, plain := strings.CutPrefix(rest, "=")
	compound := len(rest) > 1 && rest[1] == '=' && strings.ContainsRune("+-*/:", rune(rest[0]))
	if l.block.place != inBody || !IsLowerName(name) || !plain && !compound || strings.HasPrefix(value, "=") && plain {
		return false
	}
	value = strings.TrimSpace(value)
	var fix *Fix
	written := literalType(value)
	if plain && written != "" {
		head := span(l.line.Start, l.line.Start+len(code)-len(value))
		fix = replacement("Declare "+quote(name)+" with `bind`", head, "bind "+name+" as "+written+" = ")
		fix.Guess = true
	} else {
		written = "Type"
	}
	at := l.line.Start + len(code) - len(rest)
	l.refuse(span(l.line.Start, at+strings.IndexByte(rest, '=')+1),
		"Touba has no assignment, and a local never changes; declare a new one with `bind name as "+written+" = …`", fix)
	return true
}

// literalType returns the type of a value that is plainly a literal, or "".
func literalType(value string) string {
	whole, fraction, pointed := strings.Cut(value, ".")
	digits := func(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
	switch {
	case value == "true" || value == "false":
		return "Boolean"
	case strings.HasPrefix(strings.TrimPrefix(value, "f"), `"`) && strings.HasSuffix(value, `"`):
		return "Text"
	case digits(whole) && !pointed:
		return "Int"
	case digits(whole) && digits(fraction):
		return "Float"
	}
	return ""
}

// home says where the blocks of a set are.
func (p place) home() string {
	switch {
	case p&inBody != 0:
		return "among the statements under `do`"
	case p&inCall != 0:
		return "under a call"
	case p&inCallable == inCallable:
		return "directly under a function, tool, skill, agent or strategy"
	case p == inApproval:
		return "under `human.approve` or `human.review`"
	case p == inParallel:
		return "under `parallel`"
	case p == inMatch:
		return "directly under `match`"
	case p == inFailure:
		return "under `on failure`"
	}
	var owners []string
	for kind := KindLimits; kind <= KindTrigger; kind++ {
		if p&(1<<kind) != 0 {
			owners = append(owners, kind.WithArticle())
		}
	}
	return "directly under " + diag.List(owners, "or")
}

// lineName says what a line of the block is.
func (p place) lineName() string {
	switch {
	case p&(inCallable|inTrigger) != 0:
		return "a clause"
	case p&(inCall|inApproval|inParallel|inFailure) != 0:
		return "a line " + p.home()
	}
	return p.content()
}
