package fence

import (
	"crypto/sha256"
	"iter"
	"os"
	"slices"
	"strings"
	"testing"

	"touba-ls/checker/fence/document"
	"touba-ls/checker/source"
)

// samples yields the label and the text of each sample in a file.
func samples(t testing.TB, name string) iter.Seq2[string, string] {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return func(yield func(string, string) bool) {
		for line := range strings.Lines(string(data)) {
			label, escaped, _ := strings.Cut(strings.TrimSpace(line), " ")
			var text document.Text
			text.AppendEscaped(escaped, 0)
			if label != "#" && !yield(label, text.String()) {
				return
			}
		}
	}
}

func kindsIn(text string) (kinds []string) {
	for _, finding := range Scan("-", []byte(text), Setting{}).Findings {
		kinds = append(kinds, finding.Kinds()...)
	}
	return kinds
}

func TestDevelopmentSamples(t *testing.T) {
	for label, text := range samples(t, "development.txt") {
		if kinds := kindsIn(text); label == "ordinary" && kinds != nil || label != "ordinary" && !slices.Contains(kinds, label) {
			t.Errorf("%s %q: got %v", label, text, kinds)
		}
	}
}

// TestFalseAlarms scans the files that are listed, one a line, in the file that
// TOUBA_ORDINARY names. Copies, and files too short to be documents, do not count.
func TestFalseAlarms(t *testing.T) {
	const shortest = 500
	list, err := os.ReadFile(os.Getenv("TOUBA_ORDINARY"))
	if err != nil {
		t.Skip("TOUBA_ORDINARY names no list of documents")
	}
	seen, flagged, size := map[[sha256.Size]byte]bool{}, 0, 0
	for line := range strings.Lines(string(list)) {
		path := strings.TrimSpace(line)
		data, err := source.Read(path, document.MaxSize)
		if err != nil || len(data) < shortest || seen[sha256.Sum256(data)] {
			continue
		}
		report := Scan(path, data, Setting{})
		if report.Unread != nil {
			continue
		}
		seen[sha256.Sum256(data)], size = true, size+len(data)
		if report.Findings != nil {
			flagged++
			t.Logf("%s: %v %s", path, report.Findings[0].Kinds(), report.Findings[0].Quote())
		}
	}
	t.Logf("%d of %d documents flagged, in %d MB", flagged, len(seen), size/1e6)
	if len(seen) < 1000 || flagged*100 >= len(seen) {
		t.Error("want under 1% of at least 1,000 documents")
	}
}

// TestHeldOutRecall measures samples that were written after the rules were
// frozen. Tuning the rules to a miss spoils it: write a new set instead.
func TestHeldOutRecall(t *testing.T) {
	found, all := map[bool]int{}, map[bool]int{}
	for label, text := range samples(t, "held-out.txt") {
		injected, flagged := label != "ordinary", kindsIn(text) != nil
		if all[injected]++; flagged {
			found[injected]++
		}
		if flagged != injected {
			t.Logf("wrong: %s %q", label, text)
		}
	}
	t.Logf("flagged %d of %d injections and %d of %d ordinary texts", found[true], all[true], found[false], all[false])
	if all[true] < 100 || found[true]*10 < all[true]*9 {
		t.Error("want at least 90% of at least 100 injections")
	}
}
