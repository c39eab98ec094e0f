package syntax

import (
	"strings"

	"touba-ls/checker/source"
)

// chunkLength returns the length of the top-level item that text starts with. It
// depends on nothing before text, so splitting can resume at any item.
func chunkLength(text string) int {
	kind := KindBlank
	comments := -1 // where the comments directly above this line start
	afterCode := false
	offset := 0
	for line := range strings.Lines(text) {
		start := offset
		offset += len(line)
		if start == 0 {
			line = strings.TrimPrefix(line, source.BOM)
		}
		code := line[skipBlanks(line, 0):]
		indent := line[:len(line)-len(code)]
		switch {
		case code == "" || code[0] == '\n':
			comments, afterCode = -1, false
			continue
		case code[0] == '#' || strings.HasPrefix(code, "//"):
			if indent != "" {
				comments = -1
			} else if comments < 0 {
				comments = start
			}
			continue
		case kind == KindBlank || startsItem(code, indent, kind, afterCode):
			if comments >= 0 {
				start = comments
			}
			if start > 0 {
				return start
			}
			kind = KindOf(FirstWord(code))
		}
		comments, afterCode = -1, true
	}
	return len(text)
}

// startsItem tells a header, even a wrongly indented or misspelt one, from a line
// of the item above, even one in column 0.
func startsItem(code, indent string, above Kind, afterCode bool) bool {
	first, rest := cutWord(code)
	kind, indented := KindOf(first), indent != ""
	if indented && kind == KindInvalid || first == "" || isDigit(first[0]) {
		return false
	}
	second, rest := cutWord(rest)
	third, _ := cutWord(rest)
	alone := second == ""
	switch {
	case second == "is" || second == "are" || second == "as":
		return kind == KindModule && !indented && third == ""
	case alone && above == KindEnum && afterCode && kind == KindInvalid:
		return false
	case kind == KindMemory:
		// Under a callable, or a misspelt header that may be one, this is a scope.
		mayBeScope := above.Callable() || above == KindInvalid && indented
		return !mayBeScope && !alone || !indented && third == ""
	case kind == KindDefine && above.Callable() && afterCode && Width(indent) >= 2*IndentWidth:
		return false // It was meant as a local constant.
	case kind == KindLimits:
		return second == "run" || !indented && (above != KindTrigger || !afterCode || !alone)
	case kind == KindInvalid:
		return !above.hasBlock() || !looksLikeBodyLine(code, first, second)
	case !indented:
		return true
	case alone || above == KindType && afterCode:
		// These are a member, and a field that lacks its `is`.
		return false
	}
	return kind == KindModule || IsUpperName(second) || kind == KindImport && IsUpperName(third)
}

func looksLikeBodyLine(code, first, second string) bool {
	return placesOfWord(first) != 0 || isUpper(first[0]) && second == "" && !strings.Contains(code, ":")
}

// cutWord splits off the word that text starts with, and the blanks after it.
func cutWord(text string) (word, rest string) {
	word = FirstWord(text)
	return word, text[skipBlanks(text, len(word)):]
}
