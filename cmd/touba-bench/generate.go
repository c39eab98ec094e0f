package main

import (
	"embed"
	"fmt"
	"math/rand/v2"
	"strings"
	"text/template"
)

//go:embed templates
var templateFiles embed.FS

func parseTemplates(name string) *template.Template {
	functions := template.FuncMap{
		"next":  func(n int) int { return n + 1 },
		"sides": func() []string { return []string{"Left", "Right"} },
	}
	return template.Must(template.New(name).Funcs(functions).ParseFS(templateFiles, "templates/"+name+".tmpl"))
}

func render(templates *template.Template, name string, data any) string {
	var text strings.Builder
	if err := templates.ExecuteTemplate(&text, name, data); err != nil {
		panic(err) // The templates are part of this program.
	}
	return text.String()
}

// A language says how the one program is spelt and laid out.
type language struct {
	id          string // as LSP names it
	projectFile string
	folder      string // of a module's file; * is the module's name
	extension   string
	comment     string
	templates   *template.Template
	// The hub edit changes a function's result from narrow to wide, which its
	// own body allows and its callers do not.
	narrow, wide string
}

var (
	touba      = &language{"touba", "touba.project.json", "src/app", ".tb", "#", parseTemplates("touba"), "Int", "Float"}
	golang     = &language{"go", "go.mod", "*", ".go", "//", parseTemplates("go"), "int", "float64"}
	typescript = &language{"typescript", "tsconfig.json", "src", ".ts", "//", parseTemplates("typescript"), "number", "number | string"}

	languages = []*language{touba, golang, typescript}
)

func (l *language) path(module string) string {
	return strings.ReplaceAll(l.folder, "*", module) + "/" + module + l.extension
}

// hubType is the record that every unit uses.
const hubType = "Ticket"

// A unit is about 100 lines of Touba that use the hub: a module, or a part of
// the one big file.
type unit struct {
	Name, Module, Topic   string
	Rate, Limit, Discount int
	InHub                 bool
}

type size struct {
	name    string
	units   int
	oneFile bool
}

var (
	small   = size{"small", 9, false}
	oneFile = size{"file", 106, true}
	large   = size{"large", 999, false}
	tenfold = size{"tenfold", 9999, false}

	sizes = []size{small, oneFile, large, tenfold}
)

var topics = []string{"billing", "claims", "orders", "refunds", "returns", "shipping", "stock", "travel"}

// generate gives the same program in each language for the same seed and size.
func generate(lang *language, s size, seed uint64) *program {
	random := rand.New(rand.NewPCG(seed, 0))
	p := newProgram(lang)
	p.addMarked(lang.path("hub"), render(lang.templates, "hub", nil))
	for i := range s.units {
		topic := topics[random.IntN(len(topics))]
		module := fmt.Sprint(topic, i)
		u := unit{
			Name: strings.ToUpper(module[:1]) + module[1:], Module: module, Topic: topic,
			Rate: 2 + random.IntN(98), Limit: 100 + random.IntN(9900), Discount: 1 + random.IntN(50),
			InHub: s.oneFile,
		}
		path := lang.path("hub")
		if !s.oneFile {
			path = lang.path(module)
			p.add(path, render(lang.templates, "header", u))
		}
		if text := render(lang.templates, "unit", u); i == s.units/2 {
			p.focus = u
			p.addMarked(path, text)
		} else {
			p.add(path, text)
		}
	}
	return p
}

// A shape is a Touba project that is extreme in one way.
type shape struct {
	name, title string
	size        int
}

var shapes = []shape{
	{"import-chain", "A chain of %d imports", 1000},
	{"huge-skill", "One skill of %d calls", 3000},
	{"many-errors", "%d errors in one file", 3000},
	{"many-imports", "A module that imports %d", 500},
	{"flow-chain", "A flow through %d skills", 1000},
	{"diamonds", "%d stacked diamonds", 60},
}

var shapeTemplates = parseTemplates("shapes")

func (s shape) generate() *program {
	p := newProgram(touba)
	p.addMarked(touba.path("main"), render(shapeTemplates, s.name, s.size))
	addStep := func(step int, template string, data int) {
		p.add(touba.path(fmt.Sprint("step", step)), render(shapeTemplates, template, data))
	}
	switch s.name {
	case "import-chain":
		addStep(0, "leaf module", 0)
		for i := range s.size {
			addStep(i+1, "link module", i)
		}
	case "many-imports":
		for i := range s.size {
			addStep(i, "leaf module", i)
		}
	case "many-errors":
		p.errors = s.size
	}
	return p
}
