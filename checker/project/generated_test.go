package project_test

import (
	"flag"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/diag"
)

var programCount = flag.Uint64("programs", 12, "how many programs to generate")

// A generated program has no error, and with one fault it has exactly one.
func TestGeneratedPrograms(t *testing.T) {
	kinds := map[string]bool{}
	for seed := range *programCount {
		program := checkertest.Generate(seed)
		dir := checkertest.Write(t, program.Files)
		if errors := errorsIn(t, dir); len(errors) > 0 {
			t.Fatalf("seed %d: a well-typed program is refused:%s", seed, quoteLines(errors))
		}
		for _, fault := range sampleFaults(program, seed) {
			kinds[fault.Kind] = true
			checkertest.WriteIn(t, dir, checkertest.Files{fault.Path: program.With(fault)[fault.Path]})
			if errors := errorsIn(t, dir); len(errors) != 1 || errors[0].Code != fault.Code || !liesIn(errors[0], filepath.Join(dir, fault.Path)) {
				t.Errorf("seed %d, %s in %s: want one %s, got:%s", seed, fault.Kind, fault.Path, fault.Code, quoteLines(errors))
			}
			checkertest.WriteIn(t, dir, checkertest.Files{fault.Path: program.Files[fault.Path]})
		}
	}
	if len(kinds) < 80 {
		t.Errorf("only %d kinds of fault were planted", len(kinds))
	}
}

// sampleFaults takes one place for every third kind, as some kinds have hundreds of places.
func sampleFaults(program checkertest.Program, seed uint64) []checkertest.Fault {
	byKind := map[string][]checkertest.Fault{}
	for _, fault := range program.Faults {
		byKind[fault.Kind] = append(byKind[fault.Kind], fault)
	}
	random := rand.New(rand.NewPCG(seed, 1))
	var sample []checkertest.Fault
	for index, kind := range slices.Sorted(maps.Keys(byKind)) {
		if (uint64(index)+seed)%3 == 0 {
			sample = append(sample, byKind[kind][random.IntN(len(byKind[kind]))])
		}
	}
	return sample
}

func errorsIn(t *testing.T, dir string) []diag.Diagnostic {
	return slices.DeleteFunc(diagnose(t, dir), func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
}

func liesIn(d diag.Diagnostic, path string) bool {
	file, _ := d.Resolve()
	return file.Path == path
}

// quoteLines adds the source, which is gone once the test has ended.
func quoteLines(diagnostics []diag.Diagnostic) string {
	text := ""
	for _, d := range diagnostics {
		file, span := d.Resolve()
		text += "\n" + describe(d) + "\n" + file.Line(file.LineOf(span.Start)).In(file.Text)
	}
	return text
}
