package main

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// An operation is a row of the race.
type operation struct {
	name, title string
	measure     func(*trial) result
	target      float64          // for the best peer's figure divided by ours; 0 is none
	targetAt    map[size]float64 // where it differs
}

var timeKeystroke = onNewText("keystroke", keystroke)

// operations is in the order of measurement: those that start processes come
// before the shared session opens, and its peak memory is read last.
var operations = []operation{
	{"check", "Whole check, from cold", (*trial).check, 2, map[size]float64{large: 3}},
	{"start", "Process start to first diagnostic", (*trial).start, 2, map[size]float64{large: 4}},
	{"empty", "Floor: an empty request", repeated(emptyRequest), 0, nil},
	{"keystroke", "Keystroke to fresh diagnostics", timeKeystroke, 4, map[size]float64{oneFile: 10}},
	{"hover", "Edit, then hover", onNewText("cursor", hover), 3, nil},
	{"completion", "Edit, then completion", onNewText("cursor", completion), 3, nil},
	{"definition", "Edit, then definition", onNewText("cursor", definition), 3, nil},
	{"references", "References of a hub type", repeated(references), 2, nil},
	{"rename", "Rename of a hub type", repeated(rename), 2, nil},
	{"hub", "Hub signature edit to a dependent's diagnostics", onNewText("signature", hubEdit), 3, nil},
	{"memory", "Peak memory, MB", (*trial).memory, 2, nil},
}

// An entry is one server's result in a row.
type entry struct {
	server *server
	result
}

// turns is how often each server is measured on one operation. They alternate, so
// that a slow spell of the machine does not fall on one of them.
const turns = 3

// share returns the settings for one of n turns.
func (b *bench) share(n int) *bench {
	part := *b
	part.rounds, part.budget = (b.rounds+n-1)/n, b.budget/time.Duration(n)
	return &part
}

func takeTurns(trials []*trial, op operation) []entry {
	trials = slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool { return !t.server.entersFor(op) })
	entries := make([]entry, len(trials))
	for range turns {
		for i, t := range trials {
			if e := &entries[i]; e.err == nil {
				r := op.measure(t)
				*e = entry{t.server, result{append(e.samples, r.samples...), r.err}}
			}
		}
	}
	return entries
}

func (b *bench) race(chosenSizes []size, chosenOperations []operation, chosenServers []*server) error {
	for _, s := range chosenSizes {
		programs := map[*language]*program{}
		var lines []string
		var trials []*trial
		for _, contender := range chosenServers {
			lang := contender.language
			if programs[lang] == nil {
				p, err := b.writeProgram(lang, s)
				if err != nil {
					return err
				}
				programs[lang] = p
				lines = append(lines, fmt.Sprintf("%d lines of %s", p.lines(), lang.id))
			}
			trials = append(trials, &trial{bench: b.share(turns), server: contender, program: programs[lang]})
		}
		rows := make([][]entry, len(chosenOperations))
		for i, op := range chosenOperations {
			fmt.Fprintf(b.log, "%s: %s\n", s.name, op.name)
			rows[i] = takeTurns(trials, op)
		}
		for _, t := range trials {
			t.close()
		}
		b.table(s.name+": "+strings.Join(lines, ", "),
			"Operation", "touba-ls", "Best for Go", "tsc", "Best peer ÷ ours", "Target", "Result")
		for i, op := range chosenOperations {
			b.raceRow(op, s, rows[i])
		}
	}
	return b.timeParser()
}

func (b *bench) raceRow(op operation, s size, entries []entry) {
	cells := []string{op.title}
	for _, lang := range languages {
		cell := none
		if e, ok := best(entries, lang); ok {
			cell = e.String()
			if lang == golang {
				cell += ", " + e.server.name
			}
		}
		cells = append(cells, cell)
	}
	target := op.target
	if special, ok := op.targetAt[s]; ok {
		target = special
	}
	ratioCell, targetCell, outcome := none, none, none
	if target > 0 {
		targetCell = fmt.Sprintf("%gx", target)
		our, haveOurs := best(entries, touba)
		if peer, ok := best(entries, golang, typescript); ok && haveOurs {
			ratio := peer.median() / our.median()
			ratioCell, outcome = figure(ratio)+"x", verdict(ratio >= target)
		}
	}
	var failures []string
	for _, e := range entries {
		if e.err != nil {
			failures = append(failures, e.server.name+" "+b.failure(e.err))
		}
	}
	if failures != nil {
		outcome = strings.Join(failures, "; ")
	}
	b.row(append(cells, ratioCell, targetCell, outcome)...)
}

// best gives the lowest median among the right answers in some languages.
func best(entries []entry, among ...*language) (winner entry, found bool) {
	for _, e := range entries {
		if e.err == nil && slices.Contains(among, e.server.language) && (!found || e.median() < winner.median()) {
			winner, found = e, true
		}
	}
	return winner, found
}
