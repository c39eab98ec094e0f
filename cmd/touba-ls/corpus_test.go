package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"touba-ls/checker/checkertest"
)

// TestCorpus runs the conformance cases of the folder named by TOUBA_CORPUS.
func TestCorpus(t *testing.T) {
	corpus := checkertest.Corpus(t)
	for suite, judge := range map[string]func(*testing.T, corpusCase, []reported){
		"upstream": judgeVerdict, "rules": judgeVerdict, "flow": judgeWarnings,
	} {
		t.Run(suite, func(t *testing.T) {
			for _, c := range readCases(t, filepath.Join(corpus, suite)) {
				t.Run(c.columns["case"], func(t *testing.T) {
					// A stale case must only not crash.
					if c.columns["verdict"] == "stale" {
						runCommand("check", "", c.path)
						return
					}
					found, status := checkJSON(t, c.path)
					if want := min(len(withSeverity(found, "error")), 1); status != want {
						t.Errorf("exit status %d, want %d", status, want)
					}
					judge(t, c, found)
				})
			}
		})
	}
}

// corpusCase is a row of an expected.tsv, by the first word of each column's title.
type corpusCase struct {
	path    string
	columns map[string]string
}

func readCases(t *testing.T, dir string) []corpusCase {
	t.Helper()
	table := checkertest.Read(t, filepath.Join(dir, "expected.tsv"))
	rows := strings.FieldsFunc(table, func(r rune) bool { return r == '\r' || r == '\n' })
	if len(rows) < 2 {
		t.Fatalf("no cases in %s", dir)
	}
	titles := strings.Split(rows[0], "\t")
	var cases []corpusCase
	for _, row := range rows[1:] {
		columns := map[string]string{}
		for i, cell := range strings.SplitN(row, "\t", len(titles)) {
			title, _, _ := strings.Cut(titles[i], " ")
			columns[title] = cell
		}
		cases = append(cases, corpusCase{filepath.Join(dir, columns["case"]), columns})
	}
	return cases
}

func (c corpusCase) list(column string) []string {
	return strings.FieldsFunc(c.columns[column], func(r rune) bool { return strings.ContainsRune(",; ", r) })
}

func withSeverity(found []reported, severity string) []reported {
	return slices.DeleteFunc(slices.Clone(found), func(d reported) bool { return d.Severity != severity })
}

func judgeVerdict(t *testing.T, c corpusCase, found []reported) {
	listed := withSeverity(found, "error")
	if accept := c.columns["verdict"] == "accept"; accept != (len(listed) == 0) {
		t.Fatalf("want %s %s, got %v", c.columns["verdict"], c.columns["codes"], listed)
	} else if accept {
		listed = withSeverity(found, "warning")
	}
	inPlace := c.construct(t)
	for _, code := range c.list("codes") {
		if !slices.ContainsFunc(listed, func(d reported) bool { return d.Code == code && inPlace(d) }) {
			t.Errorf("want %s %s, got %v", code, c.columns["line"], listed)
		}
	}
}

// construct returns a test for being in the case's line or the lines indented under it.
func (c corpusCase) construct(t *testing.T) func(reported) bool {
	t.Helper()
	path, number := c.path, c.columns["line"]
	if number == "" {
		return func(reported) bool { return true }
	}
	if file, line, inFolder := strings.Cut(number, ":"); inFolder {
		path, number = filepath.Join(path, file), line
	}
	first, err := strconv.Atoi(number)
	if err != nil {
		t.Fatal(err)
	}
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	lines, last := strings.Split(checkertest.Read(t, path), "\n"), first
	for i := first; i < len(lines); i++ {
		if content := strings.TrimSpace(lines[i]); content == "" || content[0] == '#' {
			continue
		}
		if indent(lines[i]) <= indent(lines[first-1]) {
			break
		}
		last = i + 1
	}
	want, _ := filepath.Abs(path)
	return func(d reported) bool {
		got, _ := filepath.Abs(d.Path)
		return got == want && first <= d.Line && d.Line <= last
	}
}

func judgeWarnings(t *testing.T, c corpusCase, found []reported) {
	if errors := withSeverity(found, "error"); len(errors) > 0 {
		t.Errorf("want no error, got %v", errors)
	}
	warnings := withSeverity(found, "warning")
	var got []string
	for _, d := range warnings {
		got = append(got, fmt.Sprintf("%d:%s", d.Line, d.Code))
	}
	if want := c.list("warnings"); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Errorf("want %v, got %v", want, warnings)
	}
}
