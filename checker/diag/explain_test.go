package diag_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/diag"
)

var update = flag.Bool("update", false, "rewrite docs/diagnostics.md")

func TestEveryCodeIsExplainedOnce(t *testing.T) {
	counts := map[string]int{}
	for _, e := range diag.Explanations() {
		counts[string(e.Code)]++
	}
	for _, match := range regexp.MustCompile(`Code = "(\w+)"`).FindAllStringSubmatch(checkertest.Read(t, "codes.go"), -1) {
		if counts[match[1]] != 1 {
			t.Errorf("%s has %d explanations", match[1], counts[match[1]])
		}
		delete(counts, match[1])
	}
	for code := range counts {
		t.Errorf("%s is explained, but is not a code", code)
	}
}

func TestExplanationsAreComplete(t *testing.T) {
	// We can show that a conversion is visible, and never vouch for content.
	vouching := regexp.MustCompile(`(?i)\b(safe|verified|saniti[sz]ed)\b`)
	for _, e := range diag.Explanations() {
		if e.Severity == 0 || e.Reason == "" || !strings.HasSuffix(e.Summary, ".") || strings.Contains(e.Summary, "\n") {
			t.Errorf("%s needs a severity, a summary of one line and a reason", e.Code)
		}
		if len(e.Failing) == 0 || len(e.Mended()) == 0 {
			t.Errorf("%s needs a failing example, and a passing one that differs", e.Code)
		}
		if word := vouching.FindString(e.Summary + " " + e.Reason); word != "" {
			t.Errorf("%s calls something %s", e.Code, word)
		}
	}
}

func TestAnExampleCanMoveAFile(t *testing.T) {
	e, _ := diag.Explain(diag.ModulePathNotCanonical)
	if got, want := e.Failing[0], (diag.ExampleFile{Path: "src/orders.tb", Text: "module orders\n"}); got != want {
		t.Errorf("the failing example starts with %q, want %q", got, want)
	}
	if got, want := e.Mended(), []diag.ExampleFile{{"src/shop/orders.tb", "module shop.orders\n"}}; !slices.Equal(got, want) {
		t.Errorf("the passing example changes %q, want %q", got, want)
	}
}

func TestManualIsCurrent(t *testing.T) {
	path, want := checkertest.RepositoryPath("docs", "diagnostics.md"), manual()
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if strings.ReplaceAll(checkertest.Read(t, path), "\r\n", "\n") != want {
		t.Error("docs/diagnostics.md is stale; run: go test ./checker/diag -update")
	}
}

const manualHead = `<!-- Generated from checker/diag/explanations by: go test ./checker/diag -update -->

# Diagnostics

An **error** means that Touba's toolchain refuses the program, and carries the toolchain's own code.
A **warning** fails ~check~ only with ~--strict~. A **hint** fades unused code in an editor.

~touba-ls explain CODE~ prints an entry in the terminal. Every example below is run as a test.
A passing example shows only the files that change.
`

func manual() string {
	var index, entries strings.Builder
	topic := ""
	for _, e := range diag.Explanations() {
		if e.Topic != topic {
			topic = e.Topic
			fmt.Fprintf(&index, "\n- **%s:**", topic)
			fmt.Fprintf(&entries, "\n## %s\n", topic)
		}
		fmt.Fprintf(&index, "\n  [%s](#%s)", e.Code, strings.ToLower(string(e.Code)))
		fmt.Fprintf(&entries, "\n### %s\n\n*%s*: %s\n\n%s\n", e.Code, e.Severity, e.Summary, e.Reason)
		writeExample(&entries, "Failing", e.Failing)
		writeExample(&entries, "Passing", e.Mended())
	}
	return strings.ReplaceAll(manualHead, "~", "`") + index.String() + "\n" + entries.String()
}

func writeExample(out *strings.Builder, title string, files []diag.ExampleFile) {
	for _, file := range files {
		language := map[string]string{".tb": "touba", ".json": "json"}[filepath.Ext(file.Path)]
		fmt.Fprintf(out, "\n%s `%s`:\n\n```%s\n%s```\n", title, file.Path, language, file.Text)
		title = "with"
	}
}
