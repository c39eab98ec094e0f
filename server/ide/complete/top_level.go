package complete

import (
	"slices"
	"strings"

	"touba-ls/checker/flow"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

func (c *completer) topLevel() {
	switch head := c.head; syntax.KindOf(head.at(0)) {
	case syntax.KindModule:
		if c.typePath(); len(c.head) == 1 && c.nameByPath() != "" {
			c.add(best, Item{Label: c.nameByPath(), Kind: Module})
		}
	case syntax.KindImport:
		c.importLine()
	case syntax.KindLimits:
		if len(head) == 1 {
			c.words("run")
		}
	case syntax.KindDefine:
		c.typedName(inDefine)
	default:
		if len(head) == 0 {
			c.topLevelKeywords()
		}
	}
}

// nameByPath returns the name that the file's place gives its module, or "".
func (c *completer) nameByPath() string {
	if name, ok := c.workspace.UnitOf(c.module).ModuleNameOf(c.module.Path()); ok {
		return name
	}
	return ""
}

func (c *completer) topLevelKeywords() {
	c.list.Idle = true
	var hasHeader, hasLimits, pastImports bool
	for i, s := range c.module.Symbols {
		if s != c.symbol || !c.onLine(s.Decl) {
			isAbove := c.module.File.Starts[i]+s.Decl.Start < c.origin+c.lineStart
			hasHeader = hasHeader || s.Kind == syntax.KindModule
			hasLimits = hasLimits || s.Kind == syntax.KindLimits
			pastImports = pastImports || isAbove && s.Kind >= syntax.KindLimits
		}
	}
	for _, word := range syntax.TopLevelKeywords() {
		kind := syntax.KindOf(word)
		item := Item{Label: word, Kind: Keyword, text: word + declarationForm(kind), endsLine: true}
		switch {
		case kind == syntax.KindModule && hasHeader, kind == syntax.KindImport && pastImports,
			kind == syntax.KindLimits && (hasLimits || pastImports):
			continue
		case kind == syntax.KindModule:
			item.text += c.nameByPath()
		}
		c.add(good, item)
	}
}

// importLine completes `import kind Name, Name from path`.
func (c *completer) importLine() {
	c.typePath()
	names, path, hasFrom := c.head.cut("from")
	switch {
	case len(names) == 1:
		c.words(types.ImportKinds...)
	case hasFrom && len(path) == 0:
		c.modules(names.at(2))
	case hasFrom:
	case len(names) == 2 || names.at(-1) == ",":
		c.importedNames(names.at(1), names[2:])
	default:
		c.words("from")
	}
}

// modules offers those that declare a name or, if none does, all.
func (c *completer) modules(name string) {
	all := c.module.Program.Modules()
	declares := func(m *types.Module) bool {
		s := m.Declared(name)
		return s != nil && m != c.module && s.VisibleFrom(c.module)
	}
	anyDeclares, offered := slices.ContainsFunc(all, declares), map[string]bool{"": true, c.module.Name: true}
	for _, m := range all {
		if c.wants(m.Name) && !offered[m.Name] && (!anyDeclares || declares(m)) {
			offered[m.Name] = true
			c.add(good, Item{Label: m.Name, Kind: Module})
		}
	}
}

// importedNames offers what the line's module declares or, while it names none, what any does.
func (c *completer) importedNames(kind string, listed tokens) {
	current := c.typed + syntax.FirstWord(c.rest)
	keep := func(s *types.Symbol) bool {
		return s.ImportKind() == kind && s.VisibleFrom(c.module) && !slices.Contains(listed, s.Name) &&
			(c.nameIsFree(s.Name) || s.Name == current) && (len(listed) == 0 || s.Module.Declared(listed[0]) != nil)
	}
	if _, path, found := strings.Cut(" "+c.rest, " from "); found {
		for _, from := range c.module.Program.Named(strings.TrimSpace(path)) {
			for _, s := range c.bestOf(slices.Values(from.Symbols), mostNamed, keep) {
				c.add(good, c.symbolItem(s))
			}
		}
		return
	}
	for _, s := range c.bestOf(c.elsewhere, mostNamed, keep) {
		if !s.Module.DependsOn(c.module) {
			item := c.symbolItem(s)
			item.text, item.endsLine = s.Name+" from "+s.Module.Name, true
			c.add(good, item)
		}
	}
}

// directive completes a `# touba-ls:` comment on a line of its own.
func (c *completer) directive() {
	const tool = types.DirectivePrefix
	if len(c.head) > 1 {
		return
	}
	comment := strings.TrimLeft(c.head[0], "# \t")
	argument, isDirective := strings.CutPrefix(comment, tool)
	words := tokens(strings.Fields(argument))
	switch {
	case !isDirective:
		// Any comment may start with a few of these letters.
		if typed := comment + c.typed; strings.HasPrefix(typed, "touba") && strings.HasPrefix(tool, typed) {
			c.typed = typed
			c.add(good, Item{Label: tool, Kind: Keyword, text: tool + " ", endsLine: true})
		}
	case len(words) == 0:
		c.words(flow.DirectiveWords...)
	case words[0] == "allow" && len(words) == 1:
		for _, code := range flow.Allowable {
			c.add(good, Item{Label: string(code), Kind: Value, text: string(code) + " because ", endsLine: true})
		}
	case words[0] == "allow" && len(words) == 2:
		c.words("because")
	}
}
