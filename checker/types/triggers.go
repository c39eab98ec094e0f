package types

import (
	"slices"
	"strings"
	"unicode"

	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
)

// EventKinds are the words that may follow a trigger's `on`.
var EventKinds = []string{"schedule", "request"}

// RequestMethods are the methods of `on request`, which takes them in any letter case.
var RequestMethods = []string{"GET", "POST", "PUT", "PATCH", "DELETE"}

// IsPayloadPath reports whether a trigger's argument is `payload.a`, or a longer path.
func IsPayloadPath(e syntax.Expr) bool {
	_, selects := syntax.Unparen(e).(*syntax.Select)
	root := RootName(e)
	return selects && root != nil && root.Name == "payload"
}

func (c *checker) trigger() {
	block, name := c.decl.Block, c.decl.Name
	event := single(c, block, diag.DuplicateDeclarationClause, "`on`", c.event)
	if event == nil {
		c.errorf(diag.MissingTriggerEvent, name,
			"trigger `%s` must say when it fires; add `on schedule \"…\"` or `on request POST \"/…\"`", name.Name)
	}
	var target *Symbol
	runs := single(c, block, diag.DuplicateDeclarationClause, "`runs`", func(clause *syntax.Runs) {
		if found := c.triggerTarget(clause); c.muted == 0 {
			target = found
		}
	})
	if runs == nil {
		c.errorf(diag.MissingTriggerTarget, name, "trigger `%s` must say what it starts; add `runs strategy Name`", name.Name)
	}
	if single(c, block, diag.DuplicateDeclarationClause, "`limits`", c.triggerLimits) == nil {
		c.errorf(diag.MissingTriggerLimits, name, "trigger `%s` needs a `limits` block with %s", name.Name, quotedList(TriggerLimits, "and"))
	}

	labels := labelled{
		sig: newSignature(true), noun: "parameter",
		unknown: diag.UnknownTriggerArgument, repeated: diag.DuplicateTriggerArgument,
	}
	if target != nil {
		labels.sig, labels.owner, labels.name = c.signature(target), target, target.Name
	}
	arguments := slices.Collect(syntax.All[*syntax.With](block))
	for i, with := range arguments {
		param := labels.match(c, with.Label)
		if slices.ContainsFunc(arguments[i+1:], func(later *syntax.With) bool { return later.Label.Name == with.Label.Name }) {
			param = nil // Touba checks only the last value.
		}
		c.triggerArgument(with.Value, param, event != nil && event.Kind.Name == "schedule")
	}
	if missing := labels.finish(c); missing != nil {
		c.reportMissing(diag.MissingTriggerArgument, runs.Name, c.decl, missing,
			"to run `%s`, the trigger needs a `with` line for %s", target.Name)
	}
}

func (c *checker) event(clause *syntax.Event) {
	method, text := clause.Method, trimmed(clause.Text)
	switch kind := clause.Kind.Name; {
	case !slices.Contains(EventKinds, kind):
		c.unknownWord(diag.UnsupportedTriggerEventKind, clause.Kind, "a kind of event", EventKinds)
	case clause.Text == nil:
	case kind == "schedule" && !method.Missing():
		c.errorf(diag.InvalidTriggerEventValue, method, "`on schedule` takes only a string, such as \"every 5m\"; remove `%s`", method.Name)
	case kind == "schedule" && text == "":
		c.errorf(diag.InvalidTriggerEventValue, clause.Text, "the schedule is blank; write one such as \"every 5m\"")
	case kind == "schedule":
	case method.Missing():
		c.errorf(diag.InvalidTriggerEventValue, clause.Kind,
			"`on request` needs a method before its path: %s", quotedList(RequestMethods, "or"))
	case !slices.Contains(RequestMethods, strings.ToUpper(method.Name)):
		c.unknownWord(diag.InvalidTriggerEventValue, method, "a method that a trigger serves", RequestMethods)
	case !strings.HasPrefix(text, "/") || strings.ContainsFunc(text, unicode.IsSpace):
		c.errorf(diag.InvalidTriggerEventValue, clause.Text, "a request path starts with `/` and has no white space")
	}
}

func (c *checker) triggerTarget(clause *syntax.Runs) *Symbol {
	found := c.resolve(clause.Name)
	isStrategy := found != nil && found.Kind == syntax.KindStrategy
	switch {
	case clause.Kind.Name != syntax.KindStrategy.String():
		d := c.errorf(diag.UnsupportedTriggerTargetKind, clause.Kind,
			"a trigger can run only a strategy; write `runs strategy`, and call anything else from there")
		if isStrategy {
			d.Cause = &UnknownName{Name: clause.Kind.Name, Suggestion: syntax.KindStrategy.String()}
		}
	case !isStrategy:
		c.wrongName(diag.UnknownTriggerTarget, clause.Name, found, "a strategy", OfKind(syntax.KindStrategy))
	}
	if !isStrategy {
		return nil
	}
	return found
}

func (c *checker) triggerArgument(value syntax.Expr, param *Var, scheduled bool) {
	var want *Type
	if param != nil {
		want = param.Type
	}
	at := place{unknown: elsewhere.unknown, member: param}
	_, literal := value.(*syntax.Literal)
	name, _ := value.(*syntax.Name)
	switch {
	case value == nil:
	case literal || name != nil && (c.isConstant(name) || c.lookup(name.Name) == unresolved):
		c.expect(value, want, at)
	case IsPayloadPath(value):
		c.info.facts[value.ID()].want = want
		if scheduled {
			c.errorf(diag.InvalidTriggerArgument, value, "a schedule has no payload; pass a literal or a constant")
		}
	case dottedPath(value) == "payload":
		c.errorf(diag.InvalidTriggerArgument, value, "the payload cannot be passed whole; name a field, as `payload.field`")
	case name != nil && name.Capitalised():
		c.wrongName(diag.InvalidTriggerArgument, name.Ident, c.resolve(name.Ident), "a constant", OfKind(syntax.KindDefine))
	default:
		c.errorf(diag.InvalidTriggerArgument, value, "a trigger passes only a bare literal, a constant or `payload.field`").
			Help = []string{"a date or a member of an enum goes through a `define`"}
		c.quietly(func() { c.expect(value, want, at) })
	}
}
