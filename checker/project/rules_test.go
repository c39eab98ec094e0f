package project_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/diag"
	"touba-ls/checker/project"
)

// The cases and their markers are described in testdata/rules/README.md.
var rulesDir = checkertest.RepositoryPath("testdata", "rules")

func TestRules(t *testing.T) {
	for _, path := range ruleCases(t) {
		group := filepath.Base(filepath.Dir(path))
		t.Run(group+"/"+filepath.Base(path), func(t *testing.T) {
			wanted := readMarkers(t, path)
			for _, d := range diagnose(t, path) {
				if index := slices.IndexFunc(wanted, func(m marker) bool { return m.matches(d) }); index >= 0 {
					wanted = slices.Delete(wanted, index, index+1)
				} else if compared(group, d) {
					t.Errorf("unexpected %s", describe(d))
				}
			}
			for _, m := range wanted {
				t.Errorf("missing    %s:%d %s %q %s", filepath.Base(m.path), m.line, m.code, m.underlined, m.fragment)
			}
		})
	}
}

// compared keeps the cases of the compiler's rules free of our own advice.
func compared(group string, d diag.Diagnostic) bool {
	switch {
	case d.Severity == diag.Error || d.Code == diag.AgentCapabilityDescriptionRequired:
		return true
	case d.Severity == diag.Hint:
		return group == "hints"
	default:
		return group == "flow"
	}
}

func TestEveryRuleHasACase(t *testing.T) {
	lastNumbers := map[string]int{
		"LEX-": 5, "NUM-": 1, "MOD-": 2, "IMP-": 3, "LIM-": 2, "DECL-": 5, "TYPE-": 1, "NAME-": 9, "DEF-": 2,
		"ENUM-": 2, "FLD-": 2, "EXPR-": 12, "REC-": 6, "GIVE-": 3, "FLOW-": 6, "OPT-": 1, "MATCH-": 5, "CALL-": 9,
		"USE-": 2, "PURE-": 3, "AGT-": 8, "WARN-": 1, "TOOL-": 6, "MEM-": 8, "APP-": 7, "UI-": 5, "FAIL-": 1,
		"PAR-": 5, "TRG-": 18, "P": 2, "X": 24,
	}
	covered := map[string]bool{}
	for _, path := range ruleCases(t) {
		covered[strings.ToUpper(strings.TrimSuffix(filepath.Base(path), ".tb"))] = len(readMarkers(t, path)) > 0
	}
	for family, last := range lastNumbers {
		for number := 1; number <= last; number++ {
			if id := family + strconv.Itoa(number); !covered[id] {
				t.Errorf("no case breaks the rule %s", id)
			}
		}
	}
}

// ruleCases returns each .tb file and each folder that lies in a group.
func ruleCases(t *testing.T) []string {
	paths, err := filepath.Glob(filepath.Join(rulesDir, "*", "*"))
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && !info.IsDir() && filepath.Ext(path) != ".tb"
	})
}

// diagnose checks a file or a folder as the command line does, hints included.
func diagnose(t *testing.T, path string) []diag.Diagnostic {
	t.Helper()
	selection, err := project.Load([]string{path}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return selection.Diagnostics()
}

func describe(d diag.Diagnostic) string {
	file, span := d.Resolve()
	return fmt.Sprintf("%s:%d %s %q %s", filepath.Base(file.Path), file.LineOf(span.Start)+1, d.Code, span.In(file.Text), wording(d))
}

func wording(d diag.Diagnostic) string {
	return strings.Join(append([]string{d.Message, d.Label, d.Detail}, d.Help...), " | ")
}

// marker is one expected diagnostic.
type marker struct {
	path                 string
	line                 int
	code                 diag.Code
	underlined, fragment string
}

func (m marker) matches(d diag.Diagnostic) bool {
	file, span := d.Resolve()
	return file.Path == m.path && file.LineOf(span.Start)+1 == m.line && d.Code == m.code &&
		span.In(file.Text) == m.underlined && strings.Contains(wording(d), m.fragment)
}

var markerPattern = regexp.MustCompile("^#! (?:(\\S+):(\\d+) )?(\\w+) (`[^`]*`|\"(?:[^\"\\\\]|\\\\.)*\") ?(.*)$")

func readMarkers(t *testing.T, casePath string) []marker {
	var markers []marker
	for _, path := range checkertest.Sources(t, casePath) {
		subject := 0
		for index, line := range strings.Split(checkertest.Read(t, path), "\n") {
			if line = strings.TrimSpace(line); !strings.HasPrefix(line, "#!") {
				subject = index + 1
				continue
			}
			parts := markerPattern.FindStringSubmatch(line)
			if parts == nil {
				t.Fatalf("%s:%d: malformed marker", path, index+1)
			}
			underlined, err := strconv.Unquote(parts[4])
			if err != nil {
				t.Fatalf("%s:%d: %v", path, index+1, err)
			}
			m := marker{path, subject, diag.Code(parts[3]), underlined, parts[5]}
			if parts[1] != "" {
				m.path = filepath.Join(casePath, parts[1])
				m.line, _ = strconv.Atoi(parts[2])
			}
			markers = append(markers, m)
		}
	}
	return markers
}
