package checkertest

import (
	"fmt"
	"slices"
	"strings"

	"touba-ls/checker/diag"
)

// memoryName is the one memory of a generated project.
const memoryName = "Notes"

type callable struct {
	kind, name string
	takes      []variable
	gives      string
	// access is how a tool uses the memory, if it does.
	access string
}

func (g *generator) declarations() []string {
	var texts []string
	if g.module == 0 {
		texts = append(texts, g.once("repeated memory", diag.DuplicateMemoryDeclaration, "memory "+g.declare("memory", memoryName)+"\n"))
	}
	texts = append(texts, g.enum(), g.record(), g.record(), g.constant(), g.constant())
	texts = append(texts, g.routine("function", g.fresh("Compute")), g.tool(), g.tool())
	texts = append(texts, g.routine("skill", g.fresh("Handle")), g.agent(), g.routine("strategy", strategyName(g.module)))
	return append(texts, g.trigger())
}

// strategyName is known beforehand, so that agents can list callers in later modules.
func strategyName(module int) string { return fmt.Sprint("Plan", module) }

func (g *generator) enum() string {
	name, lines := g.declare("type", g.fresh("Kind")), ""
	for range g.between(2, 3) {
		member := g.fresh("member")
		g.members[name] = append(g.members[name], member)
		lines += g.once("repeated member", diag.DuplicateEnumVariant, member+"\n")
	}
	g.namedTypes = append(g.namedTypes, name)
	return block("enum "+name, lines)
}

func (g *generator) record() string {
	name, lines := g.declare("type", g.fresh("Record")), ""
	for range g.between(1, 3) {
		field := variable{name: g.fresh("field"), typ: g.anyType()}
		contract := map[string]string{
			"Int": " min 0 max 1000 default 1", "Text": ` length 0..99 default "none"`, "List of Int": " default []",
		}[field.typ]
		if field.hasDefault = contract != "" && g.chance(2); !field.hasDefault {
			contract = ""
		}
		g.fields[name] = append(g.fields[name], field)
		lines += field.name + pick(g, " is ", " are ") + g.written(field.typ) + contract + "\n"
	}
	lines += g.fresh("spare") + " is Int" + g.extra("unfit constraint", diag.InvalidFieldConstraint, " length 2") +
		" min 1 default " + g.site("default out of bounds", diag.InvalidFieldDefault, "1", "0") + "\n"
	g.namedTypes = append(g.namedTypes, name)
	return block("type "+name, lines)
}

func (g *generator) constant() string {
	constant := variable{name: g.declare("define", g.fresh("Value")), typ: g.scalarType()}
	value := g.literal(constant.typ)
	value = g.site("computed constant", diag.UnsupportedModuleConstantExpression, value, "("+value+")")
	g.constants = append(g.constants, constant)
	return "define " + constant.name + " as " + constant.typ + " = " + value + "\n" +
		g.extra("name declared twice", diag.DuplicateDefinition, "define "+constant.name+" as "+constant.typ+" = "+value+"\n")
}

// signature returns a callable that can be called once it is added to g.callables, and its clauses.
func (g *generator) signature(kind, name string) (callable, string) {
	c := callable{kind: kind, name: g.declare(kind, name), gives: g.anyType()}
	var parameters []string
	for range g.between(0, 3) {
		parameter := variable{name: g.fresh("input"), typ: g.anyType()}
		c.takes = append(c.takes, parameter)
		parameters = append(parameters, parameter.name+" as "+g.written(parameter.typ))
	}
	clauses := g.once("repeated clause", diag.DuplicateDeclarationClause, "description \"Does its part.\"\n")
	if len(parameters) > 0 {
		clauses += "takes " + strings.Join(parameters, pick(g, ", ", "\ntakes ")) + "\n"
	}
	gives := "gives " + g.written(c.gives) + "\n"
	if kind != "agent" && kind != "strategy" {
		gives = g.needed("no gives", diag.MissingSignatureOutput, gives)
	}
	return c, clauses + gives
}

func (g *generator) tool() string {
	c, clauses := g.signature("tool", g.fresh("Reach"))
	capability := "requires " + pick(g, "network", "filesystem_read", "process") + "\n"
	clauses += g.once("repeated capability", diag.DuplicateToolCapability, capability)
	clauses += g.extra("unknown capability", diag.UnknownToolCapability, "requires magic\n")
	if g.chance(2) {
		clauses += g.needed("secret without its capability", diag.MissingToolSecretReadCapability, "requires secret_read\n")
		clauses += g.once("repeated secret", diag.DuplicateToolSecret, "secrets TOKEN\n")
	}
	if c.access = pick(g, "", "read", "write"); c.access != "" {
		code := map[string]diag.Code{"read": diag.MissingMemoryReadCapability, "write": diag.MissingMemoryWriteCapability}[c.access]
		clauses += g.needed("memory without its capability", code, "requires memory_"+c.access+"\n")
		clauses += g.once("repeated memory access", diag.DuplicateToolMemoryAccess, "uses "+g.scope(c.access))
	}
	if g.chance(3) {
		clauses += block("human.approve", g.policy())
	}
	g.callables = append(g.callables, c)
	return block("tool "+c.name, clauses)
}

