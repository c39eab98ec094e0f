package source

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Touba's strings have the escapes of JSON: these letters, for these characters, and `\uXXXX`.
const (
	escapeLetters = `"\/bfnrt`
	escapeValues  = "\"\\/\b\f\n\r\t"
)

// UnicodeEscapeLength is that of `\uXXXX`.
const UnicodeEscapeLength = 6

// Escape spells a character of the basic plane as an escape.
func Escape(r rune) string {
	if i := strings.IndexRune(escapeValues, r); i >= 0 {
		return `\` + escapeLetters[i:i+1]
	}
	return fmt.Sprintf(`\u%04X`, r)
}

// Unescape decodes the escape that text starts with, and gives its length, or 0 if
// there is none. Half of a surrogate pair comes back as it is, which is no valid rune.
func Unescape(text string) (r rune, length int) {
	if first, ok := codeUnit(text); ok {
		second, _ := codeUnit(text[UnicodeEscapeLength:])
		if pair := utf16.DecodeRune(first, second); pair != utf8.RuneError {
			return pair, 2 * UnicodeEscapeLength
		}
		return first, UnicodeEscapeLength
	}
	if len(text) >= 2 && text[0] == '\\' {
		if i := strings.IndexByte(escapeLetters, text[1]); i >= 0 {
			return rune(escapeValues[i]), 2
		}
	}
	return 0, 0
}

func codeUnit(text string) (rune, bool) {
	if len(text) < UnicodeEscapeLength || !strings.HasPrefix(text, `\u`) {
		return 0, false
	}
	unit, err := strconv.ParseUint(text[2:UnicodeEscapeLength], 16, 16)
	return rune(unit), err == nil
}
