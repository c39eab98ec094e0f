package diag

import "strconv"

// DidYouMean returns the end of a message that suggests a name, or "" for none.
func DidYouMean(name string) string {
	if name == "" {
		return ""
	}
	return "; did you mean `" + name + "`?"
}

// Count writes a number with its noun, as in "2 files".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
