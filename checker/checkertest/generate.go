package checkertest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"touba-ls/checker/diag"
)

// Program is a generated project that Touba accepts.
type Program struct {
	Files Files
	// Faults lists the mistakes that can be planted in it, in no useful order.
	Faults []Fault
	seed   uint64
}

// Fault is one mistake at one place. It must give exactly one error.
type Fault struct {
	// Kind says what is wrong, in a few words.
	Kind string
	Code diag.Code
	// Path is the file that holds the mistake.
	Path string
	site int
}

// Generate returns the same well-typed project of a few modules for the same seed.
func Generate(seed uint64) Program { return generate(seed, -1) }

// With returns the program's files with one fault planted.
func (p Program) With(fault Fault) Files { return generate(p.seed, fault.site).Files }

// generator refers only to what it has already declared, so no program has a
// cycle. Names are unique in the project, so a type is known by its spelling.
type generator struct {
	random *rand.Rand
	serial int
	// planted is the site to spoil. Planting draws no random number, so all else stays as it is.
	planted int
	faults  []Fault

	module, moduleCount int
	imports             map[string]bool
	declared            map[string]declaration
	namedTypes          []string
	fields              map[string][]variable
	members             map[string][]string
	constants           []variable
	callables           []callable
	locals              []variable
}

type declaration struct {
	kind   string
	module int
}

// variable is a local, a parameter, a field or a constant.
type variable struct {
	name, typ  string
	hasDefault bool
}

func generate(seed uint64, planted int) Program {
	g := &generator{
		random: rand.New(rand.NewPCG(seed, 0)), planted: planted,
		declared: map[string]declaration{}, fields: map[string][]variable{}, members: map[string][]string{},
	}
	files := Files{"touba.project.json": ProjectFile}
	for g.moduleCount = g.between(2, 3); g.module < g.moduleCount; g.module++ {
		files[g.path()] = g.source()
	}
	return Program{files, g.faults, seed}
}

func moduleName(module int) string { return fmt.Sprintf("gen.part%d", module) }

func (g *generator) path() string { return fmt.Sprintf("src/gen/part%d.tb", g.module) }

func (g *generator) source() string {
	g.imports = map[string]bool{}
	declarations := g.declarations()
	g.random.Shuffle(len(declarations), func(i, j int) { declarations[i], declarations[j] = declarations[j], declarations[i] })
	text := "module " + moduleName(g.module) + "\n\n"
	for _, name := range slices.Sorted(maps.Keys(g.imports)) {
		text += g.importLine(name)
	}
	if g.chance(2) {
		text += "\nlimits run\n    max_steps as " + g.site("run limit of zero", diag.InvalidRunLimits, g.number(), "0") + "\n"
	}
	return text + "\n" + strings.Join(declarations, "\n")
}

func (g *generator) importLine(name string) string {
	d := g.declared[name]
	otherKind := "tool"
	if d.kind == otherKind {
		otherKind = "skill"
	}
	kind := g.site("import of the wrong kind", diag.ImportKindMismatch, d.kind, otherKind)
	kind = g.site("import of no kind", diag.ImportKindUnsupported, kind, "thing")
	names := name + g.extra("import of nothing", diag.ImportDeclarationNotFound, ", Nothing")
	module := g.site("import from nowhere", diag.ImportModuleNotFound, moduleName(d.module), "gen.nowhere")
	return g.once("repeated import", diag.DuplicateImport, "import "+kind+" "+names+" from "+module+"\n")
}

// site offers a fault: it returns the sound text, or the faulty one if this is
// the site to spoil. The caller must keep what it returns.
func (g *generator) site(kind string, code diag.Code, sound, faulty string) string {
	g.faults = append(g.faults, Fault{kind, code, g.path(), len(g.faults)})
	if len(g.faults)-1 == g.planted {
		return faulty
	}
	return sound
}

// extra offers text that must not be there.
func (g *generator) extra(kind string, code diag.Code, text string) string {
	return g.site(kind, code, "", text)
}

// needed offers to leave out text that must be there.
func (g *generator) needed(kind string, code diag.Code, text string) string {
	return g.site(kind, code, text, "")
}

// once offers to repeat text that may be there only once.
func (g *generator) once(kind string, code diag.Code, text string) string {
	return g.site(kind, code, text, text+text)
}

func (g *generator) fresh(prefix string) string {
	g.serial++
	return fmt.Sprint(prefix, g.serial)
}

func (g *generator) declare(kind, name string) string {
	g.declared[name] = declaration{kind, g.module}
	return name
}

// mention imports the name, or the named type inside a type, if it is another module's.
func (g *generator) mention(text string) string {
	name := text[strings.LastIndexByte(text, ' ')+1:]
	if d, found := g.declared[name]; found && d.module != g.module {
		g.imports[name] = true
	}
	return text
}

func (g *generator) between(low, high int) int { return low + g.random.IntN(high-low+1) }

func (g *generator) chance(oneIn int) bool { return g.random.IntN(oneIn) == 0 }

func pick[T any](g *generator, choices ...T) T { return choices[g.random.IntN(len(choices))] }

// block returns a header with its lines indented below it.
func block(header, lines string) string {
	text := header + "\n"
	for line := range strings.Lines(lines) {
		text += "    " + line
	}
	return text
}
