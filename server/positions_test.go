package server

import (
	"iter"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"touba-ls/checker/source"
)

// placesIn is the protocol's definition, written plainly: the position of every
// offset at which a cursor can stand.
func placesIn(text string, bytes bool) (offsets []int, places []protocol.Position) {
	var at protocol.Position
	for offset, r := range text + "\x00" {
		if r == '\n' && offset > 0 && text[offset-1] == '\r' {
			continue
		}
		offsets, places = append(offsets, offset), append(places, at)
		switch {
		case r == '\n' || r == '\r':
			at = protocol.Position{Line: at.Line + 1}
		case bytes:
			at.Character += uint32(utf8.RuneLen(r))
		default:
			at.Character += uint32(utf16.RuneLen(r))
		}
	}
	return offsets, places
}

func FuzzEditApplication(f *testing.F) {
	f.Add("a😀é\r\nb\n", "x\r\ny", uint32(0), uint32(2), uint32(1), uint32(9), false)
	f.Add("a😀é\r\nb\n", "\n", uint32(0), uint32(3), uint32(0), uint32(8), true)
	f.Add("a\rb\r\nc", "\r", uint32(2), uint32(0), uint32(1), uint32(0), false)
	f.Add("", "漢", uint32(1<<32-1), uint32(1<<32-1), uint32(0), uint32(0), true)
	f.Fuzz(func(t *testing.T, text, typed string, line1, column1, line2, column2 uint32, bytes bool) {
		p := positions{utf8: bytes}
		ends := protocol.Range{Start: protocol.Position{Line: line1, Character: column1}, End: protocol.Position{Line: line2, Character: column2}}
		edited := p.changed(source.NewFile("a", text), ends, typed)
		if !utf8.ValidString(text) || !utf8.ValidString(typed) {
			p.in(edited).rangeOf(source.Span{Start: len(edited.Text) / 2, End: len(edited.Text)})
			return
		}
		offsets, places := placesIn(text, bytes)
		clamp := func(wanted protocol.Position) (offset int) {
			for i, place := range places {
				if place.Line < wanted.Line || place.Line == wanted.Line && place.Character <= wanted.Character {
					offset = offsets[i]
				}
			}
			return offset
		}
		start, end := clamp(ends.Start), clamp(ends.End)
		if want := text[:min(start, end)] + typed + text[max(start, end):]; edited.Text != want {
			t.Fatalf("the text is %q, want %q", edited.Text, want)
		}
		offsets, places = placesIn(edited.Text, bytes)
		m := p.in(edited)
		for _, walk := range []iter.Seq2[int, int]{slices.All(offsets), slices.Backward(offsets)} {
			for i, offset := range walk {
				if got, back := m.position(offset), m.offsetOf(places[i]); got != places[i] || back != offset {
					t.Fatalf("in %q, offset %d is at %v and not %v, which gives %d", edited.Text, offset, got, places[i], back)
				}
			}
		}
	})
}

// Neovim shows such a carriage return as ^M, a character that can be deleted.
func TestNeovimMendsMixedLineEndings(t *testing.T) {
	p := positions{utf8: true, neovim: true}
	file := source.NewFile("a", "a\rb\r\nc\nd\r\n")
	for _, at := range []protocol.Position{{Line: 2, Character: 1}, {Character: 3}, {Character: 1}} {
		next := protocol.Position{Line: at.Line, Character: at.Character + 1}
		file = p.changed(file, protocol.Range{Start: at, End: next}, "")
	}
	if file.Text != "ab\nc\nd\n" {
		t.Errorf("the text is %q", file.Text)
	}
}

func BenchmarkRangesOnOneLongLine(b *testing.B) {
	file := source.NewFile("a", strings.Repeat("é😀 word ", 10_000))
	for b.Loop() {
		m := new(positions).in(file)
		for offset := 0; offset < len(file.Text); offset += 12 {
			m.rangeOf(source.Span{Start: offset + 7, End: offset + 11})
		}
	}
}
