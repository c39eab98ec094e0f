package grammar

import (
	"encoding/json"
	"os"
	"regexp"
	"regexp/syntax"
	"slices"
	"testing"
	"unicode"
)

// The lexer in byte_lexer.h would silently misread a token that breaks either rule.
func TestPatternsSuitTheByteLexer(t *testing.T) {
	data, err := os.ReadFile("src/grammar.json")
	if err != nil {
		t.Fatal(err)
	}
	patterns := regexp.MustCompile(`"PATTERN",\s*"value": (".*")`).FindAllSubmatch(data, -1)
	if len(patterns) == 0 {
		t.Fatal("no pattern was found")
	}
	for _, match := range patterns {
		var pattern string
		if err := json.Unmarshal(match[1], &pattern); err != nil {
			t.Fatal(err)
		}
		parsed, err := syntax.Parse(pattern, syntax.Perl)
		if err != nil {
			t.Fatal(err)
		}
		if !treatsAlike(parsed, []rune{unicode.MaxASCII + 1, unicode.MaxRune}, true) {
			t.Errorf("/%s/ tells characters outside ASCII apart", pattern)
		}
		if !treatsAlike(parsed, []rune{'A', 'Z', 'a', 'z'}, false) {
			t.Errorf("/%s/ repeats some letters and not others", pattern)
		}
	}
}

// treatsAlike reports whether each set of characters in a pattern has all of some ranges, or none.
// Unless judged is set, it looks only inside repetitions.
func treatsAlike(pattern *syntax.Regexp, ranges []rune, judged bool) bool {
	set := pattern.Rune
	if pattern.Op == syntax.OpLiteral {
		set = nil
		for _, r := range pattern.Rune {
			set = append(set, r, r)
		}
	}
	if shared := overlap(set, ranges); judged && shared != 0 && shared != overlap(ranges, ranges) {
		return false
	}
	judged = judged || pattern.Op == syntax.OpStar || pattern.Op == syntax.OpPlus || pattern.Op == syntax.OpRepeat
	return !slices.ContainsFunc(pattern.Sub, func(part *syntax.Regexp) bool { return !treatsAlike(part, ranges, judged) })
}

func overlap(a, b []rune) (count rune) {
	for x := range slices.Chunk(a, 2) {
		for y := range slices.Chunk(b, 2) {
			count += max(0, min(x[1], y[1])-max(x[0], y[0])+1)
		}
	}
	return count
}
