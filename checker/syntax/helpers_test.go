package syntax

import "touba-ls/checker/source"

func parse(text string) *File { return Parse(source.NewFile("test.tb", text)) }

// errorsOf returns all the errors of a file, with spans and edits from its first byte.
func errorsOf(file *File) []Error {
	all := append([]Error(nil), file.Errors...)
	for i, decl := range file.Decls {
		for _, e := range decl.Errors {
			e.Span = e.Shift(file.Starts[i])
			if e.Fix != nil {
				fix := *e.Fix
				fix.Edits = nil
				for _, edit := range e.Fix.Edits {
					fix.Edits = append(fix.Edits, source.Edit{Span: edit.Shift(file.Starts[i]), Text: edit.Text})
				}
				e.Fix = &fix
			}
			all = append(all, e)
		}
	}
	return all
}
