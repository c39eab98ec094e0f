package types

import (
	"fmt"
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
)

// CallerKinds are the words that may follow `callable_by`.
var CallerKinds = []string{"strategy", "agent"}

// ForbiddenCaller is the cause of an error for which Agent needs a `callable_by` line.
type ForbiddenCaller struct{ Agent, Caller *Symbol }

func (c *checker) agent() {
	name := c.decl.Name
	switch clause := single[*syntax.Responsibility](c, c.decl.Block, diag.AstError, "`responsibility`", nil); {
	case clause == nil:
		c.errorf(diag.AstError, name, "agent `%s` must say what it is for; add `responsibility \"…\"`", name.Name)
	case trimmed(clause.Text) == "":
		c.errorf(diag.AstError, clause, "the responsibility is blank; say what the agent is for")
	}
	if len(c.own.Members) > 0 && !c.own.HasGives() {
		c.errorf(diag.MissingAgentInterfaceOutput, name, "agent `%s` has `takes`, so it needs a `gives` line too", name.Name)
	}
	c.callers()
	for _, use := range c.own.Uses {
		target := use.Target
		if target.Kind == syntax.KindAgent {
			c.requireAdmission(use, target)
		}
		c.requireScopes(use, target)
		if c.undescribed(target) {
			d := c.remark(diag.Warning, diag.AgentCapabilityDescriptionRequired, use,
				"`%s` has no `description`, so the model behind `%s` cannot tell what it is for", target.Name, name.Name)
			d.Related, d.Cause = declaredHere(target), target
		}
	}
}

func (c *checker) undescribed(target *Symbol) bool {
	sig := c.signature(target)
	return sig.Description == "" && !sig.Damaged &&
		(canBeBoundary(target.Kind) || target.Kind == syntax.KindAgent && sig.Responsibility == target.Name)
}

func (c *checker) callers() {
	seen := map[Caller]*syntax.CallableBy{}
	for clause := range syntax.All[*syntax.CallableBy](c.decl.Block) {
		var found *Symbol
		if clause.Module.Missing() {
			found = c.resolve(clause.Name)
		} else if c.info.volatile = true; c.module.dottedCaller(clause) != nil {
			c.refer(clause.Name, c.module.dottedCaller(clause))
		}
		caller, valid := resolveCaller(clause, c.lookup)
		switch first := seen[caller]; {
		case !slices.Contains(CallerKinds, caller.Kind):
			c.unknownWord(diag.InvalidCallableByCallerKind, clause.Kind, "a kind that may call an agent", CallerKinds)
		case !valid:
			kind := syntax.KindStrategy
			if caller.Kind == syntax.KindAgent.String() {
				kind = syntax.KindAgent
			}
			c.wrongName(diag.UnknownCallableByCaller, clause.Name, found, kindPhrase(kind), OfKind(kind))
		case first != nil:
			c.repeated(diag.DuplicateCallableByRule, clause, first, "the caller `"+caller.Name+"`")
		default:
			seen[caller] = clause
		}
	}
}

// dottedCaller returns the declaration that a `callable_by` with a module names, or nil.
func (m *Module) dottedCaller(clause *syntax.CallableBy) *Symbol {
	candidates := m.Program.Named(clause.Module.Name)
	if clause.Module.Name == m.Name {
		candidates = []*Module{m}
	}
	for _, candidate := range candidates {
		if s := candidate.declared[clause.Name.Name]; s != nil && s.Kind.String() == clause.Kind.Name {
			return s
		}
	}
	return nil
}

// requireAdmission reports whether an agent lets this declaration call it.
func (c *checker) requireAdmission(at syntax.Node, agent *Symbol) bool {
	sig, caller := c.signature(agent), c.symbol
	if sig.Admits(caller) {
		return true
	}
	listable := slices.Contains(CallerKinds, caller.Kind.String())
	if sig.Damaged || sig.faultyCallers || c.module.Name == "" || c.alreadySaid(diag.AgentCallerNotAllowed, agent.Name, at) {
		return false
	}
	d := c.errorf(diag.AgentCallerNotAllowed, at, "agent `%s` does not allow `%s` to call it", agent.Name, caller.Name)
	d.Related = declaredHere(agent)
	if !listable {
		d.Message += fmt.Sprintf("; only a strategy or an agent can be allowed, never %s", kindPhrase(caller.Kind))
		return false
	}
	d.Help = []string{fmt.Sprintf("if it should, add `%s` to `%s`", CallableByLine(agent, caller), agent.Name)}
	d.Cause = &ForbiddenCaller{agent, caller}
	return false
}

// CallableByLine returns the clause with which agent admits caller.
func CallableByLine(agent, caller *Symbol) string {
	name := caller.Name
	if agent.Module.lookup(name) != caller {
		name = caller.Module.Name + "." + name
	}
	return "callable_by " + caller.Kind.String() + " " + name
}
