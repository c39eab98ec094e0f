package syntax_test

import (
	"strings"
	"testing"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
)

// mistake is a text with one error, whose underline lies between ‹ and ›.
type mistake struct {
	marked, message string
	// mended is the text after the fix, or "" if there must be none.
	mended string
}

func inFile(lines string) string { return "module a\n\n" + lines + "\n\nmemory Last\n" }

func inBody(lines string) string {
	return inFile("skill S\n    gives Int\n    do\n        " + strings.ReplaceAll(lines, "\n", "\n        "))
}

// checkMistakes tries each mistake in its surroundings, with both line endings.
func checkMistakes(t *testing.T, code diag.Code, surround func(string) string, mistakes []mistake) {
	t.Helper()
	for _, m := range mistakes {
		for _, ending := range []string{"\n", "\r\n"} {
			whole := func(text string) string { return strings.ReplaceAll(surround(text), "\n", ending) }
			text := strings.NewReplacer("‹", "", "›", "").Replace(whole(m.marked))
			errors := parse(text).AllErrors()
			if len(errors) != 1 {
				t.Errorf("%q has %d errors: %v", m.marked, len(errors), errors)
				break
			}
			e, mended, want := errors[0], "", ""
			underlined := text[:e.Start] + "‹" + e.In(text) + "›" + text[e.End:]
			if e.Fix != nil {
				mended = source.Apply(text, e.Fix.Edits)
			}
			if m.mended != "" {
				want = whole(m.mended)
			}
			left := parse(mended).AllErrors()
			if e.Code != code || underlined != whole(m.marked) || !strings.Contains(e.Message, m.message) || mended != want || len(left) > 0 {
				t.Errorf("%q: %s: %s\nunderlines %q\nmends to %q, leaving %v", m.marked, e.Code, e.Message, e.In(text), mended, left)
				break
			}
		}
	}
}

