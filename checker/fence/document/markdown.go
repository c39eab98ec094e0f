package document

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"golang.org/x/net/html"
)

// Past these limits the parser's tree could take gigabytes, or its time grow as a square.
const (
	maxMarkdownSize  = 4 << 20
	maxMarkdownDepth = 100
	maxDefinitions   = 10_000
)

// nestsTooDeep counts the marks of quotes and lists that open each line.
func nestsTooDeep(content string) bool {
	for line := range strings.Lines(content) {
		marks := leadingMarks(line)
		if strings.Count(marks, ">") > maxMarkdownDepth || len(strings.Fields(marks)) > maxMarkdownDepth {
			return true
		}
	}
	return false
}

func leadingMarks(line string) string {
	return line[:len(line)-len(strings.TrimLeft(line, ">-+*.)0123456789 \t"))]
}

// readMarkdown reads Markdown as the page that it renders to, so that the HTML
// inside it hides text as it would there.
func (r *reader) readMarkdown(in *Text) {
	content := in.String()
	if len(content) > maxMarkdownSize || nestsTooDeep(content) || strings.Count(content, "]:") > maxDefinitions {
		r.failf("Markdown of over %d MiB, %d levels or %d link definitions is read only as plain text",
			maxMarkdownSize>>20, maxMarkdownDepth, maxDefinitions)
		r.visit(in)
		return
	}
	m := markdown{page: r.newPage(in)}
	// The walk cannot fail, as enter never does.
	_ = ast.Walk(parser.New().ParseStringSource(content), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			m.enter(node)
		}
		return ast.WalkContinue, nil
	})
	m.copyTo(len(content))
	m.finish()
}

// markdown copies the source, which is what a model reads, but for the parts
// that the parser finds to be hidden or HTML.
type markdown struct {
	*page
	done int
}

func (m *markdown) copyTo(end int) {
	for line := range strings.Lines(m.in.String()[m.done:max(m.done, end)]) {
		m.current().Append(html.UnescapeString(line), m.done)
		m.done += len(line)
	}
}

// take hands a stretch of the source to read instead of copying it.
func (m *markdown) take(start, end int, read func(start, end int)) {
	if start >= m.done {
		m.copyTo(start)
		read(start, end)
		m.done = end
	}
}

func (m *markdown) takeIndices(indices []text.Index, read func(start, end int)) {
	if len(indices) > 0 {
		m.take(indices[0].Start, indices[len(indices)-1].Stop, read)
	}
}

func (m *markdown) aside(start, end int) { m.readAside(m.in.String()[start:end], start) }

func (m *markdown) enter(node ast.Node) {
	if _, isBlock := node.(ast.BlockNode); isBlock && node.Pos() >= m.done {
		m.copyTo(min(node.Pos(), len(m.in.String())))
		m.current().endPassage()
	}
	switch node := node.(type) {
	case *ast.HTMLBlock:
		if lines := node.Value.Segments(); len(lines) > 0 {
			m.take(max(lines[0].Start, m.done), lines[len(lines)-1].Stop, m.readMarkup)
		}
	case *ast.RawHTML:
		m.takeIndices(node.Value.Indices(), m.readMarkup)
	case *ast.LinkReferenceDefinition:
		m.takeIndices(node.Label.Indices(), m.aside)
		m.takeIndices(node.Title.Indices(), m.aside)
	case *ast.Link:
		if node.Reference == nil {
			m.takeIndices(node.Title.Indices(), m.aside)
		}
	case *ast.Image:
		var alternative []text.Index
		for child := range node.Children() {
			if words, ok := child.(*ast.Text); ok {
				alternative = append(alternative, words.Value.Indices()...)
			}
		}
		m.takeIndices(alternative, m.aside)
		if node.Reference == nil {
			m.takeIndices(node.Title.Indices(), m.aside)
		}
	}
}
