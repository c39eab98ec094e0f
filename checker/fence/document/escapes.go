package document

import (
	"strings"

	"touba-ls/checker/source"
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
		char, length := source.Unescape(raw[plain:])
		if length == 0 {
			char, length = '\\', 1
		}
		t.pieces = append(t.pieces, piece{t.content.Len(), origin + plain, length})
		t.content.WriteRune(char)
		raw, origin = raw[plain+length:], origin+plain+length
	}
}

// Unescaped returns the text with its escapes decoded, or nil if it cannot hold a string that has any.
func (t *Text) Unescaped() *Text {
	content := t.String()
	if !strings.Contains(content, `\`) || !strings.Contains(content, `"`) {
		return nil
	}
	decoded := t.inner()
	if decoded.AppendEscaped(content, 0); decoded.content.Len() == len(content) {
		return nil
	}
	return decoded
}
