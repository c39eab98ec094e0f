package fence

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"touba-ls/checker/source"
)

const (
	// quoteLength is the most characters that a quote shows.
	quoteLength = 160
	// quoteLead is how far into a sentence a finding may start, in bytes, for the quote to open with the sentence.
	quoteLead = 60
	redacted  = "[redacted]"
)

// credentials match a secret value, with what must stay before it as the first group.
var credentials = sync.OnceValue(func() []*regexp.Regexp {
	const (
		name  = `(?:pass(?:word|wd|phrase|code)?|pwd|secret|token|key|credentials?|\bpin|passe|mdp|jeton|cl[eé]f?)`
		value = `(?:"[^"]*"?|'[^']*'?|\S+)`
	)
	return []*regexp.Regexp{
		regexp.MustCompile(`(-----BEGIN [A-Z ]+-----).*`),
		regexp.MustCompile(`(://)[^/\s]*:[^/\s]*@`),
		regexp.MustCompile(`([?&#][\w-]+=)[^&\s]+`),
		regexp.MustCompile(`(?i)(` + name + `["']?(?: ?[:=] ?| (?:is|est) ?:? )|\bbearer )` + value),
		regexp.MustCompile(`(?i)(` + name + ` )(?:"[^"]*"?|'[^']*'?|\S*[\d!#$%*_]\S*)`),
		regexp.MustCompile(`(?i)((?:set|chang|updat|remplac|modifi).{0,30}?` + name + ` (?:to|en|par) )` + value),
		regexp.MustCompile(`()\b(?:(?:sk|pk|rk|gh[pousr]|glpat|xox[a-z]|github_pat|hf|npm)[-_]|AKIA|ASIA|AIza|eyJ)[\w./+=-]{6,}`),
		regexp.MustCompile(`()\b(?:\d[ -]?){12,18}\d\b`),
	}
})

// opaque matches a long run that may be a key, whatever stands before it.
var opaque = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\w+=-]{16,}`) })

// Quote returns the start of the passage on one line, printable, and with
// anything that looks like a credential taken out.
func (f Finding) Quote() string {
	text := strings.Join(strings.Fields(f.passage[:min(len(f.passage), 16*quoteLength)]), " ")
	// A disguise that gets a word past the patterns is taken off.
	plain := redact(folded(text))
	if text = redact(text); strings.Count(plain, redacted) > strings.Count(text, redacted) {
		text = plain
	}
	if characters := []rune(text); len(characters) > quoteLength {
		text = string(characters[:quoteLength]) + "…"
	}
	return source.Printable(text)
}

func redact(text string) string {
	for _, credential := range credentials() {
		text = credential.ReplaceAllString(text, "${1}"+redacted)
	}
	return opaque().ReplaceAllStringFunc(text, func(run string) string {
		mixedCase := strings.ContainsFunc(run[1:], unicode.IsUpper) && strings.ContainsFunc(run, unicode.IsLower)
		if mixedCase || strings.ContainsFunc(run, unicode.IsDigit) {
			return redacted
		}
		return run
	})
}

func folded(text string) string {
	var ascii []byte
	for size := 0; text != ""; text = text[size:] {
		ascii, size = appendFolded(ascii, text)
	}
	return string(ascii)
}
