package complete

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"touba-ls/checker/source"
	"touba-ls/server/ide/markertest"
)

func TestCompletion(t *testing.T) {
	markertest.Run(t, "completion", markertest.Kinds{
		// complete lists the labels, best first, without those that fit nothing in particular if it says `best`.
		"complete": func(m *markertest.Marker) string {
			var labels []string
			for _, item := range At(m.Workspace, m.Module, m.Offset).Items {
				if len(m.Args) == 0 || item.rank <= good {
					labels = append(labels, item.Label)
				}
			}
			return strings.Join(labels, ", ")
		},
		// accept shows the file's change on taking the item with a label.
		"accept": func(m *markertest.Marker) string {
			list := At(m.Workspace, m.Module, m.Offset)
			i := slices.IndexFunc(list.Items, func(item Item) bool { return item.Label == m.Args[0] })
			if i < 0 {
				m.T.Fatalf("%q is not offered", m.Args[0])
			}
			file := m.Module.File.Source
			text, _ := list.Items[i].Snippet()
			main := source.Edit{Span: list.Span, Text: strings.ReplaceAll(text, "\n", file.Newline()+list.Indent)}
			return m.Diff(map[*source.File][]source.Edit{file: append(list.Items[i].Edits, main)})
		},
	})
}

func TestSignatureHelp(t *testing.T) {
	markertest.Run(t, "signature", markertest.Kinds{
		"signature": func(m *markertest.Marker) string {
			sig, found := SignatureAt(m.Module, m.Offset)
			if !found || sig.Active < 0 {
				return sig.Label
			}
			active := sig.Inputs[sig.Active]
			return fmt.Sprintf("%s[%s]%s", sig.Label[:active.Start], active.In(sig.Label), sig.Label[active.End:])
		},
	})
}
