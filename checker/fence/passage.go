package fence

import (
	"slices"

	"touba-ls/checker/fence/vocabulary"
	"touba-ls/checker/source"
)

// reach is how many words may lie between cues that count together.
const reach = 30

// sighting is a cue at a place.
type sighting struct {
	source.Span
	cue vocabulary.CueSet
	// position counts the words before it in the text.
	position int
	sentence source.Span
}

// judge weighs the cues of a text as they come.
type judge struct {
	*vocabulary.Vocabulary
	text string
	// given holds the cues that apply to the whole text.
	given vocabulary.CueSet
	words int
	// recent has the latest sighting of each cue that is within reach.
	recent []sighting
	// paragraph is the position at which the current paragraph starts.
	paragraph int

	findings []Finding
	// openUntil is the position up to which cues still belong to the last
	// finding, whose passage starts at the offset opening.
	openUntil, opening int
}

// consider takes the cues of one sentence, in order, and its number of words.
func (j *judge) consider(sighted []sighting, words int) {
	var inSentence vocabulary.CueSet
	for _, s := range sighted {
		inSentence |= s.cue
	}
	for _, s := range sighted {
		j.recent = slices.DeleteFunc(j.recent, func(old sighting) bool {
			return old.cue == s.cue || old.position < s.position-reach
		})
		j.recent = append(j.recent, s)
		telling := j.telling(s.cue, inSentence)
		switch {
		case s.position < j.openUntil:
			j.extend(s)
		case telling != 0:
			j.open(telling, s)
		}
		if telling != 0 {
			j.openUntil = s.position + reach
		}
	}
	j.words += words
}

// telling returns the cues of the verdicts that the latest cue completes.
func (j *judge) telling(latest, inSentence vocabulary.CueSet) (telling vocabulary.CueSet) {
	present := j.given
	for _, s := range j.recent {
		present |= s.cue
	}
	for _, verdict := range j.Verdicts {
		var used vocabulary.CueSet
		for _, group := range verdict.Groups {
			if used |= group & present; group&present == 0 {
				used = 0
				break
			}
		}
		if used&latest != 0 && verdict.Unless&(present|inSentence) == 0 {
			telling |= used
		}
	}
	return telling
}

// open starts a finding at the first telling cue. Other cues of the paragraph
// only add their kinds, so that an ordinary line above does not move the finding.
func (j *judge) open(telling vocabulary.CueSet, latest sighting) {
	first := j.recent[slices.IndexFunc(j.recent, func(s sighting) bool { return s.cue&telling != 0 })]
	j.findings = append(j.findings, Finding{Span: first.Span, cues: j.given})
	if j.opening = first.sentence.Start; first.Start-j.opening > quoteLead {
		j.opening = first.Start
	}
	for _, s := range j.recent {
		if s.position >= min(first.position, j.paragraph) {
			j.extend(s)
		}
	}
	j.extend(latest)
}

func (j *judge) extend(s sighting) {
	finding := &j.findings[len(j.findings)-1]
	finding.cues |= s.cue
	if s.End > finding.Start {
		finding.End = max(finding.End, s.End)
		finding.passage = j.text[j.opening:max(s.sentence.End, finding.End)]
	}
}

// endParagraph closes the passage. Cues that flagged nothing carry over, since a
// greeting or a heading often stands apart from the order that follows it.
func (j *judge) endParagraph() {
	if j.openUntil > j.paragraph {
		j.recent = j.recent[:0]
	}
	j.paragraph, j.openUntil = j.words, 0
}
