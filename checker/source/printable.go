package source

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable spells out control, invisible and invalid characters as escapes, so
// that a user's text can neither drive a terminal nor hide in a report.
func Printable(text string) string {
	if !strings.ContainsFunc(text, unprintable) {
		return text
	}
	var result strings.Builder
	for _, r := range text {
		if unprintable(r) {
			result.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			result.WriteRune(r)
		}
	}
	return result.String()
}

func unprintable(r rune) bool { return r == utf8.RuneError || !unicode.IsGraphic(r) }
