package main

import (
	"maps"
	"regexp"
	"strings"
	"testing"

	"touba-ls/checker/project"
)

func TestSeedDecidesTheProgram(t *testing.T) {
	for _, lang := range languages {
		first := generate(lang, small, 1)
		if !maps.Equal(first.files, generate(lang, small, 1).files) {
			t.Errorf("%s: one seed gave two programs", lang.id)
		}
		if maps.Equal(first.files, generate(lang, small, 2).files) {
			t.Errorf("%s: two seeds gave one program", lang.id)
		}
		if want := generate(touba, small, 1).focus; first.focus != want {
			t.Errorf("%s: edits %v, but Touba edits %v", lang.id, first.focus, want)
		}
	}
}

func TestSizes(t *testing.T) {
	for _, c := range []struct {
		size           size
		modules, lines int
	}{{small, 10, 1000}, {oneFile, 1, 10_000}, {large, 1000, 100_000}} {
		p := generate(touba, c.size, 1)
		if modules := len(p.files) - 1; modules != c.modules || p.lines() < c.lines*9/10 || p.lines() > c.lines*11/10 {
			t.Errorf("%s: %d modules and %d lines, want %d and about %d", c.size, modules, p.lines(), c.modules, c.lines)
		}
	}
}

// Touba allows 100,000 nodes in a file. Inner nodes are fewer than tokens.
func TestBigFilesStayUnderTheNodeLimit(t *testing.T) {
	token := regexp.MustCompile(`"[^"]*"|\w+|\S`)
	programs := []*program{generate(touba, oneFile, 1)}
	for _, s := range shapes {
		programs = append(programs, s.generate())
	}
	for i, p := range programs {
		if tokens := len(token.FindAllStringIndex(p.files[p.marks["keystroke"].path], -1)); tokens == 0 || 2*tokens > 100_000 {
			t.Errorf("program %d has %d tokens in one file", i, tokens)
		}
	}
}

func TestMarksStandAtTheirWords(t *testing.T) {
	for _, lang := range languages {
		for _, s := range []size{small, oneFile} {
			p := generate(lang, s, 3)
			for name, want := range map[string]string{
				"hubType": "^" + hubType, "signature": "^" + lang.narrow, "dependent": "^rank *",
				"keystroke": "quote.total^", "cursor": "quote^.total", "quote": "^quote", "quoted": "^quoted",
			} {
				if !strings.Contains(p.textWith(p.marks[name], "^"), want) {
					t.Errorf("%s, %s: mark %s is not at %q", lang.id, s, name, want)
				}
			}
			if p.count("«") > 0 {
				t.Errorf("%s, %s: a mark was left in the text", lang.id, s)
			}
		}
	}
}

func TestTheToubaProgramIsClean(t *testing.T) {
	dir := t.TempDir()
	if err := generate(touba, small, 1).write(dir); err != nil {
		t.Fatal(err)
	}
	selection, err := project.Load([]string{dir}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range selection.Diagnostics() {
		t.Errorf("%s: %s", d.Code, d.Message)
	}
}
