package document

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"touba-ls/checker/source"
)

// eachJSONString yields the inside of every string and name, in any number of values.
func eachJSONString(content string, each func(source.Span)) error {
	decoder := jsontext.NewDecoder(strings.NewReader(content),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for {
		var err error
		if decoder.PeekKind() != '"' {
			_, err = decoder.ReadToken()
		} else if raw, failure := decoder.ReadValue(); failure == nil {
			end := int(decoder.InputOffset())
			each(source.Span{Start: end - len(raw) + 1, End: end - 1})
		} else {
			err = failure
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func isJSON(content string) bool {
	return strings.IndexAny(content, `{["`) == 0 && eachJSONString(content, func(source.Span) {}) == nil
}

func (r *reader) readJSON(in *Text) {
	content, done := in.String(), 0
	unescaped := func(span source.Span) *Text {
		value := in.inner()
		value.AppendEscaped(span.In(content), span.Start)
		done = span.End
		return value
	}
	// Truncated or commented JSON reaches a model all the same.
	if eachJSONString(content, func(span source.Span) { r.readValue(unescaped(span)) }) != nil {
		r.readPageOrText(unescaped(source.Span{Start: done, End: len(content)}))
	}
}

func (r *reader) readCSV(in *Text) {
	content := in.String()
	file := source.NewFile("", content)
	table := csv.NewReader(strings.NewReader(content))
	table.Comma, table.LazyQuotes, table.FieldsPerRecord, table.ReuseRecord = separatorOf(content), true, -1, true
	columns := 0
	for {
		row, err := table.Read()
		if err != nil {
			if !errors.Is(err, io.EOF) {
				r.failf("its CSV is malformed: %w", err)
			}
			return
		}
		if columns == 0 {
			columns = len(row)
		}
		cell := in.inner()
		for i, value := range row {
			line, column := table.FieldPos(i)
			origin := file.Line(line-1).Start + column - 1
			for part := range strings.Lines(value) {
				cell.Append(part, origin)
				if line++; line <= file.LineCount() {
					origin = file.Line(line - 1).Start
				}
			}
			// A row with cells to spare has a sentence that was cut at its commas.
			if len(row) > columns && i < len(row)-1 && strings.HasPrefix(row[i+1], " ") {
				cell.content.WriteString(",")
				continue
			}
			r.readValue(cell)
			cell = in.inner()
		}
	}
}

// separatorOf picks the separator that the first line uses most.
func separatorOf(content string) rune {
	header, _, _ := strings.Cut(content, "\n")
	return slices.MaxFunc([]rune{',', ';', '\t'}, func(a, b rune) int {
		return strings.Count(header, string(a)) - strings.Count(header, string(b))
	})
}
