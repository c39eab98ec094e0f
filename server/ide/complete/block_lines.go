package complete

import (
	"slices"
	"strings"

	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// blockLine completes a line under a header.
func (c *completer) blockLine() {
	_, underLimits := c.owner().(*syntax.Limits)
	switch {
	case c.symbol.Kind == syntax.KindType:
		c.field()
	case c.symbol.Kind == syntax.KindLimits:
		c.limit(types.RunLimits)
	case underLimits:
		c.limit(types.TriggerLimits)
	default:
		if c.head.at(0) == "human" {
			c.typePath()
		}
		if len(c.head) == 0 {
			c.lineStarts()
		} else if keywords := syntax.KeywordsUnder(c.owner()); slices.ContainsFunc(keywords, c.startsWith) {
			c.secondWords(keywords)
			c.afterKeyword()
		}
	}
}

func (c *completer) startsWith(keyword string) bool { return syntax.FirstWord(keyword) == c.head[0] }

func (c *completer) limit(names []string) {
	if len(c.head) == 1 {
		c.words("as")
	}
	for _, name := range names {
		if len(c.head) == 0 && !c.given(c.owner(), name) {
			c.list.Idle = true
			c.add(good, Item{Label: name, Kind: Label, text: name + " as ", endsLine: true})
		}
	}
}

func (c *completer) lineStarts() {
	c.list.Idle = true
	for _, keyword := range syntax.KeywordsUnder(c.owner()) {
		switch {
		case !c.mayStart(keyword):
		case keyword == "with":
			c.labels("with ")
		case keyword == "case":
			c.cases("case ")
		case keyword == "human.approve" && c.symbol.Kind == syntax.KindTool:
			c.words(keyword)
		default:
			c.keyword(keyword)
		}
	}
	if slices.Contains(syntax.KeywordsUnder(c.owner()), "give") {
		c.keyword("if present")
		c.callees(c.mayCall, c.callText)
	}
}

func (c *completer) keyword(keyword string) {
	c.add(good, Item{Label: keyword, Kind: Keyword, text: keyword + lineForm(keyword), endsLine: true})
}

// secondWords offers the rest of the keywords that have two words.
func (c *completer) secondWords(keywords []string) {
	for _, keyword := range keywords {
		if second, found := strings.CutPrefix(keyword, c.head[0]+" "); found && len(c.head) == 1 && c.mayStart(keyword) {
			c.words(second)
		}
	}
}

// mayStart reports whether a keyword of the block would be legal on this line.
func (c *completer) mayStart(keyword string) bool {
	owner, kind := c.owner(), c.symbol.Kind
	if statement, ok := owner.(*syntax.Interaction); ok && statement.Keyword.Name == "show" || kind == syntax.KindTool && len(c.owners) > 1 {
		return keyword == "with"
	}
	switch keyword {
	case "description", "responsibility", "gives", "do", "on failure", "on", "runs", "limits",
		"each", "max_concurrency", "max_items", "into", "on expired", "on rejected":
		return !c.given(owner, keyword)
	case "human.approve", "human.review", "parallel", "show", "ask":
		return kind != syntax.KindFunction && (kind != syntax.KindTool || !c.given(owner, keyword))
	case "else":
		branch, ok := c.lineAbove(owner).(*syntax.Branch)
		return ok && !branch.Else
	}
	return true
}

// afterKeyword completes the rest of a line whose keyword is legal in its block.
func (c *completer) afterKeyword() {
	rest := c.head[1:]
	switch c.head[0] {
	case "with":
		c.argument(rest)
	case "bind":
		c.typedName(inBody)
	case "give":
		c.expression(rest, slot{want: c.symbol.Signature().Result})
	case "if":
		c.condition(rest)
	case "else":
		if len(rest) == 0 {
			c.continuations("if")
		} else if rest[0] == "if" {
			c.condition(rest[1:])
		}
	case "while":
		c.expression(rest, slot{want: types.Boolean})
	case "match":
		c.expression(rest, slot{kind: types.Enum})
	case "for", "each":
		if len(rest) == 1 {
			c.words("in")
		} else if rest.at(1) == "in" {
			c.expression(rest[2:], slot{kind: types.List})
		}
	case "case":
		c.caseLine(rest)
	case "into":
		if r, ok := c.receiverOf(c.owner()); ok && len(rest) == 0 && r.callee != nil {
			c.list.Idle = true
			c.add(good, Item{Label: c.resultName(r.callee, r.parallel), Kind: Local})
		}
	case "parallel":
		if len(rest) == 0 {
			c.callees(func(s *types.Symbol) bool { return c.mayCall(s) && s.Signature().HasGives() }, c.parallelText)
		}
	case "fallback":
		if len(rest) == 0 {
			c.callees(func(s *types.Symbol) bool { return s != c.symbol && c.mayCall(s) }, func(s *types.Symbol) string { return s.Name })
		}
	default:
		c.clause(c.head[0], rest)
	}
}

func (c *completer) condition(rest tokens) {
	if len(rest) == 0 {
		c.add(plain, Item{Label: "present", Kind: Keyword})
	}
	switch {
	case rest.at(0) != "present":
		c.expression(rest, slot{want: types.Boolean})
	case rest.at(-1) != "as" && rest.at(-2) != "as":
		c.expression(rest[1:], slot{kind: types.Optional, then: "as"})
	}
}

func (c *completer) caseLine(rest tokens) {
	switch {
	case len(rest) == 0:
		c.cases("")
	case len(rest) == 2 && rest[1] == ".":
		for _, member := range c.missingCases(c.typeNamed(rest[0])) {
			c.add(best, varItem(member.Name, member))
		}
	}
}

// cases offers the members of the subject's enum that have no case, each after prefix.
func (c *completer) cases(prefix string) {
	enum := c.symbol.Info().TypeOf(c.owner().(*syntax.Match).Subject)
	for _, member := range c.missingCases(enum) {
		item := varItem(prefix+enum.String()+"."+member.Name, member)
		item.text, item.endsLine = item.Label+"\n    "+hole(""), true
		c.addSpelling(best, item, enum)
	}
}

func (c *completer) missingCases(enum *types.Type) []*types.Var {
	if !enum.Is(types.Enum) {
		return nil
	}
	covered := map[string]bool{}
	for arm := range syntax.All[*syntax.Case](syntax.BlockOf(c.owner())) {
		if !c.onLine(arm) {
			covered[arm.Member.Name] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(enum.Members()), func(member *types.Var) bool { return covered[member.Name] })
}
