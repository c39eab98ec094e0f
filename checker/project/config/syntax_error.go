package config

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"touba-ls/checker/source"
)

// syntaxError is why a text is not JSON. It never repeats the text.
type syntaxError struct {
	span  source.Span
	cause string
}

// explain words a decoder's error in terms of the habit that caused it.
func explain(input string, err error) *syntaxError {
	at := func(offset int, cause string) *syntaxError {
		_, size := utf8.DecodeRuneInString(input[offset:])
		return &syntaxError{source.Span{Start: offset, End: offset + size}, cause}
	}
	end := len(strings.TrimRight(input, " \t\r\n"))
	syntactic, located := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case end == 0:
		return at(0, "it is empty")
	case strings.HasPrefix(input, "\xff\xfe"), strings.HasPrefix(input, "\xfe\xff"), strings.Contains(input[:min(2, len(input))], "\x00"):
		return at(0, "it is saved as UTF-16; save it as UTF-8")
	case errors.Is(err, errTooManyValues):
		return at(0, "it holds more than 500,000 values, which is the limit of touba-ls")
	case errors.Is(err, io.ErrUnexpectedEOF), !located:
		return &syntaxError{source.Span{Start: end, End: end}, "it ends before every bracket and quote is closed"}
	}

	offset := min(int(syntactic.ByteOffset), len(input))
	before, rest := strings.TrimRight(input[:offset], " \t\r\n"), input[offset:]
	first, size := utf8.DecodeRuneInString(rest)
	afterComma := strings.TrimLeft(strings.TrimPrefix(rest, ","), " \t\r\n")
	switch {
	case first == utf8.RuneError && size == 1:
		return at(offset, "it is not valid UTF-8; save it as UTF-8")
	case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "/*"), first == '#':
		return at(offset, "JSON has no comments")
	case first == ',' && startsWithAny(afterComma, "}]"):
		return at(offset, "JSON allows no trailing comma")
	case startsWithAny(rest, "}]") && strings.HasSuffix(before, ","):
		return at(len(before)-1, "JSON allows no trailing comma")
	case startsWithAny(rest, "'‘’“”"):
		return at(offset, "JSON strings take straight double quotes")
	case strings.HasPrefix(rest, "```"):
		return at(offset, "it still has the Markdown code fence that it was copied with")
	case strings.HasPrefix(rest, "<<<<<<<"):
		return at(offset, "it holds a merge conflict")
	case first == '\\':
		return at(offset, `a backslash in a string must be doubled; in a path, write /`)
	case startsWithAny(rest, "\r\n"):
		return at(offset, "a string or a word is left unfinished at the end of the line")
	case first == '\u00a0':
		return at(offset, "there is a no-break space in place of a space")
	case syntactic.Err == nil:
		return at(offset, "there is more text after the closing bracket")
	case strings.Contains(syntactic.Err.Error(), "max depth"):
		return at(offset, "it is nested too deeply")
	case startsWithAny(rest, `"{[`) && strings.Contains(syntactic.Err.Error(), "after object name"):
		return at(offset, "a colon is missing after the key")
	case startsWithAny(rest, `"{[`) && strings.Contains(syntactic.Err.Error(), "expecting ','"):
		return at(len(before)-1, "a comma is missing after this value")
	}
	return at(offset, "this character is unexpected; keys and strings go in double quotes, with commas between them")
}

func startsWithAny(s, chars string) bool {
	first, size := utf8.DecodeRuneInString(s)
	return size > 0 && strings.ContainsRune(chars, first)
}
