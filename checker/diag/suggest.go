package diag

import (
	"iter"
	"strings"

	"github.com/agnivade/levenshtein"
)

// longestSuggested keeps the quadratic comparison away from absurd names.
const longestSuggested = 80

// Nearest returns the candidate that word is most likely a misspelling of, or ""
// if none is close. Ties go to the first in alphabetical order.
func Nearest(word string, candidates iter.Seq[string]) string {
	if len(word) > longestSuggested {
		return ""
	}
	allowed := min((len(word)+2)/3, len(word)-1, 3)
	best, bestDistance := "", allowed
	folded := strings.ToLower(word)
	for candidate := range candidates {
		if candidate == word || max(len(candidate)-len(word), len(word)-len(candidate)) > bestDistance {
			continue
		}
		distance := levenshtein.ComputeDistance(folded, strings.ToLower(candidate))
		if distance < bestDistance || distance == bestDistance && (best == "" || candidate < best) {
			best, bestDistance = candidate, distance
		}
	}
	return best
}
