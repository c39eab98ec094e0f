package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"touba-ls/checker/source"
	"touba-ls/grammar"
)

// breach is the point at which a line stops making sense.
type breach struct {
	at int
	// rest is the code from there on.
	rest string
	// expected says what should have come, and is "" if the line could have ended.
	expected string
	// previous is the token before.
	previous string
}

// span covers the first bytes of the rest.
func (b breach) span(length int) source.Span { return span(b.at, b.at+length) }

// restOfLine returns the code of the current line from an offset, without its comment.
func (l *lowerer) restOfLine(at int) string {
	end, _ := splitComment(l.text[:l.line.End], at)
	return l.text[at:end]
}

// fail reports that the line does not go on as it must, naming the habit from
// another language where it sees one. The blanks that follow count as read, so
// that an unfinished node reaches the cursor.
func (l *lowerer) fail(expected string) {
	at := min(skipBlanks(l.text, l.last), l.line.End)
	if !l.line.failed {
		b := breach{at: at, rest: l.restOfLine(at), expected: expected, previous: l.line.token.In(l.text)}
		for _, habit := range [...]func(*lowerer, breach) bool{
			(*lowerer).lineBreak, (*lowerer).trailingMark, (*lowerer).foreignComment, (*lowerer).badQuotes,
			(*lowerer).badNumber, (*lowerer).foreignOperator, (*lowerer).foreignSeparator,
			(*lowerer).inlineArguments, (*lowerer).severalOnALine, (*lowerer).unexpected,
		} {
			if habit(l, b) {
				break
			}
		}
	}
	if l.at(grammar.Junk) || l.start() >= l.line.End || l.start() == at {
		l.last = at
	}
}

// unexpected is the message of last resort.
func (l *lowerer) unexpected(b breach) bool {
	previous := quote(b.previous)
	if strings.HasSuffix(b.previous, `"`) {
		previous = "the string"
	} else if l.line.kind == grammar.SecretsClause {
		previous = "this"
	}
	if b.rest == "" {
		l.refuse(l.line.token, "expected "+b.expected+" after "+previous, nil)
		return true
	}
	where := wordAt(l.text, b.at)
	found := quote(where.In(l.text))
	if b.rest[0] == '"' {
		found = "a string"
	} else if l.line.kind == grammar.SecretsClause {
		found = "something else"
	}
	message, fix := l.oddCharacter(b.at)
	switch {
	case message != "":
	case b.expected == "":
		message = "expected the end of the line after " + previous + ", but found " + found
	default:
		message = "expected " + b.expected + " after " + previous + ", but found " + found
	}
	l.refuse(where, message, fix)
	return true
}

// oddCharacter explains a character that Touba allows only in strings and comments, or returns "".
func (l *lowerer) oddCharacter(at int) (string, *Fix) {
	r, size := utf8.DecodeRuneInString(l.text[at:])
	removal := replacement("Remove the character", span(at, at+size), "")
	switch {
	case r == '\uFEFF':
		return "a byte order mark (BOM) may stand only at the very start of a file", removal
	case !unicode.IsGraphic(r):
		return fmt.Sprintf("the invisible character %U cannot stand in code", r), removal
	case r >= utf8.RuneSelf && unicode.IsLetter(r):
		return fmt.Sprintf("a name holds only ASCII letters, digits and `_`, so not `%c`", r), nil
	case r >= utf8.RuneSelf:
		return fmt.Sprintf("`%c` (%U) can stand only in a string or a comment", r, r), nil
	}
	return "", nil
}

// trailingMark knows the colon after a header, the semicolon and the trailing comma.
func (l *lowerer) trailingMark(b breach) bool {
	mark := span(l.line.token.End, b.at+1)
	switch {
	case b.previous == "," && (b.rest == "" || strings.ContainsRune(")]}", rune(b.rest[0]))):
		l.refuse(l.line.token, "Touba allows no trailing comma", replacement("Remove the comma", l.line.token, ""))
		if b.rest != "" && b.rest[0] == ')' {
			l.decl.Errors[len(l.decl.Errors)-1].Fix.Edits[0].End = b.at
		}
		return true
	case b.expected != "" && (b.expected != "a value" || b.previous != "give"):
		return false
	case b.rest == ":":
		l.report(b.span(1), "Touba puts no colon at the end of a line; indentation alone opens a block",
			replacement("Remove the colon", mark, ""))
	case b.rest == ";":
		l.report(b.span(1), "Touba ends a line with no semicolon", replacement("Remove the semicolon", mark, ""))
	case b.rest == ",":
		l.report(b.span(1), "Touba allows no trailing comma", replacement("Remove the comma", mark, ""))
	case b.rest == "{":
		l.refuse(b.span(1), "Touba marks a block by indentation, not by braces", nil)
		l.indents.continued = max(l.indents.continued, l.closingLine(b.at))
	case strings.HasPrefix(b.rest, ";"):
		l.refuse(b.span(1), "Touba has no `;`; give each statement its own line", nil)
	default:
		return false
	}
	l.line.failed = true
	return true
}

const slashMessage = "a comment starts with `#`; in Touba `//` divides whole numbers"

// foreignComment knows `//` and `/*`. After a value, `//` has been read as a division.
func (l *lowerer) foreignComment(b breach) bool {
	at := b.at
	switch {
	case strings.HasPrefix(b.rest, "/*") || b.previous == "/" && strings.HasPrefix(b.rest, "*"):
		l.refuse(b.span(1), "Touba has no block comments; a comment runs from `#` to the end of the line", nil)
		return true
	case strings.HasPrefix(b.rest, "//"):
	case l.line.slashes > 0 && b.expected == "" && b.rest != "":
		at = l.line.slashes
	default:
		return false
	}
	slashes := span(at, at+len("//"))
	var fix *Fix
	if b.expected == "" {
		fix = respelling(slashes, "#")
	}
	l.refuse(slashes, slashMessage, fix)
	return true
}

