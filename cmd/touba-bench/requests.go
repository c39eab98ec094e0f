package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// requestLimit is the target for each request's p95, in milliseconds.
const requestLimit = 5

// A request is asked in the file of the keystroke.
type request struct {
	method string
	typed  string // stands at the keystroke mark meanwhile, to give the request work
	params func(*editor) (object, error)
	want   string // is part of a right answer
}

func requestsFor(p *program) []request {
	argument, callable := p.marks["keystroke"], p.marks["callable"]
	value := p.marks["cursor"].shifted(-2)
	at := func(m mark) func(*editor) (object, error) {
		return func(e *editor) (object, error) { return e.cursor(m), nil }
	}
	inFile := func(key string, value any) func(*editor) (object, error) {
		return func(e *editor) (object, error) { return with(e.document(argument.path), key, value), nil }
	}
	file := func(e *editor) (object, error) { return e.document(argument.path), nil }
	whole := span{End: p.end(argument.path).position()}
	name := p.focus.Name
	return []request{
		{"textDocument/hover", "", at(value), name + "Quote"},
		{"textDocument/completion", "", at(p.marks["cursor"].shifted(1)), `"discount"`},
		{"textDocument/definition", "", at(value), p.focus.Module + touba.extension},
		{"textDocument/typeDefinition", "", at(value), p.focus.Module + touba.extension},
		{"textDocument/signatureHelp", "", at(argument), "message"},
		{"textDocument/documentHighlight", "", at(value), fmt.Sprintf(`"line":%d`, p.marks["quote"].line)},
		{"textDocument/prepareRename", "", at(value), fmt.Sprintf(`"line":%d`, value.line)},
		{"textDocument/selectionRange", "", inFile("positions", []position{value.position()}), `"parent"`},
		{"textDocument/codeAction", typo, codeActionParams, "total"},
		{"textDocument/semanticTokens/full", "", file, `"data":[0,`},
		{"textDocument/inlayHint", "", inFile("range", whole), name + "Receipt"},
		{"textDocument/codeLens", "", file, `"range"`},
		{"textDocument/documentSymbol", "", file, "Settle" + name},
		{"textDocument/foldingRange", "", file, fmt.Sprintf(`"startLine":%d`, callable.line)},
		{"textDocument/formatting", "  ", inFile("options", object{"tabSize": 4, "insertSpaces": true}), `"newText"`},
		{"workspace/symbol", "", func(*editor) (object, error) { return object{"query": "Settle" + name}, nil }, "Settle" + name},
		{"textDocument/prepareCallHierarchy", "", at(callable), "Settle" + name},
		{"callHierarchy/incomingCalls", "", callHierarchyParams, "Run" + name},
		{"callHierarchy/outgoingCalls", "", callHierarchyParams, "Draft" + name},
	}
}

func codeActionParams(e *editor) (object, error) {
	at := e.program.marks["keystroke"]
	params := with(e.document(at.path), "range", at.span(0))
	return with(params, "context", object{"diagnostics": e.diagnostics}), nil
}

func callHierarchyParams(e *editor) (object, error) {
	var items []json.RawMessage
	if _, err := e.call("textDocument/prepareCallHierarchy", e.cursor(e.program.marks["callable"]), &items); err != nil {
		return nil, err
	}
	if len(items) == 0 {
		return nil, errors.New("no call hierarchy item")
	}
	return object{"item": items[0]}, nil
}

func (t *trial) timeRequests() error {
	t.table("Requests in the large project", "Request", "Idle", "During a recheck", fmt.Sprintf("p95 within %d ms", requestLimit))
	for _, r := range requestsFor(t.program) {
		idle, busy := t.repeat(r.step(nil)), t.repeat(r.step(startRecheck))
		outcome := none
		if errors.Join(idle.err, busy.err) == nil {
			outcome = verdict(max(idle.p95(), busy.p95()) <= requestLimit)
		}
		t.row(r.method, t.cell(idle), t.cell(busy), outcome)
	}
	return nil
}

// step times the request alone, on a server at rest or just after disturb.
func (r request) step(disturb func(e *editor, round int) error) step {
	return func(e *editor, round int) (time.Duration, error) {
		if r.typed != "" {
			at := e.program.marks["keystroke"]
			e.replace(at, "", r.typed)
			defer e.replace(at, r.typed, "")
			if err := e.keepDiagnostics(at.path); err != nil {
				return 0, err
			}
		}
		params, err := r.params(e)
		if err == nil {
			err = e.settle()
		}
		if err == nil && disturb != nil {
			err = disturb(e, round)
		}
		if err != nil {
			return 0, err
		}
		return e.callFor(r.method, params, r.want)
	}
}

// startRecheck breaks or mends every module through the hub, and returns once
// the open one is checked, when the closed ones are still to do.
func startRecheck(e *editor, round int) error {
	p := e.program
	e.toggle(round, p.marks["signature"], p.language.narrow, p.language.wide)
	return e.keepDiagnostics(p.marks["dependent"].path)
}

// keepDiagnostics sends the queued edits, and takes a file's next diagnostics as they are.
func (e *editor) keepDiagnostics(path string) error {
	_, err := e.flush()
	if err == nil {
		e.diagnostics, err = e.nextDiagnostics(path)
	}
	return err
}
