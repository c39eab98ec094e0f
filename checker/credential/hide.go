package credential

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"touba-ls/checker/source"
)

// Redacted stands for a secret, whatever its length.
const Redacted = "[redacted]"

// Hide takes out of a text what Find reports, and nothing else.
func Hide(text string) string {
	var edits []source.Edit
	for match := range Find(text) {
		edits = append(edits, source.Edit{Span: match.Span, Text: Redacted})
	}
	return source.Apply(text, edits)
}

// suspects match what may be a secret value, with what must stay before it as the first group.
var suspects = sync.OnceValue(func() []*regexp.Regexp {
	const (
		name  = `(?:pass(?:word|wd|phrase|code)?|pwd|secret|token|key|credentials?|\bpin|passe|mdp|jeton|cl[eé]f?)`
		value = `(?:"[^"]*"?|'[^']*'?|\S+)`
	)
	prefixes := []string{"eyJ", "[spr]k[-_]"}
	for _, t := range &tokens {
		prefixes = append(prefixes, t.prefix)
	}
	return []*regexp.Regexp{
		regexp.MustCompile(`(-----BEGIN [A-Z ]+-----).*`),
		regexp.MustCompile(`(://)[^/\s]*:[^/\s]*@`),
		regexp.MustCompile(`([?&#][\w-]+=)[^&\s]+`),
		regexp.MustCompile(`(?i)(` + name + `["']?(?: ?[:=] ?| (?:is|est) ?:? )|\bbearer )` + value),
		regexp.MustCompile(`(?i)(` + name + ` )(?:"[^"]*"?|'[^']*'?|\S*[\d!#$%*_]\S*)`),
		regexp.MustCompile(`(?i)((?:set|chang|updat|remplac|modifi).{0,30}?` + name + ` (?:to|en|par) )` + value),
		regexp.MustCompile(`()\b(?:` + strings.Join(prefixes, "|") + `)[\w./+=-]{6,}`),
		regexp.MustCompile(`()\b(?:\d[ -]?){12,18}\d\b`),
	}
})

// opaque matches a long run that may be a key, whatever stands before it.
var opaque = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\w+=-]{16,}`) })

// Redact takes out of a text all that Find reports, and all that only might be a credential.
func Redact(text string) string {
	text = Hide(text)
	for _, suspect := range suspects() {
		text = suspect.ReplaceAllString(text, "${1}"+Redacted)
	}
	return opaque().ReplaceAllStringFunc(text, func(run string) string {
		mixedCase := strings.ContainsFunc(run[1:], unicode.IsUpper) && strings.ContainsFunc(run, unicode.IsLower)
		if mixedCase || strings.ContainsFunc(run, unicode.IsDigit) {
			return Redacted
		}
		return run
	})
}

// Possible reports whether a named text could be a credential. It errs on the side of
// hiding: it clears only ordinary words under an ordinary name.
func Possible(name, text string) bool {
	const shortestSecret, longestWord = 8, 20
	both := strings.ToLower(name + " " + text)
	for _, hint := range [...]string{"key", "token", "secret", "pass", "pwd", "credential", "auth", "bearer", "pin", "salt"} {
		if strings.Contains(both, hint) {
			return true
		}
	}
	for word := range strings.FieldsSeq(text) {
		odd := strings.ContainsFunc(strings.TrimRight(word[1:], ".,:;!?"), func(r rune) bool { return r < 'a' || 'z' < r && r < 'à' })
		if len(word) > longestWord || len(word) >= shortestSecret && odd {
			return true
		}
	}
	return Hide(text) != text
}
