package server

import (
	"strings"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
)

// positions is the one place that knows how the client counts lines and columns.
type positions struct {
	utf8 bool
	// neovim ends the lines of a buffer in one way only, against the protocol.
	neovim bool
	// mappers last while the lock is held, so they keep no old text alive.
	mappers map[*source.File]*mapper
}

func (p *positions) encoding() protocol.PositionEncodingKind {
	if p.utf8 {
		return protocol.PositionEncodingKindUTF8
	}
	return protocol.PositionEncodingKindUTF16
}

func (p *positions) forget() { p.mappers = nil }

// in returns the mapper of a file, open or not.
func (p *positions) in(file *source.File) *mapper {
	m := p.mappers[file]
	if m == nil {
		if p.mappers == nil {
			p.mappers = map[*source.File]*mapper{}
		}
		m = p.newMapper(file)
		p.mappers[file] = m
	}
	return m
}

func (p *positions) newMapper(file *source.File) *mapper {
	lines := p.asClientSees(file)
	return &mapper{lines: lines, utf8: p.utf8, lineSpan: lines.Line(0)}
}

// asClientSees returns a text with the offsets of file and the client's lines.
// The two differ only where a carriage return is out of place.
func (p *positions) asClientSees(file *source.File) *source.File {
	text := file.Text
	if strings.IndexByte(text, '\r') < 0 {
		return file
	}
	pairs, feeds := strings.Count(text, "\r\n"), file.LineCount()-1
	switch {
	case p.neovim && feeds > pairs:
		return source.NewFile(file.Path, strings.ReplaceAll(text, "\r", " "))
	case strings.Count(text, "\r") > pairs:
		return source.NewFile(file.Path, strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(text))
	}
	return file
}

// mapper converts between the byte offsets of one text and positions.
type mapper struct {
	lines *source.File
	utf8  bool
	// The last position is kept, so that many on one long line cost one pass.
	line, column, offset int
	lineSpan             source.Span
}

// width counts the columns of a part of a line.
func (m *mapper) width(text string) int {
	if m.utf8 {
		return len(text)
	}
	units := 0
	for i := range len(text) {
		units += m.byteWidth(text[i])
	}
	return units
}

// byteWidth gives a character's columns in UTF-16 to its first byte.
func (m *mapper) byteWidth(b byte) int {
	switch {
	case m.utf8:
		return 1
	case b >= 0xF0:
		return 2
	case utf8.RuneStart(b):
		return 1
	}
	return 0
}

func (m *mapper) position(offset int) protocol.Position {
	if !m.lineSpan.Touches(offset) {
		m.line = m.lines.LineOf(max(offset, 0))
		m.lineSpan = m.lines.Line(m.line)
		m.offset, m.column = m.lineSpan.Start, 0
		offset = min(max(offset, 0), m.lineSpan.End)
	}
	if offset >= m.offset {
		m.column += m.width(m.lines.Text[m.offset:offset])
	} else {
		m.column -= m.width(m.lines.Text[offset:m.offset])
	}
	m.offset = offset
	return protocol.Position{Line: uint32(m.line), Character: uint32(m.column)}
}

func (m *mapper) rangeOf(span source.Span) protocol.Range {
	return protocol.Range{Start: m.position(span.Start), End: m.position(span.End)}
}

// offsetOf clamps a position past the end of its line or of the text, and never
// lands inside a character or a line ending.
func (m *mapper) offsetOf(position protocol.Position) int {
	text := m.lines.Text
	if int64(position.Line) >= int64(m.lines.LineCount()) {
		return len(text)
	}
	line := m.lines.Line(int(position.Line))
	offset := line.Start
	for left := int64(position.Character); offset < line.End; offset++ {
		if left -= int64(m.byteWidth(text[offset])); left < 0 {
			break
		}
	}
	for line.Start < offset && offset < line.End && !utf8.RuneStart(text[offset]) {
		offset--
	}
	return offset
}

// spanOf accepts a range whose ends are swapped.
func (m *mapper) spanOf(r protocol.Range) source.Span {
	start, end := m.offsetOf(r.Start), m.offsetOf(r.End)
	return source.Span{Start: min(start, end), End: max(start, end)}
}

// location converts a place in any file.
func (s *server) location(place diag.Location) protocol.Location {
	file, span := place.Resolve()
	return protocol.Location{URI: s.uriOf(file.Path), Range: s.positions.in(file).rangeOf(span)}
}
