package syntax

import (
	"slices"

	"touba-ls/grammar"
)

// place is a set of sorts of block. The low bits are the blocks of declarations, by Kind.
type place uint32

const (
	inFunction place = 1 << KindFunction
	inTool     place = 1 << KindTool
	inSkill    place = 1 << KindSkill
	inAgent    place = 1 << KindAgent
	inStrategy place = 1 << KindStrategy
	inTrigger  place = 1 << KindTrigger
	inType     place = 1 << KindType
	inEnum     place = 1 << KindEnum
	inLimits   place = 1 << KindLimits
	inCallable       = inFunction | inTool | inSkill | inAgent | inStrategy
)

const (
	inBody place = inTrigger << (iota + 1)
	inCall
	inApproval
	inParallel
	inMatch
	inFailure
)

// lineForms says where each keyword may start a line, in the order that authors write them.
var lineForms = [...]struct {
	keyword string
	node    grammar.Kind
	places  place
}{
	{"description", grammar.DescriptionClause, inCallable},
	{"responsibility", grammar.ResponsibilityClause, inAgent},
	{"takes", grammar.TakesClause, inCallable},
	{"gives", grammar.GivesClause, inCallable},
	{"uses", grammar.UsesClause, inSkill | inAgent | inStrategy},
	{"memory", grammar.MemoryClause, inSkill | inAgent | inStrategy},
	{"requires", grammar.RequiresClause, inTool},
	{"secrets", grammar.SecretsClause, inTool},
	{"uses memory", grammar.MemoryClause, inTool},
	{"callable_by", grammar.CallableByClause, inAgent},
	{"do", grammar.DoClause, inFunction | inSkill | inStrategy},
	{"on failure", grammar.FailureClause, inSkill},
	{"fallback", grammar.FallbackClause, inFailure},
	{"on", grammar.EventClause, inTrigger},
	{"runs", grammar.RunsClause, inTrigger},
	{"each", grammar.EachClause, inParallel},
	{"with", grammar.WithClause, inCall | inApproval | inParallel | inTrigger},
	{"max_concurrency", grammar.BoundClause, inParallel},
	{"max_items", grammar.BoundClause, inParallel},
	{"into", grammar.IntoClause, inCall | inApproval | inParallel},
	{"on expired", grammar.OutcomeClause, inApproval},
	{"on rejected", grammar.OutcomeClause, inApproval},
	{"limits", grammar.LimitsClause, inTrigger},
	{"case", grammar.CaseClause, inMatch},
	{"bind", grammar.BindStatement, inBody},
	{"give", grammar.GiveStatement, inBody},
	{"stop", grammar.StopStatement, inBody | inFailure},
	{"if", grammar.IfStatement, inBody},
	{"else", grammar.ElseClause, inBody},
	{"match", grammar.MatchStatement, inBody},
	{"for", grammar.ForStatement, inBody},
	{"while", grammar.WhileStatement, inBody},
	{"parallel", grammar.ParallelStatement, inBody},
	{"show", grammar.InteractionStatement, inBody},
	{"ask", grammar.InteractionStatement, inBody},
	{"human.approve", grammar.ApprovalStatement, inBody | inTool},
	{"human.review", grammar.ApprovalStatement, inBody},
}

// placesOf gives where a line of each kind is legal.
var placesOf = func() (places [grammar.End]place) {
	const inData = inType | inEnum | inLimits
	places[grammar.CallStatement] = inBody
	places[grammar.Field], places[grammar.Member], places[grammar.Limit] = inData, inData, inData
	for _, form := range lineForms {
		places[form.node] |= form.places
	}
	return places
}()

// placesOfWord returns where a line may start with this word.
func placesOfWord(word string) (places place) {
	for _, form := range lineForms {
		if FirstWord(form.keyword) == word {
			places |= form.places
		}
	}
	return places
}

func (p place) keywords() (keywords []string) {
	for _, form := range lineForms {
		if form.places&p != 0 {
			keywords = append(keywords, form.keyword)
		}
	}
	return keywords
}

// KeywordsUnder returns the keywords that may start a line in the block that a
// node owns. Some have two words, as `on failure` does. Where they include
// `give`, a call may stand too.
func KeywordsUnder(owner Node) []string {
	var block place
	switch owner := owner.(type) {
	case *Decl:
		block = 1 << owner.Kind
	case *Do, *Branch, *For, *While, *Case, *Outcome:
		block = inBody
	case *Call, *Interaction:
		block = inCall
	case *Approval:
		block = inApproval
	case *Parallel:
		block = inParallel
	case *Match:
		block = inMatch
	case *OnFailure:
		block = inFailure
	}
	return block.keywords()
}

// TopLevelKeywords returns the words that start a top-level item.
func TopLevelKeywords() []string { return slices.Clone(kindWords[KindModule:]) }

// KindOf returns the kind of item that a keyword starts, or KindInvalid.
func KindOf(keyword string) Kind {
	// An index of -1 gives KindInvalid, which comes just before KindModule.
	return Kind(int(KindModule) + slices.Index(kindWords[KindModule:], keyword))
}

// hasBlock reports whether an item of this kind has lines under it.
func (k Kind) hasBlock() bool { return k == KindLimits || k >= KindType }

// FailureFamilies returns the words that may follow `on failure`.
func FailureFamilies() []string { return []string{"business", "authority", "provider", "handler"} }

// BuiltinArity returns how many values a built-in takes, or 0 for any other word.
func BuiltinArity(word string) int {
	switch word {
	case "text", "date", "some", "sum", "sort":
		return 1
	case "concat", "join":
		return 2
	}
	return 0
}

// isReserved reports whether a word is a keyword where a value starts, so that a
// local of that name can be declared but not read.
func isReserved(word string) bool { return word != "not" && slices.Contains(OperandWords(), word) }

// OperandWords returns the keywords that can start a value.
func OperandWords() []string {
	return []string{"record", "copy", "text", "date", "some", "none", "sum", "sort", "concat", "join", "not", "true", "false"}
}

// Readable reports whether a local of this name can be read wherever a value may stand.
func Readable(word string) bool {
	return IsLowerName(word) && !isReserved(word) && word != "not" && word != "present"
}