func TestHabitsInStatements(t *testing.T) {
	checkMistakes(t, diag.AstError, inBody, []mistake{
		{"if a‹:›\n    stop", "no colon", "if a\n    stop"},
		{"if a\n    stop\nelse‹:› # no\n    stop", "no colon", "if a\n    stop\nelse # no\n    stop"},
		{"give 1‹;›", "semicolon", "give 1"},
		{"stop‹;› stop", "own line", ""},
		{"if a ‹{›\n    stop\n}", "braces", ""},
		{"F‹(x, y = 2)›", "`with label as value`", "F\n    with x as x\n    with y as 2"},
		{"F‹(1)›", "`with label as value`", ""},
		{"F‹(›\n    x,\n)", "`with label as value`", ""},
		{"F ‹with› a as 1", "under it", ""},
		{"give ‹F›(x)", "cannot be called in an expression", ""},
		{"give ‹len›(x)", "not a built-in", ""},
		{"give ‹str›(x)", "`text`", "give text(x)"},
		{"give a.b‹(›)", "no methods", ""},
		{"give ‹join›(a)", "takes 2 values, not 1", ""},
		{`show ‹"hi"›`, "with message as", "show\n    with message as \"hi\""},
		{"‹x =› 1", "no assignment", "bind x as Int = 1"},
		{"‹x +=› 1", "no assignment", ""},
		{"bind x ‹=› 1.5", "needs its type", "bind x as Float = 1.5"},
		{"bind x‹:› Int = 1", "`as`", "bind x as Int = 1"},
		{"‹return› 1", "`give`", "give 1"},
		{"‹gives› 1", "the statement is `give`", "give 1"},
		{"‹giv› 1", "did you mean `give`", "give 1"},
		{"‹Give› 1", "did you mean `give`", "give 1"},
		{"‹If› a\n    stop", "did you mean `if`", "if a\n    stop"},
		{"‹break›", "no `break`", ""},
		{"‹human.aprove›", "`human.approve`", "human.approve"},
		{"if a\n    stop\n‹elif› b:\n    stop\nelse\n    stop", "`else if`", "if a\n    stop\nelse if b\n    stop\nelse\n    stop"},
		{"if a\n    stop\nelse\n    stop\n‹else›\n    stop", "last `else`", ""},
		{"if a\n    stop\nelse ‹i›\n    stop\nelse\n    stop", "end of the line", ""},
		{"stop\n‹else›\n    stop", "no `if`", ""},
		{"‹while› a\nstop", "needs a statement", ""},
		{"‹into› x", "under a call", ""},
		{"‹//› why\nstop", "`#`", "# why\nstop"},
		{"if a\n‹//› why\n    stop", "`#`", "if a\n# why\n    stop"},
		{"stop ‹//› why", "`#`", "stop # why"},
		{"give 1 ‹//› the answer", "`#`", "give 1 # the answer"},
		{"give ‹'›a \"b\"' ++ 'c'", "double quotes", `give "a \"b\"" ++ "c"`},
		{"give f‹'›{a}'", "double quotes", `give f"{a}"`},
		{"give ‹“›a”", "curly quote", `give "a"`},
		{`give "a‹”›`, "curly quote", `give "a"`},
		{`give ‹"›secret`, "no closing", ""},
		{`give ‹f"›{a} b`, "no closing", ""},
		{"give ‹\"\"\"›\nlong\n\"\"\"", "triple", ""},
		{`give f"a‹}›"`, "`}}`", `give f"a}}"`},
		{`give f"‹{}›"`, "needs a value", ""},
		{`give f"{a} ‹#›{b}"`, "comment", `give f"{a} \u0023{b}"`},
		{"give ‹-1›", "no unary minus", "give 0 - 1"},
		{"give a * ‹-b›", "no unary minus", "give a * (0 - b)"},
		{"give ‹007›", "needless `0`", "give 7"},
		{"give ‹.5›", "digit before", "give 0.5"},
		{"give ‹1e5›", "plain digits", ""},
		{"give a ‹&&› b", "`and`", "give a and b"},
		{"give a‹||›b", "`or`", "give a or b"},
		{"give ‹!›a", "`not`", "give not a"},
		{"give a ‹=› b", "`==`", "give a == b"},
		{"give a < b ‹<› c", "do not chain", ""},
		{"give a‹[›0]", "no indexing", ""},
		{"give a ‹android›", "end of the line", ""},
		{"give [1, 2‹,›]", "trailing comma", "give [1, 2]"},
		{"give record T { a as 1‹,› }", "trailing comma", "give record T { a as 1 }"},
		{"give record T { a‹:› 1 }", "`as`", "give record T { a as 1 }"},
		{"give copy a {‹}›", "at least one", ""},
		{"give ‹[›\n    1,\n    2,\n]\nstop", "no line break inside brackets", "give [1, 2]\nstop"},
		{"give record T ‹{›\n    a as 1\n}", "no line break inside brackets", "give record T { a as 1 }"},
		{"give [1‹,› # one\n    2]", "no line break inside brackets", ""},
		{"give a ‹+›\n    b", "join them", "give a + b"},
		{"give ‹a› \\\n    \\\n    \\", "join them", ""},
		{"bind text as Int = 1\ngive ‹text› + text", "cannot be read", "bind text_value as Int = 1\ngive text_value + text_value"},
		{"for date in a\n    give ‹date›.b", "cannot be read", "for date_value in a\n    give date_value.b"},
		{"give ‹sum›", "`sum(…)`", ""},
		{"bind ‹X› as Int = 1", "lower-case", ""},
		{"bind caf‹é› as Int = 1", "ASCII", ""},
		{"give a‹\u200b›", "U+200B", "give a"},
		{"give a‹\x00›", "U+0000", "give a"},
		{"stop # a‹\x00›", "NUL", "stop # a"},
		{"stop # a‹\r›b", "carriage return", ""},
	})
}

