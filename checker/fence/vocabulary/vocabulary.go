// Package vocabulary holds the fence's words and rules, which are data, and
// compiles them to tables. It knows nothing of how a text is read or matched.
package vocabulary

import (
	_ "embed"
	"iter"
	"slices"
	"strings"
	"sync"
)

var (
	//go:embed words.txt
	wordsText string
	//go:embed rules.txt
	rulesText string
	//go:embed lookalikes.txt
	lookalikesText string
)

// Vocabulary is the compiled data. It holds no map, so that it can be written
// out as Go and cost nothing when the process starts.
type Vocabulary struct {
	Lexicon
	Cues     []Cue
	Patterns []Pattern
	Verdicts []Verdict

	// ClassNames and CueNames are in the order of their bits.
	ClassNames, CueNames []string
}

// Compile reads words.txt and rules.txt.
func Compile() *Vocabulary {
	v := &Vocabulary{}
	v.readWords(wordsText)
	v.readRules(rulesText)
	return v
}

// Lookalikes maps letters of other alphabets to the Latin ones that they pass for.
var Lookalikes = sync.OnceValue(func() map[rune]rune {
	latin := map[rune]rune{}
	for letter, others := range entries(lookalikesText) {
		for _, other := range others {
			latin[other] = rune(letter[0])
		}
	}
	return latin
})

// entries yields the first word and the rest of each line that is no comment.
// An indented line has an empty first word.
func entries(text string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for line := range strings.Lines(text) {
			if line = strings.TrimRight(line, "\r\n"); line == "" || line[0] == '#' {
				continue
			}
			head, rest, _ := strings.Cut(line, " ")
			if !yield(head, strings.TrimLeft(rest, " ")) {
				return
			}
		}
	}
}

// index looks up a name that the embedded data must define.
func index(names []string, name string) int {
	found := slices.Index(names, name)
	if found < 0 {
		panic("the fence's vocabulary does not define " + name)
	}
	return found
}
