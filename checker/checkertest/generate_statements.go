package checkertest

import (
	"maps"
	"slices"

	"touba-ls/checker/diag"
)

// body generates the statements of one declaration, and counts what they need.
type body struct {
	*generator
	owner callable
	// calls and accesses count the statements that need each `uses` and each memory scope.
	calls, accesses map[string]int
	depth           int
}

const deepestBlock = 3

func (b *body) pure() bool { return b.owner.kind == "function" }

func (b *body) whole() string {
	text := b.statements(b.between(2, 5))
	if !b.pure() {
		return text + b.ending()
	}
	text += b.extra("show in a function", diag.UserInteractionInFunction, block("show", "with message as \"x\"\n"))
	text += b.extra("approval in a function", diag.HumanApprovalInFunction, block("human.approve", "with context as 1\ninto verdict\n"))
	if index := slices.IndexFunc(b.callables, func(c callable) bool { return c.kind == "skill" }); index >= 0 {
		text += b.extra("skill called by a function", diag.FunctionNotPure, b.mention(b.callables[index].name)+"\n")
	}
	return text + b.needed("function without an end", diag.MissingFunctionReturn, b.ending())
}

// authority returns the clauses that the statements need. Leaving one out is a
// single error only if a single statement needs it.
func (b *body) authority() string {
	clauses := b.extra("uses of nothing", diag.UnknownReference, "uses Nothing\n")
	for _, name := range slices.Sorted(maps.Keys(b.calls)) {
		line := "uses " + name + "\n"
		if b.calls[name] == 1 {
			line = b.needed("call without uses", diag.CapabilityNotDeclaredInUses, line)
		}
		clauses += line
	}
	for _, access := range slices.Sorted(maps.Keys(b.accesses)) {
		line := b.scope(access)
		if b.accesses[access] == 1 {
			line = b.needed("call without its scope", diag.OwnerMemoryScopeMissing, line)
		}
		clauses += line
	}
	if b.owner.kind == "skill" && b.chance(2) {
		steps := "stop\n"
		if index := slices.IndexFunc(b.callables, func(c callable) bool { return c.kind == "function" }); index >= 0 {
			steps = "fallback " + b.mention(b.callables[index].name) + "\n" + steps
		}
		clauses += block("on failure "+pick(b.generator, "business", "authority", "provider", "handler"), steps)
	}
	return clauses
}

// statements returns some that all let control run on.
func (b *body) statements(count int) string {
	text := ""
	for range count {
		forms := []func() string{b.bind, b.call}
		if !b.pure() {
			forms = append(forms, b.call, b.parallel, b.interaction)
		}
		if b.depth < deepestBlock {
			forms = append(forms, b.loop, func() string { return b.branches(b.open) }, func() string { return b.match(b.open) })
		}
		if b.depth < deepestBlock && !b.pure() {
			forms = append(forms, b.approval)
		}
		text += pick(b.generator, forms...)()
	}
	return text
}

// open and closed return the lines of a block that runs on, and of one that ends.
func (b *body) open() string   { return b.statements(b.between(1, 2)) }
func (b *body) closed() string { return b.statements(b.between(0, 1)) + b.ending() }

// nested returns a block, in which the given locals are visible too.
func (b *body) nested(header string, lines func() string, locals ...variable) string {
	outer := len(b.locals)
	b.locals = append(b.locals, locals...)
	b.depth++
	text := block(header, lines())
	b.depth--
	b.locals = b.locals[:outer]
	return text
}

func (b *body) ending() string {
	var text string
	switch form := b.between(0, 7); {
	case form == 0:
		text = "stop\n"
	case form == 1 && b.depth < deepestBlock:
		text = b.conditional(b.closed) + b.nested("else", b.closed)
	case form == 2 && b.depth < deepestBlock:
		text = b.match(b.closed)
	default:
		text = "give" + b.needed("give without a value", diag.MissingGiveValue, " "+b.checked(b.owner.gives, diag.InvalidGiveValue)) + "\n"
	}
	return text + b.extra("statement after the end", diag.UnreachableStatement, "stop\n")
}

func (b *body) local(typ string) string {
	local := variable{name: b.fresh("value"), typ: typ}
	b.locals = append(b.locals, local)
	return local.name
}

func (b *body) bind() string {
	typ := b.anyType()
	rest := " as " + b.written(typ) + " = " + b.checked(typ, diag.InvalidGiveValue)
	name := b.local(typ)
	line := "bind " + name + rest + b.extra("trailing colon", diag.AstError, ":") + pick(b.generator, "", "", " # A remark.") + "\n"
	return line + b.extra("local bound twice", diag.DuplicateLocalBinding, "bind "+name+" as Int = 1\n") +
		b.extra("result that hides a local", diag.DuplicateResultBinding, block("for "+name+" in [1]", "stop\n"))
}

// conditional returns an `if` with no `else`.
func (b *body) conditional(lines func() string) string {
	if b.chance(2) {
		return b.nested("if "+b.checked("Boolean", diag.InvalidBranchCondition), lines)
	}
	inner := variable{name: b.fresh("inner"), typ: b.simpleType()}
	subject := b.site("if present on a plain value", diag.InvalidExpressionOperandType, b.expression("Optional of "+inner.typ, 1), "1")
	return b.nested("if present "+subject+" as "+inner.name, lines, inner)
}

