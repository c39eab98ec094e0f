// Package trace reads what Touba's runtime recorded of a run, and ties it to the
// sources. It knows nothing of terminals or editors.
//
// A trace can quote a user, a model or a handler. Only the fields that event
// lists are ever decoded, each through a check of its shape, and no error
// repeats a byte of the file.
package trace

import "time"

// Status says how a run or a call ended.
type Status string

// The statuses. The first four are the runtime's own.
const (
	Success   Status = "success"
	Failure   Status = "failure"
	Stopped   Status = "stopped"
	Cancelled Status = "cancelled"
	Refused   Status = "refused"
	// Unfinished has no recorded end: it is running, paused or was interrupted.
	Unfinished Status = "unfinished"
)

// Summary is a line of the list of runs.
type Summary struct {
	// ID is the run's id or, if that is not a plain word, a stand-in for it.
	ID     string `json:"id"`
	Entry  Ref    `json:"entry,omitempty"`
	Status Status `json:"status"`
	// Reason is an error code, or a word such as `human_approval_pending`.
	Reason string `json:"reason,omitempty"`
	// Time is that of the last event.
	Time time.Time `json:"time,omitzero"`
	// Segments counts the stretches between pauses.
	Segments int `json:"segments"`
}

// Run is all that we show of one run.
type Run struct {
	Summary
	Calls []*Call `json:"calls"`
	// Boundaries is empty until Locate has seen the sources.
	Boundaries []*Crossing  `json:"boundaries"`
	Tools      []*Admission `json:"tools"`
	Refusals   []*Fault     `json:"refusals"`
	// Failures are the faults that are not a matter of authority.
	Failures []*Fault `json:"failures"`
	// Notes say what the rest leaves out.
	Notes []string `json:"notes"`

	// results are the calls that gave a result, and so may have crossed a boundary.
	results []*Crossing
	// files gives the recorded path of each module, which may be any text.
	files map[string]string
}

// Call is a node of the tree: a call, or a branch of a `parallel`.
type Call struct {
	// Target is empty for a branch, which has a number from 1, and for a caller
	// that a page leaves out.
	Target Ref    `json:"target,omitempty"`
	Branch int    `json:"branch,omitzero"`
	Status Status `json:"status"`
	// Code is that of the fault that arose here.
	Code string `json:"code,omitempty"`
	// Chosen is set if an agent picked the target, and Fallback if `on failure` did.
	Chosen   bool `json:"chosen,omitzero"`
	Fallback bool `json:"fallback,omitzero"`
	// Count is above 1 where the same call was made several times in a row.
	Count  int     `json:"count"`
	Source *Place  `json:"source,omitempty"`
	Calls  []*Call `json:"calls,omitempty"`

	site   site
	growth `json:"-"`
}

// Crossing is a statement at which a named boundary gave its result.
type Crossing struct {
	Target Ref    `json:"target"`
	Count  int    `json:"count"`
	Source *Place `json:"source,omitempty"`

	site site
}

// Admission is a tool that the runtime let run.
type Admission struct {
	Tool         Ref      `json:"tool"`
	Count        int      `json:"count"`
	Capabilities []string `json:"capabilities"`
}

// Fault is one refusal or failure, merged from all the events that tell of it.
type Fault struct {
	// Code is the runtime's error code or, if it gave none, the kind of the event.
	Code   string `json:"code"`
	Target Ref    `json:"target,omitempty"`
	Caller Ref    `json:"caller,omitempty"`
	// Details are phrases such as `secret MAIL_KEY` and `max_tool_calls 3`.
	Details []string `json:"details"`
	Handled bool     `json:"handled"`
	// Fallback is what ran instead, if it is known.
	Fallback Ref `json:"fallback,omitempty"`
	// Count is above 1 where the same thing happened again, as in a loop.
	Count  int    `json:"count"`
	Source *Place `json:"source,omitempty"`

	site site
	// choice is what a model asked for and was refused. The model wrote it, so it
	// is shown only if the sources declare it.
	choice Ref
}

// site is where a statement was when the program was compiled.
type site struct {
	file string
	// line and column count from 0, and the column in bytes.
	line, column int
	owner        Ref
	// callee is empty if the statement is not known to be a call.
	callee Ref
}

func (s site) known() bool { return s.owner != "" }
