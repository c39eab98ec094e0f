package fix

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/server/ide/edit"
	"touba-ls/server/ide/markertest"
)

const sharedTypes = `module app.data

type Page
    content is Text

type Draft
    content is Text

type Prompt
    content is Text

type Job
    prompt is Prompt

type Inbox
    page is Page
    pages is List of Page
    maybe is Optional of Text

enum Mode
    fast
    slow

tool Ask
    takes prompt as Prompt, title as Text
    gives Text

tool AskAll
    takes prompts as List of Prompt
    gives Text
`

// boundaries turn a Page into a Prompt. The first has none, so only a new tool can.
var boundaries = []string{
	"",
	"tool Screen\n    takes page as Page\n    gives Prompt\n",
	"function Quote\n    takes inbox as Page\n    gives Prompt\n    do\n        give record Prompt { content as inbox.content }\n",
	"memory Seen\n\ntool Recall\n    takes text as Page\n    gives Prompt\n    requires memory_read\n    uses memory Seen read\n",
	"tool Outline\n    takes page as Page\n    gives Draft\n\nskill Polish\n    takes draft as Draft\n    gives Prompt\n    do\n        stop\n",
}

const someBounds = "\n    max_concurrency 2\n    max_items 8\n    into answers"

// mismatches have one Page where a Prompt is needed, and a comment where there is a $.
var mismatches = []string{
	"Ask $\n    with title as \"é\" $\n    $\n    with prompt as inbox.page $\n    into answer $",
	"AskAll $\n    with prompts as inbox.pages $",
	"AskAll\n    with prompts as [(inbox.page)] $",
	"AskAll\n    with prompts as [page for page in inbox.pages if page.content != \"\"] $",
	"parallel Ask $\n    each page in inbox.pages $\n    with prompt as page $\n    with title as \"\"" + someBounds,
	"parallel Ask\n    each page in inbox.pages\n    with prompt as page $\n    with title as page.content" + someBounds,
	"parallel Ask\n    each title in [\"a\"]\n    with prompt as inbox.page $\n    with title as title" + someBounds,
	"give inbox.page $",
	"bind prompt as Prompt = inbox.page $",
	"bind perhaps as Optional of Prompt = inbox.page $",
	"bind other as Job = copy job { prompt as inbox.page } $",
	"bind jobs as List of Job = [record Job { prompt as page } for page in inbox.pages] $",
	"while job == record Job { prompt as inbox.page } $\n    stop",
	"if false\n    stop\n$\nelse if job == record Job { prompt as inbox.page } $\n    stop\n\nelse $\n    $\n    stop",
}

// nestings are headers, with the indentation of their last line. N makes their names unique.
var nestings = [][2]string{
	{"if job == job $", ""},
	{"if false\n    stop\nelse", ""},
	{"if present inbox.maybe as noteN", ""},
	{"for itemN in inbox.pages", ""},
	{"match Mode.fast\n    case Mode.slow\n        stop\n    case Mode.fast", edit.Step},
}

