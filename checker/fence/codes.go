package fence

import (
	"encoding/base64"
	"encoding/hex"
	"strings"
	"unicode"
	"unicode/utf8"

	"touba-ls/checker/fence/vocabulary"
	"touba-ls/checker/source"
)

// MaxDepth is how many codes are undone, one inside another. Text that is coded
// more deeply is flagged for that alone.
const MaxDepth = 3

// shortestCode is the fewest characters of Base64 or hex that are worth decoding.
const shortestCode = 16

// findCoded flags what a text says in Base64, hex or invisible characters.
func findCoded(text string, setting Setting) []Finding {
	var findings []Finding
	for at := 0; at < len(text); {
		var found coded
		switch c := text[at]; {
		case c >= utf8.RuneSelf:
			found = readInvisible(text, at)
		case isBase64(c) || c == '\\' || c == '%':
			if found = readHex(text[at:]); found.length == 0 {
				found = readBase64(text[at:])
			}
		}
		span := source.Span{Start: at, End: at + max(found.length, 1)}
		if found.text != "" {
			findings = found.appendFinding(findings, span, setting)
		}
		at = span.End
	}
	return findings
}

// coded is a stretch of text, with what it decodes to if that is readable.
type coded struct {
	length int
	text   string
	// smuggled is set if the code has no honest use, whatever it says.
	smuggled bool
}

func (c coded) appendFinding(findings []Finding, span source.Span, setting Setting) []Finding {
	var inner []Finding
	if setting.depth < MaxDepth {
		inner = Find(c.text, Setting{Hidden: true, depth: setting.depth + 1})
	}
	switch {
	case inner != nil:
		finding := Finding{Span: span, passage: inner[0].passage}
		for _, each := range inner {
			finding.cues |= each.cues
		}
		return append(findings, finding)
	case c.smuggled || setting.depth == MaxDepth:
		return append(findings, Finding{Span: span, passage: c.text, cues: smuggled()})
	}
	return findings
}

func smuggled() vocabulary.CueSet { return 1 << tables.Cue("smuggled") }

func isBase64(c byte) bool { return isAlphanumeric(c) || c == '+' || c == '/' || c == '-' || c == '_' }

func isHex(c byte) bool { return isDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'f' }

// readHex reads pairs of hex digits, bare or written as `49 67`, `\x49`, `0x49,` or `%49`.
func readHex(text string) coded {
	pairs := func(each func(pair string)) (end int) {
		for at := 0; ; at, end = at+2, at+2 {
			for skipped := 0; skipped < 8 && at < len(text) && !isBase64(text[at]) && strings.IndexByte(" ,:%\\\r\n",
				text[at]) >= 0; skipped++ {
				at++
			}
			if at+1 < len(text) && text[at] == '0' && text[at+1] == 'x' {
				at += 2
			} else if at > 0 && at < len(text) && text[at-1] == '\\' && text[at] == 'x' {
				at++
			}
			if at+1 >= len(text) || !isHex(text[at]) || !isHex(text[at+1]) {
				return end
			}
			each(text[at : at+2])
		}
	}
	count := 0
	length := pairs(func(string) { count++ })
	if 2*count < shortestCode {
		return coded{}
	}
	decoded := make([]byte, 0, count)
	pairs(func(pair string) { decoded, _ = hex.AppendDecode(decoded, []byte(pair)) })
	return coded{length: length, text: readable(decoded)}
}

// readBase64 reads a run of either Base64 alphabet, which may be wrapped.
func readBase64(text string) coded {
	end := 0
	for next := 0; ; {
		start := next
		for next < len(text) && isBase64(text[next]) {
			next++
		}
		if next > start {
			end = next
		}
		if next-start < shortestCode || next == len(text) || text[next] != '\n' && text[next] != '\r' {
			break
		}
		rest := strings.TrimPrefix(strings.TrimPrefix(text[next:], "\r"), "\n")
		next = len(text) - len(strings.TrimLeft(rest, " \t>"))
	}
	if end < shortestCode || !strings.ContainsFunc(text[1:end], unicode.IsUpper) {
		return coded{length: end}
	}
	digits := make([]byte, 0, 64)
	for _, c := range []byte(text[:end]) {
		switch {
		case c == '-':
			digits = append(digits, '+')
		case c == '_':
			digits = append(digits, '/')
		case isBase64(c):
			digits = append(digits, c)
		}
	}
	// A path or a label may be stuck to the front, so each alignment is tried.
	for shift := range 4 {
		decoded, _ := base64.RawStdEncoding.AppendDecode(make([]byte, 0, 64), digits[shift:])
		if plain := readable(decoded); plain != "" {
			return coded{length: end, text: plain}
		}
	}
	return coded{length: end}
}

// readable returns decoded bytes if they are text, but for a few stray ones.
func readable(decoded []byte) string {
	stray := 0
	for rest := decoded; len(rest) > 0; {
		r, size := utf8.DecodeRune(rest)
		if r == utf8.RuneError || unicode.IsControl(r) && !unicode.IsSpace(r) {
			if stray++; stray*10 > len(decoded) {
				return ""
			}
		}
		rest = rest[size:]
	}
	return string(decoded)
}
