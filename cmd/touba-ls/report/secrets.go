package report

import (
	"strings"

	"touba-ls/checker/credential"
	"touba-ls/checker/diag"
	"touba-ls/checker/source"
)

const (
	// hidden stands for a secret, whatever its length.
	hidden = "********"
	// shortestQuote is how much of a secret's start a message must repeat to be quoting it.
	shortestQuote = 8
)

type fileLine struct {
	path string
	line int
}

// secrets holds, for each line, the literals that look like credentials, in
// order and without their quotes.
type secrets map[fileLine][]source.Span

func findSecrets(diagnostics []diag.Diagnostic) secrets {
	var found []diag.Diagnostic
	for _, d := range diagnostics {
		if d.Code == diag.SecretInText {
			found = append(found, d)
		}
	}
	lines := secrets{}
	for _, d := range diag.Sorted(found) {
		file, span := d.Resolve()
		before, inside, quoted := strings.Cut(span.In(file.Text), `"`)
		if !quoted {
			continue // A package's literal is reported on an import.
		}
		if before == "" || before == "f" {
			span.Start += len(before) + 1
			span.End = span.Start + len(strings.TrimSuffix(inside, `"`))
		}
		for line := file.LineOf(span.Start); line <= file.LineOf(span.End); line++ {
			key := fileLine{file.Path, line}
			lines[key] = append(lines[key], span)
		}
	}
	for _, d := range diagnostics {
		if d.Severity != diag.Hint {
			lines.search(d.Location)
		}
	}
	return lines
}

// search covers the credentials that have no warning: in a comment, in a broken
// line, in a package, or under a directive.
func (s secrets) search(at diag.Location) {
	file, span := at.Resolve()
	key := fileLine{file.Path, file.LineOf(span.Start)}
	if _, known := s[key]; known {
		return
	}
	s[key] = nil
	line := file.Line(key.line)
	for match := range credential.Find(line.In(file.Text)) {
		s[key] = append(s[key], match.Shift(line.Start))
	}
}

// hideIn returns a part of one line, with what it holds of a secret hidden.
func (s secrets) hideIn(file *source.File, part source.Span) string {
	var shown strings.Builder
	for _, secret := range s[fileLine{file.Path, file.LineOf(part.Start)}] {
		if start, end := max(secret.Start, part.Start), min(secret.End, part.End); start < end {
			shown.WriteString(file.Text[part.Start:start] + hidden)
			part.Start = end
		}
	}
	return shown.String() + part.In(file.Text)
}

// hideQuotes hides the secrets that a remark repeats, whole or cut short, from
// the lines that it is about.
func (s secrets) hideQuotes(remark string, about diag.Location) string {
	if len(s) == 0 {
		return remark
	}
	file, span := about.Resolve()
	for line := file.LineOf(span.Start); line <= file.LineOf(span.End); line++ {
		for _, secret := range s[fileLine{file.Path, line}] {
			remark = hidePrefixes(remark, secret.In(file.Text))
		}
	}
	return remark
}

func hidePrefixes(remark, secret string) string {
	start := strings.Index(remark, secret[:min(shortestQuote, len(secret))])
	if start < 0 || secret == "" {
		return remark
	}
	end := start
	for end < len(remark) && end-start < len(secret) && remark[end] == secret[end-start] {
		end++
	}
	return remark[:start] + hidden + hidePrefixes(remark[end:], secret)
}
