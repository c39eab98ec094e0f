package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// A mark is a place in a program, written «name» in a template. Programs are
// ASCII, so its column holds in every position encoding.
type mark struct {
	path         string
	line, column int
}

func (m mark) shifted(columns int) mark {
	m.column += columns
	return m
}

// A program is a generated project, with what a right answer about it holds.
type program struct {
	language *language
	dir      string            // set by write
	files    map[string]string // by path from dir, with slashes
	marks    map[string]mark
	focus    unit // the unit that holds the marks
	errors   int  // how many the file with the keystroke mark has before any edit
}

func newProgram(lang *language) *program {
	p := &program{language: lang, files: map[string]string{}, marks: map[string]mark{}}
	p.files[lang.projectFile] = render(lang.templates, "project", nil)
	return p
}

// add appends text to a file, without its marks.
func (p *program) add(path, text string) {
	p.files[path] += markPattern.ReplaceAllString(text, "")
}

// addMarked is add, and records the marks. The last one of a name counts.
func (p *program) addMarked(path, text string) {
	line := p.end(path).line
	for content := range strings.Lines(text) {
		for _, match := range markPattern.FindAllStringSubmatchIndex(content, -1) {
			before := markPattern.ReplaceAllString(content[:match[0]], "")
			p.marks[content[match[2]:match[3]]] = mark{path, line, len(before)}
		}
		line++
	}
	p.add(path, text)
}

var markPattern = regexp.MustCompile(`«(\w+)»`)

func (p *program) end(path string) mark {
	return mark{path: path, line: strings.Count(p.files[path], "\n")}
}

// textWith gives the text of a mark's file with something typed at the mark.
func (p *program) textWith(at mark, typed string) string {
	lines := strings.SplitAfter(p.files[at.path], "\n")
	lines[at.line] = lines[at.line][:at.column] + typed + lines[at.line][at.column:]
	return strings.Join(lines, "")
}

// count gives how often a word that is part of no other stands in the sources.
func (p *program) count(word string) int {
	total := 0
	for path, text := range p.files {
		if strings.HasSuffix(path, p.language.extension) {
			total += strings.Count(text, word)
		}
	}
	return total
}

func (p *program) lines() int { return p.count("\n") }

func (p *program) write(dir string) error {
	p.dir = dir
	for path, text := range p.files {
		if err := p.writeFile(path, text); err != nil {
			return err
		}
	}
	return nil
}

func (p *program) writeFile(path, text string) error {
	file := filepath.Join(p.dir, path)
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	return os.WriteFile(file, []byte(text), 0o644)
}
