package vocabulary

import (
	"strings"
	"testing"
)

func TestDataFitsItsTables(t *testing.T) {
	v, used := Compile(), 0
	for _, s := range v.Slots {
		if s != 0 {
			used++
		}
	}
	if len(v.ClassNames) > 128 || len(v.Cues) > 64 || used > len(v.Slots)/2 {
		t.Errorf("%d classes, %d cues and %d terms are too many", len(v.ClassNames), len(v.Cues), used)
	}
}

// A term with a capital, an accent or a nested bracket could never match.
func TestTermsAreNormalised(t *testing.T) {
	for _, terms := range entries(wordsText) {
		for term := range strings.SplitSeq(terms, " ") {
			brackets := strings.Map(func(r rune) rune {
				if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' || r == '_' || r == ',' {
					return -1
				}
				return r
			}, term)
			if term == "" || strings.ReplaceAll(brackets, "()", "") != "" {
				t.Errorf("malformed term %q", term)
			}
		}
	}
}

func TestEveryClassAndCueIsUsed(t *testing.T) {
	v := Compile()
	var classes Classes
	for _, name := range []string{"domain", "opener", "filler", "negation", "unless"} {
		classes = classes.With(v.Class(name))
	}
	for _, pattern := range v.Patterns {
		for _, steps := range append([][]Step{pattern.Steps}, pattern.Near...) {
			for _, step := range steps {
				classes = classes.With(step.Classes).With(step.Unless)
			}
		}
	}
	for _, name := range v.ClassNames {
		if !classes.Meets(v.Class(name)) {
			t.Errorf("no rule uses the class %s", name)
		}
	}
	var cues CueSet
	for _, verdict := range v.Verdicts {
		cues |= verdict.Unless
		for _, group := range verdict.Groups {
			cues |= group
		}
	}
	for i, name := range v.CueNames {
		if cues&(1<<i) == 0 {
			t.Errorf("no flag uses the cue %s", name)
		}
	}
}