func TestGaps(t *testing.T) {
	checkMistakes(t, diag.AstError, inBody, []mistake{
		{"give (‹ ›a )", "inside parentheses", "give (a)"},
		{"give text(a‹ ›)", "inside parentheses", "give text(a)"},
		{"give [1‹ ›, 2]", "before a comma", "give [1, 2]"},
		{"give a‹ ›. b", "around `.`", "give a.b"},
		{`give f"{‹ ›a }"`, "f-string", `give f"{a}"`},
		{`give f‹ ›"a"`, "between `f`", `give f"a"`},
		{"bind a as Int‹=›1", "space before `=`", "bind a as Int = 1"},
		{"‹give›(1)", "space after `give`", "give (1)"},
		{`give "a"‹and› b`, "space before `and`", `give "a" and b`},
		{"give ‹not›(a)", "space after `not`", "give not (a)"},
		{"give copy a‹{› b as 1 }", "space before `{`", "give copy a { b as 1 }"},
		{"stop‹\t›", "no tab", "stop"},
		{"stop‹\t›# a", "no tab", "stop # a"},
		{"give‹\u00a0›1", "no-break space", "give 1"},
	})
}

func TestHabitsInDeclarations(t *testing.T) {
	checkMistakes(t, diag.AstError, inFile, []mistake{
		{"skill S\n‹\t›do\n\t\t# a\n\t\tstop", "tabs", "skill S\n    do\n        # a\n        stop"},
		{"skill S\n‹  ›do\n    if a\n      stop\n      # b\n    stop", "not 2", "skill S\n    do\n        if a\n            stop\n            # b\n        stop"},
		{"enum E\n‹\u00a0\u00a0\u00a0\u00a0›a", "no-break space", "enum E\n    a"},
		{"enum E\n    a\n‹     ›b", "5 spaces", "enum E\n    a\n    b"},
		{"enum E\n    a\n‹b›", "not indented", ""},
		{"‹    ›enum E\n        a", "first column", "enum E\n    a"},
		{"‹//› why\nenum E\n    a", "`#`", "# why\nenum E\n    a"},
		{"‹enum› E", "needs a member", ""},
		{"enum E\n    a‹,› b", "each line", "enum E\n    a\n    b"},
		{"enum ‹e›\n    a", "capital letter", ""},
		{"‹enmu› E\n    a", "did you mean `enum`", "enum E\n    a"},
		{"‹class› T:\n    a is Int", "`type`", "type T\n    a is Int"},
		{"‹export› type T", "no `export`", ""},
		{"‹policy› P\n    a", "cannot start a declaration", ""},
		{"‹from› b import T", "import type Name from", ""},
		{"import ‹T› from b", "import type Name from", ""},
		{"type T\n    a‹:› Int", "`is`", "type T\n    a is Int"},
		{"type T\n    a is List‹[›Int]", "`List of Name`", ""},
		{"type T\n    a is ‹Set› of Int", "only `List` and `Optional`", ""},
		{"type T\n    a is Int min ‹-›1", "cannot be written here", ""},
		{"type T\n    a is Text length 1‹ ›.. 2", "around `..`", "type T\n    a is Text length 1..2"},
		{"function F‹(›a):\n    gives Int", "`takes name as Text`", ""},
		{"skill S\n    uses A‹,› B # c", "own `uses` line", "skill S\n    uses A\n    uses B # c"},
		{"skill S\n    ‹uses memory› M read", "with `memory`", "skill S\n    memory M read"},
		{"skill S\n    ‹requires› network", "directly under a tool", ""},
		{"skill S\n    description‹:› \"a\"", "no colon", "skill S\n    description \"a\""},
		{"skill S\n    description ‹f›\"a\"", "plain string", ""},
		{"skill S\n    on ‹failure›\n        stop", "`business`", ""},
		{"skill S\n    on failure ‹handlr›\n        stop", "`business`", "skill S\n    on failure handler\n        stop"},
		{"tool T\n    ‹do›\n        stop", "a tool cannot have `do`", ""},
		{"tool T\n    secrets ‹sk_live›", "in capitals", ""},
		{"agent A\n    callable_by agent b.‹c›", "capital letter", ""},
		{"trigger T\n    ‹description› \"a\"", "a trigger cannot have", ""},
		{"‹\ufeff›enum E\n    a", "byte order mark", "enum E\n    a"},
	})
}

