package trace

import (
	"cmp"
	"fmt"
	"slices"
)

// maxOpen bounds the faults that wait at once, as in the branches of a `parallel`.
const maxOpen = 256

// incident is a fault while its events arrive. The runtime tells of one refusal
// with events of its own, then a `failure_detected` in each caller that it
// passes through, then perhaps a `fallback_selected`.
type incident struct {
	Fault
	call  *Call
	order int
	// kind is that of the first event.
	kind word
	code code
	// refused sets a refusal apart from another failure.
	refused bool
	// raised is set once a `failure_detected` has told of it.
	raised bool
}

// refuse takes an event that is itself a refusal.
func (r *replay) refuse(at *Call, e *event) {
	fault := r.latest(func(f *incident) bool {
		sameCause := f.kind == e.Kind || f.kind.has("budget") && e.Kind.has("budget") || f.Target != "" && f.Target == e.target()
		return !f.raised && f.near(at) && sameCause && agree(f.Target, e.target()) && agree(f.code, e.code())
	})
	if fault == nil {
		fault = r.begin(at, e)
	}
	fault.refused = true
	fault.absorb(e)
	// A person's decision raises no error, so none that follows belongs to it.
	if e.Kind == "human_approval_rejected" {
		r.closeIf(func(f *incident) bool { return f == fault })
	}
}

// fail takes a `failure_detected`: the code of a refusal just told of, an error
// on its way up, or a new fault.
func (r *replay) fail(at *Call, e *event) {
	about := func(f *incident) bool {
		return !f.Handled && f.near(at) && agree(f.code, e.code()) &&
			(e.refusesChoice() || f.Target.Kind() != "tool" || agree(f.Target, e.Payload.Tool))
	}
	fault := r.latest(func(f *incident) bool { return !f.raised && about(f) })
	if fault == nil {
		if r.latest(about) != nil {
			return
		}
		fault = r.begin(at, e)
	}
	fault.raised = true
	fault.refused = fault.refused || e.Payload.Family == "authority"
	fault.absorb(e)
}

// handle takes a `fallback_selected`, which ends every error under that call.
func (r *replay) handle(at *Call) {
	if at == r.top && len(r.open) > 0 {
		// The event names no call, so the nearest caller stands for it.
		at = cmp.Or(r.open[len(r.open)-1].call.parent, at)
	}
	for _, fault := range r.open {
		if !fault.Handled && fault.call.within(at) {
			fault.Handled, fault.raised = true, true
			r.unwind(fault, at)
		}
	}
}

// unwind fails the calls that an error left on its way up to stop.
func (r *replay) unwind(fault *incident, stop *Call) {
	if fault.call == stop || !fault.raised {
		return
	}
	for call := fault.call.parent; call != stop; call = call.parent {
		r.end(call, Failure)
	}
}

// moveOn closes the faults under a call that has gone on to other work.
func (r *replay) moveOn(at *Call) {
	r.closeIf(func(f *incident) bool { return f.call.within(at) || !f.raised && at.within(f.call) })
}

func (r *replay) begin(at *Call, e *event) *incident {
	if len(r.open) >= maxOpen {
		oldest := r.open[0]
		r.closeIf(func(f *incident) bool { return f == oldest })
	}
	r.faults++
	fault := &incident{call: r.subject(at, e), order: r.faults, kind: e.Kind}
	fault.Target, fault.site = cmp.Or(e.target(), fault.call.enclosing()), fault.call.statement()
	if own := e.site(); own.known() && (own.owner != fault.site.owner || own.line != fault.site.line) {
		fault.site = own
	}
	if parent := fault.call.parent; parent != nil {
		fault.Caller = parent.enclosing()
	}
	r.open = append(r.open, fault)
	return fault
}

// subject returns the call that a fault is about. One that was refused before it
// could start is added to the tree.
func (r *replay) subject(at *Call, e *event) *Call {
	target := e.target()
	if call := at.running(target); call != nil {
		return call
	}
	if target == "" || e.refusesChoice() {
		return at
	}
	for caller := at; caller != nil; caller = caller.parent {
		if caller.Target == target {
			return caller
		}
	}
	call := r.add(at, target)
	call.Chosen = at.Target.Kind() == "agent"
	if call.site = e.site(); call.site.known() {
		call.site.callee = target
	}
	return call
}

func (f *incident) absorb(e *event) {
	f.code = cmp.Or(f.code, e.code())
	f.Details = include(f.Details, e.details()...)
	if e.refusesChoice() {
		f.choice = cmp.Or(f.choice, e.Payload.Selected)
	}
	if f.Caller == "" && e.Payload.Caller != f.Target {
		f.Caller = e.Payload.Caller
	}
}

// near reports whether the fault and a call lie on one line of descent, and so
// not in two branches of a `parallel`.
func (f *incident) near(at *Call) bool { return f.call.within(at) || at.within(f.call) }

func (r *replay) latest(matches func(*incident) bool) *incident {
	for _, fault := range slices.Backward(r.open) {
		if matches(fault) {
			return fault
		}
	}
	return nil
}

func (r *replay) closeIf(done func(*incident) bool) {
	r.open = slices.DeleteFunc(r.open, func(f *incident) bool {
		if !done(f) {
			return false
		}
		r.record(f)
		return true
	})
}

// record marks a closed fault in the tree, and counts it with its repeats.
func (r *replay) record(f *incident) {
	f.Code = cmp.Or(string(f.code), string(f.kind))
	list, status := &r.failures, Failure
	if f.refused {
		list, status = &r.refusals, Refused
	}
	// A call that has entered its body can outlive a refusal, as an agent does when it chooses again.
	if f.code != "" && f.call.Status != Success && (f.raised || !f.call.entered) {
		f.call.Status, f.call.Code = status, f.Code
	}
	f.call = nil
	list.add(fmt.Sprint(f.Fault), f).Count++
}

func inOrder(incidents []*incident) []*Fault {
	slices.SortFunc(incidents, func(a, b *incident) int { return cmp.Compare(a.order, b.order) })
	faults := make([]*Fault, len(incidents))
	for i, incident := range incidents {
		faults[i] = &incident.Fault
	}
	return faults
}

// agree reports whether two values can describe one thing: equal, or one unknown.
func agree[T ~string](a, b T) bool { return a == b || a == "" || b == "" }
