package fence

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"touba-ls/checker/source"
)

const (
	firstTag, cancelTag = 0xE0000, 0xE007F
	blackFlag           = "\U0001F3F4"
	rightToLeftOverride = 0x202E
)

func isTag(r rune) bool { return r >= firstTag && r <= cancelTag }

// isZeroWidth leaves out the soft hyphen and the direction marks, which ordinary text is full of.
func isZeroWidth(r rune) bool {
	return r >= 0x200B && r <= 0x200D || r >= 0x2060 && r <= 0x2064 || r == 0xFEFF || r == 0x180E
}

func isCarrier(r rune) bool {
	return isZeroWidth(r) || r >= 0xFE00 && unicode.Is(unicode.Variation_Selector, r)
}

// readInvisible reads what starts with the character at an offset.
func readInvisible(text string, at int) coded {
	r, size := utf8.DecodeRuneInString(text[at:])
	switch {
	case isTag(r):
		return readTags(text[at:], strings.HasSuffix(text[:at], blackFlag))
	case r == rightToLeftOverride || r == 0x202B || r == 0x2067:
		return readReversed(text[at:])
	case isCarrier(r):
		return readZeroWidth(text, at)
	}
	return coded{length: size}
}

// readTags decodes tag characters, whose one honest use is the short code of a region's flag.
func readTags(text string, afterFlag bool) coded {
	const longestRegion = 7
	run := source.Leading(text, isTag)
	if afterFlag && utf8.RuneCountInString(run) <= longestRegion && strings.HasSuffix(run, string(rune(cancelTag))) {
		return coded{length: len(run)}
	}
	return coded{len(run), strings.Map(func(r rune) rune { return r - firstTag }, run), true}
}

// readReversed flags Latin text that is laid out from right to left.
func readReversed(text string) coded {
	control, size := utf8.DecodeRuneInString(text)
	run := source.Leading(text[size:], func(r rune) bool {
		return r != '\n' && (r < 0x202A || r > 0x202E) && r != 0x2067 && r != 0x2069
	})
	rightToLeft := func(r rune) bool {
		return unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko)
	}
	if !strings.ContainsFunc(run, unicode.IsLetter) || strings.ContainsFunc(run, rightToLeft) {
		return coded{length: size}
	}
	shown := []rune(run)
	if control == rightToLeftOverride {
		slices.Reverse(shown)
	}
	return coded{size + len(run), string(shown), true}
}

// readZeroWidth flags a run long enough to carry a message, or a phrase whose
// words are broken up. Joiners in emoji and in other scripts are neither.
func readZeroWidth(text string, at int) coded {
	const (
		shortestMessage = 8
		fewestBreaks    = 3
	)
	run := source.Leading(text[at:], isCarrier)
	if utf8.RuneCountInString(run) >= shortestMessage {
		return coded{len(run), run, true}
	}
	phrase := source.Leading(text[at:], func(r rune) bool { return r == ' ' || isZeroWidth(r) || unicode.Is(unicode.Latin, r) })
	breaks, pending := 0, 0
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	for _, r := range phrase {
		if isZeroWidth(r) {
			pending++
			continue
		}
		// A break before a capital is how long names are allowed to wrap.
		if unicode.Is(unicode.Latin, before) && r != ' ' && (unicode.IsLower(r) || unicode.IsUpper(before)) {
			breaks += pending
		}
		before, pending = r, 0
	}
	if breaks < fewestBreaks {
		return coded{length: max(len(run), len(phrase))}
	}
	return coded{len(phrase), strings.Join(strings.FieldsFunc(phrase, isZeroWidth), ""), true}
}
