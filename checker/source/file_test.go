package source

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestAnEditedFileEqualsANewOne(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	typed := []string{"", "a", "é", "ab", "abc", "\n", "a\r\nb"}
	file, at := NewFile("a", strings.Repeat("one line\n", 9)), 0
	for range 2000 {
		if r.IntN(5) == 0 {
			at = r.IntN(len(file.Text) + 1)
		}
		before, edit := file, Edit{Span{max(0, at-r.IntN(4)), at}, typed[r.IntN(len(typed))]}
		file, at = before.Edited(edit), edit.Start+len(edit.Text)
		fresh := NewFile("a", file.Text)
		for offset := range len(file.Text) + 1 {
			if line := fresh.LineOf(offset); file.LineOf(offset) != line || file.Line(line) != fresh.Line(line) {
				t.Fatalf("after %v, offset %d of %q is not on line %d, %v", edit, offset, file.Text, line, fresh.Line(line))
			}
		}
		prefix, suffix := file.Shared(before)
		if prefix < edit.Start || suffix < len(before.Text)-edit.End ||
			before.Text[:prefix]+file.Text[prefix:len(file.Text)-suffix]+before.Text[prefix:][len(before.Text)-prefix-suffix:] != file.Text {
			t.Fatalf("%q and %q do not share %d and %d bytes", before.Text, file.Text, prefix, suffix)
		}
	}
}
