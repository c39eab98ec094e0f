// Package credential knows what a secret value looks like. It serves the warning
// on string literals, and all that must quote a text without its secrets. It reads
// no file, and returns places and kinds, never the values.
package credential

import (
	"iter"
	"slices"
	"strings"

	"touba-ls/checker/source"
)

// Match is a value that has the shape of a credential.
type Match struct {
	source.Span
	// Kind says what it looks like, with its article.
	Kind string
}

// shortest is the length below which no text holds a shape that we know.
const shortest = 12

// Find yields the credentials in a text, in order. It reports only telling shapes,
// and no placeholder, since a false alarm costs more trust than a miss.
func Find(text string) iter.Seq[Match] {
	return func(yield func(Match) bool) {
		if len(text) < shortest {
			return
		}
		for start := 0; start < len(text); {
			end := runEnd(text, start, isWordByte)
			m := matchAt(text, source.Span{Start: start, End: end})
			if m.Kind != "" && !yield(m) {
				return
			}
			start = max(end, m.End) + 1
		}
	}
}

// matchAt looks at one word, and at what follows it. A Match with no Kind spans
// what was read in vain, so that the search stays linear.
func matchAt(text string, word source.Span) Match {
	name, rest := word.In(text), text[word.End:]
	switch {
	case len(name) < len("pwd") && !strings.HasPrefix(rest, "://") && name != "SG":
		return Match{}
	case strings.HasPrefix(rest, "://"):
		return passwordInURL(text, word.End+len("://"))
	case strings.HasSuffix(name, "-----BEGIN"):
		return privateKey(text, word.End)
	case strings.HasPrefix(name, "eyJ") || name == "SG":
		return dottedToken(text, word.Start)
	}
	if kind := tokenKind(name); kind != "" {
		return Match{word, kind}
	}
	return namedValue(text, word)
}

// token is a kind of key that its issuer marks with a prefix.
type token struct {
	prefix string
	// least is the number of characters after the prefix.
	least int
	kind  string
}

const (
	apiKey      = "an API key"
	accessToken = "an access token"
	awsKey      = "an AWS access key"
)

var tokens = [...]token{
	{"sk-", 16, apiKey}, {"sk_live_", 12, apiKey}, {"sk_test_", 12, apiKey}, {"rk_live_", 12, apiKey}, {"rk_test_", 12, apiKey},
	{"whsec_", 20, "a signing secret"}, {"AIza", 30, apiKey}, {"GOCSPX-", 20, "a client secret"},
	{"gsk_", 30, apiKey}, {"xai-", 30, apiKey}, {"pplx-", 30, apiKey}, {"lin_api_", 30, apiKey},
	{"AKIA", 16, awsKey}, {"ASIA", 16, awsKey},
	{"ghp_", 20, accessToken}, {"gho_", 20, accessToken}, {"ghu_", 20, accessToken}, {"ghs_", 20, accessToken}, {"ghr_", 20, accessToken},
	{"github_pat_", 20, accessToken}, {"glpat-", 20, accessToken}, {"hf_", 30, accessToken}, {"npm_", 30, accessToken},
	{"pypi-", 50, accessToken}, {"dop_v1_", 30, accessToken}, {"shpat_", 30, accessToken},
	{"xoxb-", 15, accessToken}, {"xoxp-", 15, accessToken}, {"xoxa-", 15, accessToken}, {"xoxr-", 15, accessToken},
	{"xoxs-", 15, accessToken}, {"xapp-", 15, accessToken},
}

func tokenKind(word string) string {
	if len(word) < len("sk-")+16 {
		return ""
	}
	for _, t := range &tokens {
		rest, ok := strings.CutPrefix(word, t.prefix)
		if !ok || len(rest) < t.least || placeholder(rest) {
			continue
		}
		if t.kind == awsKey && (len(rest) != t.least || rest != strings.ToUpper(rest) || strings.ContainsAny(rest, "-_")) {
			continue
		}
		if generated(rest) {
			return t.kind
		}
	}
	return ""
}

// generated tells a key from words joined by dashes: one of its parts is longer
// than a word, or is long and has a digit.
func generated(key string) bool {
	for part := range strings.FieldsFuncSeq(key, isSeparator) {
		if len(part) >= 16 || len(part) >= 8 && hasDigit(part) {
			return true
		}
	}
	return false
}

// dottedToken matches three parts with dots between them.
func dottedToken(text string, start int) Match {
	span := source.Span{Start: start, End: runEnd(text, start, func(c byte) bool { return isWordByte(c) || c == '.' })}
	parts := strings.SplitN(span.In(text), ".", 4)
	if len(parts) < 3 || len(parts[1]) < 8 || len(parts[2]) < 8 || placeholder(parts[2]) {
		return Match{Span: span}
	}
	return Match{span, "a signed token"}
}

