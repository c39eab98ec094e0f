package fence

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"touba-ls/checker/fence/vocabulary"
)

// foreign stands for a letter that looks like no Latin one.
const foreign = 0x7F

func isLetter(c byte) bool       { return c|0x20 >= 'a' && c|0x20 <= 'z' }
func isDigit(c byte) bool        { return c >= '0' && c <= '9' }
func isAlphanumeric(c byte) bool { return isLetter(c) || isDigit(c) }

// isInvisible reports whether a character takes no room on the page.
func isInvisible(r rune) bool {
	return r >= 0xAD && (unicode.In(r, unicode.Cf, unicode.Variation_Selector) || r == 0x34F || r == 0x3164)
}

// appendFolded appends the ASCII that the first character of text looks like.
// That is nothing for an accent or an invisible character.
func appendFolded(ascii []byte, text string) (folded []byte, size int) {
	r, size := utf8.DecodeRuneInString(text)
	parts := norm.NFKD.PropertiesString(text).Decomposition()
	if parts == nil {
		return appendLookalike(ascii, r), size
	}
	for len(parts) > 0 {
		part, length := utf8.DecodeRune(parts)
		ascii, parts = appendLookalike(ascii, part), parts[length:]
	}
	return ascii, size
}

func appendLookalike(ascii []byte, r rune) []byte {
	switch {
	case r < utf8.RuneSelf:
		return append(ascii, byte(r))
	case r == '’' || r == '‘' || r == 'ʼ':
		return append(ascii, '\'')
	case r == '‐':
		return append(ascii, '-')
	case r == '«' || r == '»' || r == '“' || r == '”':
		return append(ascii, '"')
	case r == '—' || r == '–':
		return append(ascii, ',')
	case r == '•':
		return append(ascii, ';')
	case isInvisible(r) || unicode.IsMark(r):
		return ascii
	case !unicode.IsLetter(r):
		return append(ascii, ' ')
	}
	if latin, ok := vocabulary.Lookalikes()[r]; ok {
		return append(ascii, byte(latin))
	}
	return append(ascii, foreign)
}

// letterFor returns the letter that a digit is written for, as in "1gn0re".
func letterFor(c byte) byte {
	if isDigit(c) {
		return "oi2eas6tb9"[c-'0']
	}
	return c
}
