package main

import (
	"fmt"
	"strings"
	"time"

	"touba-ls/grammar"
)

// timeParser gives the floor under every figure that reads a project.
func (b *bench) timeParser() error {
	p := generate(touba, oneFile, b.seed)
	var tree grammar.Tree
	r := b.sample(1, 1, func(int) (time.Duration, error) {
		start := time.Now()
		// As in touba-ls, each declaration is parsed alone, which is quicker than one big tree.
		for declaration := range strings.SplitAfterSeq(p.files[touba.path("hub")], "\n\n") {
			if err := tree.Parse(declaration); err != nil {
				return 0, err
			}
		}
		return time.Since(start), nil
	})
	if r.err != nil {
		return r.err
	}
	fmt.Fprintf(b.out, "\nFloor: on one core, tree-sitter parses %d lines in %s ms, or %s million lines a second.\n",
		p.lines(), r, figure(float64(p.lines())/r.median()/1000))
	return nil
}
