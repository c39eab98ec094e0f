package main

import (
	"fmt"
	"time"

	"touba-ls/grammar"
)

// timeParser gives the floor under every figure that reads a project.
func (b *bench) timeParser() error {
	p := generate(touba, oneFile, b.seed)
	var tree grammar.Tree
	r := b.sample(1, 1, func(int) (time.Duration, error) {
		start := time.Now()
		err := tree.Parse(p.files[touba.path("hub")])
		return time.Since(start), err
	})
	if r.err != nil {
		return r.err
	}
	fmt.Fprintf(b.out, "\nFloor: on one core, tree-sitter parses %d lines in %s ms, or %s million lines a second.\n",
		p.lines(), r, figure(float64(p.lines())/r.median()/1000))
	return nil
}
