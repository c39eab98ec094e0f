package trace

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"

	"touba-ls/checker/source"
)

// Trace is an open store or document. It is not safe for concurrent use.
type Trace struct {
	// Runs has the latest first.
	Runs   []Summary
	origin origin
}

// origin is what a Trace reads from.
type origin interface {
	run(Summary) (*Run, error)
	Close() error
}

// Open reads the list of runs of a SQLite store or a JSON trace, whatever the
// file's name. The context also bounds later reads.
func Open(ctx context.Context, path string) (*Trace, error) {
	if err := source.RefusePrivate(path); err != nil {
		return nil, err
	}
	target, err := source.Vet(path, math.MaxInt64)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(target)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	head := make([]byte, sqliteHeaderSize)
	size, err := file.ReadAt(head, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	var trace *Trace
	if head = head[:size]; isSQLite(head) {
		trace, err = openStore(ctx, target, head)
	} else {
		trace, err = Decode(file)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: path, Err: err}
	}
	return trace, nil
}

// Run reads the run with this id, given as it was recorded or as it is shown.
func (t *Trace) Run(id string) (*Run, error) {
	shown := shownID(id)
	index := slices.IndexFunc(t.Runs, func(s Summary) bool { return s.ID == shown })
	if index < 0 {
		return nil, fmt.Errorf("the trace has no run `%s`", shown)
	}
	return t.origin.run(t.Runs[index])
}

// Close releases the file.
func (t *Trace) Close() error { return t.origin.Close() }