func (g *generator) scope(access string) string {
	return "memory " + g.mention(memoryName) + " " + access + "\n"
}

func (g *generator) policy() string {
	line := pick(g, `with role as "treasury"`, `with distinct_from as "initiator"`, "with timeout_ms as 5000")
	return g.site("blank role", diag.InvalidHumanApprovalPolicy, line, `with role as ""`) + "\n"
}

// routine returns a function, a skill or a strategy.
func (g *generator) routine(kind, name string) string {
	c, clauses := g.signature(kind, name)
	b := &body{generator: g, owner: c, calls: map[string]int{}, accesses: map[string]int{}}
	g.locals = slices.Clone(c.takes)
	do := block("do", b.whole())
	g.locals = nil
	if kind != "function" {
		clauses += b.authority()
	}
	g.callables = append(g.callables, c)
	if g.chance(4) {
		return block(kind+" "+name, do+clauses)
	}
	return block(kind+" "+name, clauses+do)
}

func (g *generator) agent() string {
	c, clauses := g.signature("agent", g.fresh("Helper"))
	clauses += g.needed("no responsibility", diag.AstError, "responsibility \"Do the rest.\"\n")
	for module := g.module; module < g.moduleCount; module++ {
		caller := "callable_by strategy " + moduleName(module) + "." + strategyName(module) + "\n"
		clauses += g.once("repeated caller", diag.DuplicateCallableByRule, caller)
	}
	clauses += g.extra("skill as a caller", diag.InvalidCallableByCallerKind, "callable_by skill Anyone\n")
	clauses += g.extra("unknown caller", diag.UnknownCallableByCaller, "callable_by strategy Nobody\n")
	clauses += g.extra("unknown memory", diag.UnknownMemoryReference, "memory Nothing read\n")
	clauses += g.extra("unknown access", diag.InvalidMemoryAccess, g.scope("peek"))
	clauses += g.once("repeated scope", diag.DuplicateMemoryScope, g.scope("read")) + g.scope("write")
	for _, target := range g.callables {
		if target.kind != "agent" && g.chance(3) {
			clauses += "uses " + g.mention(target.name) + "\n"
		}
	}
	g.callables = append(g.callables, c)
	return block("agent "+c.name, clauses)
}

// trigger starts the strategy that was declared last.
func (g *generator) trigger() string {
	target := g.callables[len(g.callables)-1]
	event := pick(g, "POST", "get") + " " + g.site("relative path", diag.InvalidTriggerEventValue, `"/run"`, `"run"`)
	event = g.site("unknown event", diag.UnsupportedTriggerEventKind, "request", "whim") + " " + event
	clauses := g.needed("no event", diag.MissingTriggerEvent, "on "+event+"\n")
	runs := g.site("target of the wrong kind", diag.UnsupportedTriggerTargetKind, "strategy", "skill") + " " +
		g.site("unknown target", diag.UnknownTriggerTarget, target.name, "Nothing")
	clauses += g.needed("no target", diag.MissingTriggerTarget, "runs "+runs+"\n")
	for _, parameter := range target.takes {
		value := "payload." + parameter.name
		if parameter.typ == "Int" || parameter.typ == "Boolean" {
			value = g.literal(parameter.typ)
		}
		line := "with " + parameter.name + " as " + g.site("computed argument", diag.InvalidTriggerArgument, value, "1 + 1") + "\n"
		line = g.once("repeated trigger argument", diag.DuplicateTriggerArgument, line)
		clauses += g.needed("missing trigger argument", diag.MissingTriggerArgument, line)
	}
	clauses += g.extra("unknown trigger argument", diag.UnknownTriggerArgument, "with nothing as 1\n")
	limits := g.once("repeated limit", diag.DuplicateTriggerLimit,
		"max_runs_per_day as "+g.site("limit of zero", diag.InvalidTriggerLimit, g.number(), "0")+"\n") +
		g.needed("missing limit", diag.MissingTriggerLimit, "timeout_ms as 1000\n")
	return block("trigger "+g.fresh("Start"), clauses+g.needed("no limits", diag.MissingTriggerLimits, block("limits", limits)))
}
