package complete

import (
	"slices"
	"strings"

	"touba-ls/checker/syntax"
)

// region is the sort of text in which the start of a line ends.
type region uint8

const (
	inCode region = iota
	inString
	inComment
)

// A string is one token without its text. The holes of an f-string come before it.
const (
	stringToken = `"`
	holeToken   = `f"{`
)

// tokens are the words and signs of a line, or of a part of it.
type tokens []string

// scan reads the start of a line. If that ends in a comment, the comment is the last token.
func scan(line string) (found tokens, end region) {
	var braces []string
	for line = strings.TrimLeft(line, " \t"); line != ""; line = strings.TrimLeft(line, " \t") {
		length := tokenLength(line)
		token := line[:length]
		resumes := false
		switch token {
		case "#":
			return append(found, line), inComment
		case "{":
			braces = append(braces, token)
		case "}":
			if last := len(braces) - 1; last >= 0 {
				resumes, braces = braces[last] == holeToken, braces[:last]
			}
		}
		if line = line[length:]; resumes {
			found = append(found, token)
		}
		if resumes || token == `"` || token == `f"` {
			if token, line = skipText(line, token != `"`); token == "" {
				return found, inString
			}
			if token == holeToken {
				braces = append(braces, token)
			}
		}
		found = append(found, token)
	}
	return found, inCode
}

func tokenLength(text string) int {
	if len(text) > 1 && (text[:2] == `f"` || text[:2] == "++" || text[1] == '=' && strings.ContainsAny(text[:1], "=!<>")) {
		return 2
	}
	return max(1, len(syntax.FirstWord(text)))
}

// skipText returns the token that ends a run of a string's text, or "", and what follows it.
func skipText(text string, hasHoles bool) (token, rest string) {
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\\' || hasHoles && strings.HasPrefix(text[i:], "{{"):
			i++
		case text[i] == '"':
			return stringToken, text[i+1:]
		case text[i] == '{' && hasHoles:
			return holeToken, text[i+1:]
		}
	}
	return "", ""
}

// at returns the token at an index, which counts from the end if negative, or "".
func (t tokens) at(i int) string {
	if i < 0 {
		i += len(t)
	}
	if i < 0 || i >= len(t) {
		return ""
	}
	return t[i]
}

// cut splits around the first occurrence of a token.
func (t tokens) cut(token string) (before, after tokens, found bool) {
	if i := slices.Index(t, token); i >= 0 {
		return t[:i], t[i+1:], true
	}
	return t, nil, false
}

// path returns the names of the chain `a.b.c` with which the tokens end.
func (t tokens) path() tokens {
	start := len(t) - 1
	for start >= 2 && t[start-1] == "." {
		start -= 2
	}
	var names tokens
	for i := start; i >= 0 && i < len(t); i += 2 {
		names = append(names, t[i])
	}
	return names
}
