package tracetest

// DeskPath and Desk are a module whose runs the tests record.
const (
	DeskPath = "src/help/desk.tb"
	Desk     = `module help.desk

type Ticket
    body is Text

type ReplyInstruction
    body is Text

tool Screen
    takes ticket as Ticket
    gives ReplyInstruction

tool SendMail
    takes reply as ReplyInstruction
    gives Text
    requires network, secret_read
    secrets MAIL_KEY

skill Apologise
    takes ticket as Ticket
    gives Text
    do
        give "sorry"

skill Answer
    takes ticket as Ticket
    gives Text
    uses Screen
    uses SendMail
    uses Apologise
    do
        Screen
            with ticket as ticket
            into reply
        SendMail
            with reply as reply
            into receipt
        give receipt
    on failure authority
        fallback Apologise
`
)

// The declarations of Desk.
const (
	Answer    = "skill:help.desk/Answer"
	Apologise = "skill:help.desk/Apologise"
	Screen    = "tool:help.desk/Screen"
	SendMail  = "tool:help.desk/SendMail"
)

// InDesk returns the statement of Desk that starts with head.
func InDesk(head string) Statement { return Find(DeskPath, Desk, head) }

// RefusedMail is a run of Answer in which SendMail is refused with code, and the fallback runs.
func RefusedMail(runID string, minute int, code string) *Segment {
	segment, answer := Start(runID, Answer, minute)
	answer.Call(Screen, InDesk("Screen")).Admit().Return()
	mail := answer.Call(SendMail, InDesk("SendMail"))
	mail.Emit("secret_handle_refused", Object{"tool_ref": SendMail, "secret_handle": "MAIL_KEY", "reason": "grant_missing"})
	mail.Fail("authority", code)
	answer.Fallback(Apologise, InDesk("fallback Apologise")).Enter().Return()
	return segment.End("success", "completed")
}

// Marker stands for private text. It has the shape of a word, and Tainted also
// puts it in a reference, so that no check of shape alone keeps it out.
const Marker = "zq_private"

// Tainted is RefusedMail with Marker in every field that can hold outside text.
func Tainted() *Segment {
	const agent, asked = "agent:help.desk/Clerk", "tool:" + Marker + "/Anything"
	segment := RefusedMail("for "+Marker, 0, "SecretReadGrantMissing")
	segment.Events = segment.Events[:len(segment.Events)-1]
	for _, kind := range []string{
		"agent_decision_recorded", "agent_capability_selected", "agent_direct_answer_returned", "agent_decision_catalog_requested",
		"agent_human_review_requested", "human_approval_requested", "human_approval_rejected", "memory_provenance_observed",
		"memory_integrity_refused", "trigger_event_refused", "a_later_kind_denied",
	} {
		segment.Emit(kind, Object{"reason": Marker, "mode": "agent_review", "selected_ref": asked, "decision": Marker})
	}
	segment.Emit("agent_capability_refused", Object{"agent_ref": agent, "selected_ref": asked, "reason": "said " + Marker})
	segment.Emit("failure_detected", Object{
		"failure_family": "authority", "runtime_error_code": "AgentCapabilityNotAllowed",
		"agent_ref": agent, "selected_ref": asked, "target_ref": asked, "tool_ref": asked,
	})
	prose := Object{}
	for _, field := range []string{
		"target_ref", "tool_ref", "agent_ref", "caller_ref", "memory_ref", "access", "secret_handle", "budget_kind",
		"limit_value", "expected_type_ref", "stage", "code", "runtime_error_code", "status", "reason", "input",
	} {
		prose[field] = "said " + Marker
	}
	segment.Emit("memory_access_refused", prose)
	segment.Emit("said "+Marker+" refused", nil)
	segment.End("failure", "said "+Marker)

	for _, event := range segment.Events {
		event["message"] = Marker
		if payload, _ := event["payload"].(Object); payload != nil {
			for _, field := range []string{"decision_source", "provenance", "trigger_event_id", "secret_value", "a_later_field"} {
				payload[field] = Marker
			}
			payload["provider_metadata"] = Object{Marker: Marker}
			payload["capabilities"] = []Object{{"description": Marker}}
		}
		if air, _ := event["air_ref"].(Object); air != nil {
			air["source_ref"].(Object)["source_id"] = "/home/" + Marker + "/" + DeskPath
		}
	}
	return segment
}
