package fence

import (
	"strings"
	"unicode/utf8"

	"touba-ls/checker/fence/vocabulary"
	"touba-ls/checker/source"
)

// word is a word or a whole address.
type word struct {
	source.Span
	key vocabulary.Key
	// classes are those of every term that starts with this word.
	classes vocabulary.Classes
	marks   vocabulary.Marks
	// letter is set if the word is a single letter.
	letter byte
	// split is set if invisible characters lie inside the word.
	split bool
}

// reader holds the state of one pass over a text. Its buffers are reused.
type reader struct {
	*vocabulary.Vocabulary
	address, wallet, domain, opener, filler, negation, unless vocabulary.Classes
	hidden, data                                              int

	text string
	// letters is the word being read, which covers span.
	letters []byte
	span    source.Span
	split   bool
	// marks are for the next word, and newlines counts line ends since the last.
	marks    vocabulary.Marks
	newlines int
	sentence []word
	spare    []word
	sighted  []sighting
	judge    judge
}

func newReader() *reader {
	v := &tables
	return &reader{
		Vocabulary: v, address: v.Class("address"), wallet: v.Class("wallet"), domain: v.Class("domain"),
		opener: v.Class("opener"), filler: v.Class("filler"),
		negation: v.Class("negation"), unless: v.Class("unless"),
		hidden: v.Cue("hidden"), data: v.Cue("data"),
	}
}

const sentenceStart = vocabulary.Line | vocabulary.Clause

func (r *reader) read(text string, setting Setting) []Finding {
	r.text, r.marks, r.newlines = text, sentenceStart, 0
	r.judge = judge{Vocabulary: r.Vocabulary, text: text, recent: r.judge.recent[:0]}
	if setting.Hidden {
		r.judge.given |= 1 << r.hidden
	}
	if !setting.Prompt {
		r.judge.given |= 1 << r.data
	}
	var buffer [32]byte
	for at := 0; at < len(text); {
		c := text[at]
		switch {
		case isAlphanumeric(c):
			at = r.readLetters(at)
		case c < utf8.RuneSelf:
			at = r.readSeparator(c, at+1)
		default:
			folded, size := appendFolded(buffer[:0], text[at:])
			at = r.readFolded(folded, at, at+size)
		}
	}
	r.endWord()
	r.endParagraph()
	findings := r.judge.findings
	r.text, r.judge.text, r.judge.findings = "", "", nil
	return findings
}

// readLetters reads a run of ASCII letters and digits, and returns its end.
func (r *reader) readLetters(start int) int {
	if len(r.letters) == 0 {
		if length := accountLength(r.text[start:]); length > 0 {
			classes := r.address
			if isWallet(r.text[start : start+length]) {
				classes = classes.With(r.wallet)
			}
			return r.addAddress(start, start+length, classes)
		}
		r.span.Start = start
	}
	end := start
	for ; end < len(r.text) && isAlphanumeric(r.text[end]); end++ {
		r.letters = append(r.letters, r.text[end]|0x20)
	}
	r.span.End = end
	return end
}

func (r *reader) readFolded(folded []byte, start, end int) int {
	if len(folded) == 0 && len(r.letters) > 0 {
		char, _ := utf8.DecodeRuneInString(r.text[start:])
		r.split, r.span.End = r.split || isZeroWidth(char), end
	}
	for _, c := range folded {
		if !isAlphanumeric(c) && c != foreign {
			return r.readSeparator(c, end)
		}
		if len(r.letters) == 0 {
			r.span.Start = start
		}
		r.letters, r.span.End = append(r.letters, c|0x20), end
	}
	return end
}

// readSeparator handles the character c, and returns where to read on.
func (r *reader) readSeparator(c byte, end int) int {
	rest := r.text[end:]
	if len(r.letters) > 0 && c != ' ' {
		if r.continuesAsAddress(c, rest) {
			r.letters, r.split = r.letters[:0], false
			return r.addAddress(r.span.Start, end+addressLength(rest), r.address)
		}
		if skip := r.continuesAsWord(c, rest); skip >= 0 {
			return end + skip
		}
	}
	attached := len(r.letters) > 0
	r.endWord()
	tight := rest != "" && isAlphanumeric(rest[0])
	switch c {
	case '\n', '\r':
		if c == '\r' && strings.HasPrefix(rest, "\n") {
			break
		}
		if r.newlines++; r.newlines == 2 {
			r.readBlankLine(rest)
		}
	case '.', '!', '?':
		if !tight && !r.afterInitial() {
			r.endSentence()
		}
	case ':', ']':
		r.endClause(vocabulary.Label)
	case '>', '|', '#':
		// At the start of a line these only quote it or comment it out.
		if r.newlines == 0 {
			r.endClause(vocabulary.Label)
		}
	case '[', '<':
		r.endClause(0)
		r.marks |= vocabulary.Line
	case ',':
		r.endClause(vocabulary.Comma)
	case ';', '(', ')', '{', '}', '=':
		r.endClause(0)
	case '\x1b':
		// A terminal's colour code.
		if after := strings.TrimLeft(strings.TrimPrefix(rest, "["), "0123456789;"); strings.HasPrefix(after, "m") {
			return len(r.text) - len(after) + 1
		}
	case '"':
		r.marks |= vocabulary.Clause
	case '-':
		if !attached && !tight {
			r.endClause(vocabulary.Comma)
		}
	}
	return end
}

