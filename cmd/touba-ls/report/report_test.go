package report

import (
	"bytes"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
)

var update = flag.Bool("update", false, "rewrite the golden files")

var dir, _ = filepath.Abs("/farm")

func file(name, text string) *source.File { return source.NewFile(filepath.Join(dir, name), text) }

func at(f *source.File, words string) diag.Location {
	start := strings.Index(f.Text, words)
	return diag.Location{Anchor: f, Span: source.Span{Start: start, End: start + len(words)}}
}

func writers(r *Report) map[string]func(io.Writer) error {
	return map[string]func(io.Writer) error{
		"txt":    func(w io.Writer) error { return r.WriteText(w, false) },
		"ansi":   func(w io.Writer) error { return r.WriteText(w, true) },
		"json":   r.WriteJSON,
		"sarif":  func(w io.Writer) error { return r.WriteSARIF(w, "1.2.3") },
		"github": r.WriteGitHub,
	}
}

func render(t *testing.T, format string, diagnostics ...diag.Diagnostic) string {
	t.Helper()
	var out strings.Builder
	if err := writers(New(dir, diagnostics))[format](&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestFormats(t *testing.T) {
	skill := file("src/ré sumé,#1.tb", strings.Repeat("\r\n", 8)+"    Fetch\r\n        into page\r\n    Ask\r\n        with \"é\" as page\r\n")
	tools := file("src/tools.tb", "tool Ask\n    takes order as Order\n")
	diagnostics := []diag.Diagnostic{{
		Location: at(tools, "Ask"), Code: diag.UnusedImport, Severity: diag.Hint, Message: "never printed",
	}, {
		Location: at(skill, "as page"), Code: "SomeWarning", Severity: diag.Warning,
		Message: "`page` becomes an Order", Label: "this is external", Detail: "Its writer could give orders.",
		Help:    []string{"name a boundary", "or ask a person"},
		Related: []diag.Note{{Location: at(tools, "order"), Message: "`Ask` declares `order` here"}},
		Path:    []diag.Note{{Location: at(skill, "Fetch"), Message: "it enters here"}, {Location: at(skill, "page"), Message: "it is bound here"}},
	}, {
		Location: at(tools, "Ask\n    takes"), Code: "SomeError", Severity: diag.Error,
		Message: "100% \x1b[2J{0} [a](b)\n::error::forged",
	}}
	for format := range writers(nil) {
		for name, list := range map[string][]diag.Diagnostic{"findings": diagnostics, "clean": diagnostics[:1]} {
			got, golden := render(t, format, list...), filepath.Join("testdata", name+"."+format)
			if name == "clean" && format != "json" && format != "sarif" {
				if got != "" {
					t.Errorf("%s of a clean run: %q", format, got)
				}
				continue
			}
			if *update {
				if err := os.WriteFile(golden, []byte(got), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			if want, err := os.ReadFile(golden); err != nil || got != string(want) {
				t.Errorf("%s differs (%v):\n%s", golden, err, got)
			}
		}
	}
	if got := New(dir, append(diagnostics, diagnostics[2])).Summary(1); got != "Checked 1 file: 2 errors, 1 warning." {
		t.Error(got)
	}
}

func TestUnderlines(t *testing.T) {
	dashes := func(count int) string { return strings.Repeat("-", count) }
	for _, c := range []struct {
		text, marked, shown string
		indent, width       int
	}{
		{"\tgive\tx", "x", "    give    x", 12, 1},
		{"\tgive", "\t", "    give", 0, 4},
		{"漢字 日本 x", "日本", "漢字 日本 x", 5, 4},
		{"e\u0301🐔 x", "x", "e\u0301🐔 x", 4, 1},
		{"\x1b\u202e x", "x", `\x1b\u202e x`, 11, 1},
		{"a \xff", "\xff", `a \ufffd`, 2, 6},
		{"give\r\n", "\n", "give", 4, 1},
		{"a bc\nd", "bc\nd", "a bc", 2, 2},
		{dashes(500) + "x" + dashes(500), "x", "..." + dashes(35) + "x" + dashes(25) + "...", 38, 1},
		{dashes(500), dashes(500), dashes(75) + "...", 0, 50},
	} {
		got := render(t, "txt", diag.Diagnostic{Location: at(file("a.tb", c.text), c.marked), Severity: diag.Error})
		want := "\n1 | " + c.shown + "\n  | " + strings.Repeat(" ", c.indent) + strings.Repeat("^", c.width) + "\n"
		if !strings.Contains(got, want) {
			t.Errorf("got\n%s\nwant%s", got, want)
		}
	}
}

func TestOnlySourcesAreShown(t *testing.T) {
	for _, f := range []*source.File{file("touba.manifest.json", `{"token": "x",}`), file("wide.tb", "x\x00y\x00")} {
		if got := render(t, "txt", diag.Diagnostic{Location: at(f, "x"), Severity: diag.Error}); strings.Contains(got, "|") {
			t.Error(got)
		}
	}
}

func TestSecretsStayHidden(t *testing.T) {
	secret := strings.Repeat("QZ", 20)
	for _, padding := range []int{0, 200} {
		f := file("a.tb", `with key as f"`+secret+`" + rest + "`+secret+`J"`+strings.Repeat(" ", padding))
		whole := diag.Location{Anchor: f, Span: f.Line(0)}
		diagnostics := []diag.Diagnostic{
			{Location: at(f, "key"), Severity: diag.Error},
			{Location: at(f, "rest"), Severity: diag.Error},
			{Location: at(f, "ZQZ"), Severity: diag.Error},
			{
				Location: whole, Severity: diag.Error, Message: secret + secret, Label: secret[:12] + "…", Detail: secret,
				Help: []string{secret}, Related: []diag.Note{{Location: whole, Message: secret}},
			},
			{Location: at(f, `"`+secret+`J"`), Severity: diag.Warning, Code: diag.SecretInText},
			{Location: at(f, `f"`+secret+`"`), Severity: diag.Warning, Code: diag.SecretInText},
		}
		for format := range writers(nil) {
			if got := render(t, format, diagnostics...); strings.Contains(got, "QZ") || strings.Contains(got, "ZQ") {
				t.Errorf("%s:\n%s", format, got)
			}
		}
		if got := render(t, "txt", diagnostics...); padding == 0 &&
			!strings.Contains(got, `with key as f"********" + rest + "********"`+"\n  | "+strings.Repeat(" ", 26)+"^^^^\n") {
			t.Error(got)
		}
	}
}

func TestRulesAreDescribedOnce(t *testing.T) {
	explanation, _ := diag.Explain(diag.AstError)
	d := diag.Diagnostic{Location: at(file("a.tb", "x"), "x"), Severity: diag.Error, Code: diag.AstError}
	got := render(t, "sarif", d, d)
	if strings.Count(got, `"shortDescription"`) != 1 || !strings.Contains(got, `"text": "`+explanation.Summary+`"`) {
		t.Error(got)
	}
}

func TestPathOutsideTheFolder(t *testing.T) {
	f := source.NewFile(dir+"house.tb", "x")
	if got := Locate(dir, at(f, "x")).Path; got != filepath.ToSlash(f.Path) {
		t.Error(got)
	}
	if got := render(t, "sarif", diag.Diagnostic{Location: at(f, "x"), Severity: diag.Error}); !strings.Contains(got, `"file:///`) {
		t.Error(got)
	}
}

func TestProgress(t *testing.T) {
	var screen bytes.Buffer
	piped, brief := NewProgress(&screen), &Progress{terminal: &screen, showFrom: time.Now().Add(time.Hour)}
	piped.showFrom = time.Time{}
	for _, silent := range []*Progress{piped, brief} {
		silent.Update(1, 4)
		silent.Clear()
	}
	if screen.Len() > 0 {
		t.Errorf("drew %q", &screen)
	}
	long := &Progress{terminal: &screen}
	long.Update(1, 4)
	long.Clear()
	if got := screen.String(); !strings.Contains(got, "1/4") || !strings.HasSuffix(got, " \r") {
		t.Errorf("drew %q", got)
	}
}

func BenchmarkTenThousandErrors(b *testing.B) {
	const line = "        with order as page\n"
	f := file("a.tb", strings.Repeat(line, 10_000))
	var diagnostics []diag.Diagnostic
	for start := 0; start < len(f.Text); start += len(line) {
		location := diag.Location{Anchor: f, Span: source.Span{Start: start + 22, End: start + 26}}
		diagnostics = append(diagnostics, diag.Diagnostic{Location: location, Severity: diag.Error, Code: diag.AstError, Message: line})
	}
	for format := range writers(nil) {
		b.Run(format, func(b *testing.B) {
			for b.Loop() {
				if err := writers(New(dir, diagnostics))[format](io.Discard); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
