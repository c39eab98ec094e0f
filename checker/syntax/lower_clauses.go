package syntax

import (
	"slices"
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/grammar"
)

// clause lowers a line of a callable or a trigger, after its keyword.
func (l *lowerer) clause(kind grammar.Kind, keyword Ident) Line {
	switch kind {
	case grammar.DescriptionClause:
		return &Description{Text: l.plainString(), Span: l.endLine()}
	case grammar.ResponsibilityClause:
		return &Responsibility{Text: l.plainString(), Span: l.endLine()}
	case grammar.TakesClause:
		return &Takes{Params: l.params(), Span: l.endLine()}
	case grammar.GivesClause:
		return &Gives{Type: l.typeName(), Span: l.endLine()}
	case grammar.DoClause:
		l.endLine()
		return &Do{Body: l.requiredBlock(inBody, 1), Span: l.from(keyword.Start)}
	case grammar.UsesClause:
		uses := new(Uses)
		l.reference(&uses.Name, AsUses, "the name of what is used")
		uses.Span = l.endLine()
		return uses
	case grammar.MemoryClause:
		return l.memoryAccess(keyword)
	case grammar.RequiresClause:
		return &Requires{Names: l.words(lowerCase, "a capability"), Span: l.endLine()}
	case grammar.SecretsClause:
		return &Secrets{Names: l.words(allCaps, "a secret's name"), Span: l.endLine()}
	case grammar.CallableByClause:
		return l.callableBy()
	case grammar.FailureClause:
		return l.onFailure(keyword)
	case grammar.FallbackClause:
		fallback := new(Fallback)
		l.reference(&fallback.Name, AsCallee, "the name of the fallback")
		fallback.Span = l.endLine()
		return fallback
	case grammar.EventClause:
		return l.event()
	case grammar.RunsClause:
		runs := &Runs{Kind: l.word(lowerCase, "the kind of what is run")}
		l.reference(&runs.Name, AsRuns, "the name of what is run")
		runs.Span = l.endLine()
		return runs
	default:
		l.endLine()
		return &Limits{Block: l.requiredBlock(inLimits, 1), Span: l.from(keyword.Start)}
	}
}

func (l *lowerer) params() (params []*Param) {
	for more := true; more; more = l.comma() {
		if !l.enter(grammar.Parameter) {
			l.fail("a parameter")
			continue
		}
		param := &Param{Name: l.local("a parameter's name")}
		l.expect("as")
		param.Type = l.typeName()
		param.Span = l.from(param.Name.Start)
		params = append(params, param)
	}
	return params
}

func (l *lowerer) words(want shape, what string) (words []Ident) {
	for more := true; more; more = l.comma() {
		if word := l.word(want, what); !word.Missing() {
			words = append(words, word)
		}
	}
	return words
}

// oneOf reads a word that has a few fixed spellings.
func (l *lowerer) oneOf(what string, choices ...string) Ident {
	word := l.word(anyCase, what)
	if !word.Missing() && !slices.Contains(choices, word.Name) {
		var fix *Fix
		if near := diag.Nearest(word.Name, slices.Values(choices)); near != "" {
			fix = respelling(word.Span, near)
		}
		l.refuse(word.Span, "expected "+what+", but found "+quote(word.Name), fix)
	}
	return word
}

func (l *lowerer) memoryAccess(keyword Ident) Line {
	l.accept("memory")
	written, want := l.from(keyword.Start), "memory"
	if l.block.place == inTool {
		want = "uses memory"
	}
	access := new(MemoryAccess)
	l.reference(&access.Name, AsMemory, "the name of a memory")
	access.Access = l.word(lowerCase, "the kind of access")
	access.Span = l.endLine()
	if keyword.Name != FirstWord(want) && !l.line.failed {
		l.report(written, l.decl.Kind.WithArticle()+" declares its access to a memory with `"+want+"`", respelling(written, want))
	}
	return access
}

func (l *lowerer) callableBy() Line {
	rule := &CallableBy{Kind: l.word(lowerCase, "the kind of caller"), Name: l.path(upperCase, "the caller's name")}
	if dot := strings.LastIndexByte(rule.Name.Name, '.'); dot >= 0 {
		whole := rule.Name
		rule.Name = Ident{Span: span(whole.End-len(whole.Name[dot+1:]), whole.End), Name: whole.Name[dot+1:]}
		rule.Module = Ident{Span: span(whole.Start, strings.LastIndexByte(l.text[:whole.End], '.')), Name: whole.Name[:dot]}
	}
	rule.Span = l.endLine()
	return rule
}

func (l *lowerer) onFailure(keyword Ident) Line {
	if !l.accept("failure") {
		l.oneOf("`failure`", "failure")
	}
	family := l.oneOf("a family of failures (`business`, `authority`, `provider` or `handler`)", FailureFamilies()...)
	l.endLine()
	return &OnFailure{Family: family, Block: l.requiredBlock(inFailure, 1), Span: l.from(keyword.Start)}
}

func (l *lowerer) event() Line {
	event := &Event{Kind: l.word(lowerCase, "the kind of event")}
	if l.at(grammar.Word) {
		event.Method = l.take()
	}
	event.Text = l.plainString()
	event.Span = l.endLine()
	return event
}
