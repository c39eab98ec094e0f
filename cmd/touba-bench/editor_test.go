package main

import (
	"encoding/json"
	"testing"
)

func TestOnlyRightDiagnosticsPass(t *testing.T) {
	const (
		errorAtMark    = `{"severity":1,"range":{"start":{"line":4}}}`
		errorElsewhere = `{"severity":1,"range":{"start":{"line":9}}}`
		warning        = `{"severity":2,"range":{"start":{"line":4}}}`
		hint           = `{"severity":4,"range":{"start":{"line":4}}}`
	)
	e := &editor{program: &program{}}
	for _, c := range []struct {
		list  string
		added int
		right bool
	}{
		{"", 0, true}, {hint, 0, true}, {errorAtMark, 1, true},
		{"", 1, false}, {errorAtMark, 0, false}, {warning, 0, false}, {warning, 1, false},
		{errorElsewhere, 1, false}, {errorAtMark + "," + errorElsewhere, 1, false},
	} {
		if err := e.judge(json.RawMessage("["+c.list+"]"), mark{line: 4}, c.added); (err == nil) != c.right {
			t.Errorf("[%s] with %d added: got %v, want right = %v", c.list, c.added, err, c.right)
		}
	}
}
