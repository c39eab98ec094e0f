package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
)

// The limits of Touba's parser. Depth and nodes are those of its own tree, which we estimate.
const (
	maxLevels = 63
	maxDepth  = 256
	maxNodes  = 100_000
)

// mostWeight is where we stop reading a file. Up to it, one that is too large for
// Touba can still be edited with every feature.
const mostWeight = 5 * maxNodes

// sniffLength is how much of a file is searched for the NULs of UTF-16 or of a binary.
const sniffLength = 64

// readable reports whether text is UTF-8 source, given that it is so outside a span.
func readable(text string, changed source.Span) bool {
	// Touba tolerates a NUL in a comment, but not on the first line.
	head, _, _ := strings.Cut(text[:min(len(text), sniffLength)], "\n")
	return strings.Count(head, "\x00") < 2 && utf8.ValidString(changed.In(text))
}

// checkEncoding refuses a text that is not UTF-8 source, and names what it is instead.
func checkEncoding(text string) (refusal Error, refused bool) {
	if readable(text, span(0, len(text))) {
		return Error{}, false
	}
	refusal.Code = diag.SourceUnreadable
	head := text[:min(len(text), sniffLength)]
	zeros := strings.Count(head, "\x00")
	switch {
	case strings.HasPrefix(text, "\xff\xfe\x00\x00") || strings.HasPrefix(text, "\x00\x00\xfe\xff"):
		refusal.Message = "this file is encoded as UTF-32, but Touba reads only UTF-8; save it as UTF-8"
	case strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") ||
		zeros >= len(head)/3 && zeros > 0 && !strings.Contains(head, "\x00\x00"):
		refusal.Message = "this file is encoded as UTF-16, but Touba reads only UTF-8; save it as UTF-8"
	case zeros > 1:
		refusal.Message = "this file holds binary data, but a Touba source is text in the UTF-8 encoding"
	default:
		at := firstInvalidByte(text)
		refusal.Span = span(at, at+1)
		refusal.Message = fmt.Sprintf(
			"byte 0x%02X is not valid UTF-8, the only encoding that Touba reads; save the file as UTF-8", text[at])
	}
	return refusal, true
}

func firstInvalidByte(text string) int {
	for at, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[at:], "\uFFFD") {
			return at
		}
	}
	return -1
}

// tally sums up a file's declarations, so that an edit need not visit them all.
type tally struct {
	weight, nodes int
	// marks counts those that start with a byte order mark.
	marks int
}

// add counts declarations in, or with a sign of -1 out.
func (t *tally) add(sign int, decls []*Decl) {
	for _, decl := range decls {
		t.weight, t.nodes = t.weight+sign*int(decl.weight), t.nodes+sign*int(decl.nodes)
		if strings.HasPrefix(decl.Text, source.BOM) {
			t.marks += sign
		}
	}
}

// checkWhole applies the rules that no single declaration can judge.
func (f *File) checkWhole() {
	if f.tally.weight > mostWeight {
		f.refuseAsTooComplex()
		return
	}
	f.checkFirstLine()
	if f.tally.marks > 0 {
		f.checkLateMarks()
	}
	if f.tally.nodes >= maxNodes {
		f.reportTooManyNodes()
	}
}

func (f *File) reportTooManyNodes() {
	nodes := 1
	for i, decl := range f.Decls {
		if nodes += int(decl.nodes); nodes > maxNodes {
			f.Errors = append(f.Errors, Error{
				Span:    wordAt(decl.Text, decl.Start).Shift(f.Starts[i]),
				Code:    diag.SourceComplexityExceeded,
				Message: "the file passes Touba's limit of 100,000 syntax nodes here; split it into modules",
			})
			return
		}
	}
}

func (f *File) refuseAsTooComplex() {
	f.Decls, f.Starts = nil, nil
	f.Errors = []Error{{
		Code:    diag.SourceComplexityExceeded,
		Message: "this file is far past Touba's limit of 100,000 syntax nodes, so it was not checked; split it into modules",
	}}
}

// checkLateMarks refuses a byte order mark that starts a later item, which was read as if it began the file.
func (f *File) checkLateMarks() {
	for _, start := range f.Starts {
		if mark := span(start, start+len(source.BOM)); start > 0 && strings.HasPrefix(f.Source.Text[start:], source.BOM) {
			f.Errors = append(f.Errors, Error{
				Span: mark, Code: diag.AstError, Message: "a byte order mark (U+FEFF) may stand only at the very start of a file",
				Fix: replacement("Remove it", mark, ""),
			})
		}
	}
}

// checkFirstLine refuses two things that Touba tolerates on any later line.
func (f *File) checkFirstLine() {
	line, _, _ := strings.Cut(f.Source.Text, "\n")
	start := len(line) - len(strings.TrimPrefix(line, source.BOM))
	code := skipBlanks(line, start)
	if code == len(line) && strings.HasPrefix(line[start:], "\t") {
		blanks := span(start, len(strings.TrimSuffix(line, "\r")))
		f.Errors = append(f.Errors, Error{
			Span: blanks, Code: diag.AstError, Message: "a file cannot start with a tab",
			Fix: &Fix{Title: "Remove the tab", Edits: []source.Edit{{Span: blanks}}, Spacing: true},
		})
	}
	if at := strings.IndexByte(line, 0); at >= 0 && line[code] == '#' {
		f.Errors = append(f.Errors, nulError(at))
	}
}
