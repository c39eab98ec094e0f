package trace

import (
	"cmp"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// header is a trace document without its events.
type header struct {
	Protocol key `json:"trace_protocol_version"`
	Run      struct {
		ID        key  `json:"run_id"`
		Entry     Ref  `json:"entry_ref"`
		Admission word `json:"admission"`
	} `json:"run"`
}

// event is the allow-list: a field that is not here is never decoded.
type event struct {
	Kind word    `json:"kind"`
	ID   key     `json:"event_id"`
	Time instant `json:"observed_at"`
	AIR  struct {
		Owner  Ref `json:"owner_ref"`
		Source struct {
			File   key    `json:"source_id"`
			Line   number `json:"start_line"`
			Column number `json:"start_column"`
		} `json:"source_ref"`
	} `json:"air_ref"`
	Payload payload `json:"payload"`
}

type payload struct {
	Context struct {
		Span   key `json:"span_id"`
		Parent key `json:"parent_span_id"`
		Call   key `json:"call_event_id"`
		Target Ref `json:"target_ref"`
		lane
	} `json:"trace_context"`
	lane
	Start key `json:"call_started_event_id"`

	Target   Ref `json:"target_ref"`
	Tool     Ref `json:"tool_ref"`
	Agent    Ref `json:"agent_ref"`
	Trigger  Ref `json:"trigger_ref"`
	Caller   Ref `json:"caller_ref"`
	Selected Ref `json:"selected_ref"`

	Status word `json:"status"`
	// Reason is a model's own text on some kinds of event: see (*event).reason.
	Reason        outcome `json:"reason"`
	Family        word    `json:"failure_family"`
	Code          code    `json:"runtime_error_code"`
	AdmissionCode code    `json:"code"`
	Stage         word    `json:"stage"`

	Capabilities []word  `json:"required_capabilities"`
	Secret       handle  `json:"secret_handle"`
	Memory       Ref     `json:"memory_ref"`
	Access       word    `json:"access"`
	Budget       word    `json:"budget_kind"`
	Limit        number  `json:"limit_value"`
	Expected     typeRef `json:"expected_type_ref"`
}

// lane names a branch of a `parallel`.
type lane struct {
	Group  key `json:"group_id"`
	Branch key `json:"branch_id"`
}

// tolerant reads JSON as JavaScript writes it, with lone surrogates.
func tolerant() json.Options {
	return json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

// decodeEvent returns nil if body is not an event.
func decodeEvent(body []byte) *event {
	e := new(event)
	if json.Unmarshal(body, e, tolerant()) != nil {
		return nil
	}
	return e
}

// lane returns the zero lane for an event outside any branch.
func (e *event) lane() lane {
	for _, l := range []lane{e.Payload.lane, e.Payload.Context.lane} {
		if l.Branch != "" {
			return l
		}
	}
	return lane{}
}

// site returns the zero site for an event that names no statement.
func (e *event) site() site {
	at, owner := e.AIR.Source, cmp.Or(e.AIR.Owner, e.Payload.Caller)
	line, column := at.Line.index(), at.Column.index()
	if at.File == "" || owner == "" || line < 0 || column < 0 {
		return site{}
	}
	return site{file: string(at.File), line: line, column: column, owner: owner}
}

func (e *event) isRefusal() bool {
	switch e.Kind {
	case "budget_limit_exceeded", "agent_step_limit_exceeded", "trigger_rate_limited":
		return true
	}
	return e.Kind.has("refused") || e.Kind.has("rejected") || e.Kind.has("denied")
}

func (w word) has(part string) bool { return strings.Contains(string(w), part) }

// refusesChoice reports whether the event tells of something that a model asked
// for and may not use. Any of its targets can then be the model's own text.
func (e *event) refusesChoice() bool {
	return e.Kind == "agent_capability_refused" || e.Payload.Code == "AgentCapabilityNotAllowed"
}

// target returns what a refusal or a failure is about.
func (e *event) target() Ref {
	p := &e.Payload
	if e.refusesChoice() || strings.HasPrefix(string(e.Kind), "agent_") {
		return p.Agent
	}
	return cmp.Or(p.Tool, p.Target, p.Trigger)
}

func (e *event) code() code {
	if e.Kind == "admission_refused" {
		return e.Payload.AdmissionCode
	}
	return e.Payload.Code
}

// reason returns the reason only for the kinds where the runtime is known to write it.
func (e *event) reason() string {
	switch e.Kind {
	case "run_completed", "agent_invocation_refused", "agent_capability_refused", "agent_interface_refused",
		"secret_handle_refused", "memory_access_refused":
		return string(e.Payload.Reason)
	}
	return ""
}

// details returns what the event adds to the code of a refusal.
func (e *event) details() []string {
	var details []string
	add := func(present bool, words ...string) {
		if present {
			details = append(details, strings.TrimSpace(strings.Join(words, " ")))
		}
	}
	p := &e.Payload
	add(e.reason() != "", e.reason())
	add(p.Secret != "", "secret", string(p.Secret))
	add(p.Memory != "", "memory", p.Memory.Name(), string(p.Access))
	add(p.Budget != "" && p.Limit != "", string(p.Budget), "is", string(p.Limit))
	add(p.Expected != "", "expected", string(p.Expected))
	add(p.Stage != "", "stage", string(p.Stage))
	return details
}

// status returns how a run, a scope or a branch ended.
func (e *event) status() Status {
	switch e.Payload.Status {
	case "success", "completed", "":
		return Success
	case "failure", "failed":
		return Failure
	case "stopped":
		return Stopped
	case "cancelled":
		return Cancelled
	}
	return Unfinished
}

func newSummary(id string, h *header) Summary {
	summary := Summary{ID: shownID(id), Entry: h.Run.Entry, Status: Unfinished, Segments: 1}
	if h.Run.Admission == "refused" {
		summary.Status = Refused
	}
	return summary
}

// advance makes e the run's last event.
func (s *Summary) advance(e *event) {
	if at := time.Time(e.Time); !at.IsZero() {
		s.Time = at
	}
	switch e.Kind {
	case "run_started":
		s.Status, s.Reason = Unfinished, ""
	case "run_completed":
		s.Status, s.Reason = e.status(), e.reason()
	case "admission_refused":
		s.Status, s.Reason = Refused, string(e.code())
	}
}
