package format_test

import (
	"strings"
	"testing"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/format"
)

func TestAnyUnitOfIndentationIsMended(t *testing.T) {
	for _, path := range checkertest.Programs(t) {
		want, refusal := format.Text(parse(checkertest.Read(t, path)))
		if refusal != nil {
			continue
		}
		for _, unit := range []string{"  ", "\t", "        "} {
			var text strings.Builder
			for line := range strings.Lines(want) {
				code := strings.TrimLeft(line, " ")
				text.WriteString(strings.Repeat(unit, (len(line)-len(code))/4) + code)
			}
			if got, _ := format.Text(parse(text.String())); got != want {
				t.Errorf("%s, indented by %q, gives\n%s", path, unit, got)
			}
		}
	}
}

// A line that slips is put back, or the file is refused: it never lands in another block.
func TestASlippedLineKeepsItsBlock(t *testing.T) {
	const want = `skill S
    do
        for a in b
            F
                with a as a
            if a
                stop
            else
                G
            give 1
        match a
            case E.a
                stop
`
	lines := strings.SplitAfter(want, "\n")
	for i, line := range lines[:len(lines)-1] {
		code := strings.TrimLeft(line, " ")
		for width := max(len(line)-len(code)-4, 0); width <= len(line)-len(code)+4; width++ {
			lines[i] = strings.Repeat(" ", width) + code
			file := parse(strings.Join(lines, ""))
			if got, refusal := format.Text(file); len(file.AllErrors()) > 0 && refusal == nil && got != want {
				t.Errorf("line %d at width %d gives\n%s", i+1, width, got)
			}
		}
		lines[i] = line
	}
}
