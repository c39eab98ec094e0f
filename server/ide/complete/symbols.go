package complete

import (
	"iter"
	"slices"

	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
	"touba-ls/server/ide/edit"
)

const (
	// mostNamed and mostDistant bound the declarations on a list that the module can name, and that it cannot yet.
	mostNamed, mostDistant = 50, 16
	// smallProgram is the number of modules that can be searched at every keystroke.
	smallProgram = 64
)

// filter is asked about many declarations, so it should look at the kind first.
type filter func(*types.Symbol) bool

// bestOf returns at most limit of the declarations that match the typed word, the better matches first.
func (c *completer) bestOf(symbols iter.Seq[*types.Symbol], limit int, keep filter) []*types.Symbol {
	var found [noMatch][]*types.Symbol
	for s := range symbols {
		if m := matchOf(s.Name, c.typed); m != noMatch && len(found[m]) <= limit && s.Name != "" && keep(s) {
			if found[m] = append(found[m], s); c.typed == "" && len(found[m]) > limit {
				break
			}
		}
	}
	all := slices.Concat(found[:]...)
	if len(all) > limit {
		all, c.list.Incomplete = all[:limit], true
	}
	return all
}

// named returns matching declarations that the module can name.
func (c *completer) named(keep filter) []*types.Symbol {
	return c.bestOf(c.module.Scope(), mostNamed, keep)
}

// elsewhere yields the declarations of the other modules.
func (c *completer) elsewhere(yield func(*types.Symbol) bool) {
	for _, m := range c.module.Program.Modules() {
		if m == c.module || m.Name == "" {
			continue
		}
		for _, s := range m.Symbols {
			if !yield(s) {
				return
			}
		}
	}
}

// unnamed returns matching declarations that the module would have to import. A
// large program is searched only once a capital shows that a declaration is meant.
func (c *completer) unnamed(keep filter) []*types.Symbol {
	if len(c.module.Program.Modules()) > smallProgram && !syntax.IsUpperName(c.typed) {
		c.list.Incomplete = c.list.Incomplete || c.typed == ""
		return nil
	}
	return c.bestOf(c.elsewhere, mostDistant, func(s *types.Symbol) bool {
		return keep(s) && c.nameIsFree(s.Name) && s.VisibleFrom(c.module)
	})
}

func (c *completer) nameIsFree(name string) bool {
	return c.module.Declared(name) == nil && c.module.ImportOf(name) == nil
}

// names offers declarations by name, with the import that each needs.
func (c *completer) names(r rank, keep filter) {
	for _, s := range c.named(keep) {
		c.add(r, c.symbolItem(s))
	}
	for _, s := range c.unnamed(keep) {
		if change := new(edit.Change); change.Import(c.module, s) {
			c.addWith(distant, c.symbolItem(s), change)
		}
	}
}
