package flow_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/diag"
	"touba-ls/checker/project"
	"touba-ls/checker/source"
)

// The warnings themselves are tested by the cases in testdata/rules/flow.

const kit = `type Pair
    left is Text
    right is Text

type TaskPrompt
    words is Text

tool Read
    gives Text
    requires network

tool Think
    takes prompt as TaskPrompt
    gives Text

tool Keep
    takes words as Text
    gives Text
    requires filesystem_write
`

func report(list []diag.Diagnostic) (lines []string) {
	at := func(l diag.Location) string {
		file, span := l.Resolve()
		return fmt.Sprint(filepath.Base(file.Path), span)
	}
	for _, d := range list {
		line := fmt.Sprint(at(d.Location), " ", d.Code, " ", d.Message)
		for _, step := range d.Path {
			line += "\n  " + at(step.Location) + " " + step.Message
		}
		lines = append(lines, line)
	}
	return lines
}

// layers stacks functions, each of which calls the one below this many times.
func layers(count, calls int) string {
	var text strings.Builder
	text.WriteString("module deep\n\n" + kit + "\nfunction Layer0\n    takes words as Text\n    gives Text\n    do\n        give words\n")
	for i := 1; i <= count; i++ {
		fmt.Fprintf(&text, "\nfunction Layer%d\n    takes words as Text\n    gives Text\n    do\n", i)
		last := "words"
		for call := range calls {
			fmt.Fprintf(&text, "        Layer%d\n            with words as %s ++ words\n            into part%d\n", i-1, last, call)
			last = fmt.Sprint("part", call)
		}
		fmt.Fprintf(&text, "        give %s\n", last)
	}
	fmt.Fprintf(&text, `
strategy Run
    uses Read
    do
        Read
            into page
        Layer%d
            with words as page
            into deep
        give record TaskPrompt { words as deep }
`, count)
	return text.String()
}

func check(text string) []diag.Diagnostic {
	w := project.NewWorkspace()
	w.SetText(source.NewFile("deep", text))
	return w.Diagnostics("deep")
}

func TestChainsAndDiamondsAreOrdinaryInput(t *testing.T) {
	for _, text := range []string{layers(1000, 1), layers(60, 2)} {
		found := check(text)
		if len(found) != 1 || found[0].Code != diag.UnnamedBoundary {
			t.Fatalf("got %q", report(found))
		}
		path := found[0].Path
		if len(path) > 40 || !strings.Contains(path[0].Message, "`Read`") || !strings.Contains(path[len(path)-1].Message, "`deep`") {
			t.Errorf("the path should run from `Read` to `deep` in few steps: %q", report(found))
		}
	}
}

func TestCallsShareTheValueThatTheyPass(t *testing.T) {
	heldFor := func(parameters int) int64 {
		var names []string
		for i := range parameters {
			names = append(names, fmt.Sprint("p", i))
		}
		text := "module wide\n\n" + kit + "\nskill Wide\n    takes " + strings.Join(names, " as Text, ") + " as Text\n" +
			"    gives Text\n    uses Keep\n    do\n        bind all as Text = join([" + strings.Join(names, ", ") + "], \"\")\n" +
			strings.Repeat("        Keep\n            with words as all\n", 500) + "        give all\n"
		var before, after runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&before)
		w := project.NewWorkspace()
		w.SetText(source.NewFile("wide", text))
		if found := w.Diagnostics("wide"); len(found) > 0 {
			t.Fatalf("got %q", report(found))
		}
		runtime.GC()
		runtime.ReadMemStats(&after)
		runtime.KeepAlive(w)
		return int64(after.HeapAlloc) - int64(before.HeapAlloc)
	}
	// A copy for each call would take 8 MB.
	if growth := heldFor(300) - heldFor(1); growth > 3<<20 {
		t.Errorf("a wide value holds %d more bytes than a narrow one", growth)
	}
}

func BenchmarkChain(b *testing.B) {
	text := layers(1000, 1)
	for b.Loop() {
		check(text)
	}
}

// randomSkill may call any skill of its own module, itself too, or of one before it.
func randomSkill(r *rand.Rand, module, number int) string {
	values := []string{"pair.left", "pair.right", `"fixed"`}
	pick := func() string { return values[max(r.IntN(len(values)), r.IntN(len(values)))] }
	pair := func() string { return fmt.Sprintf("record Pair { left as %s, right as %s }", pick(), pick()) }
	var uses, body strings.Builder
	for i := range 2 + r.IntN(6) {
		name := fmt.Sprint("v", i)
		callee := fmt.Sprintf("Skill%d%d", r.IntN(module+1), r.IntN(3))
		call := func(callee, with string) {
			fmt.Fprintf(&uses, "    uses %s\n", callee)
			fmt.Fprintf(&body, "        %s\n%s            into %s\n", callee, with, name)
		}
		switch r.IntN(9) {
		case 8:
			fmt.Fprintf(&body, "        if pair.left == pair.right\n            give %s\n", pair())
			continue
		case 0:
			call("Read", "")
		case 1:
			call("Think", fmt.Sprintf("            with prompt as record TaskPrompt { words as %s }\n", pick()))
		case 2:
			call("Keep", fmt.Sprintf("            with words as %s\n", pick()))
		case 3:
			fmt.Fprintf(&body, "        human.approve\n            with context as %s\n            into %s\n", pick(), name)
			continue
		case 4:
			fmt.Fprintf(&body, "        show\n            with message as %s\n", pick())
			fmt.Fprintf(&body, "        bind %s as TaskPrompt = record TaskPrompt { words as \"own\" }\n", name)
			name += ".words"
		default:
			call(callee, fmt.Sprintf("            with pair as %s\n", pair()))
			name += []string{".left", ".right"}[r.IntN(2)]
		}
		values = append(values, name)
	}
	agent := fmt.Sprintf("\nagent Agent%d\n    responsibility \"Work.\"\n    uses Skill%d%[1]d\n    uses Skill%[3]d0\n", number, module, r.IntN(module+1))
	allow := "# touba-ls: allow UngatedEffect because it is known\n"
	return fmt.Sprintf("%s\n%sskill Skill%d%d\n    takes pair as Pair\n    gives Pair\n%s    do\n%s        give %s\n",
		strings.Repeat(agent, r.IntN(2)), strings.Repeat(allow, r.IntN(2)), module, number, &uses, &body, pair())
}

