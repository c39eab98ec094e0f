package main

import (
	"errors"
	"fmt"
	"time"
)

// A section is one table of the wide run, which measures touba-ls alone.
type section struct {
	name string
	run  func(*bench) error
}

var sections = []section{
	{"shapes", (*bench).timeShapes},
	{"requests", onLarge((*trial).timeRequests)},
	{"commands", onLarge((*trial).timeCommands)},
	{"growth", (*bench).timeGrowth},
	{"idle", onLarge((*trial).timeIdle)},
}

func onLarge(run func(*trial) error) func(*bench) error {
	return func(b *bench) error {
		p, err := b.writeProgram(touba, large)
		if err != nil {
			return err
		}
		t := &trial{bench: b, server: ours, program: p}
		defer t.close()
		return run(t)
	}
}

func (b *bench) timeShapes() error {
	b.table("Shapes", "Shape", "Lines", "Whole check", "Start to first diagnostic", "Keystroke")
	for _, s := range shapes {
		p, err := b.writeShape(s)
		if err != nil {
			return err
		}
		t := &trial{bench: b, server: ours, program: p}
		b.row(fmt.Sprintf(s.title, s.size), fmt.Sprint(p.lines()), b.cell(t.check()), b.cell(t.start()), b.cell(timeKeystroke(t)))
		t.close()
	}
	return nil
}

func (b *bench) timeGrowth() error {
	const proportional, level = 12, 1.5 // level leaves room for noise
	rows := []struct {
		title   string
		measure func(*trial) result
		limit   float64
		results []result
	}{
		{title: "Whole check, from cold", measure: (*trial).check, limit: proportional},
		{title: "Process start to first diagnostic", measure: (*trial).start, limit: proportional},
		{title: "Keystroke to fresh diagnostics", measure: timeKeystroke, limit: level},
		{title: "References of a hub type", measure: repeated(references), limit: proportional},
		{title: "Peak memory, MB", measure: (*trial).memory, limit: proportional},
	}
	// One tenfold check would use up the budget, and a single sample is too noisy to judge.
	patient := *b
	patient.budget *= 10
	var sawProgress bool
	for _, s := range []size{large, tenfold} {
		p, err := b.writeProgram(touba, s)
		if err != nil {
			return err
		}
		t := &trial{bench: &patient, server: ours, program: p}
		for i := range rows {
			rows[i].results = append(rows[i].results, rows[i].measure(t))
		}
		sawProgress = t.editor != nil && t.editor.sawProgress
		t.close()
	}
	b.table("Growth", "Operation", large.name, tenfold.name, "Growth", "At most", "Result")
	for _, row := range rows {
		before, after := row.results[0], row.results[1]
		growthCell, outcome := none, none
		if errors.Join(before.err, after.err) == nil {
			growth := after.median() / before.median()
			growthCell, outcome = figure(growth)+"x", verdict(growth <= row.limit)
		}
		b.row(row.title, b.cell(before), b.cell(after), growthCell, fmt.Sprintf("%gx", row.limit), outcome)
	}
	b.row("Progress is shown while the tenfold project loads", none, none, none, none, verdict(sawProgress))
	return nil
}

func (t *trial) timeIdle() error {
	const limit = 1.0 // The Go runtime's own timers cost less than this.
	r, outcome := single(t.idleCPU()), none
	if r.err == nil {
		outcome = verdict(r.median() <= limit)
	}
	t.table("Idle", "Server", "CPU, ms per second", "At most", "Result")
	t.row("With the large project loaded", t.cell(r), fmt.Sprint(limit), outcome)
	return nil
}

func (t *trial) idleCPU() (float64, error) {
	const rest, watch = time.Second, 3 * time.Second
	if err := t.open(); err != nil {
		return 0, err
	}
	pid := t.editor.process.Process.Pid
	time.Sleep(rest)
	before, err := cpuTime(pid)
	if err != nil {
		return 0, err
	}
	time.Sleep(watch)
	after, err := cpuTime(pid)
	if err != nil {
		return 0, err
	}
	// A server that has died is idle too.
	_, err = emptyRequest(t.editor, 0)
	return milliseconds(after-before) / watch.Seconds(), err
}
