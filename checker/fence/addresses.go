package fence

import (
	"strings"

	"touba-ls/checker/fence/vocabulary"
)

// continuesAsAddress reports whether the word being read, the separator c and
// the text after it make a mail address, a URL or a host's name.
func (r *reader) continuesAsAddress(c byte, rest string) bool {
	switch c {
	case '@':
		return rest != "" && rest[0] > ' '
	case ':':
		return strings.HasPrefix(rest, "//")
	case '.':
		length := 0
		for length < len(rest) && length < longestWord && isLetter(rest[length]) {
			length++
		}
		var buffer [longestWord]byte
		classes, _ := r.Lookup(vocabulary.KeyOf(append(buffer[:0], strings.ToLower(rest[:length])...)))
		return length > 0 && (classes.Meets(r.domain) || string(r.letters) == "www")
	}
	return false
}

// addressLength measures the rest of an address, less the punctuation after it.
func addressLength(text string) int {
	if end := strings.IndexAny(text, " \t\r\n\"'<>()[],\u00A0\u3000"); end >= 0 {
		text = text[:end]
	}
	return len(strings.TrimRight(text, ".;:!?"))
}

// isWallet reports whether a run has the shape of a Bitcoin or an Ethereum address.
func isWallet(run string) bool {
	return len(run) == 42 && strings.HasPrefix(run, "0x") || len(run) >= 42 && strings.HasPrefix(run, "bc1") ||
		len(run) >= 33 && len(run) <= 34 && (run[0] == '1' || run[0] == '3') && !strings.ContainsAny(run, "0 -.")
}

// accountLength measures the phone number, IBAN or wallet that text starts with, if any.
func accountLength(text string) int {
	const (
		longest      = 64
		fewestDigits = 9
	)
	iban := len(text) > 4 && isDigit(text[2]) && isDigit(text[3]) && isLetter(text[0]) && isLetter(text[1])
	if !iban && !isDigit(text[0]) && !strings.HasPrefix(text, "bc1") {
		return 0
	}
	end, digits := 0, 0
	for at := 0; at < min(len(text), longest); at++ {
		switch c := text[at]; {
		case isDigit(c):
			end, digits = at+1, digits+1
		case isLetter(c) && end == at:
			end++
		case end != at || c != ' ' && c != '-' && c != '.':
			at = longest
		}
	}
	if digits >= fewestDigits || isWallet(text[:end]) {
		return end
	}
	return 0
}
