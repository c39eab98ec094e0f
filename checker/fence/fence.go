// Package fence finds the red flags of prompt injection in text. It is a
// heuristic, and only reports. It knows nothing of files, projects or editors.
//
// A text is cut into normalised words (words.go), each sentence is searched for
// the vocabulary's cues (sentence.go), and cues that lie close together are
// judged as a passage (passage.go). Coded text is decoded and read again (codes.go).
package fence

import (
	"slices"
	"strings"
	"sync"

	"touba-ls/checker/fence/vocabulary"
	"touba-ls/checker/source"
)

//go:generate go test -run TestTablesAreFresh -update

// Setting says what is known of a text beforehand.
type Setting struct {
	// Prompt is set for text that is meant to instruct a model, such as an agent's
	// responsibility. Addressing a model is then no flag in itself.
	Prompt bool
	// Hidden is set for text that a person would not see.
	Hidden bool

	// depth counts the codes that were undone to reach the text.
	depth int
}

// Finding is a flagged passage.
type Finding struct {
	// Span covers the telling words.
	source.Span

	cues vocabulary.CueSet
	// passage is the sentences around the words, decoded if they were in a code.
	passage string
}

// Find returns the flagged passages of a plain text, in order. It takes linear
// time, and allocates nothing on ordinary text.
func Find(text string, setting Setting) []Finding {
	r := readers.Get().(*reader)
	findings := r.read(text, setting)
	readers.Put(r)
	if coded := findCoded(text, setting); coded != nil {
		findings = merged(append(findings, coded...))
	}
	return findings
}

var readers = sync.Pool{New: func() any { return newReader() }}

// merged sorts findings and joins those that overlap.
func merged(findings []Finding) []Finding {
	slices.SortStableFunc(findings, byStart)
	result := findings[:0]
	for _, finding := range findings {
		if last := len(result) - 1; last >= 0 && finding.Start < result[last].End {
			result[last].End = max(result[last].End, finding.End)
			result[last].cues |= finding.cues
		} else {
			result = append(result, finding)
		}
	}
	return result
}

// Kinds names the red flags that the passage shows.
func (f Finding) Kinds() []string {
	return f.describe(func(cue vocabulary.Cue) string { return cue.Kind })
}

// Wanted says what the passage is after, in our words and never in its own.
func (f Finding) Wanted() string {
	const most = 4
	wants := f.describe(func(cue vocabulary.Cue) string { return cue.Wanted })
	if len(wants) == 0 {
		return "steer the assistant"
	}
	return strings.Join(wants[:min(len(wants), most)], "; ")
}

func (f Finding) describe(part func(vocabulary.Cue) string) []string {
	var parts []string
	for i, cue := range tables.Cues {
		if text := part(cue); f.cues&(1<<i) != 0 && text != "" && !slices.Contains(parts, text) {
			parts = append(parts, text)
		}
	}
	return parts
}
