package trace

import (
	"cmp"
	"fmt"
	"slices"
)

// maxRows bounds each list of a run: its tools, boundaries, refusals and failures.
const maxRows = 10_000

// replay builds a Run from its events, and keeps none of them.
type replay struct {
	tree
	summary Summary
	// started is set once the start of the run was seen.
	started bool
	// open are the faults that a later event may still add to.
	open   []*incident
	faults int

	tools      rows[Ref, Admission]
	results    rows[result, Crossing]
	refusals   rows[string, incident]
	failures   rows[string, incident]
	files      map[string]string
	unreadable int
}

type result struct {
	target Ref
	site   site
}

// rows is a bounded list with one row for each key, in the order of arrival.
type rows[K comparable, Row any] struct {
	list  []*Row
	index map[K]*Row
	cut   bool
}

// add returns the row of this key, which is fresh if there was none.
func (r *rows[K, Row]) add(k K, fresh *Row) *Row {
	if row := r.index[k]; row != nil {
		return row
	}
	if r.cut = len(r.list) >= maxRows; !r.cut {
		if r.index == nil {
			r.index = map[K]*Row{}
		}
		r.index[k], r.list = fresh, append(r.list, fresh)
	}
	return fresh
}

func newReplay(summary Summary) *replay {
	return &replay{tree: tree{top: &Call{Status: Unfinished}}, summary: summary, files: map[string]string{}}
}

// read takes the next event, as JSON.
func (r *replay) read(body []byte) {
	e := decodeEvent(body)
	if e == nil {
		r.unreadable++
		return
	}
	r.summary.advance(e)
	if site := e.site(); site.known() && len(r.files) < maxRows {
		r.files[site.owner.Module()] = site.file
	}
	at := r.place(e)
	switch e.Kind {
	case "run_started":
		r.started = true
		r.moveOn(r.top)
		if r.summary.Entry != "" {
			r.entry(r.summary.Entry).Status = Unfinished
		}
	case "run_completed":
		r.endSegment(e)
	case "call_started":
		r.startCall(at, e)
	case "call_completed":
		r.end(cmp.Or(r.starts.get(e.Payload.Start), at.running(e.Payload.Target)), Success)
	case "scope_exited", "parallel_branch_completed":
		r.end(at, e.status())
		// `stop` ends the whole run, and the callers write no end of their own.
		for caller := at; caller != nil && e.status() == Stopped; caller = caller.parent {
			r.end(caller, Stopped)
		}
	case "agent_capability_result_returned":
		if at.last != nil && at.last.Chosen {
			r.end(at.last, Success)
		}
	case "agent_decision_recorded", "agent_capability_selected":
		r.moveOn(at)
	case "tool_binding_authorized":
		r.admit(cmp.Or(e.Payload.Tool, at.Target), e.Payload.Capabilities)
	case "failure_detected":
		r.fail(at, e)
	case "fallback_selected":
		r.handle(at)
	default:
		if e.isRefusal() {
			r.refuse(at, e)
		}
	}
}

func (r *replay) startCall(at *Call, e *event) {
	if e.Payload.Target == "" {
		return
	}
	call := r.add(at, e.Payload.Target)
	if call.site = e.site(); call.site.known() {
		call.site.callee = call.Target
	}
	r.starts.put(e.ID, call)
	for _, fault := range r.open {
		if fault.Handled && fault.call.within(at) {
			fault.Fallback, call.Fallback = call.Target, true
		}
	}
	r.moveOn(at)
}

// end gives a call its status. The first one counts.
func (r *replay) end(call *Call, status Status) {
	if call == nil || call.Status != Unfinished {
		return
	}
	call.Status = status
	// The call over the branches of a `parallel` gives no result besides theirs.
	gave := status == Success && call.Target != "" && (call.branches == 0 || call.entered)
	if gave {
		site := call.statement()
		r.results.add(result{call.Target, site}, &Crossing{Target: call.Target, site: site}).Count++
	}
}

func (r *replay) admit(tool Ref, capabilities []word) {
	if tool == "" {
		return
	}
	admission := r.tools.add(tool, &Admission{Tool: tool})
	admission.Count++
	for _, capability := range capabilities {
		admission.Capabilities = include(admission.Capabilities, string(capability))
	}
}

func (r *replay) endSegment(e *event) {
	if reason := e.reason(); e.status() == Failure && isCode(reason) && len(r.open) > 0 {
		if last := r.open[len(r.open)-1]; last.code == "" && !last.Handled {
			last.code, last.raised = code(reason), true
		}
	}
	if e.status() == Failure {
		for _, fault := range r.open {
			if !fault.Handled {
				r.unwind(fault, r.top)
			}
		}
	}
	r.moveOn(r.top)
	r.end(r.top.last, e.status())
}

func (r *replay) finish() *Run {
	r.moveOn(r.top)
	run := &Run{
		Summary: r.summary, Calls: fold(r.top.Calls), Tools: r.tools.list, results: r.results.list, files: r.files,
		Refusals: inOrder(r.refusals.list), Failures: inOrder(r.failures.list),
	}
	if r.omitted > 0 {
		run.note("the tree leaves out %d calls: it holds at most %d, %d deep; all else covers the whole run", r.omitted, maxCalls, maxDepth)
	}
	if r.tools.cut || r.results.cut || r.refusals.cut || r.failures.cut {
		run.note("a list was cut at %d different entries", maxRows)
	}
	if r.unreadable > 0 {
		run.note("damaged events were skipped: %d", r.unreadable)
	}
	return run
}

func (r *Run) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// include adds the items that a short list lacks.
func include(list []string, items ...string) []string {
	const longest = 32
	for _, item := range items {
		if item != "" && len(list) < longest && !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