var rounds = flag.Int("rounds", 400, "how many random edits to make")

func TestEditsGiveWhatAFreshAnalysisGives(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 8))
	dir := checkertest.Write(t, checkertest.Files{"touba.project.json": checkertest.ProjectFile, "src/app/kit.tb": "module app.kit\n\n" + kit})
	var skills [3][3]string
	file := func(module int) *source.File {
		text := fmt.Sprintf("module app.m%d\n\nimport type Pair, TaskPrompt from app.kit\nimport tool Read, Think, Keep from app.kit\n", module)
		for earlier := range module {
			text += fmt.Sprintf("import skill Skill%d0, Skill%[1]d1, Skill%[1]d2 from app.m%[1]d\n", earlier)
		}
		return source.NewFile(filepath.Join(dir, "src", "app", fmt.Sprint("m", module, ".tb")), text+strings.Join(skills[module][:], ""))
	}
	open := func() *project.Workspace {
		w := project.NewWorkspace()
		for module := range skills {
			w.SetText(file(module))
		}
		return w
	}
	edited := open()
	// As in an editor, a file is looked at again only if it was edited or is said to be stale.
	shown := map[string][]string{}
	warnings := 0
	for round := range *rounds {
		module, number := r.IntN(3), r.IntN(3)
		switch skill := &skills[module][number]; {
		case *skill == "" || r.IntN(3) == 0:
			*skill = randomSkill(r, module, number)
		case strings.Contains(*skill, "pair.lef "):
			*skill = strings.Replace(*skill, "pair.lef ", "pair.left ", 1)
		case r.IntN(12) == 0:
			*skill = strings.Replace(*skill, "pair.left ", "pair.lef ", 1)
		case r.IntN(2) == 0:
			*skill = strings.Replace(*skill, "    do\n", "    do\n        # A comment moves what follows.\n", 1)
		default:
			swaps := []string{"pair.left", "pair.right", `"fixed"`}
			*skill = strings.Replace(*skill, swaps[r.IntN(3)], swaps[r.IntN(3)], 1)
		}
		edited.SetText(file(module))
		for job := edited.NextJob(); job != nil; job = edited.NextJob() {
			job.Run()
			edited.Finish(job)
		}
		for stale := []string{file(module).Path}; len(stale) > 0; stale = edited.Stale() {
			for _, path := range stale {
				shown[path] = report(edited.Diagnostics(path))
			}
		}
		for path, found := edited.NextSwept(); found; path, found = edited.NextSwept() {
			shown[path] = report(edited.Diagnostics(path))
		}
		fresh := open()
		for _, module := range r.Perm(3) {
			path := file(module).Path
			want := report(fresh.Diagnostics(path))
			if !slices.Equal(shown[path], want) {
				t.Fatalf("round %d:\n%s\nshown:\n%s\nfresh:\n%s", round, file(module).Text, strings.Join(shown[path], "\n"), strings.Join(want, "\n"))
			}
			warnings += strings.Count(strings.Join(want, ""), "external content enters")
		}
	}
	if warnings < *rounds/4 {
		t.Errorf("only %d warnings were compared", warnings)
	}
}

func TestAnEditToANestedTypeChangesWhatARecordCarries(t *testing.T) {
	const program = `module nested

type Price
    amount is %s

type Offer
    title is Text
    price is Price

type Shelf
    offer is Offer

type SalePrompt
    offer is Offer

tool Read
    gives Shelf
    requires network

strategy Run
    uses Read
    do
        Read
            into shelf
        give record SalePrompt { offer as copy shelf.offer { title as "fixed" } }
`
	w := project.NewWorkspace()
	for round, amount := range []string{"Int", "Text", "Int"} {
		w.SetText(source.NewFile("nested", fmt.Sprintf(program, amount)))
		if found := w.Diagnostics("nested"); len(found) != round%2 {
			t.Errorf("with an amount of %s, got %q", amount, report(found))
		}
	}
}

func TestAnEditMovesAWarningBetweenAnAgentAndItsSkill(t *testing.T) {
	const program = "module moving\n\n" + kit + `
skill Work
    description "Work."
    takes prompt as TaskPrompt
    gives Text
    uses Think
    uses Keep
    do
%s        Think
            with prompt as prompt
            into reply
        Keep
            with words as reply

agent Reader
    responsibility "Read."
    uses Read
    uses Work
`
	const approval = "        human.approve\n            with context as prompt\n            into decision\n"
	w := project.NewWorkspace()
	for round := range 4 {
		w.SetText(source.NewFile("moving", fmt.Sprintf(program, strings.Repeat(approval, round%2))))
		found := slices.DeleteFunc(w.Diagnostics("moving"), func(d diag.Diagnostic) bool { return d.Severity != diag.Warning || d.Path == nil })
		if want := []diag.Code{diag.ExposedAgent, diag.UngatedEffect}[round%2]; len(found) != 1 || found[0].Code != want {
			t.Errorf("round %d: got %q, want %s", round, report(found), want)
		}
	}
}
