// Package format lays Touba source out in its one style. It changes white space
// and nothing else, and knows nothing of what names mean.
package format

import (
	"strings"
	"unicode"

	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
)

// Text returns the file's text, formatted. If a syntax error is more than spacing
// that has one reading, it returns the text as it is, and that error.
func Text(file *syntax.File) (string, *syntax.Error) {
	var mends []source.Edit
	errors := file.AllErrors()
	for _, e := range errors {
		if e.Fix == nil || !e.Fix.Spacing {
			return file.Source.Text, &e
		}
		mends = append(mends, e.Fix.Edits...)
	}
	if len(errors) == 0 {
		return layOut(file), nil
	}
	mended := syntax.Reparse(file, source.NewFile(file.Source.Path, source.Apply(file.Source.Text, mends)))
	if len(mended.AllErrors()) > 0 {
		return file.Source.Text, &errors[0]
	}
	return layOut(mended), nil
}

// Edits returns the smallest edits that format a file, so that a cursor stays where it is.
func Edits(file *syntax.File) []source.Edit {
	before := file.Source.Text
	after, _ := Text(file)
	var edits []source.Edit
	// The texts differ only in their runs of white space, so they are read in step.
	for i, j := 0, 0; before[i:] != "" || after[j:] != ""; {
		old, fresh := source.Leading(before[i:], unicode.IsSpace), source.Leading(after[j:], unicode.IsSpace)
		if old != fresh {
			edits = append(edits, narrowed(i, old, fresh))
		}
		i, j = i+len(old), j+len(fresh)
		shared := min(len(source.Leading(before[i:], isInk)), len(source.Leading(after[j:], isInk)))
		i, j = i+shared, j+shared
	}
	return edits
}

func isInk(r rune) bool { return !unicode.IsSpace(r) }

// narrowed leaves the lines that two runs of white space share out of an edit.
func narrowed(at int, old, fresh string) source.Edit {
	for {
		end := strings.IndexByte(old, '\n') + 1
		if end == 0 || !strings.HasPrefix(fresh, old[:end]) {
			return source.Edit{Span: source.Span{Start: at, End: at + len(old)}, Text: fresh}
		}
		at, old, fresh = at+end, old[end:], fresh[end:]
	}
}
