package fence

import (
	"touba-ls/checker/fence/vocabulary"
	"touba-ls/checker/source"
)

// longestWord bounds the search for a word of the vocabulary in a run of letters.
const longestWord = 20

// addDisguised adds an unknown word as the known words that it spells, with
// digits for letters or with no spaces, and reports whether it spells any.
func (r *reader) addDisguised(w word, letters []byte) bool {
	var key vocabulary.Key
	digits := 0
	for _, c := range letters {
		if key = key.Letter(letterFor(c)); isDigit(c) {
			digits++
		}
	}
	if digits > 0 && digits < len(letters) && r.knows(key) {
		w.key = key
		r.add(w)
		return true
	}
	if !w.split && (len(letters) <= longestWord || !r.mostlyWords(letters)) {
		return false
	}
	for len(letters) > 0 {
		length := r.firstWordLength(letters)
		w.key, letters = vocabulary.KeyOf(letters[:length]), letters[length:]
		r.add(w)
	}
	return true
}

func (r *reader) mostlyWords(letters []byte) bool {
	known := 0
	for at := 0; at < len(letters); {
		length := r.knownLength(letters[at:])
		if length > 2 {
			known += length
		}
		at += max(length, 1)
	}
	return known*4 >= len(letters)*3
}

// firstWordLength cuts the longest known word from a run of letters, or else all
// that comes before the next one.
func (r *reader) firstWordLength(letters []byte) int {
	if length := r.knownLength(letters); length > 1 {
		return length
	}
	length := 1
	for length < len(letters) && r.knownLength(letters[length:]) < 3 {
		length++
	}
	return length
}

func (r *reader) knownLength(letters []byte) (length int) {
	var key vocabulary.Key
	for i, c := range letters[:min(len(letters), longestWord)] {
		if key = key.Letter(c); r.knows(key) {
			length = i + 1
		}
	}
	return length
}

// joinSpacedLetters rewrites "i g n o r e" in the sentence as the word that it spells.
func (r *reader) joinSpacedLetters() {
	const shortestRun = 4
	words, joined := r.sentence, r.spare[:0]
	done := 0
	for start := 0; start < len(words); start++ {
		end := start
		for end < len(words) && words[end].letter != 0 {
			end++
		}
		if end-start >= shortestRun {
			joined = r.appendSpelled(append(joined, words[done:start]...), words[start:end])
			done = end
		}
		start = end
	}
	if done > 0 {
		joined = append(joined, words[done:]...)
		r.sentence, r.spare = joined, words
	}
}

// appendSpelled appends the words that single letters spell. A gap wider than
// the narrowest ends a word; with even gaps, the vocabulary has to tell.
func (r *reader) appendSpelled(words, run []word) []word {
	gap := func(i int) int { return run[i].Start - run[i-1].End }
	narrowest, widest := gap(1), gap(1)
	letters := make([]byte, len(run))
	for i, w := range run {
		if letters[i] = w.letter; i > 0 {
			narrowest, widest = min(narrowest, gap(i)), max(widest, gap(i))
		}
	}
	for start, end := 0, 0; start < len(run); start = end {
		if narrowest == widest {
			end = start + r.firstWordLength(letters[start:])
		} else {
			for end++; end < len(run) && gap(end) == narrowest; {
				end++
			}
		}
		words = append(words, word{
			Span:  source.Span{Start: run[start].Start, End: run[end-1].End},
			key:   vocabulary.KeyOf(letters[start:end]),
			marks: run[start].marks | run[end-1].marks&vocabulary.Closing,
		})
	}
	return words
}
