package ide

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/diag"
	"touba-ls/checker/project"
	"touba-ls/checker/source"
	"touba-ls/checker/types"
	"touba-ls/server/ide/markertest"
)

func lines[T any](items []T, show func(T) string) string {
	var text strings.Builder
	for _, item := range items {
		text.WriteString(show(item) + "\n")
	}
	return text.String()
}

func jump(find func(*types.Module, int) (diag.Location, bool)) func(*markertest.Marker) string {
	return func(m *markertest.Marker) string {
		if place, found := find(m.Module, m.Offset); found {
			return m.Place(place)
		}
		return ""
	}
}

func showOccurrences(m *markertest.Marker, found []Occurrence) string {
	return lines(found, func(o Occurrence) string {
		place := m.Place(diag.Location{Anchor: o.File(), Span: o.Span})
		if o.Declares {
			place += " (declared)"
		}
		return place
	})
}

func showCalls(m *markertest.Marker, edges []Calls) string {
	return lines(edges, func(edge Calls) string {
		text := edge.Caller.Name + " → " + edge.Callee.Name
		for _, site := range edge.Sites {
			text += ", " + m.Place(diag.Location{Anchor: edge.Caller.Module.File.Source, Span: site})
		}
		return text
	})
}

func TestNavigation(t *testing.T) {
	markertest.Run(t, "navigation", markertest.Kinds{
		"definition": jump(Definition),
		"type":       jump(TypeDefinition),
		"implementation": func(m *markertest.Marker) string {
			return lines(Implementations(m.Workspace, m.Module, m.Offset), m.Name)
		},
		"references": func(m *markertest.Marker) string {
			return showOccurrences(m, References(m.Workspace, m.Module, m.Offset))
		},
		"highlights": func(m *markertest.Marker) string { return showOccurrences(m, Highlights(m.Module, m.Offset)) },
		"incoming": func(m *markertest.Marker) string {
			return showCalls(m, Incoming(m.Workspace, CallableAt(m.Module, m.Offset)))
		},
		"outgoing": func(m *markertest.Marker) string { return showCalls(m, Outgoing(CallableAt(m.Module, m.Offset))) },
		"search": func(m *markertest.Marker) string {
			return lines(Search(m.Workspace, m.Args[0]), func(s *types.Symbol) string { return m.Place(s.Location()) })
		},
	})
}

func showLines(file *source.File, span source.Span) string {
	return fmt.Sprintf("%d-%d", file.LineOf(span.Start)+1, file.LineOf(span.End)+1)
}

// selectedOrAll returns the marker's selection or, without one, its whole file.
func selectedOrAll(m *markertest.Marker) source.Span {
	if m.Span.Start == m.Span.End {
		return source.Span{End: len(m.Module.File.Source.Text)}
	}
	return m.Span
}

func TestViews(t *testing.T) {
	categories := strings.Fields("module builtin record enum constant memory callable agent trigger parameter field member local")
	markertest.Run(t, "views", markertest.Kinds{
		"outline": func(m *markertest.Marker) string {
			show := func(h Heading) string {
				return fmt.Sprintf("%s %s %s (%s)", showLines(m.Module.File.Source, h.Span), categories[h.Category], h.Name, h.Detail)
			}
			return lines(Outline(m.Module), func(h Heading) string {
				return strings.TrimSpace(show(h) + "\n" + lines(h.Children, func(child Heading) string { return "    " + show(child) }))
			})
		},
		"folds": func(m *markertest.Marker) string {
			return lines(Folds(m.Module), func(fold Fold) string {
				return showLines(m.Module.File.Source, fold.Span) + [...]string{"", " comments", " imports"}[fold.Kind]
			})
		},
		"selections": func(m *markertest.Marker) string {
			file := m.Module.File.Source
			return lines(Selections(m.Module, m.Offset), func(span source.Span) string {
				return showLines(file, span) + " " + m.Place(diag.Location{Anchor: file, Span: span})
			})
		},
		"hints": func(m *markertest.Marker) string {
			file := m.Module.File.Source
			return lines(Hints(m.Workspace, m.Module, selectedOrAll(m)), func(hint Hint) string {
				return strings.TrimSpace(file.Text[file.Line(file.LineOf(hint.Offset)).Start:hint.Offset]) + "«" + hint.Label + "»"
			})
		},
		"tokens": func(m *markertest.Marker) string {
			var edits []source.Edit
			Tokens(m.Workspace, m.Module, selectedOrAll(m), func(token Token) {
				label := categories[token.Category]
				if token.Declares {
					label += " declared"
				}
				if token.External {
					label += " external"
				}
				edits = append(edits, source.Edit{Span: source.Span{Start: token.End, End: token.End}, Text: "«" + label + "»"})
			})
			var marked strings.Builder
			for line := range strings.Lines(source.Apply(m.Module.File.Source.Text, edits)) {
				if strings.Contains(line, "«") {
					marked.WriteString(line)
				}
			}
			return marked.String()
		},
		"lenses": func(m *markertest.Marker) string {
			return lines(BoundaryLenses(m.Workspace, m.Module), func(lens BoundaryLens) string {
				return strings.TrimSpace(lens.In(m.Module.File.Source.Text) + ": " + lens.Title + "\n" + lines(lens.Crossings, m.Place))
			})
		},
	})
}

func showRenaming(m *markertest.Marker, renaming Renaming) string {
	return m.Diff(renaming.Edits) + strings.Join(renaming.Notices, "\n")
}

func TestRename(t *testing.T) {
	markertest.Run(t, "rename", markertest.Kinds{
		"rename": func(m *markertest.Marker) string {
			renaming, err := Rename(m.Workspace, m.Module, m.Offset, m.Args[0])
			if err != nil {
				return "refused: " + err.Error()
			}
			return showRenaming(m, renaming)
		},
		"move": func(m *markertest.Marker) string {
			return showRenaming(m, MoveFiles(m.Workspace, []Move{{filepath.Join(m.Root, m.Args[0]), filepath.Join(m.Root, m.Args[1])}}))
		},
	})
}

// hubProject returns a module whose type, at the given offset, each of many others uses once.
func hubProject(tb testing.TB, importers int) (*project.Workspace, *types.Module, int) {
	const hub = "module app.hub\ntype Ticket\n    code is Text\n"
	files := checkertest.Files{"touba.project.json": checkertest.ProjectFile, "src/app/hub.tb": hub}
	for i := range importers {
		files[fmt.Sprintf("src/app/m%d.tb", i)] = fmt.Sprintf("module app.m%d\nimport type Ticket from app.hub\ntype Box\n    held is Ticket\n", i)
	}
	root := checkertest.Write(tb, files)
	w := markertest.Load(root)
	return w, w.Module(filepath.Join(root, "src", "app", "hub.tb")), strings.Index(hub, "Ticket")
}

func TestReferencesCoverManyImporters(t *testing.T) {
	const importers = 200
	if found := References(hubProject(t, importers)); len(found) != 1+2*importers {
		t.Errorf("found %d occurrences, want %d", len(found), 1+2*importers)
	}
}

func BenchmarkReferences(b *testing.B) {
	w, hub, offset := hubProject(b, 1000)
	for b.Loop() {
		References(w, hub, offset)
	}
}
