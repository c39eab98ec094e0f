package syntax_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
)

const sample = `module garden.watering

import type Bed, Plan from garden.layout

define Litres as Float = 2.5

enum Sky
    clear
    cloudy

type Reading
    moisture is Int min 0 max 100
    note is Optional of Text default none(Text)

tool Water
    description "Open a valve."
    takes bed as Bed, litres as Float
    gives Boolean
    requires network, secret_read
    secrets VALVE_KEY

skill Tend
    takes beds as List of Bed, sky as Sky, reading as Reading
    gives Text
    uses Water
    do
        bind dry as List of Bed = [bed for bed in beds if not (bed.level > 3)]
        match sky
            case Sky.clear
                parallel Water
                    each bed in dry
                    with bed as copy bed { level as 1 }
                    with litres as Litres * 2
                    max_concurrency 2
                    max_items 9
                    into done
            case Sky.cloudy
                human.approve
                    with context as record Reading { moisture as 4 }
                    into decision
                    on rejected
                        stop
        if present reading.note as note
            if note == ""
                give "blank"
            else
                give f"{note} {text(sky)}"
        else
            give "none"
    on failure handler
        stop

trigger Morning
    on schedule "every 24h"
    runs strategy Day
    limits
        max_runs_per_day as 1
        timeout_ms as 9000
`

func parse(text string) *syntax.File { return syntax.Parse(source.NewFile("test.tb", text)) }

// requireLocal checks that changing one line gives at most one error, and leaves
// all the declarations that do not hold the line as they were.
func requireLocal(t *testing.T, line int, changed string) {
	t.Helper()
	before := parse(sample)
	span := before.Source.Line(line)
	after := syntax.Reparse(before, before.Source.Edited(source.Edit{Span: span, Text: changed}))
	if errors := after.AllErrors(); len(errors) > 1 {
		t.Errorf("line %d as %q gives %d errors: %v", line+1, changed, len(errors), errors)
	}
	intact := map[string]bool{}
	for _, decl := range after.Decls {
		intact[decl.In(decl.Text)] = len(decl.Errors) == 0
	}
	for i, decl := range before.Decls {
		if i != before.DeclAt(span.Start) && !intact[decl.In(decl.Text)] {
			t.Errorf("line %d as %q disturbs `%s`", line+1, changed, decl.Name.Name)
		}
	}
}

func TestAHalfTypedLineStaysLocal(t *testing.T) {
	if errors := parse(sample).AllErrors(); len(errors) > 0 {
		t.Fatal(errors)
	}
	for i, line := range strings.Split(sample, "\n") {
		for end := len(line) - len(strings.TrimSpace(line)) + 1; end < len(line); end++ {
			requireLocal(t, i, line[:end])
		}
	}
}

func TestAWronglyIndentedLineStaysLocal(t *testing.T) {
	for i, line := range strings.Split(sample, "\n") {
		code := strings.TrimSpace(line)
		for _, shift := range []int{-8, -4, -2, -1, 1, 2, 4, 8} {
			if width := len(line) - len(code) + shift; width >= 0 && code != "" {
				requireLocal(t, i, strings.Repeat(" ", width)+code)
			}
		}
	}
}

// requireSameAsFresh makes an edit, and returns the tree after it.
func requireSameAsFresh(t *testing.T, before *syntax.File, edit source.Edit) *syntax.File {
	t.Helper()
	text := before.Source.Edited(edit)
	after, fresh := syntax.Reparse(before, text), syntax.Parse(text)
	if !reflect.DeepEqual([]any{after.Decls, after.Starts, after.Errors}, []any{fresh.Decls, fresh.Starts, fresh.Errors}) {
		t.Fatalf("%q after %v differs from a fresh parse", before.Source.Text, edit)
	}
	requireSound(t, after)
	return after
}

// debris is what other languages, other editors and slips leave in a text.
var debris = strings.Split("(|)|[|]|{|}|\"|'|f\"|\"\"\"|“|\\|,|:|;|.|-|=|!|#|//|\n|\n// |\r|\r\n|\t|\x00|\u00a0|\ufeff|\u202e|é| and |not |record |copy |text|\nelse\n", "|")

func TestReparseEqualsParse(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 3))
	file := parse(sample)
	for round := range 1500 {
		if round%30 == 0 {
			file = parse(sample)
		}
		size, from := len(file.Source.Text), r.IntN(len(sample)-20)
		start := r.IntN(size + 1)
		edit := source.Edit{Span: source.Span{Start: start, End: min(size, start+r.IntN(12))}, Text: sample[from : from+r.IntN(20)]}
		if r.IntN(2) == 0 {
			edit.Text = debris[r.IntN(len(debris))]
		}
		file = requireSameAsFresh(t, file, edit)
	}
}