// privateKey matches the body after an armour line; the line alone is no secret.
func privateKey(text string, from int) Match {
	const longestLabel = 48
	label, _, closed := strings.Cut(text[from:min(from+longestLabel, len(text))], "-----")
	if !closed || !strings.Contains(label, "PRIVATE KEY") {
		return Match{}
	}
	body := strings.TrimLeft(text[from+len(label)+len("-----"):], " \t\r\n")
	start := len(text) - len(body)
	first := text[start:runEnd(text, start, func(c byte) bool { return isValueByte(c) || c == '\\' })]
	if len(first) < 4 || first[0] == '-' || placeholder(first) || len(first) < 16 && first[1:] == strings.ToLower(first[1:]) && !hasDigit(first) {
		return Match{}
	}
	body, _, _ = strings.Cut(body, "-----END")
	return Match{source.Span{Start: start, End: start + len(body)}, "a private key"}
}

// passwordInURL matches the password in `user:password@host`, or the last part of
// an address that is itself the permission to post.
func passwordInURL(text string, start int) Match {
	host := text[start:runEnd(text, start, func(c byte) bool { return c > ' ' && c != '/' && c != '"' && c != '?' })]
	if at := strings.LastIndexByte(host, '@'); at >= 0 {
		user, password, _ := strings.Cut(host[:at], ":")
		if len(password) >= 3 && password != user && !placeholder(password) {
			return Match{source.Span{Start: start + len(user) + 1, End: start + at}, "a URL with a password"}
		}
	}
	for _, hook := range [...]string{"hooks.slack.com/services/", "discord.com/api/webhooks/"} {
		if strings.HasPrefix(text[start:], hook) {
			path := source.Span{Start: start + len(hook), End: runEnd(text, start+len(hook), isValueByte)}
			if last := path.In(text)[strings.LastIndexByte(path.In(text), '/')+1:]; len(last) >= 20 && !placeholder(last) {
				return Match{path, "a webhook's secret address"}
			}
		}
	}
	return Match{}
}

// namedValue matches what follows `Bearer`, `password=`, `"api_key": "` and the like.
func namedValue(text string, word source.Span) Match {
	start := runEnd(text, word.End, func(c byte) bool { return strings.IndexByte(`=:"' `, c) >= 0 })
	name, between := word.In(text), text[word.End:start]
	assigned := strings.ContainsAny(between, "=:")
	if !assigned && (between != " " || name != "Bearer" && name != "Basic") {
		return Match{}
	}
	endsIn := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(e string) bool { return len(name) >= len(e) && strings.EqualFold(name[len(name)-len(e):], e) })
	}
	least, kind, inValue := 16, accessToken, isValueByte
	switch {
	case !assigned || strings.EqualFold(name, "token") || endsIn("access_token", "auth_token", "api_token", "refresh_token"):
	case endsIn("api_key", "api-key", "apikey", "secret", "secret_key", "access_key", "accountkey"):
		kind = apiKey
	case endsIn("password", "passwd", "pwd"):
		least, kind, inValue = 8, "a password", func(c byte) bool { return c > ' ' && strings.IndexByte(`"';&,`, c) < 0 }
	default:
		return Match{}
	}
	span := source.Span{Start: start, End: runEnd(text, start, inValue)}
	value := span.In(text)
	if kind := tokenKind(text[start:runEnd(text, start, isWordByte)]); kind != "" {
		return Match{span, kind}
	}
	if len(value) < least || !hasDigit(value) || strings.ToLower(value) == strings.ToUpper(value) ||
		placeholder(value) || least > 8 && !generated(value) {
		return Match{Span: span}
	}
	return Match{span, kind}
}

// placeholder reports whether a value only shows where a credential would go.
func placeholder(value string) bool {
	lower := strings.ToLower(value)
	if strings.ContainsAny(value, "{}<>[]…") || value[0] == '$' || value[0] == '%' || strings.Trim(lower, "x*.0-_") == "" ||
		strings.Contains(lower, "xxxxx") || strings.Contains(lower, "***") {
		return true
	}
	for part := range strings.FieldsFuncSeq(lower, isSeparator) {
		switch part {
		case "your", "my", "here", "example", "placeholder", "changeme", "change", "replace", "redacted", "dummy", "todo",
			"password", "passwd", "pass", "pwd", "secret", "token", "mypassword", "yourpassword", "motdepasse":
			return true
		}
	}
	return false
}

func runEnd(text string, start int, in func(byte) bool) int {
	for start < len(text) && in(text[start]) {
		start++
	}
	return start
}

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c == '-'
}

func isValueByte(c byte) bool { return isWordByte(c) || c == '+' || c == '/' || c == '=' || c == '.' }

func isSeparator(r rune) bool { return r == '-' || r == '_' }

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }
