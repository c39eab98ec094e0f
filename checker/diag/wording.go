package diag

import (
	"strconv"
	"strings"
)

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

// List writes "a, b and c", with this conjunction.
func List(parts []string, conjunction string) string {
	last := len(parts) - 1
	if last < 1 {
		return strings.Join(parts, "")
	}
	return strings.Join(parts[:last], ", ") + " " + conjunction + " " + parts[last]
}
