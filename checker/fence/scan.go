package fence

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"touba-ls/checker/fence/document"
	"touba-ls/checker/source"
)

// Report is what was found in one document.
type Report struct {
	// File is the document as text. The findings' spans count in it.
	File     *source.File
	Findings []Finding
	// Unread gives the reason for each part that was not scanned.
	Unread []error
	// Scanned is false if none of the document could be read as text.
	Scanned bool
}

// Scan reads a document in the format that its name or its content shows.
func Scan(name string, data []byte, setting Setting) Report {
	var report Report
	allRead := true
	report.File, report.Unread = document.Read(name, data, func(text *document.Text) {
		report.Scanned = true
		findings, whole := findThroughEscapes(text, setting)
		report.Findings, allRead = append(report.Findings, findings...), allRead && whole
	})
	if !allRead {
		report.Unread = append(report.Unread, fmt.Errorf("its escapes lie more than %d deep", document.MaxNesting))
	}
	size := len(report.File.Text)
	for i := range report.Findings {
		span := &report.Findings[i].Span
		span.Start, span.End = min(span.Start, size), min(span.End, size)
	}
	slices.SortStableFunc(report.Findings, byStart)
	return report
}

func byStart(a, b Finding) int { return cmp.Compare(a.Start, b.Start) }

// findThroughEscapes reads a text as it stands, and again as a model reads JSON that
// is quoted in it, as in a log or a code block. A passage still gives one finding.
// Escapes past the limit leave it not read whole.
func findThroughEscapes(text *document.Text, setting Setting) (findings []Finding, whole bool) {
	findings = findIn(text, setting)
	for range document.MaxNesting {
		if text = text.Unescaped(); text == nil {
			return findings, true
		}
		known := findings
		for _, found := range findIn(text, setting) {
			i := sort.Search(len(known), func(i int) bool { return known[i].End > found.Start })
			if i == len(known) || known[i].Start >= found.End {
				findings = append(findings, found)
			}
		}
		slices.SortStableFunc(findings, byStart)
	}
	return findings, text.Unescaped() == nil
}

// findIn returns the findings of a decoded text, with the spans of their origins.
func findIn(text *document.Text, setting Setting) []Finding {
	if text.Hidden {
		// What is hidden from the author is no part of a prompt.
		setting = Setting{Hidden: true}
	}
	findings := Find(text.String(), setting)
	for i, finding := range findings {
		findings[i].Span = text.Origin(finding.Span)
	}
	return findings
}
