// Package report prints diagnostics for terminals, scripts and CI services. It
// finds no problem itself, and never shows a literal that looks like a secret.
package report

import (
	"fmt"
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
)

// Place is a span as people count it: from 1, in characters, with the end excluded.
type Place struct {
	Path      string `json:"path"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"end_line"`
	EndColumn int    `json:"end_column"`
}

// String returns the start of the place, in the form that terminals make a link of.
func (p Place) String() string {
	return fmt.Sprintf("%s:%d:%d", source.Printable(p.Path), p.Line, p.Column)
}

// Locate returns a location's place. Its path is relative if the file is below dir.
func Locate(dir string, location diag.Location) Place {
	file, span := location.Resolve()
	place := Place{Path: source.ShortPath(dir, file.Path)}
	place.Line, place.Column = file.Position(span.Start)
	place.EndLine, place.EndColumn = file.Position(span.End)
	return place
}

// note is a place with a remark that is safe to print.
type note struct {
	Place
	Message string `json:"message"`
}

// finding is a diagnostic with its places resolved and its texts safe to print.
type finding struct {
	note
	location      diag.Location
	code          diag.Code
	severity      diag.Severity
	label, detail string
	help          []string
	related       []note
	steps         []note
}

// Report is a list of diagnostics, ready to be written in any format.
type Report struct {
	findings []finding
	secrets  secrets
}

// New keeps the order of diagnostics and leaves out the hints, which are for
// editors. Paths are shown from dir.
func New(dir string, diagnostics []diag.Diagnostic) *Report {
	r := &Report{secrets: findSecrets(diagnostics), findings: make([]finding, 0, len(diagnostics))}
	for _, d := range diagnostics {
		if d.Severity == diag.Hint {
			continue
		}
		f := finding{
			note:     note{Locate(dir, d.Location), r.safe(d.Message, d.Location)},
			location: d.Location, code: d.Code, severity: d.Severity,
			label: r.safe(d.Label, d.Location), detail: r.safe(d.Detail, d.Location),
			related: r.notes(dir, d.Related), steps: r.notes(dir, d.Path),
		}
		for _, help := range d.Help {
			f.help = append(f.help, r.safe(help, d.Location))
		}
		r.findings = append(r.findings, f)
	}
	return r
}

func (r *Report) notes(dir string, remarks []diag.Note) []note {
	var notes []note
	for _, remark := range remarks {
		notes = append(notes, note{Locate(dir, remark.Location), r.safe(remark.Message, remark.Location)})
	}
	return notes
}

func (r *Report) safe(remark string, about diag.Location) string {
	return source.Printable(r.secrets.hideQuotes(remark, about))
}

// Count returns how many diagnostics have this severity.
func (r *Report) Count(severity diag.Severity) int {
	count := 0
	for i := range r.findings {
		if r.findings[i].severity == severity {
			count++
		}
	}
	return count
}

// Summary is the closing line of a check of so many files.
func (r *Report) Summary(files int) string {
	var counts []string
	for _, severity := range []diag.Severity{diag.Error, diag.Warning, diag.Information} {
		if count := r.Count(severity); count > 0 {
			counts = append(counts, diag.Count(count, level(severity)))
		}
	}
	if counts == nil {
		counts = []string{"no problems"}
	}
	return "Checked " + diag.Count(files, "file") + ": " + strings.Join(counts, ", ") + "."
}

// level is the word for a severity in a terminal and in SARIF.
func level(severity diag.Severity) string {
	if severity == diag.Information {
		return "note"
	}
	return severity.String()
}
