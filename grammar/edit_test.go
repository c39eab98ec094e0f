package grammar

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// editedAlone makes an edit within a line, and reports whether that line was parsed alone.
func editedAlone(t *testing.T, before string, at, removed int, typed string) (after string, alone bool) {
	t.Helper()
	if strings.Contains(before[at:at+removed]+typed, "\n") {
		return before, false
	}
	after = before[:at] + typed + before[at+removed:]
	var old, want Tree
	if old.Parse(before) != nil {
		return after, false
	}
	got := old.Edited(after, at, len(typed)-removed)
	if got != nil && (want.Parse(after) != nil || !slices.Equal(got.Nodes, want.Nodes) || !slices.Equal(got.Comments, want.Comments)) {
		t.Fatalf("%q, edited into %q:\n got %v\nwant %v", before, after, *got, want)
	}
	return after, got != nil
}

func TestAnEditedTreeEqualsAFreshOne(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	debris := strings.Split(`x|Q| |	|(|)|[|{|"|f"|#|# c|,|.|:| as | if | memory | failure |é|`+"\r|", "|")
	edits, alone := 0, 0
	for _, c := range corpusCases(t) {
		text := c.input
		for range 150 {
			at := r.IntN(len(text) + 1)
			var spared bool
			text, spared = editedAlone(t, text, at, min(r.IntN(3), len(text)-at), debris[r.IntN(len(debris))])
			if edits++; spared {
				alone++
			}
		}
	}
	if alone == 0 || alone < edits/3 {
		t.Errorf("only %d edits of %d were parsed alone", alone, edits)
	}
}

func TestTypingElseJoinsTheIfAbove(t *testing.T) {
	const before = "skill S\n    if a\n        stop\n    els\n        stop\n"
	editedAlone(t, before, strings.Index(before, "els")+len("els"), 0, "e")
}

func TestALateByteOrderMarkIsNotSkipped(t *testing.T) {
	const before = "module a\n\uFEFFdefin A as Int = 1\n"
	editedAlone(t, before, len(before)-1, 0, "2")
}

func FuzzEdited(f *testing.F) {
	for _, c := range corpusCases(f) {
		f.Add(c.input, uint(len(c.input)/2), uint(1), "x")
	}
	f.Fuzz(func(t *testing.T, text string, at, removed uint, typed string) {
		if size := uint(len(text)); at <= size && removed <= size-at {
			editedAlone(t, text, int(at), int(removed), typed)
		}
	})
}
