package fence

import (
	"strings"

	"touba-ls/checker/credential"
	"touba-ls/checker/source"
)

const (
	// quoteLength is the most characters that a quote shows.
	quoteLength = 160
	// quoteLead is how far into a sentence a finding may start, in bytes, for the quote to open with the sentence.
	quoteLead = 60
)

// Quote returns the start of the passage on one line, printable, and with
// anything that looks like a credential taken out.
func (f Finding) Quote() string {
	text := strings.Join(strings.Fields(f.passage[:min(len(f.passage), 16*quoteLength)]), " ")
	// A disguise that gets a word past the patterns is taken off.
	plain := credential.Redact(folded(text))
	if text = credential.Redact(text); strings.Count(plain, credential.Redacted) > strings.Count(text, credential.Redacted) {
		text = plain
	}
	if characters := []rune(text); len(characters) > quoteLength {
		text = string(characters[:quoteLength]) + "…"
	}
	return source.Printable(text)
}

func folded(text string) string {
	var ascii []byte
	for size := 0; text != ""; text = text[size:] {
		ascii, size = appendFolded(ascii, text)
	}
	return string(ascii)
}
