package project_test

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/diag"
)

func TestExplanationExamples(t *testing.T) {
	for _, e := range diag.Explanations() {
		// Unused names keep the examples short, so hints count only where they are the subject.
		relevant := func(t *testing.T, example []diag.ExampleFile) []diag.Diagnostic {
			return slices.DeleteFunc(diagnose(t, writeExample(t, example)), func(d diag.Diagnostic) bool {
				return d.Severity == diag.Hint && e.Severity != diag.Hint
			})
		}
		t.Run(string(e.Code), func(t *testing.T) {
			failing := relevant(t, e.Failing)
			if len(failing) != 1 || failing[0].Code != e.Code || failing[0].Severity != e.Severity {
				t.Errorf("the failing example must give this %s alone, and gives:%s", e.Severity, describeAll(failing))
			}
			if passing := relevant(t, e.Passing); len(passing) > 0 {
				t.Errorf("the passing example gives:%s", describeAll(passing))
			}
		})
	}
}

var speltCharacter = regexp.MustCompile(`<U\+[0-9A-F]{4}>|<0x[0-9A-F]{2}>`)

func writeExample(t *testing.T, example []diag.ExampleFile) string {
	files := checkertest.Files{}
	for _, file := range example {
		files[file.Path] = speltCharacter.ReplaceAllStringFunc(file.Text, func(spelling string) string {
			character, _ := strconv.ParseInt(spelling[3:len(spelling)-1], 16, 32)
			if spelling[1] == '0' {
				return string([]byte{byte(character)})
			}
			return string(rune(character))
		})
	}
	return checkertest.Write(t, files)
}

// The tour's examples are the modules of one project, and not even a hint is due.
func TestLanguageTour(t *testing.T) {
	tour := checkertest.Read(t, checkertest.RepositoryPath("docs", "language.md"))
	examples := regexp.MustCompile("(?s)```touba\r?\n(module ([a-z_.]+).*?)```").FindAllStringSubmatch(tour, -1)
	files := checkertest.Files{"touba.project.json": checkertest.ProjectFile}
	for _, example := range examples {
		files["src/"+strings.ReplaceAll(example[2], ".", "/")+".tb"] = example[1]
	}
	if blocks := strings.Count(tour, "```touba"); blocks == 0 || blocks != len(files)-1 {
		t.Fatalf("%d examples make %d modules; each needs a module line of its own", blocks, len(files)-1)
	}
	if found := diagnose(t, checkertest.Write(t, files)); len(found) > 0 {
		t.Errorf("the tour gives:%s", describeAll(found))
	}
}

func describeAll(diagnostics []diag.Diagnostic) string {
	var text strings.Builder
	for _, d := range diagnostics {
		text.WriteString("\n" + describe(d))
	}
	return text.String()
}
