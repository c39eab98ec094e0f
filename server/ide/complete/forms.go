package complete

import "touba-ls/checker/syntax"

// declarationForm returns what follows the keyword of a top-level item: the least that is legal.
func declarationForm(kind syntax.Kind) string {
	const signature = " ‹Name›\n    description \"‹›\"\n    takes ‹input› as ‹Text›\n    gives ‹Text›"
	switch kind {
	case syntax.KindLimits:
		return " run\n    ‹›"
	case syntax.KindDefine:
		return " ‹Name› as ‹Text› = ‹›"
	case syntax.KindType:
		return " ‹Name›\n    ‹field› is ‹Text›"
	case syntax.KindEnum:
		return " ‹Name›\n    ‹member›"
	case syntax.KindTool:
		return signature
	case syntax.KindFunction, syntax.KindSkill, syntax.KindStrategy:
		return signature + "\n    do\n        ‹›"
	case syntax.KindAgent:
		return " ‹Name›\n    responsibility \"‹›\""
	case syntax.KindTrigger:
		return " ‹Name›\n    on schedule \"‹every 1h›\"\n    runs strategy ‹›\n    limits" + lineForm("limits")
	}
	return " "
}

// lineForm returns what follows a keyword that starts a line in a block.
func lineForm(keyword string) string {
	switch keyword {
	case "stop":
		return ""
	case "description", "responsibility":
		return ` "‹›"`
	case "takes":
		return " ‹name› as ‹Text›"
	case "do", "else", "on expired", "on rejected":
		return "\n    ‹›"
	case "runs":
		return " strategy "
	case "limits":
		return "\n    max_runs_per_day as ‹24›\n    timeout_ms as ‹60000›"
	case "bind":
		return " ‹name› as ‹Text› = ‹›"
	case "for", "each":
		return " ‹item› in ‹›"
	case "if present":
		return " ‹› as ‹value›\n    ‹›"
	case "show":
		return "\n    with message as ‹›"
	case "ask":
		return "\n    with prompt as ‹›\n    into ‹answer›"
	case "human.approve", "human.review":
		return "\n    with context as ‹›\n    into ‹decision›"
	}
	return " "
}

// builtinForm returns the text of a word that starts a value.
func builtinForm(word string) string {
	switch {
	case word == "record" || word == "not":
		return word + " "
	case word == "copy":
		return "copy ‹› { ‹› }"
	case syntax.BuiltinArity(word) == 2:
		return word + "(‹›, ‹›)"
	case word == "date":
		return `date("‹›")`
	}
	return word + "(‹›)"
}
