package types

import (
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
)

// Capabilities are the words that may follow `requires`.
var Capabilities = []string{
	"network", "network_local", "filesystem_read", "filesystem_write", "process",
	"external_api", "secret_read", "human_approval", "memory_read", "memory_write",
}

// MissingCapability is the cause of an error on a clause that needs this `requires`.
type MissingCapability string

func (c *checker) tool() {
	for i, word := range c.own.Capabilities {
		if !slices.Contains(Capabilities, word.Name) {
			c.unknownWord(diag.UnknownToolCapability, word, "a capability", Capabilities)
		} else {
			c.distinct(diag.DuplicateToolCapability, word, c.own.Capabilities[:i])
		}
	}
	for i, word := range c.own.Secrets {
		c.distinct(diag.DuplicateToolSecret, word, c.own.Secrets[:i])
	}
	if len(c.own.Secrets) > 0 {
		c.requireCapability(diag.MissingToolSecretReadCapability, c.own.Secrets[0], "secret_read", "has secrets")
	}
	c.memoryClauses(func(clause *syntax.MemoryAccess) {
		if clause.Access.Name == "read" {
			c.requireCapability(diag.MissingMemoryReadCapability, clause, "memory_read", "reads a memory")
		} else {
			c.requireCapability(diag.MissingMemoryWriteCapability, clause, "memory_write", "writes a memory")
		}
	})
	single(c, c.decl.Block, diag.AstError, "the approval", c.toolApproval)
}

func (c *checker) requireCapability(code diag.Code, at syntax.Node, capability, reason string) {
	if !c.own.Requires(capability) && !c.suggested(capability) && !c.alreadySaid(code, capability, at) {
		c.errorf(code, at, "`%s` %s, so it needs `requires %s`", c.symbol.Name, reason, capability).Cause = MissingCapability(capability)
	}
}
