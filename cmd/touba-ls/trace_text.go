package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"touba-ls/checker/source"
	"touba-ls/checker/trace"
)

// listedRuns is how many of the latest runs the text shows.
const listedRuns = 20

func writeRuns(out io.Writer, runs []trace.Summary) {
	writeSection(out, "RUNS", runs[:min(len(runs), listedRuns)], len(runs), func(w io.Writer, run trace.Summary) {
		when := "-"
		if !run.Time.IsZero() {
			when = run.Time.Format(time.RFC3339)
		}
		fmt.Fprintf(w, "  %s\t%s\t%s\t%s\n", run.ID, when, run.Entry, runOutcome(run))
	})
	if older := len(runs) - listedRuns; older > 0 {
		fmt.Fprintf(out, "  and %d older; --format json lists them all\n", older)
	}
}

func runOutcome(run trace.Summary) string {
	text := string(run.Status)
	if run.Reason != "" && run.Status != trace.Success {
		text += " (" + run.Reason + ")"
	}
	if run.Segments > 1 {
		text += fmt.Sprintf(", in %d segments", run.Segments)
	}
	return text
}

func writeRun(out io.Writer, run *trace.Run) {
	summary := run.Summary
	if summary.Status == trace.Failure && len(run.Refusals)+len(run.Failures) > 0 {
		summary.Reason = "" // The lists below give the code, with its place.
	}
	fmt.Fprintf(out, "\nRUN %s: %s\n", run.ID, runOutcome(summary))
	table := newTable(out)
	for _, call := range run.Calls {
		writeCall(table, call, "  ", "  ")
	}
	_ = table.Flush()

	fmt.Fprintln(out)
	writeSection(out, "BOUNDARIES CROSSED", run.Boundaries, len(run.Boundaries), func(w io.Writer, crossing *trace.Crossing) {
		writeRow(w, "  "+string(crossing.Target)+times(crossing.Count), placeText(crossing.Source))
	})
	admitted := 0
	for _, tool := range run.Tools {
		admitted += tool.Count
	}
	fmt.Fprintln(out)
	writeSection(out, "TOOL CALLS ADMITTED", run.Tools, admitted, func(w io.Writer, tool *trace.Admission) {
		writeRow(w, "  "+string(tool.Tool)+times(tool.Count), strings.Join(tool.Capabilities, ", "))
	})
	fmt.Fprintln(out)
	writeSection(out, "REFUSALS", run.Refusals, len(run.Refusals), writeFault)
	if len(run.Failures) > 0 {
		fmt.Fprintln(out)
		writeSection(out, "OTHER FAILURES", run.Failures, len(run.Failures), writeFault)
	}
	for _, note := range run.Notes {
		fmt.Fprintf(out, "\nnote: %s\n", note)
	}
}

// writeCall starts the call's own line with lead, and those under it with indent.
func writeCall(w io.Writer, call *trace.Call, lead, indent string) {
	text := call.Target.Kind() + " " + call.Target.Name()
	switch {
	case call.Branch > 0:
		text = fmt.Sprint("branch ", call.Branch)
	case call.Target == "":
		text = "a call that started earlier"
	case call.Chosen:
		text += ", chosen by the agent"
	case call.Fallback:
		text += ", as the fallback"
	}
	text += times(call.Count)
	if call.Status != trace.Success {
		text += " [" + string(call.Status) + "]"
	}
	writeRow(w, lead+text, placeText(call.Source))
	for i, child := range call.Calls {
		if i < len(call.Calls)-1 {
			writeCall(w, child, indent+"├─ ", indent+"│  ")
		} else {
			writeCall(w, child, indent+"└─ ", indent+"   ")
		}
	}
}

func writeFault(w io.Writer, fault *trace.Fault) {
	fmt.Fprintf(w, "  %s: %s\n", fault.Code, fault.Describe())
	place := fault.Source
	if place == nil {
		return
	}
	text := source.Printable(place.Text)
	switch place.Match {
	case trace.AtDeclaration:
		text += " (the declaration: the statement has moved, or was not recorded)"
	case trace.AsRecorded:
		text = "(as recorded: the source was not found)"
	}
	fmt.Fprintf(w, "    --> %s  %s\n", placeText(place), text)
}

func writeSection[Row any](out io.Writer, title string, rows []Row, count int, write func(io.Writer, Row)) {
	fmt.Fprintf(out, "%s (%d)\n", title, count)
	table := newTable(out)
	for _, row := range rows {
		write(table, row)
	}
	_ = table.Flush()
}

func newTable(out io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(out, 0, 0, 2, ' ', 0) }

func writeRow(w io.Writer, left, right string) {
	fmt.Fprintln(w, strings.TrimSuffix(left+"\t"+right, "\t"))
}

func placeText(place *trace.Place) string {
	if place == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d", source.Printable(place.Path), place.Line)
}

func times(count int) string {
	if count == 1 {
		return ""
	}
	return fmt.Sprintf(" (%d times)", count)
}
