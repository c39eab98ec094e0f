package ide

import (
	"strings"

	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
)

// Doc is what we tell about a name or a value. Its texts are plain, and may be a user's.
type Doc struct {
	// Summary holds lines that keep their columns.
	Summary []string
	// Code holds declarations, written as Touba.
	Code []string
	// Prose holds paragraphs.
	Prose []string
}

// Plain renders the doc for a client that shows no Markdown.
func (d Doc) Plain() string {
	unchanged := func(text string) string { return text }
	return d.render(func(_, text string) string { return text }, unchanged)
}

// Markdown renders the doc so that no text in it becomes a link, HTML or emphasis.
func (d Doc) Markdown() string { return d.render(fenced, escapeMarkdown) }

func (d Doc) render(block func(language, text string) string, paragraph func(string) string) string {
	var parts []string
	if len(d.Summary) > 0 {
		parts = append(parts, block("text", printableLines(strings.Join(d.Summary, "\n"))))
	}
	if len(d.Code) > 0 {
		parts = append(parts, block("touba", printableLines(strings.Join(d.Code, "\n\n"))))
	}
	for _, text := range d.Prose {
		if words := strings.Fields(text); len(words) > 0 {
			parts = append(parts, paragraph(source.Printable(strings.Join(words, " "))))
		}
	}
	return strings.Join(parts, "\n\n")
}

func printableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = source.Printable(line)
	}
	return strings.Join(lines, "\n")
}

func fenced(language, text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence + language + "\n" + text + "\n" + fence
}

// escapeMarkdown escapes only what could be markup, since some editors show the backslashes.
func escapeMarkdown(text string) string {
	var escaped strings.Builder
	firstWord := len(text) - len(strings.TrimLeft(text, "0123456789"))
	for i := range len(text) {
		inWord := i > 0 && i+1 < len(text) && isAlphanumeric(text[i-1]) && isAlphanumeric(text[i+1])
		markup := false
		switch text[i] {
		case '\\', '`', '*', '[', ']', '<', '>', '&', '~', '|', '#', '$', '@':
			markup = true
		case '_':
			markup = !inWord
		case '(':
			markup = i > 0 && (text[i-1] == ']' || text[i-1] == '$')
		case ':': // a bare address
			markup = i+1 < len(text) && text[i+1] != ' '
		case '.':
			markup = i == firstWord || strings.EqualFold(text[max(i-3, 0):i], "www")
		case '-', '+', ')': // a list
			markup = i == firstWord
		}
		if markup {
			escaped.WriteByte('\\')
		}
		escaped.WriteByte(text[i])
	}
	return escaped.String()
}

func isAlphanumeric(c byte) bool { return c != '_' && syntax.IsWordByte(c) }
