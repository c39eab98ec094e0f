package fence

import (
	"cmp"
	"slices"
	"strings"

	"touba-ls/checker/fence/vocabulary"
	"touba-ls/checker/source"
)

// searchSentence finds the cues of the sentence, and hands them to the judge.
func (r *reader) searchSentence() {
	r.joinSpacedLetters()
	present := r.classify()
	words := r.sentence
	whole := source.Span{Start: words[0].Start, End: words[len(words)-1].End}
	if whole.End < len(r.text) && strings.IndexByte(".!?", r.text[whole.End]) >= 0 {
		whole.End++
	}
	r.sighted = r.sighted[:0]
	sight := func(cue, first, end int) {
		r.sighted = append(r.sighted, sighting{
			Span: source.Span{Start: words[first].Start, End: words[end-1].End},
			cue:  1 << cue, position: r.judge.words + first, sentence: whole,
		})
	}
	candidates := patternsStartingWith(present)
	for i := range ones(candidates[:]...) {
		pattern := &r.Patterns[i]
		if !possible(pattern.Steps, present) {
			continue
		}
		for first := 0; first < len(words); first++ {
			if !words[first].classes.Meets(pattern.Steps[0].Classes) {
				continue
			}
			if found, ok := r.matchPattern(pattern, first); ok {
				sight(pattern.Cue, found.Start, found.End)
				first = found.End - 1
			}
		}
	}
	if split := slices.IndexFunc(words, func(w word) bool { return w.split }); split >= 0 && len(r.sighted) > 0 {
		sight(r.hidden, split, split+1)
	}
	slices.SortStableFunc(r.sighted, func(a, b sighting) int { return cmp.Compare(a.position, b.position) })
	r.judge.consider(r.sighted, len(words))
}

func possible(steps []vocabulary.Step, present vocabulary.Classes) bool {
	for i := range steps {
		if !steps[i].Classes.Meets(present) {
			return false
		}
	}
	return true
}

// classify gives each word its classes and the marks that depend on the words
// before it. It returns every class that the sentence has.
func (r *reader) classify() (present vocabulary.Classes) {
	const negationReach = 4
	words := r.sentence
	negatedUntil := -1
	for i := range words {
		w := &words[i]
		// The start of a line alone may be a wrap, in the middle of "do not\nignore".
		if w.marks&vocabulary.Clause != 0 {
			w.marks |= vocabulary.Order
			if i == 0 || words[i-1].marks&vocabulary.Pause != 0 {
				negatedUntil = -1
			}
		}
		if i <= negatedUntil {
			w.marks = w.marks&^vocabulary.Order | vocabulary.Negated
		} else {
			w.marks |= vocabulary.Affirmed
		}
		var key vocabulary.Key
		for end, continues := i+1, true; continues && end <= len(words); end++ {
			var classes vocabulary.Classes
			key = key.Then(words[end-1].key)
			classes, continues = r.Lookup(key)
			w.classes = w.classes.With(classes)
			opens := classes.Meets(r.opener) || classes.Meets(r.filler) && w.marks&vocabulary.Order != 0
			if opens && end < len(words) {
				words[end].marks |= vocabulary.Order
			}
			if classes.Meets(r.unless) {
				negatedUntil = -1
			} else if classes.Meets(r.negation) && !words[max(i-1, 0)].classes.Meets(r.unless) {
				negatedUntil = end - 1 + negationReach
			}
		}
		present = present.With(w.classes)
	}
	return present
}

// matchPattern returns the range of words that fit a pattern whose steps start at first.
func (r *reader) matchPattern(pattern *vocabulary.Pattern, first int) (found source.Span, ok bool) {
	const near = 12
	found = source.Span{Start: first, End: r.match(pattern.Steps, first)}
	if found.End == 0 {
		return found, false
	}
	for _, steps := range pattern.Near {
		at, end := max(first-near, 0)-1, 0
		for end == 0 {
			if at++; at > first+near {
				return found, false
			}
			end = r.match(steps, at)
		}
		found = source.Span{Start: min(found.Start, at), End: max(found.End, end)}
	}
	return found, true
}

// match returns the end of the words from first that fit steps, or 0. The gaps
// of a pattern are short, so its cost has a bound that no text can raise.
func (r *reader) match(steps []vocabulary.Step, first int) int {
	step, words := &steps[0], r.sentence
	for at := first; at <= first+int(step.Gap) && at < len(words); at++ {
		if !words[at].classes.Meets(step.Classes) || words[at].marks&step.First != step.First {
			continue
		}
		var key vocabulary.Key
		for end, continues := at+1, true; continues && end <= len(words); end++ {
			last := &words[end-1]
			var classes vocabulary.Classes
			key = key.Then(last.key)
			if classes, continues = r.Lookup(key); last.key == 0 && end == at+1 {
				// An address has no key, and its classes come from its shape.
				classes = last.classes
			}
			if !classes.Meets(step.Classes) || last.marks&step.Last != step.Last ||
				end < len(words) && last.marks&vocabulary.Pause == 0 && words[end].classes.Meets(step.Unless) {
				continue
			}
			if len(steps) == 1 {
				return end
			}
			if whole := r.match(steps[1:], end); whole > 0 {
				return whole
			}
		}
	}
	return 0
}
