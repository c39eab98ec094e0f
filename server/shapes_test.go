package server_test

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"touba-ls/checker/checkertest"
)

// shape has the parts of any result that the protocol sets a rule for.
type shape struct {
	Name                *string
	Range               protocol.Range
	SelectionRange      *protocol.Range
	Parent              *shape
	Children, Items     []shape
	TextEdit            *protocol.TextEdit
	AdditionalTextEdits []protocol.TextEdit
	Edit                *shape
	DocumentChanges     []struct{ Edits []protocol.TextEdit }
	StartLine, EndLine  uint32
}

// shapeFault says which rule of the protocol a result breaks, if any. Editors
// drop such a result, or show an error.
func shapeFault(t *testing.T, method string, result json.RawMessage, cursor protocol.Position) string {
	switch {
	case result == nil:
		return ""
	case strings.Contains(method, "semanticTokens"):
		var tokens struct{ Data []uint32 }
		checkertest.Must(t, json.Unmarshal(result, &tokens))
		return tokenFault(tokens.Data)
	case method == protocol.MethodTextDocumentFormatting:
		var edits []protocol.TextEdit
		checkertest.Must(t, json.Unmarshal(result, &edits))
		return editFault(edits)
	case result[0] != '[':
		result = json.RawMessage("[" + string(result) + "]")
	}
	var all shape
	checkertest.Must(t, json.Unmarshal(result, &all.Items))
	if method == protocol.MethodTextDocumentSelectionRange && !contains(all.Items[0].Range, protocol.Range{Start: cursor, End: cursor}) {
		return "a selection away from the cursor"
	}
	return all.fault(cursor)
}

func (s *shape) fault(cursor protocol.Position) (fault string) {
	switch {
	case s == nil:
		return ""
	case s.Name != nil && strings.TrimSpace(*s.Name) == "":
		return "an empty name"
	case comparePositions(s.Range.Start, s.Range.End) > 0 || s.StartLine > s.EndLine:
		return "a range that ends before it starts"
	case s.SelectionRange != nil && !contains(s.Range, *s.SelectionRange):
		return "a name outside its symbol"
	case s.Parent != nil && !contains(s.Parent.Range, s.Range),
		slices.ContainsFunc(s.Children, func(child shape) bool { return !contains(s.Range, child.Range) }):
		return "a range outside its parent"
	case s.TextEdit != nil:
		if r := s.TextEdit.Range; r.Start.Line != r.End.Line || !contains(r, protocol.Range{Start: cursor, End: cursor}) {
			return "a completion away from the cursor"
		}
		return editFault(append(s.AdditionalTextEdits, *s.TextEdit))
	}
	for _, change := range s.DocumentChanges {
		fault = cmp.Or(fault, editFault(change.Edits))
	}
	for _, part := range slices.Concat(s.Children, s.Items) {
		fault = cmp.Or(fault, part.fault(cursor))
	}
	return cmp.Or(fault, s.Parent.fault(cursor), s.Edit.fault(cursor))
}

func editFault(edits []protocol.TextEdit) string {
	slices.SortStableFunc(edits, func(a, b protocol.TextEdit) int { return comparePositions(a.Range.Start, b.Range.Start) })
	for i := 1; i < len(edits); i++ {
		if comparePositions(edits[i-1].Range.End, edits[i].Range.Start) > 0 {
			return "edits that overlap"
		}
	}
	return ""
}

// tokenFault reads the numbers as signed, since a step backwards wraps around.
func tokenFault(data []uint32) string {
	var previousLength uint32
	for token := range slices.Chunk(data, 5) {
		lines, columns, length := token[0], token[1], token[2]
		if int32(lines) < 0 || int32(columns) < 0 || int32(length) <= 0 || lines == 0 && columns < previousLength {
			return "tokens that are empty, overlap or are out of order"
		}
		previousLength = length
	}
	return ""
}

func comparePositions(a, b protocol.Position) int {
	return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Character, b.Character))
}

func contains(outer, inner protocol.Range) bool {
	return comparePositions(outer.Start, inner.Start) <= 0 && comparePositions(inner.End, outer.End) <= 0
}
