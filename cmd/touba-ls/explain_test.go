package main

import (
	"strings"
	"testing"
)

func TestExplain(t *testing.T) {
	for _, test := range []struct {
		args   string
		status int
		want   string
	}{
		{"explain nonexhaustivematch", 0, "error[NonExhaustiveMatch]: A `match` has no case"},
		{"explain UnknownTypeReference", 0, "name is String\n\nPassing example:\n\n  --> main.tb\n    module demo\n"},
		{"explain DuplicateImport", 0, "The other files stay as they are."},
		{"explain", 0, "\nTriggers\n  MissingTriggerEvent "},
		{"explain NonExhaustivMatch", 2, "did you mean `NonExhaustiveMatch`?"},
		{"explain \x1b[2J", 2, "unknown diagnostic code `\\x1b[2J`; `touba-ls explain` lists them all"},
		{"__complete explain nonex", 0, "NonExhaustiveMatch\tA `match` has no case for some member of its enum.\n:4\n"},
	} {
		var output strings.Builder
		status := run(strings.Fields(test.args), nil, &output, &output)
		if status != test.status || !strings.Contains(output.String(), test.want) {
			t.Errorf("%q: want status %d and %q, got %d and:\n%s", test.args, test.status, test.want, status, &output)
		}
	}
}
