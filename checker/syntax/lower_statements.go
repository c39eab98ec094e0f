package syntax

import "touba-ls/grammar"

// statement lowers a statement other than a call, after its keyword.
func (l *lowerer) statement(kind grammar.Kind, keyword Ident) Line {
	switch kind {
	case grammar.BindStatement:
		bind := &Bind{Name: l.local("a local's name")}
		bind.Type, bind.Value = l.typedValue()
		bind.Span = l.endLine()
		return bind
	case grammar.GiveStatement:
		give := new(Give)
		if l.start() < l.line.End {
			give.Value = l.value()
		}
		give.Span = l.endLine()
		return give
	case grammar.ParallelStatement:
		parallel := new(Parallel)
		l.reference(&parallel.Callee, AsCallee, "the name of what is called")
		l.endLine()
		parallel.Block = l.requiredBlock(inParallel, 1)
		parallel.Span = l.from(keyword.Start)
		return parallel
	case grammar.InteractionStatement:
		l.endLine()
		return &Interaction{Keyword: keyword, Block: l.optionalBlock(inCall, 1), Span: l.from(keyword.Start)}
	case grammar.ApprovalStatement:
		l.endLine()
		return &Approval{Keyword: keyword, Block: l.optionalBlock(inApproval, 1), Span: l.from(keyword.Start)}
	case grammar.IfStatement:
		return l.ifChain(keyword)
	case grammar.MatchStatement:
		subject := l.value()
		l.endLine()
		return &Match{Subject: subject, Block: l.requiredBlock(inMatch, 1), Span: l.from(keyword.Start)}
	case grammar.ForStatement:
		name, collection := l.iteration()
		l.endLine()
		return &For{Name: name, Collection: collection, Body: l.body(), Span: l.from(keyword.Start)}
	case grammar.WhileStatement:
		condition := l.value()
		l.endLine()
		return &While{Condition: condition, Body: l.body(), Span: l.from(keyword.Start)}
	default:
		return &Stop{Span: l.endLine()}
	}
}

func (l *lowerer) call() Line {
	call := new(Call)
	l.reference(&call.Callee, AsCallee, "the name of what is called")
	l.endLine()
	call.Block = l.optionalBlock(inCall, 1)
	call.Span = l.from(call.Callee.Start)
	return call
}

// iteration reads `name in collection`.
func (l *lowerer) iteration() (Ident, Expr) {
	name := l.local("the name of each item")
	l.expect("in")
	return name, l.value()
}

func (l *lowerer) ifChain(keyword Ident) Line {
	// An `else` past the end of this node belongs to an `if` around it.
	depth, end := l.depth, l.line.next
	chain := &If{Branches: []*Branch{l.branch(keyword, true)}}
	for closed := false; l.pos < end; {
		node := *l.node()
		l.beginLine()
		if l.line.Start < l.indents.continued {
			l.skipNode(node)
			continue
		}
		if closed {
			l.misplace(wordAt(l.text, l.line.Start), "nothing can follow the last `else` of an `if`")
			l.skipNode(node)
			continue
		}
		l.checkIndent()
		word := l.take()
		conditional := l.accept("if")
		if conditional {
			l.depth++
		}
		// An `else` with more after it may be an unfinished `else if`.
		closed = !conditional && l.start() >= l.line.End
		chain.Branches = append(chain.Branches, l.branch(word, conditional))
	}
	l.depth = depth
	chain.Span = l.from(keyword.Start)
	return chain
}

func (l *lowerer) branch(keyword Ident, conditional bool) *Branch {
	branch := &Branch{Else: !conditional}
	if conditional {
		branch.Present = l.accept("present")
		branch.Condition = l.value()
	}
	if branch.Present {
		l.expect("as")
		branch.Name = l.local("a name for the value")
	}
	l.endLine()
	branch.Body = l.body()
	branch.Span = l.from(keyword.Start)
	return branch
}

// statementPart lowers a line under a statement, after its keyword.
func (l *lowerer) statementPart(kind grammar.Kind, keyword Ident) Line {
	switch kind {
	case grammar.WithClause:
		label := l.word(lowerCase, "a parameter's name")
		l.expect("as")
		return &With{Label: label, Value: l.value(), Span: l.endLine()}
	case grammar.IntoClause:
		return &Into{Name: l.local("a name for the result"), Span: l.endLine()}
	case grammar.EachClause:
		name, collection := l.iteration()
		return &Each{Name: name, Collection: collection, Span: l.endLine()}
	case grammar.BoundClause:
		return &Bound{Keyword: keyword, Value: l.integer(), Span: l.endLine()}
	case grammar.OutcomeClause:
		event := l.oneOf("`expired` or `rejected`", "expired", "rejected")
		l.endLine()
		return &Outcome{Event: event, Body: l.body(), Span: l.from(keyword.Start)}
	default:
		arm := new(Case)
		l.reference(&arm.Enum, AsType, "the enum's name")
		if !l.dot() {
			l.fail("`.` and a member")
		}
		arm.Member = l.word(lowerCase, "an enum's member")
		l.endLine()
		arm.Body = l.body()
		arm.Span = l.from(keyword.Start)
		return arm
	}
}
