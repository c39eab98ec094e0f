package flow

import (
	"fmt"
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
)

// StepKind says what happens to content at a Step.
type StepKind uint8

// The kinds of step.
const (
	// Entered is where content comes in: a call to a source, a payload or a marked parameter.
	Entered StepKind = iota
	// Named gives it a local name.
	Named
	// Passed hands it to a parameter of Callee.
	Passed
	// Returned is a call that gives it back, or gives something made from it.
	Returned
)

// Step is a place on the way of external content.
type Step struct {
	diag.Location
	Kind StepKind
	// Name is that of the callee, the local or the payload.
	Name string
	// Role is a word or two on the callee, such as "network", "boundary" or "model".
	Role string
}

// String gives the step as a hover shows it.
func (s Step) String() string {
	if s.Role == "" {
		return s.Name
	}
	return s.Name + " (" + s.Role + ")"
}

func (s Step) note() diag.Note {
	format := [...]string{
		Entered: "external content enters through `%s`", Named: "it is in `%s`",
		Passed: "it is passed to `%s`", Returned: "it goes through `%s`",
	}[s.Kind]
	message := fmt.Sprintf(format, s.Name)
	if s.Role != "" {
		message += " (" + s.Role + ")"
	}
	return diag.Note{Location: s.Location, Message: message}
}

// mark is a place in a body that trails can pass.
type mark struct {
	span   source.Span
	name   string
	callee *node
}

// trail is one way by which a strand came, last step first. It names places by
// their number in a body, so it stays right when an edit only moves them.
type trail struct {
	previous *trail
	in       *node
	mark     int32
	kind     StepKind
	// inside is the way within the callee, for a step that is Returned.
	inside *trail
}

func (t *trail) equal(other *trail) bool {
	for ; t != other; t, other = t.previous, other.previous {
		if t == nil || other == nil || t.in != other.in || t.mark != other.mark || t.kind != other.kind || t.inside != other.inside {
			return false
		}
	}
	return true
}

// route is a trail through several bodies, last part first.
type route struct {
	previous *route
	trail    *trail
}

// A path is cut in the middle if it is longer than mostSteps. Looking inside calls
// could otherwise take exponential time, so it has a budget.
const (
	mostSteps  = 40
	mostInside = 200
)

// steps returns the route from its source on.
func (r *route) steps() []Step {
	w := stepWriter{budget: mostInside}
	for ; r != nil; r = r.previous {
		w.write(r.trail, r.previous == nil)
	}
	slices.Reverse(w.steps)
	if len(w.steps) > mostSteps {
		return slices.Delete(w.steps, mostSteps/2, len(w.steps)-mostSteps/2)
	}
	return w.steps
}

// stepWriter collects steps, last first.
type stepWriter struct {
	steps  []Step
	budget int
}

// write adds a trail. If it holds the source, that is found whatever the budget.
func (w *stepWriter) write(t *trail, holdsSource bool) {
	for ; t != nil; t = t.previous {
		place := t.in.body.marks[t.mark]
		step := Step{Location: t.in.symbol.At(place.span), Kind: t.kind, Name: place.name}
		first := holdsSource && t.previous == nil
		if callee := place.callee; callee != nil && t.kind != Passed {
			step.Role = callee.traits.role()
			if first && t.inside == nil {
				step.Kind, step.Role = Entered, callee.sourceRole()
			}
		}
		w.steps = append(w.steps, step)
		if w.budget--; first || w.budget > 0 {
			w.write(t.inside, first)
		}
	}
}

func notes(steps []Step) []diag.Note {
	list := make([]diag.Note, len(steps))
	for i, step := range steps {
		list[i] = step.note()
	}
	return list
}
