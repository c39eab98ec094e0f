package types

import (
	"slices"
	"strings"
	"unicode"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
)

// ApprovalLabels are the labels of `human.approve` and `human.review`. A tool's
// own approval takes all but the first.
var ApprovalLabels = []string{"context", "role", "timeout_ms", "distinct_from", "exclude_signers"}

// Distinctions are the values of `distinct_from`.
var Distinctions = []string{"initiator", "previous", "initiator_and_previous"}

// InteractionLabel returns the one label that `show` or `ask` takes.
func InteractionLabel(s *syntax.Interaction) string {
	if s.Keyword.Name == "ask" {
		return "prompt"
	}
	return "message"
}

// fixedArguments checks the `with` lines of a statement that takes a fixed set of
// labels, of which it needs the first. It reports whether that one is missing with
// no wrong label to explain it.
func (c *checker) fixedArguments(block syntax.Block, keyword string, labels []string, unknown diag.Code, visit func(*syntax.With)) (missing bool) {
	var given []syntax.Ident
	missing = true
	for with := range syntax.All[*syntax.With](block) {
		if !slices.Contains(labels, with.Label.Name) {
			meant := c.unknownWord(unknown, with.Label, "a label of `"+keyword+"`", labels)
			missing = missing && meant != "" && meant != labels[0]
			c.expect(with.Value, nil, asArgument)
			continue
		}
		c.distinct(diag.DuplicateCallArgument, with.Label, given)
		given = append(given, with.Label)
		missing = missing && with.Label.Name != labels[0]
		visit(with)
	}
	return missing
}

func (c *checker) interaction(s *syntax.Interaction, after source.Span) {
	word, label := s.Keyword.Name, InteractionLabel(s)
	if c.decl.Kind == syntax.KindFunction {
		c.impure(diag.UserInteractionInFunction, s.Keyword, "use `"+word+"`")
		c.muted++
		defer func() { c.muted-- }()
	}
	into := single[*syntax.Into](c, s.Block, diag.AstError, "`into`", nil)
	missing := c.fixedArguments(s.Block, word, []string{label}, diag.UnknownUserInteractionArgument, func(with *syntax.With) {
		c.expect(with.Value, Text, place{unknown: asArgument.unknown, by: "the " + label + " of `" + word + "`"})
	})
	if missing {
		code := diag.MissingUserInteractionMessageArgument
		if word == "ask" {
			code = diag.MissingUserInteractionPromptArgument
		}
		c.errorf(code, s.Keyword, "`%s` needs a line `with %s as …` under it", word, label)
	}
	switch {
	case word == "ask" && into == nil:
		c.errorf(diag.MissingUserInteractionResultBinding, s.Keyword, "`ask` needs an `into` line under it, to name the answer")
	case word == "ask":
		c.declare(Result, into.Name, Text, after)
		c.extraResults(s.Block, into, after)
	case into != nil:
		c.errorf(diag.UnexpectedUserInteractionResultBinding, into, "`show` gives no result; remove this `into`, or use `ask` for an answer")
		c.extraResults(s.Block, nil, after)
	}
}

func (c *checker) approval(s *syntax.Approval, after source.Span) {
	word := s.Keyword.Name
	if c.decl.Kind == syntax.KindFunction {
		c.impure(diag.HumanApprovalInFunction, s.Keyword, "wait for a person")
		c.muted++
		defer func() { c.muted-- }()
	}
	into := single[*syntax.Into](c, s.Block, diag.AstError, "`into`", nil)
	missing := c.fixedArguments(s.Block, word, ApprovalLabels, diag.UnknownHumanApprovalArgument, func(with *syntax.With) {
		_, literal := WholeNumber(with.Value)
		switch {
		case with.Label.Name == "context":
			c.value(with.Value, asArgument)
		case with.Label.Name == "timeout_ms" && !literal:
			c.expect(with.Value, Int, place{unknown: elsewhere.unknown, by: "`timeout_ms`"})
		default:
			c.policy(with)
		}
	})
	if missing {
		c.errorf(diag.MissingHumanApprovalContextArgument, s.Keyword,
			"`%s` needs a line `with context as …` under it: what the person is shown", word)
	}
	if into == nil {
		c.errorf(diag.MissingHumanApprovalDecisionBinding, s.Keyword, "`%s` needs an `into` line under it, to name the decision", word)
	} else {
		visible := after
		if outcome := syntax.First[*syntax.Outcome](s.Block); outcome != nil {
			visible.Start = outcome.Start
		}
		c.declare(Result, into.Name, Approval, visible)
		c.extraResults(s.Block, into, visible)
	}
	c.outcomes(s)
}

