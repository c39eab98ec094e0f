package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"
)

// typo is the letter that turns the name before the keystroke mark into an unknown one.
const typo = "x"

// A step is one timed and checked exchange. An odd round undoes the edit of
// the round before it.
type step func(e *editor, round int) (time.Duration, error)

func keystroke(e *editor, round int) (time.Duration, error) {
	at := e.program.marks["keystroke"]
	if e.toggle(round, at, "", typo) {
		return e.awaitDiagnostics(at, 1)
	}
	return e.awaitDiagnostics(at, 0)
}

func hubEdit(e *editor, round int) (time.Duration, error) {
	p := e.program
	broken := 0
	if e.toggle(round, p.marks["signature"], p.language.narrow, p.language.wide) {
		broken = 1
		if p.focus.InHub {
			broken = oneFile.units
		}
	}
	return e.awaitDiagnostics(p.marks["dependent"], broken)
}

// A local is what the name before the cursor mark stands for.
type local struct {
	name, record, field string
}

// retarget types or deletes the last letter of "quoted". Both names are
// locals, of different records, so an answer from the old text is a wrong one.
// It gives the local that now stands there, and its end.
func retarget(e *editor, round int) (local, mark) {
	end := e.program.marks["cursor"]
	if e.toggle(round, end, "", "d") {
		return local{"quoted", "Receipt", "serial"}, end.shifted(1)
	}
	return local{"quote", "Quote", "discount"}, end
}

func hover(e *editor, round int) (time.Duration, error) {
	want, end := retarget(e, round)
	return e.callFor("textDocument/hover", e.cursor(end.shifted(-2)), e.program.focus.Name+want.record)
}

func completion(e *editor, round int) (time.Duration, error) {
	want, end := retarget(e, round)
	params := with(e.cursor(end.shifted(1)), "context", object{"triggerKind": 2, "triggerCharacter": "."})
	return e.callFor("textDocument/completion", params, `"`+want.field+`"`)
}

// callFor times a request whose answer must hold some text.
func (e *editor) callFor(method string, params object, want string) (time.Duration, error) {
	var answer json.RawMessage
	elapsed, err := e.call(method, params, &answer)
	if err == nil && !bytes.Contains(answer, []byte(want)) {
		err = fmt.Errorf("no %s in the answer: %s", want, answer)
	}
	return elapsed, err
}

type location struct {
	URI   string
	Range span
}

func definition(e *editor, round int) (time.Duration, error) {
	want, end := retarget(e, round)
	var answer json.RawMessage
	elapsed, err := e.call("textDocument/definition", e.cursor(end.shifted(-2)), &answer)
	if err != nil {
		return 0, err
	}
	if bytes.HasPrefix(answer, []byte("{")) { // LSP allows one location or a list.
		answer = fmt.Appendf(nil, "[%s]", answer)
	}
	var found []location
	if err := json.Unmarshal(answer, &found); err != nil {
		return 0, err
	}
	declared := e.program.marks[want.name]
	if !slices.Equal(found, []location{{e.uri(declared.path), declared.span(len(want.name))}}) {
		return 0, fmt.Errorf("want the name on line %d, got %s", declared.line+1, answer)
	}
	return elapsed, nil
}

func references(e *editor, _ int) (time.Duration, error) {
	params := with(e.cursor(e.program.marks["hubType"]), "context", object{"includeDeclaration": true})
	var found []location
	elapsed, err := e.call("textDocument/references", params, &found)
	if err != nil {
		return 0, err
	}
	return elapsed, e.checkHubTypeUses(found)
}

func rename(e *editor, _ int) (time.Duration, error) {
	type edits []struct{ Range span }
	var answer struct {
		Changes         map[string]edits
		DocumentChanges []struct {
			TextDocument struct{ URI string }
			Edits        edits
		}
	}
	elapsed, err := e.call("textDocument/rename", with(e.cursor(e.program.marks["hubType"]), "newName", "Request"), &answer)
	if err != nil {
		return 0, err
	}
	var found []location
	collect := func(uri string, list edits) {
		for _, edit := range list {
			found = append(found, location{uri, edit.Range})
		}
	}
	for uri, list := range answer.Changes {
		collect(uri, list)
	}
	for _, change := range answer.DocumentChanges {
		collect(change.TextDocument.URI, change.Edits)
	}
	return elapsed, e.checkHubTypeUses(found)
}

func (e *editor) checkHubTypeUses(found []location) error {
	distinct := map[location]bool{}
	for _, place := range found {
		distinct[place] = true
	}
	if want := e.program.count(hubType); len(found) != want || len(distinct) != want {
		return fmt.Errorf("got %d places (%d distinct), want %d", len(found), len(distinct), want)
	}
	return nil
}

// emptyRequest times a method that no server knows, so that refusing is all its work.
func emptyRequest(e *editor, _ int) (time.Duration, error) {
	elapsed, err := e.call("bench/empty", object{}, new(json.RawMessage))
	if errors.Is(err, errRefused) {
		err = nil
	}
	return elapsed, err
}
