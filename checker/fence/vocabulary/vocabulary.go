// Package vocabulary holds the fence's words and rules, which are data, and
// loads them. It knows nothing of how a text is read or matched.
package vocabulary

import (
	_ "embed"
	"iter"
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

// Vocabulary is the loaded data. It never changes.
type Vocabulary struct {
	Lexicon
	Cues     []Cue
	Patterns []Pattern
	Verdicts []Verdict

	classes, cues map[string]int
}

// Get loads the vocabulary on first use.
var Get = sync.OnceValue(load)

func load() *Vocabulary {
	v := &Vocabulary{classes: make(map[string]int, maxClasses), cues: make(map[string]int, MaxCues)}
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
func index(names map[string]int, name string) int {
	found, ok := names[name]
	if !ok {
		panic("the fence's vocabulary does not define " + name)
	}
	return found
}
