package config

import "strings"

const (
	lower  = "abcdefghijklmnopqrstuvwxyz"
	digits = "0123456789"
)

func madeOf(word, alphabet string) bool { return word != "" && strings.Trim(word, alphabet) == "" }

// reference is the global name of a declaration, `kind:module/Name`.
type reference struct{ kind, module string }

// SplitReference returns the parts of a reference, valid or not.
func SplitReference(s string) (kind, module, name string) {
	kind, rest, _ := strings.Cut(s, ":")
	module, name, _ = strings.Cut(rest, "/")
	return kind, module, name
}

func parseReference(s string) (reference, bool) {
	kind, module, name := SplitReference(s)
	valid := madeOf(kind, lower) && isIdentifier(name)
	for segment := range strings.SplitSeq(module, ".") {
		valid = valid && isIdentifier(segment)
	}
	return reference{kind, module}, valid
}

func isIdentifier(word string) bool {
	return madeOf(strings.ToLower(word), lower+digits+"_") && !startsWithAny(word, digits)
}

func isLowerName(word string) bool {
	return startsWithAny(word, lower) && madeOf(word, lower+digits+"_-")
}

// isPackageName also accepts `_`, which Touba's own example package has in its name.
func isPackageName(name string) bool {
	for segment := range strings.SplitSeq(name, ".") {
		if !isLowerName(segment) || strings.HasSuffix(segment, "-") || strings.Contains(segment, "--") {
			return false
		}
	}
	return len(name) <= 256 && strings.Contains(name, ".")
}