func (c *checker) outcomes(s *syntax.Approval) {
	var seen []syntax.Ident
	for outcome := range syntax.All[*syntax.Outcome](s.Block) {
		c.distinct(diag.AstError, outcome.Event, seen)
		seen = append(seen, outcome.Event)
		if faults := c.faults; c.block(outcome.Body) || c.faults > faults {
			continue
		}
		code := diag.HumanApprovalRejectionMustTerminate
		if outcome.Event.Name == "expired" {
			code = diag.HumanApprovalExpirationMustTerminate
		}
		c.errorf(code, c.header(outcome),
			"`on %s` must end with `give` or `stop` on every path, or the run would go on as if approved", outcome.Event.Name)
	}
}

// policy checks an approval's argument that must be a literal.
func (c *checker) policy(with *syntax.With) {
	const longestWait, longestRole = 30 * 24 * 60 * 60 * 1000, 128
	label, text := with.Label.Name, stringLiteral(with.Value)
	want, valid, demand := Text, false, ""
	switch label {
	case "timeout_ms":
		wait, ok := WholeNumber(with.Value)
		want, valid, demand = Int, ok && wait >= 1 && wait <= longestWait, "a bare number from 1 to 2592000000 (30 days)"
	case "distinct_from":
		valid, demand = text != nil && slices.Contains(Distinctions, text.Value), "a bare string: "+quotedList(Distinctions, "or")
	default:
		valid = text != nil && text.Value != "" && len(text.Value) <= longestRole &&
			text.Value == strings.TrimSpace(text.Value) && !strings.ContainsFunc(text.Value, unicode.IsControl)
		demand = "a bare string of 1 to 128 bytes, with no control character and no space at either end"
	}
	if valid {
		c.expect(with.Value, want, elsewhere)
	} else if with.Value != nil {
		c.errorf(diag.InvalidHumanApprovalPolicy, with.Value, "`%s` must be %s", label, demand)
		c.quietly(func() { c.expect(with.Value, want, elsewhere) })
	}
}

func (c *checker) toolApproval(s *syntax.Approval) {
	if s.Keyword.Name != "human.approve" {
		c.errorf(diag.InvalidHumanApprovalPolicy, s.Keyword, "a tool is guarded by `human.approve`; `%s` is only a statement", s.Keyword.Name).
			Cause = &UnknownName{Name: s.Keyword.Name, Suggestion: "human.approve"}
	}
	var given []syntax.Ident
	for _, line := range s.Block {
		switch line := line.(type) {
		case *syntax.Into, *syntax.Outcome:
			c.errorf(diag.InvalidHumanApprovalPolicy, c.header(line), "a tool's approval takes only `with` lines; remove this")
		case *syntax.With:
			if !slices.Contains(ApprovalLabels[1:], line.Label.Name) {
				c.unknownWord(diag.InvalidHumanApprovalPolicy, line.Label, "a label of a tool's approval", ApprovalLabels[1:])
				continue
			}
			c.distinct(diag.DuplicateCallArgument, line.Label, given)
			given = append(given, line.Label)
			c.policy(line)
		}
	}
}
