package syntax

import (
	"slices"
	"strings"

	"touba-ls/checker/source"
)

// declares reports whether a local with this reserved name has been declared so far.
func (l *lowerer) declares(name string) bool {
	return slices.ContainsFunc(l.reserved.declared, func(local Ident) bool { return local.Name == name })
}

// reportReserved refuses the keywords that were read as locals, once for each word.
func (l *lowerer) reportReserved() {
	var reported []string
	for _, read := range l.reserved.read {
		if slices.Contains(reported, read.Name) {
			continue
		}
		reported = append(reported, read.Name)
		if l.declares(read.Name) {
			l.report(read.Span, "`"+read.Name+"` is a keyword where a value starts, so a local of that name cannot be read; rename it",
				l.renameReserved(read.Name))
			continue
		}
		l.damage(BrokenLine)
		line := span(read.Start, source.LineEnd(l.text, read.Start))
		if !slices.ContainsFunc(l.decl.Errors, func(e Error) bool { return line.Touches(e.Start) }) {
			l.report(read.Span, "`"+read.Name+"` is a keyword here, and has the form `"+keywordForm(read.Name)+"`", nil)
		}
	}
}

func keywordForm(keyword string) string {
	switch keyword {
	case "record":
		return "record Name { field as value }"
	case "copy":
		return "copy value { field as value }"
	}
	return keyword + "(…)"
}

// renameReserved gives a local a name that can be read. It is a guess for a
// parameter, whose callers use the name as a label.
func (l *lowerer) renameReserved(name string) *Fix {
	fresh := name + "_value"
	for strings.Contains(l.text, fresh) {
		fresh += "_"
	}
	fix := &Fix{Title: "Rename `" + name + "` to `" + fresh + "`"}
	for _, use := range slices.Concat(l.reserved.declared, l.reserved.read) {
		if use.Name == name {
			fix.Edits = append(fix.Edits, source.Edit{Span: use.Span, Text: fresh})
		}
	}
	for takes := range All[*Takes](l.decl.Block) {
		fix.Guess = fix.Guess || slices.ContainsFunc(takes.Params, func(p *Param) bool { return p.Name.Name == name })
	}
	return fix
}
