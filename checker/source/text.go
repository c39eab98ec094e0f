package source

import "strings"

// LineStart returns where the line that holds an offset starts, after any byte order mark.
func LineStart(text string, at int) int {
	start := strings.LastIndexByte(text[:at], '\n') + 1
	if start == 0 && strings.HasPrefix(text[:at], BOM) {
		return len(BOM)
	}
	return start
}

// LineEnd returns where the line that holds an offset ends, before its LF or CRLF.
func LineEnd(text string, at int) int {
	length := strings.IndexByte(text[at:], '\n')
	switch {
	case length < 0:
		return len(text)
	case length > 0 && text[at+length-1] == '\r':
		return at + length - 1
	}
	return at + length
}

// NextLine returns where the line after the one that holds an offset starts, or the end of the text.
func NextLine(text string, at int) int {
	if length := strings.IndexByte(text[at:], '\n'); length >= 0 {
		return at + length + 1
	}
	return len(text)
}

// Leading returns the characters at the start of text that pass a test.
func Leading(text string, belongs func(rune) bool) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, belongs))]
}
