package types

import (
	"fmt"
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
)

// AccessModes are the words that may end a memory clause.
var AccessModes = []string{"read", "write"}

// MissingScope is the cause of an error for which Owner needs a `memory` line.
type MissingScope struct {
	Owner  *Symbol
	Access Access
}

// memoryClauses checks a tool's accesses or another callable's scopes, and passes
// those that are valid to next, if there is one.
func (c *checker) memoryClauses(next func(*syntax.MemoryAccess)) {
	for clause := range syntax.All[*syntax.MemoryAccess](c.decl.Block) {
		memory := c.resolve(clause.Name)
		if memory == nil || memory.Kind != syntax.KindMemory {
			c.wrongName(diag.UnknownMemoryReference, clause.Name, memory, "a memory", OfKind(syntax.KindMemory))
			continue
		}
		first := slices.IndexFunc(c.own.Memories, Access{Memory: memory, Mode: clause.Access.Name}.same)
		switch {
		case first < 0:
			c.unknownWord(diag.InvalidMemoryAccess, clause.Access, "a way to access a memory", AccessModes)
		case c.own.Memories[first].Span != clause.Span:
			code := diag.DuplicateMemoryScope
			if c.decl.Kind == syntax.KindTool {
				code = diag.DuplicateToolMemoryAccess
			}
			c.repeated(code, clause, c.own.Memories[first], fmt.Sprintf("`%s %s`", memory.Name, clause.Access.Name))
		case next != nil:
			next(clause)
		}
	}
}

// requireScopes checks that the declaration has a scope for each access of a tool.
func (c *checker) requireScopes(at syntax.Node, tool *Symbol) {
	if tool.Kind != syntax.KindTool || c.own.faultyMemories {
		return
	}
	for _, access := range c.signature(tool).Memories {
		if !c.own.Holds(access) && !c.alreadySaid(diag.OwnerMemoryScopeMissing, access.Memory.Reference()+" "+access.Mode, at) {
			c.faults++
			c.report(missingScope(c.symbol.At(at), c.symbol, tool, access))
		}
	}
}

func missingScope(at diag.Location, owner, tool *Symbol, access Access) diag.Diagnostic {
	memory := access.Memory
	d := newError(diag.OwnerMemoryScopeMissing, at, "`%s` %ss the memory `%s`, so %s `%s` needs `memory %[3]s %[2]s`",
		tool.Name, access.Mode, memory.Name, owner.Kind, owner.Name)
	d.Related = []diag.Note{note(tool.At(access), "`%s` declares the access here", tool.Name)}
	d.Cause = &MissingScope{owner, access}
	switch named := owner.Module.lookup(memory.Name); named {
	case memory:
	case nil:
		d.Help = []string{fmt.Sprintf("the scope also needs `import memory %s from %s`", memory.Name, memory.Module.Name)}
	default:
		d.Help = []string{fmt.Sprintf("it is the `%s` of module `%s`; that name means something else here", memory.Name, memory.Module.Name)}
	}
	return d
}
