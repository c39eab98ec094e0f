package syntax

import (
	"strings"
)

// IsUpperName reports whether a word can name a declaration.
func IsUpperName(word string) bool { return isWord(word) && isUpper(word[0]) }

// IsLowerName reports whether a word can name a local, a field, a member or a part of a module's path.
func IsLowerName(word string) bool { return isWord(word) && !isUpper(word[0]) }

// IsModuleName reports whether each part of a dotted name can be that of a module.
func IsModuleName(name string) bool {
	for part := range strings.SplitSeq(name, ".") {
		if !IsLowerName(part) {
			return false
		}
	}
	return true
}

// IsSecretName reports whether a word can be the handle of a secret.
func IsSecretName(word string) bool { return IsUpperName(word) && strings.ToUpper(word) == word }

// IsWordByte reports whether a name may hold this byte.
func IsWordByte(c byte) bool { return 'a' <= c && c <= 'z' || isUpper(c) || isDigit(c) || c == '_' }

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWord(text string) bool { return text != "" && !isDigit(text[0]) && FirstWord(text) == text }

// FirstWord returns the letters, digits and underscores that text starts with.
func FirstWord(text string) string {
	end := 0
	for end < len(text) && IsWordByte(text[end]) {
		end++
	}
	return text[:end]
}

// LastWord returns those that text ends with.
func LastWord(text string) string {
	start := len(text)
	for start > 0 && IsWordByte(text[start-1]) {
		start--
	}
	return text[start:]
}