// Keystrokes in one place have only their line parsed again.
func TestTypingEqualsParse(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 5))
	for range 150 {
		file, at, from := parse(sample), r.IntN(len(sample)), r.IntN(len(sample)-12)
		for _, key := range append(strings.Split(sample[from:from+12], ""), debris[r.IntN(len(debris))], "", "") {
			edit := source.Edit{Span: source.Span{Start: at, End: at}, Text: key}
			if key == "" {
				edit.Start--
			}
			file, at = requireSameAsFresh(t, file, edit), edit.Start+len(key)
		}
	}
}

func TestAnEditKeepsTheOtherDeclarations(t *testing.T) {
	before := parse(sample)
	at := strings.Index(sample, "Open a valve")
	after := requireSameAsFresh(t, before, source.Edit{Span: source.Span{Start: at, End: at}, Text: "Now: "})
	for i, decl := range after.Decls {
		if kept := decl == before.Decls[i]; kept == (decl.Name.Name == "Water") {
			t.Errorf("`%s` kept: %v", decl.Name.Name, kept)
		}
	}
}

// A long file is parsed in batches, on pooled parsers that other files use at the same time.
func TestConcurrentParsesAgree(t *testing.T) {
	const copies = 30
	want := parse(sample).Decls
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if got := parse(strings.Repeat(sample, copies)).Decls; !reflect.DeepEqual(got, slices.Repeat(want, copies)) {
				t.Error("a declaration differs from its parse alone")
			}
		})
	}
	group.Wait()
}

func TestTheLimitsOfToubasParser(t *testing.T) {
	give := func(value string) string {
		return "module a\n\nfunction F\n    gives Int\n    do\n        give " + value + "\n"
	}
	nested := func(levels int) string {
		text := "module a\n\nskill S\n    gives Int\n    do\n"
		for level := 2; level < levels; level++ {
			text += strings.Repeat("    ", level) + "if true\n"
		}
		return text + strings.Repeat("    ", levels) + "stop\n"
	}
	parens := func(n int) string { return strings.Repeat("(", n) + "1" + strings.Repeat(")", n) }
	functions := func(n int) string { return strings.Repeat("function F\n    gives Int\n    do\n        give 1\n", n) }
	for name, pair := range map[string][2]string{
		"terms":        {give("1" + strings.Repeat(" + 1", 251)), give("1" + strings.Repeat(" + 1", 260))},
		"parentheses":  {give(parens(125)), give(parens(130))},
		"far too deep": {give(parens(1)), give(parens(100_000))},
		"far too many": {give("1"), strings.Repeat("tool\n", 600_000)},
		"far too long": {give("1"), give(strings.Repeat("(", 4<<20))},
		"levels":       {nested(63), nested(64)},
		"nodes":        {functions(7000), functions(8400)},
	} {
		if within, past := parse(pair[0]).AllErrors(), parse(pair[1]).AllErrors(); len(within) != 0 || len(past) != 1 {
			t.Errorf("%s: %d errors within the limit, and %d past it", name, len(within), len(past))
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, path := range checkertest.Sources(f, checkertest.RepositoryPath("testdata", "rules")) {
		f.Add(checkertest.Read(f, path), uint(40), uint8(2), "\n  ")
	}
	f.Fuzz(func(t *testing.T, text string, offset uint, removed uint8, inserted string) {
		start := int(offset % uint(len(text)+1))
		requireSameAsFresh(t, parse(text), source.Edit{Span: source.Span{Start: start, End: min(len(text), start+int(removed))}, Text: inserted})
	})
}

func BenchmarkParse(b *testing.B) {
	text := strings.Repeat(sample, 10_000/strings.Count(sample, "\n"))
	b.Run("whole", func(b *testing.B) {
		for b.Loop() {
			parse(text)
		}
	})
	b.Run("keystroke", func(b *testing.B) {
		file, at := parse(text), strings.LastIndex(text, "blank")
		versions := [...]*source.File{file.Source.Edited(source.Edit{Span: source.Span{Start: at, End: at}, Text: "a"}), file.Source}
		for i := 0; b.Loop(); i++ {
			file = syntax.Reparse(file, versions[i%2])
		}
	})
}