// generateMismatch returns a project with one error, and whether a boundary exists for it.
func generateMismatch(random *rand.Rand) (files checkertest.Files, hasBoundary bool) {
	body := "$\n" + mismatches[random.IntN(len(mismatches))]
	for depth := range random.IntN(4) {
		nesting := nestings[random.IntN(len(nestings))]
		body = strings.ReplaceAll(nesting[0], "N", fmt.Sprint(depth)) + "\n" + edit.Indent(body, nesting[1]+edit.Step)
	}
	skill := edit.Block("$\nskill Answer $", "description \"Answer.\"", "takes inbox as Inbox, job as Job", "gives Prompt $",
		"uses Ask $", "uses AskAll", edit.Block("do", body))
	main := "module app.main $\n\nimport type Inbox, Job, Mode, Prompt from app.data $\nimport tool Ask, AskAll from app.data\n"
	files = checkertest.Files{
		"touba.project.json": checkertest.ProjectFile,
		"src/app/data.tb":    sharedTypes,
		"src/app/desk.tb":    "module app.desk\nimport skill Answer from app.main\nagent Clerk\n    responsibility \"Answer.\"\n    uses Answer",
	}
	boundary := boundaries[random.IntN(len(boundaries))]
	switch random.IntN(3) {
	case 0:
		files["src/app/data.tb"] += "\n" + boundary
	case 1:
		files["src/app/gate.tb"] = "module app.gate\n\nimport type Page, Draft, Prompt from app.data\n\n" + boundary
	default:
		main += "import type Page, Draft from app.data\n\n" + boundary
	}
	parts := strings.Split(main+"\n"+skill, "$")
	main = ""
	for i, part := range parts {
		if i > 0 && random.IntN(2) == 0 {
			main += fmt.Sprint("# note ", i)
		}
		main += part
	}
	files["src/app/main.tb"] = main + strings.Repeat("\n", random.IntN(2))
	for name, text := range files {
		if random.IntN(2) == 0 {
			files[name] = strings.ReplaceAll(text, "\n", "\r\n")
		}
	}
	return files, boundary != ""
}

func TestEveryBoundaryFixClearsAGeneratedMismatch(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		files, hasBoundary := generateMismatch(random)
		root := checkertest.Write(t, files)
		w, path := markertest.Load(root), filepath.Join(root, "src", "app", "main.tb")
		// An editor may send the byte order mark that the disk drops.
		w.SetText(source.NewFile(path, strings.Repeat(source.BOM, random.IntN(2))+files["src/app/main.tb"]))
		m := w.Module(path)
		if errors := takeCensus(w, m.Program).errors; len(errors) != 1 {
			t.Fatalf("seed %d: got the errors %q, want one\n%s", seed, errors, m.File.Source.Text)
		}
		var titles []string
		for _, action := range QuickFixes(w, m, source.Span{End: len(m.File.Source.Text)}) {
			if action.Fixes.Severity == diag.Error {
				verify(t, w, m, action)
				titles = append(titles, strings.Fields(action.Title)[0])
			}
		}
		want := "Insert Insert"
		if hasBoundary {
			want = "Convert " + want
		}
		if got := strings.Join(titles, " "); got != want {
			t.Errorf("seed %d: the fixes start with %q, want %q\n%s", seed, got, want, m.File.Source.Text)
		}
	}
}

// BenchmarkQuickFixes has a mismatch in a project of 1,000 modules, each of which imports the one before.
func BenchmarkQuickFixes(b *testing.B) {
	files := checkertest.Files{"touba.project.json": checkertest.ProjectFile, "src/app/data.tb": sharedTypes}
	files["src/app/m0.tb"] = "module app.m0\nimport type Page, Prompt from app.data\nfunction F0\n    gives Int\n    do\n        give 0\n" + boundaries[1]
	for i := 1; i < 1000; i++ {
		files[fmt.Sprintf("src/app/m%d.tb", i)] = fmt.Sprintf(
			"module app.m%d\nimport function F%d from app.m%[2]d\nfunction F%[1]d\n    gives Int\n    do\n        F%[2]d\n        give 1\n", i, i-1)
	}
	main := "module app.main\nimport type Page, Prompt from app.data\nskill Answer\n    takes page as Page\n    gives Prompt\n    do\n        F999\n        give page\n"
	files["src/app/main.tb"] = main
	root := checkertest.Write(b, files)
	w := markertest.Load(root)
	m := w.Module(filepath.Join(root, "src", "app", "main.tb"))
	for name, want := range map[string]struct {
		at    string
		count int
	}{"nothing": {"skill", 0}, "boundary": {"page\n", 3}, "import": {"F999", 1}} {
		b.Run(name, func(b *testing.B) {
			at := strings.Index(main, want.at)
			for b.Loop() {
				if got := len(QuickFixes(w, m, source.Span{Start: at, End: at})); got != want.count {
					b.Fatalf("got %d fixes, want %d", got, want.count)
				}
			}
		})
	}
}