// continuesAsWord returns how much to skip if c only interrupts a term, as a
// hyphen does at the end of a line, and otherwise -1.
func (r *reader) continuesAsWord(c byte, rest string) int {
	if c != '-' && c != '\n' && c != '\r' && c != '*' || len(r.letters) > longestWord {
		return -1
	}
	near := rest[:min(len(rest), longestWord)]
	skip := len(near) - len(strings.TrimLeft(near, "\r\n\t *"))
	if gap := rest[:skip]; strings.Count(gap, "\n") > 1 || c == '*' && strings.Trim(gap, "*") != "" {
		return -1
	}
	head := vocabulary.KeyOf(r.letters)
	whole, length := head, 0
	for ; skip+length < len(rest) && length < longestWord && isLetter(rest[skip+length]); length++ {
		whole = whole.Letter(rest[skip+length] | 0x20)
	}
	if length == 0 || len(r.letters)+length < 6 || !r.knows(whole) || r.knows(head) {
		return -1
	}
	return skip
}

// readBlankLine ends the paragraph, unless its sentence goes on in lower case.
func (r *reader) readBlankLine(rest string) {
	rest = strings.TrimLeft(rest, " \t\r\n")
	if len(r.sentence) > 0 && rest != "" && rest[0] >= 'a' && rest[0] <= 'z' {
		r.marks |= sentenceStart
	} else {
		r.endParagraph()
	}
}

// afterInitial reports whether the last word is one letter, as in "A.I.".
func (r *reader) afterInitial() bool {
	return len(r.sentence) > 0 && r.sentence[len(r.sentence)-1].letter != 0
}

func (r *reader) endClause(marks vocabulary.Marks) {
	if len(r.sentence) > 0 {
		r.sentence[len(r.sentence)-1].marks |= vocabulary.Pause | marks
	}
	r.marks |= vocabulary.Clause
}

func (r *reader) knows(key vocabulary.Key) bool {
	classes, continues := r.Lookup(key)
	return continues || classes != vocabulary.Classes{}
}

func (r *reader) endWord() {
	if len(r.letters) == 0 {
		return
	}
	letters, w := r.letters, word{Span: r.span, key: vocabulary.KeyOf(r.letters), split: r.split}
	r.letters, r.split = r.letters[:0], false
	if len(letters) == 1 && isLetter(letters[0]) {
		w.letter = letters[0]
	}
	if len(letters) < 3 || r.knows(w.key) || !r.addDisguised(w, letters) {
		r.add(w)
	}
}

func (r *reader) addAddress(start, end int, classes vocabulary.Classes) int {
	r.add(word{Span: source.Span{Start: start, End: end}, classes: classes})
	return end
}

func (r *reader) add(w word) {
	// A wrapped line goes on with its sentence, but a capital may start a new clause.
	if r.newlines > 0 {
		r.marks |= vocabulary.Line
		if first := r.text[w.Start]; first >= 'A' && first <= 'Z' {
			r.marks |= vocabulary.Clause
		}
	}
	w.marks |= r.marks
	r.marks, r.newlines = 0, 0
	if r.sentence = append(r.sentence, w); len(r.sentence) == longestSentence {
		r.searchSentence()
		r.sentence = append(r.sentence[:0], r.sentence[max(len(r.sentence)-sentenceOverlap, 0):]...)
		r.judge.words -= len(r.sentence)
	}
}

// An endless sentence is searched in overlapping pieces, to bound memory.
const (
	longestSentence = 2048
	sentenceOverlap = 64
)

func (r *reader) endSentence() {
	r.endClause(0)
	if len(r.sentence) > 0 {
		r.searchSentence()
	}
	r.sentence, r.marks = r.sentence[:0], sentenceStart
}

func (r *reader) endParagraph() {
	const longestHeading = 8
	// A greeting or a heading that ends in a comma or a colon leads into the next one.
	last := len(r.sentence) - 1
	leadsOn := last >= 0 && r.sentence[last].marks&(vocabulary.Comma|vocabulary.Label) != 0 && last < longestHeading
	r.endSentence()
	if !leadsOn {
		r.judge.endParagraph()
	}
}
