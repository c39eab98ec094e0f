package vocabulary

import (
	"strings"
)

// Marks say where a word stands in its sentence.
type Marks uint8

// The marks, as rules.txt describes them.
const (
	Order Marks = 1 << iota
	Negated
	Affirmed
	Line
	Clause
	Pause
	Label
	Comma
)

// Closing holds the marks that tell what follows a word.
const Closing = Pause | Label | Comma

var markNames = []string{"order", "negated", "affirmed", "line", "clause", "pause", "label", "comma"}

// CueSet has a bit for each index of Vocabulary.Cues.
type CueSet uint64

// Cue is something that a sentence can show. Kind and Wanted may be empty.
type Cue struct{ Kind, Wanted string }

// Pattern is one way to show a cue.
type Pattern struct {
	Cue   int
	Steps []Step
	// Near holds sequences that must lie close to Steps, on either side.
	Near [][]Step
}

// Step is one term of a Pattern.
type Step struct {
	Classes Classes
	// Unless holds the classes that the word after the term must not have.
	Unless Classes
	// First and Last are the marks that those words of the term must have.
	First, Last Marks
	// Gap is the number of other words that may come before the term.
	Gap uint8
}

// Verdict is a combination of cues that flags a passage.
type Verdict struct {
	// Groups must each have a cue present.
	Groups []CueSet
	Unless CueSet
}

// Cue returns the index of the cue with this name.
func (v *Vocabulary) Cue(name string) int { return index(v.CueNames, name) }

func (v *Vocabulary) readRules(text string) {
	for keyword, rest := range entries(text) {
		switch keyword {
		case "cue":
			name, rest, _ := strings.Cut(rest, " ")
			kind, wanted, _ := strings.Cut(rest, " ")
			v.CueNames = append(v.CueNames, name)
			v.Cues = append(v.Cues, Cue{strings.TrimPrefix(kind, "-"), strings.TrimPrefix(wanted, "-")})
		case "flag":
			v.Verdicts = append(v.Verdicts, v.readVerdict(rest))
		default:
			pattern := Pattern{Cue: len(v.Cues) - 1}
			for sequence := range strings.SplitSeq(rest, " & ") {
				if steps := v.readSteps(sequence); pattern.Steps == nil {
					pattern.Steps = steps
				} else {
					pattern.Near = append(pattern.Near, steps)
				}
			}
			v.Patterns = append(v.Patterns, pattern)
		}
	}
}

func (v *Vocabulary) readSteps(pattern string) (steps []Step) {
	var step Step
	for field := range strings.SplitSeq(pattern, " ") {
		switch field[0] {
		case '~':
			for _, digit := range []byte(field[1:]) {
				step.Gap = step.Gap*10 + digit - '0'
			}
		case '!':
			steps[len(steps)-1].Unless = v.anyClass(field[1:])
		default:
			names, marks, _ := strings.Cut(field, "@")
			step.Classes = v.anyClass(names)
			for name := range strings.FieldsFuncSeq(marks, func(r rune) bool { return r == '@' }) {
				mark := Marks(1) << index(markNames, name)
				step.First |= mark &^ Closing
				step.Last |= mark & Closing
			}
			steps, step = append(steps, step), Step{}
		}
	}
	return steps
}

func (v *Vocabulary) anyClass(names string) (classes Classes) {
	for name := range strings.SplitSeq(names, "|") {
		classes = classes.With(v.Class(name))
	}
	return classes
}

func (v *Vocabulary) readVerdict(line string) Verdict {
	var verdict Verdict
	for field := range strings.SplitSeq(line, " ") {
		names, excluded := strings.CutPrefix(field, "!")
		var group CueSet
		for name := range strings.SplitSeq(names, "|") {
			group |= 1 << v.Cue(name)
		}
		if excluded {
			verdict.Unless |= group
		} else {
			verdict.Groups = append(verdict.Groups, group)
		}
	}
	return verdict
}
