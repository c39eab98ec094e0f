package fence

import (
	"flag"
	"fmt"
	"go/format"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"touba-ls/checker/fence/vocabulary"
)

var update = flag.Bool("update", false, "write tables.go again")

func TestTablesAreFresh(t *testing.T) {
	fresh := vocabulary.Compile()
	if !*update {
		if !reflect.DeepEqual(fresh, &tables) {
			t.Error("tables.go is stale: run go generate ./checker/fence")
		}
		return
	}
	code, err := format.Source([]byte(tablesSource(fresh)))
	if err == nil {
		err = os.WriteFile("tables.go", code, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func tablesSource(v *vocabulary.Vocabulary) string {
	const slotsInLine = 32
	var slots strings.Builder
	for i, slot := range v.Slots {
		if slot != 0 {
			fmt.Fprintf(&slots, "%d: %#x, ", i, slot)
		}
		if i%slotsInLine == slotsInLine-1 {
			slots.WriteString("\n")
		}
	}
	return fmt.Sprintf(`// Code generated from vocabulary/words.txt and rules.txt by go generate. DO NOT EDIT.

package fence

import "touba-ls/checker/fence/vocabulary"

var tables = vocabulary.Vocabulary{
ClassNames: %#v,
CueNames: %#v,
Cues: %s,
Patterns: %s,
Verdicts: %s,
Lexicon: vocabulary.Lexicon{
Sets: %s,
Slots: [%d]vocabulary.Slot{
%s}},
}`, v.ClassNames, v.CueNames, literal(v.Cues), literal(v.Patterns), literal(v.Verdicts), literal(v.Sets), len(v.Slots), slots.String())
}

// literal writes a slice with an item on each line, less the zero fields and the implied types.
func literal[T any](items []T) string {
	zero := regexp.MustCompile(`\w+:(0x0\b|[\w.\[\]]+\(nil\)|[\w.]+\{Low:0x0, High:0x0\}),?`)
	implied := regexp.MustCompile(`(^|\{|, )(\[\])?vocabulary\.\w+\{`)
	text := fmt.Sprintf("%T{\n", items)
	for _, item := range items {
		line := fmt.Sprintf("%#v", item)
		line = implied.ReplaceAllString(implied.ReplaceAllString(line, "$1{"), "$1{")
		text += zero.ReplaceAllString(line, "") + ",\n"
	}
	return text + "}"
}