func (b *body) branches(lines func() string) string {
	text := b.conditional(pick(b.generator, lines, b.closed))
	if b.chance(3) {
		text += "else " + b.conditional(lines)
	}
	if b.chance(2) {
		text += b.nested("else", lines)
	}
	return text
}

func (b *body) match(lines func() string) string {
	enum := b.mention(b.enumType())
	subject := b.site("match on a number", diag.MatchRequiresEnum, b.expression(enum, 1), "1")
	cases := ""
	for _, member := range b.members[enum] {
		label := enum + "." + b.site("case of no member", diag.UnknownEnumVariant, member, "nothing")
		label = b.site("case of no enum", diag.MatchCaseTypeMismatch, label, "Nothing."+member)
		cases += b.needed("missing case", diag.NonExhaustiveMatch, b.nested("case "+label, lines))
		cases += b.extra("repeated case", diag.DuplicateMatchCase, block("case "+label, "stop\n"))
	}
	return block("match "+subject, cases)
}

func (b *body) loop() string {
	if b.chance(3) {
		return b.nested("while "+b.site("while true", diag.InvariantLoopCondition, "("+b.expression("Boolean", 1)+")", "true"), b.open)
	}
	item, header := b.iteration()
	return b.nested("for "+header, pick(b.generator, b.open, b.closed), item)
}

// target picks something that this body may call, and notes what that needs.
func (b *body) target() (callable, bool) {
	allowed := slices.DeleteFunc(slices.Clone(b.callables), func(c callable) bool {
		return b.pure() && c.kind != "function" || c.kind == "agent" && b.owner.kind != "strategy"
	})
	if len(allowed) == 0 {
		return callable{}, false
	}
	target := pick(b.generator, allowed...)
	if b.mention(target.name); target.kind != "function" {
		b.calls[target.name]++
	}
	if target.access != "" {
		b.accesses[target.access]++
	}
	return target, true
}

func (b *body) arguments(target callable) string {
	lines := ""
	for _, index := range b.random.Perm(len(target.takes)) {
		parameter := target.takes[index]
		label := b.site("misspelt label", diag.UnknownCallArgument, parameter.name, parameter.name+"x")
		line := "with " + label + " as " + b.checked(parameter.typ, diag.UnresolvedCallArgumentValue) + "\n"
		lines += b.needed("missing argument", diag.MissingExplicitCallArgument, b.once("repeated argument", diag.DuplicateCallArgument, line))
	}
	return lines
}

func (b *body) call() string {
	target, found := b.target()
	if !found {
		return b.bind()
	}
	name := b.site("call of nothing", diag.UnknownReference, target.name, "Nothing")
	arguments := b.arguments(target)
	return block(name, arguments+"into "+b.local(target.gives)+"\n")
}

func (b *body) parallel() string {
	target, _ := b.target()
	item, header := b.iteration()
	b.locals = append(b.locals, item)
	lines := "each " + header + "\n" + b.arguments(target)
	b.locals = b.locals[:len(b.locals)-1]
	lines += "max_concurrency " + b.site("more at once than in all", diag.AstError, "2", "11") + "\n"
	lines += b.needed("parallel without a bound", diag.AstError, "max_items 10\n")
	name := b.site("parallel of nothing", diag.StrategyInterfaceRequired, target.name, "Nothing")
	return block("parallel "+name, lines+"into "+b.local("List of "+target.gives)+"\n")
}

func (b *body) interaction() string {
	value := b.checked("Text", diag.UnresolvedCallArgumentValue) + "\n"
	stray := b.extra("unknown label on show or ask", diag.UnknownUserInteractionArgument, "with nothing as 1\n")
	if b.chance(2) {
		return block("show", b.needed("show without a message", diag.MissingUserInteractionMessageArgument, "with message as "+value)+stray+
			b.extra("show with a result", diag.UnexpectedUserInteractionResultBinding, "into nothing\n"))
	}
	lines := b.needed("ask without a prompt", diag.MissingUserInteractionPromptArgument, "with prompt as "+value) + stray
	return block("ask", lines+"into "+b.local("Text")+"\n") +
		b.extra("ask without a result", diag.MissingUserInteractionResultBinding, block("ask", "with prompt as \"x\"\n"))
}

func (b *body) approval() string {
	keyword := pick(b.generator, "human.approve", "human.review")
	lines := b.needed("approval without a context", diag.MissingHumanApprovalContextArgument,
		"with context as "+b.expression(b.anyType(), 1)+"\n")
	lines += b.policy() + b.extra("unknown label on an approval", diag.UnknownHumanApprovalArgument, "with nothing as 1\n")
	lines += "into " + b.local("Approval") + "\n"
	lines += b.outcome("on expired", diag.HumanApprovalExpirationMustTerminate) + b.outcome("on rejected",
		diag.HumanApprovalRejectionMustTerminate)
	return block(keyword, lines) +
		b.extra("approval without a result", diag.MissingHumanApprovalDecisionBinding, block(keyword, "with context as 1\n"))
}

func (b *body) outcome(header string, code diag.Code) string {
	if b.chance(2) {
		return b.nested(header, b.closed)
	}
	return b.extra(header+" that runs on", code, block(header, "bind nothing as Int = 1\n"))
}