func TestStringFaults(t *testing.T) {
	checkMistakes(t, diag.InvalidTextLiteral, inBody, []mistake{
		{`give "‹\d›\w"`, "not an escape", `give "\\d\\w"`},
		{`give "C:\new‹\d›ir\\top"`, "not an escape", `give "C:\\new\\dir\\top"`},
		{`give "‹\d›\n"`, "not an escape", `give "\\d\n"`},
		{`give f"‹\{›"`, "not an escape", ""},
		{`give "‹\u›12"`, "four hexadecimal", `give "\\u12"`},
		{`give "‹\uD83D›"`, "surrogate", ""},
		{"give \"a‹\t›b\"", "U+0009", `give "a\tb"`},
	})
	checkMistakes(t, diag.SourceTextDirectionInvalid, inBody, []mistake{
		{"give \"‹\u202e›\"", "U+202E", `give "\u202E"`},
		{"stop # a‹\u2066›", "U+2066", "stop # a"},
	})
}

func TestOddButLegalText(t *testing.T) {
	texts := []string{
		"", "\ufeffmodule a", "module a\r\n \t \n# \x00\n", "# only\n",
		inFile("type T\n    type is Text\n    is are List of Int\n    default is Int default 1\n    module is Text"),
		inFile("enum E\n    tool\n    memory\n    limits\n    true"),
		inFile("trigger T\n    on failure GET \"a\"\n    limits\n        type as 1"),
		inFile("tool T\n    takes as as Int,text as Int\n    secrets A_1,B\n    uses memory M read"),
	}
	for _, line := range []string{
		"give not", "give not and", "give not not.a", "give f", "give presently", "give nonesuch + copycat + recorder + trueish",
		"give a.text.none", "give [ 1,2 ]", "give [for for for in in if if]", "give record T{a as 1}", "give text (a)", "give\t1+2",
		`give f"{a} #1"`, `give f"No. #{n}"`, `give f"{{{f"{"a"}"}}}"`, `give f""`, `give f"{record T {a as 1}} {b}{c} "`, `give "\ud83d\ude00\u202E#"`, "give 0.50   ", "stop#a",
		"while present\n    stop", "if (present)\n# a\n    stop\n  # b\nelse\n    stop", "give 1.a", "give not a == b",
	} {
		texts = append(texts, inBody(line))
	}
	for _, text := range texts {
		if errors := parse(text).AllErrors(); len(errors) > 0 {
			t.Errorf("%q: %v", text, errors)
		}
	}
}

func TestAnotherEncodingIsRefusedWhole(t *testing.T) {
	for text, cause := range map[string]string{
		"\xff\xfem\x00o\x00":          "UTF-16",
		"m\x00o\x00d\x00":             "UTF-16",
		"\xff\xfe\x00\x00m":           "UTF-32",
		"\x7fELF\x02\x01\x00\x00\x00": "binary",
		"module a\n# caf\xe9\n":       "0xE9",
	} {
		file := parse(text)
		if len(file.Decls) != 0 || len(file.Errors) != 1 || file.Errors[0].Code != diag.SourceUnreadable || !strings.Contains(file.Errors[0].Message, cause) {
			t.Errorf("%q has %d declarations, and %v", text, len(file.Decls), file.Errors)
		}
	}
}

func TestDamage(t *testing.T) {
	for lines, want := range map[string]syntax.Damage{
		"give ( 1 )":                            syntax.Intact,
		"if a:\n    stop":                       syntax.Intact,
		"// why\nstop":                          syntax.Intact,
		"if a\n\tstop":                          syntax.Intact,
		"give 1 +":                              syntax.BrokenLine,
		"while a\n        stop":                 syntax.Intact,
		"for a in b\n    F\nif a\n        stop": syntax.BrokenLayout,
		"x = 1":                                 syntax.BrokenLine,
		"if a\n    stop\n  stop":                syntax.BrokenLayout,
		"F\nwith a as 1":                        syntax.BrokenLayout,
		"give [\n    1\n]":                      syntax.BrokenLayout,
		"if a\n    stop\n\n     \nstop":         syntax.Intact,
	} {
		if got := parse(inBody(lines)).Decls[1].Damage; got != want {
			t.Errorf("%q has damage %d, want %d", lines, got, want)
		}
	}
}
