// Package tracetest writes traces for tests, as the runtime would. It never reads one.
package tracetest

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"time"
)

// Object is a JSON object.
type Object = map[string]any

// Segment is a run, or a stretch of one between two pauses.
type Segment struct {
	RunID, Entry string
	Events       []Object
	clock        time.Time
	spans        int
}

// Scope is a running call, which writes the events that happen in it.
type Scope struct {
	segment *Segment
	target  string
	context Object
	lane    Object
	// caller and statement are nil for the entry, and statement also for an agent's choice.
	caller    *Scope
	statement Object
}

// Statement is a place in a source. Its line and column count from 0.
type Statement struct {
	File         string
	Line, Column int
}

// Find returns the statement on the first line of text that holds nothing but head.
func Find(file, text, head string) Statement {
	for number, line := range strings.Split(text, "\n") {
		if strings.TrimSpace(line) == head {
			return Statement{file, number, strings.Index(line, head)}
		}
	}
	panic("no line is " + head)
}

// Start begins a segment at this minute of a day, and returns the scope of its entry.
func Start(runID, entry string, minute int) (*Segment, *Scope) {
	s := &Segment{RunID: runID, Entry: entry, clock: time.Date(2026, 3, 1, 9, minute, 0, 0, time.UTC)}
	s.Emit("run_started", Object{"entry_ref": entry})
	scope := &Scope{segment: s, target: entry, context: Object{"span_id": s.span(), "target_ref": entry}}
	scope.Emit("scope_entered", nil)
	return s, scope
}

func (s *Segment) span() string {
	s.spans++
	return fmt.Sprintf("span:%d", s.spans)
}

// Emit adds an event that has no context, and returns it.
func (s *Segment) Emit(kind string, payload Object) Object {
	s.clock = s.clock.Add(time.Millisecond)
	event := Object{
		"event_id": fmt.Sprintf("event:%d", len(s.Events)+1), "run_id": s.RunID, "sequence_index": len(s.Events),
		"observed_at": s.clock.Format("2006-01-02T15:04:05.000Z"), "kind": kind, "payload": payload,
	}
	s.Events = append(s.Events, event)
	return event
}

// End closes the segment.
func (s *Segment) End(status, reason string) *Segment {
	s.Emit("run_completed", Object{"status": status, "reason": reason})
	return s
}

// Header returns the document without its events.
func (s *Segment) Header() Object {
	return Object{"trace_protocol_version": "touba-trace-v1", "run": Object{"run_id": s.RunID, "entry_ref": s.Entry}}
}

// Document returns the segment as a JSON trace.
func (s *Segment) Document() Object {
	document := s.Header()
	document["events"] = s.Events
	return document
}

// JSON returns the text of a value.
func JSON(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// Emit adds an event in this scope, and returns it.
func (s *Scope) Emit(kind string, fields Object) Object {
	payload := Object{"trace_context": s.context}
	maps.Copy(payload, s.lane)
	maps.Copy(payload, fields)
	return s.segment.Emit(kind, payload)
}

// EmitAt adds an event at one of this scope's statements.
func (s *Scope) EmitAt(at Statement, kind string, fields Object) Object {
	event := s.Emit(kind, fields)
	event["air_ref"] = Object{"owner_ref": s.target, "source_ref": Object{"source_id": at.File, "start_line": at.Line, "start_column": at.Column}}
	return event
}

// Call starts a call at a statement.
func (s *Scope) Call(target string, at Statement) *Scope {
	callee := s.child(target)
	callee.statement = s.EmitAt(at, "call_started", Object{"target_ref": target, "caller_ref": s.target})
	callee.context["call_event_id"] = callee.statement["event_id"]
	return callee
}

// Choose starts a call that this agent picked.
func (s *Scope) Choose(target string) *Scope {
	s.Emit("agent_capability_selected", Object{"agent_ref": s.target, "selected_ref": target})
	return s.child(target)
}

func (s *Scope) child(target string) *Scope {
	context := Object{"span_id": s.segment.span(), "target_ref": target, "parent_span_id": s.context["span_id"]}
	return &Scope{segment: s.segment, target: target, context: context, lane: s.lane, caller: s}
}

// Branch returns this scope as a branch of a `parallel` sees it.
func (s *Scope) Branch(id string) *Scope {
	branch := *s
	branch.lane = Object{"group_id": "group:1", "branch_id": id}
	branch.Emit("parallel_branch_started", nil)
	return &branch
}

// Enter starts the body of a skill, a strategy or an agent.
func (s *Scope) Enter() *Scope {
	s.Emit("scope_entered", nil)
	return s
}

// Admit lets this tool run.
func (s *Scope) Admit(capabilities ...string) *Scope {
	s.Emit("tool_binding_authorized", Object{"tool_ref": s.target, "required_capabilities": capabilities})
	return s
}

// Return ends the call with a result.
func (s *Scope) Return() {
	if s.statement == nil {
		s.caller.Emit("agent_capability_result_returned", Object{"selected_ref": s.target})
		return
	}
	fields := Object{"target_ref": s.target, "call_started_event_id": s.statement["event_id"]}
	s.caller.Emit("call_completed", fields)["air_ref"] = s.statement["air_ref"]
}

// Fail ends the call with an error, which its caller detects.
func (s *Scope) Fail(family, code string) {
	fields := Object{"failure_family": family, "runtime_error_code": code, "target_ref": s.target, "caller_ref": s.caller.target}
	if strings.HasPrefix(s.target, "tool:") {
		fields["tool_ref"] = s.target
	}
	s.caller.Emit("failure_detected", fields)["air_ref"] = s.statement["air_ref"]
}

// Fallback handles the last error with a call.
func (s *Scope) Fallback(target string, at Statement) *Scope {
	s.Emit("fallback_selected", nil)
	return s.Call(target, at)
}
