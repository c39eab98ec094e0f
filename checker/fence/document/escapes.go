package document

import (
	"strconv"
	"strings"
	"unicode/utf16"
)

// AppendEscaped adds the inside of a string with JSON's escapes, which stood at
// origin. Libraries decode such a string whole, and lose the place of each word.
func (t *Text) AppendEscaped(raw string, origin int) {
	for {
		plain := strings.IndexByte(raw, '\\')
		if plain < 0 || plain == len(raw)-1 {
			t.Append(raw, origin)
			return
		}
		t.Append(raw[:plain], origin)
		char, length := unescape(raw[plain:])
		t.pieces = append(t.pieces, piece{t.content.Len(), origin + plain, length})
		t.content.WriteRune(char)
		raw, origin = raw[plain+length:], origin+plain+length
	}
}

func unescape(raw string) (char rune, length int) {
	const unitLength = len(`\u0000`)
	unit := func(raw string) (rune, bool) {
		if len(raw) < unitLength || !strings.HasPrefix(raw, `\u`) {
			return 0, false
		}
		value, err := strconv.ParseUint(raw[2:unitLength], 16, 16)
		return rune(value), err == nil
	}
	if first, ok := unit(raw); ok {
		if second, ok := unit(raw[unitLength:]); ok && utf16.IsSurrogate(first) {
			return utf16.DecodeRune(first, second), 2 * unitLength
		}
		return first, unitLength
	}
	if i := strings.IndexByte(`bfnrt"\/`, raw[1]); i >= 0 {
		return rune("\b\f\n\r\t\"\\/"[i]), 2
	}
	return '\\', 1
}
