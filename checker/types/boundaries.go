package types

import (
	"slices"
	"strings"

	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
)

// IsInstruction reports whether a type is one that steers a model: a record that
// is named like one, or marked with the `instruction` directive.
func IsInstruction(t *Type) bool {
	if !t.Is(Record) || t.Symbol == nil {
		return false
	}
	return NamedLikeInstruction(t.Symbol.Name) || t.Symbol.Marked("instruction")
}

// NamedLikeInstruction reports whether a record of this name needs no directive to be an instruction type.
func NamedLikeInstruction(name string) bool {
	return strings.HasSuffix(name, "Instruction") || strings.HasSuffix(name, "Instructions") || strings.HasSuffix(name, "Prompt")
}

// IsBoundary reports whether the item is a named boundary: a tool, skill or
// function that gives an instruction type, or a list or an optional of one.
func (s *Symbol) IsBoundary() bool {
	return canBeBoundary(s.Kind) && IsInstruction(s.Signature().Result.Base())
}

func canBeBoundary(kind syntax.Kind) bool {
	return kind == syntax.KindFunction || kind == syntax.KindTool || kind == syntax.KindSkill
}

// DirectivePrefix starts the text of a comment that is a Directive.
const DirectivePrefix = "touba-ls:"

// Directive is a `# touba-ls: word argument` comment.
type Directive struct {
	source.Span
	Word, Argument string
	// Target is the offset of the code directly below, with only comments between,
	// or -1 if there is none or the comment follows code.
	Target int
}

// Directives returns the directives in a declaration, valid or not.
func Directives(decl *syntax.Decl) []Directive {
	var found []Directive
	for _, comment := range decl.Comments {
		text, ok := strings.CutPrefix(strings.TrimLeft(comment.In(decl.Text), "# \t"), DirectivePrefix)
		if !ok {
			continue
		}
		word, argument, _ := strings.Cut(strings.TrimSpace(text), " ")
		found = append(found, Directive{comment, word, strings.TrimSpace(argument), codeBelow(decl.Text, comment)})
	}
	return found
}

func codeBelow(text string, comment source.Span) int {
	offset := comment.Start
	if strings.Trim(text[source.LineStart(text, offset):offset], " \t"+source.BOM) != "" {
		return -1
	}
	for line := range strings.Lines(text[offset:]) {
		code := strings.TrimLeft(line, " \t\r\n")
		if code == "" {
			break
		}
		if code[0] != '#' {
			return offset + len(line) - len(code)
		}
		offset += len(line)
	}
	return -1
}

// Marked reports whether a directive with this word stands above the item.
func (s *Symbol) Marked(word string) bool {
	return slices.ContainsFunc(Directives(s.Decl), func(d Directive) bool { return d.Word == word && d.Target == s.Decl.Start })
}