// foreignOperator knows the operators of C and Python that Touba spells otherwise or lacks.
func (l *lowerer) foreignOperator(b breach) bool {
	if b.expected == "a value" {
		switch {
		case strings.HasPrefix(b.rest, "!"):
			l.refuse(b.span(1), "Touba has no `!`; write `not`", l.wordFix(b.span(1), "not", b.previous != "(" && b.previous != "["))
		case strings.HasPrefix(b.rest, "=") && (b.previous == "==" || b.previous == "!="):
			l.refuse(span(l.line.token.Start, b.at+1), "Touba compares with `"+b.previous+"`", replacement("Remove the `=`", b.span(1), ""))
		case strings.HasPrefix(b.rest, "*") && b.previous == "*":
			l.refuse(span(l.line.token.Start, b.at+1), "Touba has no operator for powers", nil)
		case strings.HasPrefix(b.rest, "{"):
			l.refuse(b.span(1), "a record names its type, as in `record Name { field as value }`", nil)
		case strings.HasPrefix(b.rest, "}") && b.previous == "{":
			l.refuse(span(b.at-1, b.at+1), "a hole needs a value; for the braces themselves, write `{{}}`", nil)
		default:
			return false
		}
		return true
	}
	if l.line.valueEnd != l.line.token.End {
		return false
	}
	switch {
	case strings.HasPrefix(b.rest, "&&"):
		l.refuse(b.span(2), "Touba has no `&&`; write `and`", l.wordFix(b.span(2), "and", true))
	case strings.HasPrefix(b.rest, "||"):
		l.refuse(b.span(2), "Touba has no `||`; write `or`", l.wordFix(b.span(2), "or", true))
	case strings.HasPrefix(b.rest, "="):
		l.refuse(b.span(1), "Touba compares with `==`, not `=`", respelling(b.span(1), "=="))
	case strings.HasPrefix(b.rest, "["):
		l.refuse(b.span(1), "Touba has no indexing; go through a list with `for`", nil)
	case strings.HasPrefix(b.rest, "("):
		l.refuse(b.span(1), "Touba has no methods, and a call is a statement of its own", nil)
	case strings.HasPrefix(b.rest, "?") || FirstWord(b.rest) == "if":
		l.refuse(wordAt(l.text, b.at), "Touba has no conditional expression; use an `if` statement", nil)
	default:
		return false
	}
	return true
}

// wordFix puts a keyword in place of punctuation, with the spaces that it needs.
func (l *lowerer) wordFix(where source.Span, word string, spaceBefore bool) *Fix {
	fix := respelling(where, word)
	if spaceBefore && l.text[where.Start-1] != ' ' {
		word = " " + word
	}
	if !strings.HasPrefix(l.text[where.End:], " ") {
		word += " "
	}
	fix.Edits[0].Text = word
	return fix
}

// foreignSeparator knows `name: Type`, `label = value` and `List[T]`.
func (l *lowerer) foreignSeparator(b breach) bool {
	if b.rest == "" {
		return false
	}
	keyword, written := strings.Trim(b.expected, "`"), wordAt(l.text, b.at)
	found := written.In(l.text)
	switch {
	case keyword == "as" && found == "=" && l.line.brackets == 0 &&
		(l.line.kind == grammar.BindStatement || l.line.kind == grammar.DefineDeclaration):
		var fix *Fix
		if evident := literalType(strings.TrimSpace(b.rest[1:])); evident != "" {
			fix = replacement("Add `as "+evident+"`", span(l.line.token.End, l.line.token.End), " as "+evident)
		}
		l.refuse(written, quote(b.previous)+" needs its type before the `=`, as in `as Text =`", fix)
	case (keyword == "as" || keyword == "is") && (found == ":" || found == "=" || found == "as" || found == "is"):
		l.refuse(written, "Touba writes `"+keyword+"` here, not `"+found+"`", l.wordFix(written, keyword, true))
	case keyword == "of" && (found == "[" || found == "<"):
		l.refuse(written, "Touba writes this type as `"+b.previous+" of Name`, without brackets", nil)
	case found == ":" && b.expected != "" && l.line.token.Start == l.line.Start && len(b.rest) > 1:
		l.refuse(written, "Touba puts no colon after "+quote(b.previous),
			replacement("Remove the colon", span(l.line.token.End, skipBlanks(l.text, written.End)), " "))
	case found == "-" && b.at == l.line.token.End && isWord(b.previous):
		l.refuse(written, "a name cannot hold `-`; use `_`", nil)
	default:
		return false
	}
	return true
}

// severalOnALine knows `uses A, B` and the like.
func (l *lowerer) severalOnALine(b breach) bool {
	if b.expected != "" || !strings.HasPrefix(b.rest, ",") {
		return false
	}
	var message, prefix string
	switch l.line.kind {
	case grammar.UsesClause:
		message, prefix = "`uses` takes one name; give each its own `uses` line", "uses "
	case grammar.WithClause:
		message, prefix = "`with` takes one argument; give each its own `with` line", "with "
	case grammar.Member, grammar.Field, grammar.Limit:
		message = "put " + l.block.place.content() + " on each line, with no commas"
	default:
		return false
	}
	var lines strings.Builder
	for _, item := range splitItems(b.rest[1:]) {
		lines.WriteString(l.newline() + l.line.indent + prefix + item)
	}
	l.refuse(b.span(1), message, replacement("Put each on its own line", span(l.line.token.End, b.at+len(b.rest)), lines.String()))
	return true
}

// newline returns the line ending that the declaration uses.
func (l *lowerer) newline() string { return source.NewFile("", l.text).Newline() }
