package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"time"
)

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

func (m mark) position() position { return position{m.line, m.column} }

func (m mark) span(length int) span { return span{m.position(), m.shifted(length).position()} }

// An editor is a session with one server on one program.
type editor struct {
	*client
	server   *server
	program  *program
	versions map[string]int // of the open files
	// diagnostics is the latest list that keepDiagnostics took.
	diagnostics json.RawMessage
}

func capabilities(s *server) object {
	textDocument := object{
		"publishDiagnostics": object{"versionSupport": true, "relatedInformation": true},
		"hover":              object{"contentFormat": []string{"markdown"}},
		"completion":         object{"completionItem": object{"snippetSupport": true}},
		"documentSymbol":     object{"hierarchicalDocumentSymbolSupport": true},
		"codeAction":         object{"codeActionLiteralSupport": object{"codeActionKind": object{"valueSet": []string{"quickfix", "refactor", "source"}}}},
	}
	if s.pulls {
		textDocument["diagnostic"] = object{}
	}
	return object{
		"textDocument": textDocument,
		"window":       object{"workDoneProgress": true},
		"workspace":    object{"workspaceFolders": true, "didChangeWatchedFiles": object{"dynamicRegistration": true}},
	}
}

// launch starts a server, opens the file of the keystroke with its error typed
// in, and gives the time from the process's start to that error.
func (b *bench) launch(s *server, p *program) (*editor, time.Duration, error) {
	at := p.marks["keystroke"]
	text := p.textWith(at, typo)
	process := b.command(s, p, filepath.Join(b.dir, "cache"), s.serve...)
	start := time.Now()
	c, err := startClient(process, b.timeout)
	if err != nil {
		return nil, 0, err
	}
	e := &editor{client: c, server: s, program: p, versions: map[string]int{}}
	_, err = e.call("initialize", object{
		"processId":             os.Getpid(),
		"rootUri":               e.uri(""),
		"workspaceFolders":      []object{{"uri": e.uri(""), "name": "app"}},
		"capabilities":          capabilities(s),
		"initializationOptions": s.options,
	}, new(json.RawMessage))
	if err == nil {
		e.notify("initialized", object{})
		e.open(at.path, text)
		_, err = e.awaitDiagnostics(at, 1)
	}
	if err != nil {
		e.close()
		return nil, 0, err
	}
	return e, e.received.Sub(start), nil
}

// openEditor gives a session on the program as generated, at rest.
func (b *bench) openEditor(s *server, p *program) (*editor, error) {
	e, _, err := b.launch(s, p)
	if err != nil {
		return nil, err
	}
	at := p.marks["keystroke"]
	e.replace(at, typo, "")
	if _, err = e.awaitDiagnostics(at, 0); err == nil {
		if hub, ok := p.marks["signature"]; ok && hub.path != at.path {
			e.open(hub.path, p.files[hub.path])
		}
		err = e.settle()
	}
	if err != nil {
		e.close()
		return nil, err
	}
	return e, nil
}

func (e *editor) uri(path string) string {
	return (&url.URL{Scheme: "file", Path: filepath.Join(e.program.dir, path)}).String()
}

func (e *editor) document(path string) object {
	return object{"textDocument": object{"uri": e.uri(path)}}
}

func (e *editor) cursor(at mark) object {
	return with(e.document(at.path), "position", at.position())
}

func with(params object, key string, value any) object {
	params[key] = value
	return params
}

func (e *editor) open(path, text string) {
	e.versions[path] = 1
	e.notify("textDocument/didOpen", object{"textDocument": object{
		"uri": e.uri(path), "languageId": e.program.language.id, "version": 1, "text": text,
	}})
}

func (e *editor) replace(at mark, old, text string) {
	e.versions[at.path]++
	e.notify("textDocument/didChange", object{
		"textDocument":   object{"uri": e.uri(at.path), "version": e.versions[at.path]},
		"contentChanges": []object{{"range": at.span(len(old)), "text": text}},
	})
}

// toggle makes an edit in even rounds and undoes it in odd ones. It reports
// whether the edit now stands.
func (e *editor) toggle(round int, at mark, old, text string) bool {
	if round%2 == 1 {
		old, text = text, old
	}
	e.replace(at, old, text)
	return round%2 == 0
}

// awaitDiagnostics sends the queued edits, and times the diagnostics of a
// mark's file. They must hold so many added errors, one of them at the mark.
func (e *editor) awaitDiagnostics(at mark, added int) (time.Duration, error) {
	if e.server.pulls {
		var report struct{ Items json.RawMessage }
		elapsed, err := e.call("textDocument/diagnostic", e.document(at.path), &report)
		if err != nil {
			return 0, err
		}
		return elapsed, e.judge(report.Items, at, added)
	}
	sent, err := e.flush()
	if err != nil {
		return 0, err
	}
	var wrong error
	for {
		list, err := e.nextDiagnostics(at.path)
		if err != nil {
			return 0, errors.Join(err, wrong)
		}
		// A peer may publish in stages. Our first word must be right.
		if wrong = e.judge(list, at, added); wrong == nil || e.server == ours {
			return e.received.Sub(sent), wrong
		}
	}
}

// nextDiagnostics reads on to the next list pushed for a file's current version.
func (e *editor) nextDiagnostics(path string) (json.RawMessage, error) {
	for {
		m, err := e.read()
		if err != nil {
			return nil, fmt.Errorf("diagnostics: %w", err)
		}
		if m.Method != "textDocument/publishDiagnostics" {
			continue
		}
		var published struct {
			URI         string
			Version     int
			Diagnostics json.RawMessage
		}
		if err := json.Unmarshal(m.Params, &published); err != nil {
			return nil, err
		}
		if published.Version == e.versions[path] && published.URI == e.uri(path) {
			return published.Diagnostics, nil
		}
	}
}

func (e *editor) judge(list json.RawMessage, at mark, added int) error {
	type diagnostic struct {
		Range    span
		Severity int
	}
	var found []diagnostic
	if err := json.Unmarshal(list, &found); err != nil {
		return err
	}
	const severityError, severityWarning = 1, 2
	found = slices.DeleteFunc(found, func(d diagnostic) bool { return d.Severity > severityWarning })
	atMark := slices.ContainsFunc(found, func(d diagnostic) bool {
		return d.Severity == severityError && d.Range.Start.Line == at.line
	})
	if want := e.program.errors + added; len(found) != want || atMark != (added > 0) {
		return fmt.Errorf("got %d errors and warnings, want %d with %d new around line %d: %s", len(found), want, added, at.line+1, list)
	}
	return nil
}
