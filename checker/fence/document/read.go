package document

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"touba-ls/checker/source"
)

const (
	// MaxSize is the most bytes that a document may have.
	MaxSize = 16 << 20
	// MaxNesting is how deep the parts of a mail may lie, JSON within JSON's strings, or the escapes of quoted JSON.
	MaxNesting = 10
)

// errNotText is the reason for which a PDF, an image or an archive is not read.
var errNotText = errors.New("it is not text; extract its text and pipe that into `touba-ls scan -`")

// reader collects what a format's parser finds.
type reader struct {
	visit    func(*Text)
	problems []error
	nesting  int
}

type format int

const (
	unknown format = iota
	plainFormat
	markdownFormat
	htmlFormat
	mailFormat
	csvFormat
	jsonFormat
	binaryFormat
)

// Read passes each text of a document to visit. The format comes from the name
// or, failing that, from the content. Origins count in the returned file. Each
// problem is something that was not read; all the rest still is.
func Read(name string, data []byte, visit func(*Text)) (file *source.File, problems []error) {
	content, _, _ := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	if !strings.Contains(content, "\n") {
		content = strings.ReplaceAll(content, "\r", "\n")
	}
	kind := formatOf(name, content)
	// Each part of a mail names its own character set.
	if kind != mailFormat && kind != binaryFormat && !utf8.ValidString(content) {
		encoding, _, _ := charset.DetermineEncoding(data, "")
		content, _, _ = transform.String(encoding.NewDecoder(), content)
	}
	r, whole := reader{visit: visit}, &Text{}
	whole.Append(content, 0)
	r.read(kind, whole)
	return source.NewFile(name, content), r.problems
}

func (r *reader) read(kind format, in *Text) {
	switch kind {
	case markdownFormat:
		r.readMarkdown(in)
	case htmlFormat:
		r.readHTML(in)
	case mailFormat:
		r.readMail(in)
	case csvFormat:
		r.readCSV(in)
	case jsonFormat:
		r.readJSON(in)
	case binaryFormat:
		r.problems = append(r.problems, errNotText)
	default:
		r.visit(in)
	}
}

// readValue reads a JSON string or a CSV cell. A tool's result often holds more JSON there, with escapes of its own.
func (r *reader) readValue(value *Text) {
	if content := value.String(); strings.Contains(content, `\`) && isJSON(strings.TrimSpace(content)) {
		r.deeper(func() { r.readJSON(value) })
	} else {
		r.readPageOrText(value)
	}
}

// deeper reads what lies inside a part or a value, unless that is too deep.
func (r *reader) deeper(read func()) {
	if r.nesting == MaxNesting {
		r.failf("its parts lie more than %d deep", MaxNesting)
		return
	}
	r.nesting++
	read()
	r.nesting--
}

func (r *reader) readPageOrText(value *Text) {
	if hasMarkup(value.String()) {
		r.readHTML(value)
	} else {
		r.visit(value)
	}
}

func (r *reader) failf(message string, args ...any) {
	r.problems = append(r.problems, fmt.Errorf(message, args...))
}

func hasMarkup(content string) bool {
	return strings.Contains(content, "</") || strings.Contains(content, "<!--")
}

func formatOf(name, content string) format {
	if strings.HasPrefix(content, "%PDF-") || strings.HasPrefix(content, `{\rtf`) || strings.Contains(content, "\x00") {
		return binaryFormat
	}
	if named := formatNamed(name); named != unknown {
		return named
	}
	start := strings.TrimSpace(content)
	switch {
	case isJSON(start):
		return jsonFormat
	case isMail(content):
		return mailFormat
	case hasMarkup(start) && start[0] == '<':
		return htmlFormat
	case hasMarkup(start):
		return markdownFormat
	}
	return plainFormat
}

func formatNamed(name string) format {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".txt", source.Extension:
		return plainFormat
	case ".md", ".markdown", ".mdx":
		return markdownFormat
	case ".html", ".htm", ".xhtml", ".svg", ".xml":
		return htmlFormat
	case ".eml":
		return mailFormat
	case ".csv", ".tsv":
		return csvFormat
	case ".json", ".jsonl", ".ndjson":
		return jsonFormat
	case ".pdf", ".doc", ".docx", ".xls", ".xlsx", ".ppt", ".pptx", ".odt", ".zip", ".gz", ".png", ".jpg", ".jpeg", ".gif":
		return binaryFormat
	}
	return unknown
}
