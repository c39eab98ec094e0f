package markertest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"touba-ls/checker/diag"
	"touba-ls/checker/project"
	"touba-ls/checker/source"
	"touba-ls/checker/types"
)

const markerStart = "#@"

// Marker is one question. It has a workspace of its own, which it may edit.
type Marker struct {
	T         *testing.T
	Root      string
	Workspace *project.Workspace
	Module    *types.Module
	// Offset is the cursor, and Span the selection that starts there.
	Offset int
	Span   source.Span
	// Args holds the words after the target.
	Args []string

	file, kind, title, target string
	lineStart                 int
}

// takeMarkers returns a file's text without its markers.
func takeMarkers(t *testing.T, name, marked, newline string) (string, []*Marker) {
	var text strings.Builder
	var markers []*Marker
	for number, line := range strings.Split(marked, "\n") {
		if number > 0 {
			text.WriteString(newline)
		}
		parts := strings.Split(line, markerStart)
		code := parts[0]
		if len(parts) > 1 && strings.TrimSpace(code) != "" {
			code = strings.TrimSuffix(code, " ")
		}
		for _, part := range parts[1:] {
			m := &Marker{file: name, lineStart: text.Len(), Offset: text.Len() + len(code)}
			m.title = fmt.Sprintf("%s:%d %s", name, number+1, strings.TrimSpace(part))
			words := append(splitWords(t, part), "", "")
			m.kind, m.target, m.Args = words[0], strings.ReplaceAll(words[1], "\n", newline), words[2:max(2, len(words)-2)]
			markers = append(markers, m)
		}
		text.WriteString(code)
	}
	for _, m := range markers {
		m.locate(t, text.String())
	}
	return text.String(), markers
}

func splitWords(t *testing.T, text string) (words []string) {
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		word, _, _ := strings.Cut(text, " ")
		length := len(word)
		if text[0] == '"' || text[0] == '`' {
			quoted, err := strconv.QuotedPrefix(text)
			if err != nil {
				t.Fatalf("a marker has a bad string: %s", text)
			}
			word, _ = strconv.Unquote(quoted)
			length = len(quoted)
		}
		words, text = append(words, word), text[length:]
	}
	return words
}

// locate finds the target, which must start on the marker's line.
func (m *Marker) locate(t *testing.T, text string) {
	m.Span = source.Span{Start: m.Offset, End: m.Offset}
	if m.target == "" {
		return
	}
	parts := strings.Split(m.target, "|")
	found := strings.Index(text[m.lineStart:], strings.Join(parts, ""))
	if found < 0 || m.lineStart+found > m.Offset {
		t.Fatalf("%s: the target is not on this line", m.title)
	}
	start := m.lineStart + found
	switch len(parts) {
	case 1:
		m.Span = source.Span{Start: start, End: start + len(m.target)}
	case 2:
		m.Span = source.Span{Start: start, End: start}.Shift(len(parts[0]))
	default:
		m.Span = source.Span{Start: start, End: start + len(parts[1])}.Shift(len(parts[0]))
	}
	m.Offset = m.Span.Start
}

// Name returns a path from the case's root.
func (m *Marker) Name(path string) string {
	return source.ShortPath(m.Root, path)
}

// Place writes a location as `file:line:column` with the first line of its text.
func (m *Marker) Place(location diag.Location) string {
	file, span := location.Resolve()
	line, column := file.Position(span.Start)
	first, _, _ := strings.Cut(span.In(file.Text), "\n")
	return strings.TrimSpace(fmt.Sprintf("%s:%d:%d %s", m.Name(file.Path), line, column, first))
}

// Diff shows the lines that edits change, and fails the test if they mix line endings.
func (m *Marker) Diff(edits map[*source.File][]source.Edit) string {
	var diff strings.Builder
	byPath := func(a, b *source.File) int { return cmp.Compare(a.Path, b.Path) }
	for _, file := range slices.SortedFunc(maps.Keys(edits), byPath) {
		after := source.Apply(file.Text, edits[file])
		if strings.Count(after, file.Newline()) != strings.Count(after, "\n") {
			m.T.Errorf("%s: the edits mix line endings in %s", m.title, m.Name(file.Path))
		}
		before, after := strings.ReplaceAll(file.Text, "\r\n", "\n"), strings.ReplaceAll(after, "\r\n", "\n")
		unified, err := udiff.ToUnified("", "", before, udiff.Lines(before, after), 0)
		if err != nil {
			m.T.Fatal(err)
		}
		_, hunks, _ := strings.Cut(unified, "\n@@")
		fmt.Fprintf(&diff, "%s\n@@%s", m.Name(file.Path), hunks)
	}
	return diff.String()
}
