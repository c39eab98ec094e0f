package fence

import (
	"iter"
	"math/bits"
	"sync"

	"touba-ls/checker/fence/vocabulary"
)

// patternSet has a bit for each pattern of the vocabulary, and must grow if they pass 512.
type patternSet [8]uint64

// startingPatterns holds, for each class, the patterns whose first step it can take.
var startingPatterns = sync.OnceValue(func() []patternSet {
	byClass := make([]patternSet, len(tables.ClassNames))
	for i, pattern := range tables.Patterns {
		for class := range ones(pattern.Steps[0].Classes.Low, pattern.Steps[0].Classes.High) {
			byClass[class][i/64] |= 1 << (i % 64)
		}
	}
	return byClass
})

// patternsStartingWith returns the patterns whose first step one of the classes can take.
func patternsStartingWith(classes vocabulary.Classes) (set patternSet) {
	byClass := startingPatterns()
	for class := range ones(classes.Low, classes.High) {
		for i := range set {
			set[i] |= byClass[class][i]
		}
	}
	return set
}

// ones yields the positions of the bits that are set.
func ones(words ...uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range words {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
