package diag

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"
)

// Explanation says why a code exists, and shows it at work. Its texts are plain,
// with names in backticks.
type Explanation struct {
	Code     Code
	Severity Severity
	// Topic groups the codes in the manual.
	Topic string
	// Summary is one sentence. Reason is one or more paragraphs.
	Summary, Reason string
	// Failing gives this code and no other. Passing is the same files, mended.
	Failing, Passing []ExampleFile
}

// ExampleFile is one file of an example, with a path relative to its folder.
// What cannot be printed is spelt in angle brackets, as <U+202E>.
type ExampleFile struct{ Path, Text string }

// Explain returns the explanation of a code.
func Explain(code Code) (Explanation, bool) {
	all := Explanations()
	index := slices.IndexFunc(all, func(e Explanation) bool { return e.Code == code })
	if index < 0 {
		return Explanation{}, false
	}
	return all[index], true
}

// Explanations returns them all, topic by topic. The list is shared: do not change it.
func Explanations() []Explanation { return explanations() }

// Mended returns the files of the passing example that the failing one does not have as they are.
func (e Explanation) Mended() []ExampleFile {
	return slices.DeleteFunc(slices.Clone(e.Passing), func(file ExampleFile) bool {
		return slices.Contains(e.Failing, file)
	})
}

// Each page is "# Topic", then for each code "## Code (severity)", the summary,
// the reason, and one "```diff PATH" block for each file of the example. The
// diff leads from the failing example to the passing one, so the two cannot drift apart.
//
//go:embed explanations/*.md
var pages embed.FS

var explanations = sync.OnceValue(func() []Explanation {
	var all []Explanation
	// Embedded files are always there, and a test reads every one.
	names, _ := fs.Glob(pages, "explanations/*.md")
	for _, name := range names {
		page, _ := pages.ReadFile(name)
		sections := strings.Split(strings.ReplaceAll(string(page), "\r\n", "\n"), "\n## ")
		topic := strings.TrimSpace(strings.TrimPrefix(sections[0], "# "))
		for _, section := range sections[1:] {
			all = append(all, parseExplanation(topic, section))
		}
	}
	return all
})

func parseExplanation(topic, section string) Explanation {
	blocks := strings.Split(section, "\n```diff ")
	heading, prose, _ := strings.Cut(blocks[0], "\n")
	code, severity, _ := strings.Cut(strings.TrimSuffix(heading, ")"), " (")
	summary, reason, _ := strings.Cut(strings.TrimSpace(prose), "\n\n")
	e := Explanation{Code: Code(code), Topic: topic, Summary: summary, Reason: reason}
	for candidate := Error; candidate <= Hint; candidate++ {
		if candidate.String() == severity {
			e.Severity = candidate
		}
	}
	for _, block := range blocks[1:] {
		path, rest, _ := strings.Cut(block, "\n")
		diff, _, _ := strings.Cut(rest, "```")
		e.Failing = appendSide(e.Failing, path, diff, '+')
		e.Passing = appendSide(e.Passing, path, diff, '-')
	}
	e.Failing, e.Passing = withProjectFile(e.Failing), withProjectFile(e.Passing)
	return e
}

// appendSide adds the file that is left of a diff without the lines of the other
// side, unless nothing is left.
func appendSide(files []ExampleFile, path, diff string, otherSide byte) []ExampleFile {
	var text strings.Builder
	for line := range strings.Lines(diff) {
		if line == "\n" {
			text.WriteString(line)
		} else if line[0] != otherSide {
			text.WriteString(line[1:])
		}
	}
	if strings.TrimSpace(text.String()) == "" {
		return files
	}
	return append(files, ExampleFile{path, text.String()})
}

// withProjectFile completes an example that has a src folder and nothing to mark its root.
func withProjectFile(files []ExampleFile) []ExampleFile {
	const name, text = "touba.project.json", `{
  "project_version": "touba-project-v1", "artifact_layout": "touba-artifacts-v1",
  "language": "python", "sdk": "touba-sdk"
}
`
	hasSources := slices.ContainsFunc(files, func(f ExampleFile) bool { return strings.HasPrefix(f.Path, "src/") })
	hasRoot := slices.ContainsFunc(files, func(f ExampleFile) bool { return f.Path == name || f.Path == "touba.package.json" })
	if hasSources && !hasRoot {
		return append(files, ExampleFile{name, text})
	}
	return files
}
