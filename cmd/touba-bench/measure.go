package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"
)

// sample takes up to b.rounds samples, fewer once b.budget is spent, after
// warmUps untimed ones. It stops only after a whole number of strides.
func (b *bench) sample(warmUps, stride int, take func(round int) (time.Duration, error)) result {
	var r result
	start := time.Now()
	for round := 0; ; round++ {
		if round == warmUps {
			start = time.Now()
		}
		elapsed, err := take(round)
		if err != nil {
			return result{err: err}
		}
		if round < warmUps {
			continue
		}
		r.samples = append(r.samples, milliseconds(elapsed))
		if n := len(r.samples); n%stride == 0 && (n >= b.rounds || time.Since(start) > b.budget) {
			return r
		}
	}
}

// A trial measures one server on one program. Its steps share a session,
// which is opened on demand, and anew after a failure has left it in doubt.
type trial struct {
	*bench
	server  *server
	program *program
	editor  *editor
	openErr error
}

func (t *trial) open() error {
	if t.editor == nil && t.openErr == nil {
		t.editor, t.openErr = t.openEditor(t.server, t.program)
	}
	return t.openErr
}

func (t *trial) close() {
	if t.editor != nil {
		t.editor.close()
		t.editor = nil
	}
}

// repeat samples a step in pairs of rounds, which leaves the text as it was.
func (t *trial) repeat(take step) result {
	if err := t.open(); err != nil {
		return result{err: err}
	}
	r := t.sample(2, 2, func(round int) (time.Duration, error) {
		elapsed, err := take(t.editor, round)
		if err != nil {
			return 0, err
		}
		return elapsed, t.editor.settle()
	})
	if r.err != nil {
		t.close()
	}
	return r
}

func repeated(take step) func(*trial) result {
	return func(t *trial) result { return t.repeat(take) }
}

// onNewText is repeated for a step that edits a mark's file. An untimed comment
// comes first, since typing gives text that a server has not seen, whereas a
// bare toggle would be answered from a cache of contents.
func onNewText(markName string, take step) func(*trial) result {
	return repeated(func(e *editor, round int) (time.Duration, error) {
		e.replace(e.program.end(e.program.marks[markName].path), "", e.program.language.comment+" note\n")
		if err := e.settle(); err != nil {
			return 0, err
		}
		return take(e, round)
	})
}

func (t *trial) memory() result {
	if err := t.open(); err != nil {
		return result{err: err}
	}
	return single(peakMegabytes(t.editor.process.Process.Pid))
}

func (t *trial) start() result {
	return t.sample(1, 1, func(int) (time.Duration, error) {
		e, elapsed, err := t.launch(t.server, t.program)
		if err == nil {
			e.close()
		}
		return elapsed, err
	})
}

// check times a whole check that must find the one planted error.
func (t *trial) check() result {
	at := t.program.marks["keystroke"]
	args := t.server.check
	if t.server.program == "gopls" {
		// gopls loads the whole module, but reports only on the files named.
		args = append(slices.Clone(args), at.path)
	}
	place := regexp.MustCompile(fmt.Sprintf(`%s[:(]%d\b`, regexp.QuoteMeta(path.Base(at.path)), at.line+1))
	return t.runPlanted(typo, args, func(output string, _ int) bool {
		return place.MatchString(output) && t.namesOnly(output, at.path)
	})
}

// namesOnly reports whether output names a source file, and no other.
func (t *trial) namesOnly(output, file string) bool {
	count := strings.Count(output, path.Base(file))
	return count > 0 && count == strings.Count(output, t.program.language.extension)
}

// runPlanted is run, with some text saved at the keystroke mark meanwhile.
func (t *trial) runPlanted(typed string, args []string, right func(output string, status int) bool) result {
	p, at := t.program, t.program.marks["keystroke"]
	if err := p.writeFile(at.path, p.textWith(at, typed)); err != nil {
		return result{err: err}
	}
	r := t.run(args, right)
	r.err = errors.Join(r.err, p.writeFile(at.path, p.files[at.path]))
	return r
}

// run times a command from start to exit, each time with an empty disk cache.
func (t *trial) run(args []string, right func(output string, status int) bool) result {
	return t.sample(0, 1, func(int) (time.Duration, error) {
		cache, err := os.MkdirTemp(t.dir, "cache")
		if err != nil {
			return 0, err
		}
		var output bytes.Buffer
		command := t.command(t.server, t.program, cache, args...)
		command.Stdout, command.Stderr = &output, &output
		start := time.Now()
		if err := command.Start(); err != nil {
			return 0, err
		}
		watchdog := time.AfterFunc(t.timeout, func() { _ = command.Process.Kill() })
		_ = command.Wait() // The status is judged below.
		elapsed := time.Since(start)
		if !watchdog.Stop() {
			return 0, fmt.Errorf("still running after %v", t.timeout)
		}
		if status := command.ProcessState.ExitCode(); status < 0 || !right(output.String(), status) {
			return 0, fmt.Errorf("wrong output or exit status (%d): %s", status, &output)
		}
		return elapsed, nil
	})
}
