package trace_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/trace"
	tt "touba-ls/checker/trace/tracetest"
	"touba-ls/checker/types"
)

const (
	main  = "strategy:a.b/Main"
	outer = "skill:a.b/Outer"
	inner = "skill:a.b/Inner"
	spare = "skill:a.b/Spare"
	clerk = "agent:a.b/Clerk"
	fetch = "tool:a.b/Fetch"
	store = "tool:a.b/Store"
)

func line(n int) tt.Statement { return tt.Statement{File: "b.tb", Line: n - 1, Column: 8} }

func latest(t testing.TB, opened *trace.Trace, err error) *trace.Run {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	defer opened.Close()
	run, err := opened.Run(opened.Runs[0].ID)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func decode(t testing.TB, document any) *trace.Run {
	t.Helper()
	opened, err := trace.Decode(strings.NewReader(tt.JSON(document)))
	return latest(t, opened, err)
}

func open(t testing.TB, path string) *trace.Run {
	t.Helper()
	opened, err := trace.Open(t.Context(), path)
	return latest(t, opened, err)
}

// outline is a run as one line for the tree, then one for each tool and fault.
func outline(run *trace.Run) string {
	run.Locate(func(trace.Ref) *types.Symbol { return nil }, filepath.Base)
	lines := []string{outlineCalls(run.Calls)}
	for _, tool := range run.Tools {
		lines = append(lines, fmt.Sprintf("admitted %s x%d %v", tool.Tool.Name(), tool.Count, tool.Capabilities))
	}
	add := func(label string, faults []*trace.Fault) {
		for _, f := range faults {
			text := fmt.Sprintf("%s %s %s x%d %v", label, f.Code, f.Target.Name(), f.Count, f.Details)
			if f.Source != nil {
				text += fmt.Sprint(" line ", f.Source.Line)
			}
			if f.Handled {
				text += " handled by " + f.Fallback.Name()
			}
			lines = append(lines, text)
		}
	}
	add("refused", run.Refusals)
	add("failed", run.Failures)
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func outlineCalls(calls []*trace.Call) string {
	var parts []string
	for _, call := range calls {
		text := call.Target.Name()
		if call.Branch > 0 {
			text = fmt.Sprint("#", call.Branch)
		}
		if call.Status != trace.Success {
			text += ":" + string(call.Status)
		}
		if call.Count > 1 {
			text += fmt.Sprint("*", call.Count)
		}
		if len(call.Calls) > 0 {
			text += "(" + outlineCalls(call.Calls) + ")"
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, " ")
}

func wantOutline(t *testing.T, run *trace.Run, want string) {
	t.Helper()
	if got := outline(run); got != strings.TrimSpace(strings.ReplaceAll(want, "\t", "")) {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestReplay(t *testing.T) {
	tests := []struct {
		name   string
		script func(*tt.Segment, *tt.Scope)
		want   string
	}{
		{"a missing grant has no event of its own", func(run *tt.Segment, top *tt.Scope) {
			top.Call(fetch, line(5)).Fail("authority", "ToolCapabilityNotGranted")
			run.End("failure", "ToolCapabilityNotGranted")
		}, `Main:failure(Fetch:refused)
			refused ToolCapabilityNotGranted Fetch x1 [] line 5`},

		{"an event for each handle, and a family that is not authority", func(run *tt.Segment, top *tt.Scope) {
			call := top.Call(fetch, line(5))
			for _, handle := range []string{"A_KEY", "B_KEY"} {
				call.Emit("secret_handle_refused", tt.Object{"tool_ref": fetch, "secret_handle": handle, "reason": "binding_missing"})
			}
			call.Emit("memory_access_refused", tt.Object{"tool_ref": fetch, "memory_ref": "memory:a.b/Notes", "access": "read"})
			call.Fail("handler", "MemoryBindingMissing")
			run.End("failure", "MemoryBindingMissing")
		}, `Main:failure(Fetch:refused)
			refused MemoryBindingMissing Fetch x1 [binding_missing secret A_KEY secret B_KEY memory Notes read] line 5`},

		{"an error passes through callers to a fallback", func(run *tt.Segment, top *tt.Scope) {
			first := top.Call(outer, line(5)).Enter()
			second := first.Call(inner, line(10)).Enter()
			second.Call(fetch, line(20)).Fail("authority", "MemoryGrantMissing")
			second.Fail("authority", "MemoryGrantMissing")
			first.Fallback(spare, line(12)).Enter().Return()
			first.Return()
			run.End("success", "completed")
		}, `Main(Outer(Inner:failure(Fetch:refused) Spare))
			refused MemoryGrantMissing Fetch x1 [] line 20 handled by Spare`},

		{"the fallback is refused too", func(run *tt.Segment, top *tt.Scope) {
			top.Call(fetch, line(5)).Fail("authority", "ToolCapabilityNotGranted")
			top.Fallback(store, line(9)).Fail("authority", "ToolCapabilityNotGranted")
			run.End("failure", "ToolCapabilityNotGranted")
		}, `Main:failure(Fetch:refused Store:refused)
			refused ToolCapabilityNotGranted Fetch x1 [] line 5 handled by Store
			refused ToolCapabilityNotGranted Store x1 [] line 9`},

		{"a loop repeats a refusal", func(run *tt.Segment, top *tt.Scope) {
			for range 3 {
				skill := top.Call(outer, line(5)).Enter()
				skill.Call(store, line(9)).Admit("network").Return()
				skill.Call(fetch, line(10)).Fail("authority", "SecretNotResolved")
				skill.Fallback(spare, line(12)).Enter().Return()
				skill.Return()
			}
			run.End("success", "completed")
		}, `Main(Outer*3(Store Fetch:refused Spare))
			admitted Store x3 [network]
			refused SecretNotResolved Fetch x3 [] line 10 handled by Spare`},

		{"a budget refuses a call before it starts", func(run *tt.Segment, top *tt.Scope) {
			fields := tt.Object{"budget_kind": "max_tool_calls", "limit_value": 4, "target_ref": fetch}
			top.EmitAt(line(7), "budget_limit_exceeded", fields)
			top.EmitAt(line(7), "dispatch_refused_budget_exceeded", fields)
			run.Emit("failure_detected", tt.Object{"failure_family": "authority", "runtime_error_code": "ToolCallBudgetExceeded", "target_ref": main})
			run.End("failure", "ToolCallBudgetExceeded")
		}, `Main:failure(Fetch:refused)
			refused ToolCallBudgetExceeded Fetch x1 [max_tool_calls is 4] line 7`},

		{"only the end of the run has the code", func(run *tt.Segment, top *tt.Scope) {
			top.Call(clerk, line(5)).Enter().Emit("agent_step_limit_exceeded", tt.Object{"agent_ref": clerk})
			run.End("failure", "AgentStepLimitExceeded")
		}, `Main:failure(Clerk:refused)
			refused AgentStepLimitExceeded Clerk x1 [] line 5`},

		{"an agent's choices have the line of the call to the agent", func(run *tt.Segment, top *tt.Scope) {
			agent := top.Call(clerk, line(5)).Enter()
			agent.Choose(fetch).Admit().Return()
			tool := agent.Choose(store)
			tool.Emit("secret_handle_refused", tt.Object{"tool_ref": store, "agent_ref": clerk, "reason": "agent_scope_missing"})
			agent.Fail("authority", "SecretNotGrantedToAgent")
			run.End("failure", "SecretNotGrantedToAgent")
		}, `Main:failure(Clerk:failure(Fetch Store:refused))
			admitted Fetch x1 []
			refused SecretNotGrantedToAgent Store x1 [agent_scope_missing] line 5`},

		{"interleaved branches keep their own refusals", func(run *tt.Segment, top *tt.Scope) {
			one, two, three := top.Branch("x"), top.Branch("y"), top.Branch("z")
			a, b, c := one.Call(inner, line(5)).Enter(), two.Call(inner, line(5)).Enter(), three.Call(inner, line(5)).Enter()
			first, second := a.Call(fetch, line(10)), b.Call(fetch, line(10))
			first.Emit("secret_handle_refused", tt.Object{"tool_ref": fetch, "secret_handle": "A_KEY"})
			second.Emit("secret_handle_refused", tt.Object{"tool_ref": fetch, "secret_handle": "B_KEY"})
			c.Call(fetch, line(10)).Admit().Return()
			first.Fail("authority", "SecretHandleExpired")
			second.Fail("authority", "SecretHandleRevoked")
			a.Fallback(spare, line(12)).Enter().Return()
			a.Return()
			c.Return()
			one.Emit("parallel_branch_completed", nil)
			three.Emit("parallel_branch_completed", nil)
			top.Emit("failure_detected", tt.Object{"failure_family": "authority", "runtime_error_code": "SecretHandleRevoked"})
			run.End("failure", "SecretHandleRevoked")
		}, `Main:failure(#1(Inner(Fetch:refused Spare)) #2:failure(Inner:failure(Fetch:refused)) #3(Inner(Fetch)))
			admitted Fetch x1 []
			refused SecretHandleExpired Fetch x1 [secret A_KEY] line 10 handled by Spare
			refused SecretHandleRevoked Fetch x1 [secret B_KEY] line 10`},

		{"one start stands for all the branches", func(run *tt.Segment, top *tt.Scope) {
			group := top.Call(fetch, line(5))
			for _, id := range []string{"x", "y"} {
				context := tt.Object{"span_id": id, "target_ref": fetch, "parent_span_id": "span:1", "call_event_id": "event:3"}
				for _, kind := range []string{"tool_binding_authorized", "scope_exited"} {
					run.Emit(kind, tt.Object{"trace_context": context, "group_id": "group:1", "branch_id": id})
				}
				top.Emit("parallel_branch_completed", tt.Object{"group_id": "group:1", "branch_id": id})
			}
			group.Return()
			run.End("success", "completed")
		}, `Main(Fetch(#1(Fetch) #2(Fetch)))
			admitted Fetch x2 []`},

		{"events without a context", func(run *tt.Segment, top *tt.Scope) {
			skill := top.Call(outer, line(5))
			call := skill.Call(fetch, line(10))
			call.Emit("secret_handle_refused", tt.Object{"tool_ref": fetch, "secret_handle": "A_KEY"})
			call.Fail("authority", "SecretNotResolved")
			skill.Fallback(spare, line(12)).Return()
			skill.Return()
			for _, event := range run.End("success", "completed").Events {
				delete(event["payload"].(tt.Object), "trace_context")
			}
		}, `Main(Outer(Fetch:refused Spare))
			refused SecretNotResolved Fetch x1 [secret A_KEY] line 10 handled by Spare`},

		{"a failure that is no refusal", func(run *tt.Segment, top *tt.Scope) {
			top.Call(fetch, line(5)).Fail("handler", "ToolBindingMissing")
			top.Fallback(spare, line(9)).Enter().Return()
			run.End("success", "completed")
		}, `Main(Fetch:failure Spare)
			failed ToolBindingMissing Fetch x1 [] line 5 handled by Spare`},

		{"a person's no takes no later code", func(run *tt.Segment, top *tt.Scope) {
			top.EmitAt(line(4), "human_approval_rejected", nil)
			top.EmitAt(line(6), "failure_detected", tt.Object{"failure_family": "business", "runtime_error_code": "DivisionByZero"})
			run.End("failure", "DivisionByZero")
		}, `Main:failure
			refused human_approval_rejected Main x1 [] line 4
			failed DivisionByZero Main x1 [] line 6`},

		{"unknown kinds and odd fields", func(_ *tt.Segment, top *tt.Scope) {
			top.Emit("weather_observed", tt.Object{"target_ref": []int{1}, "status": tt.Object{}, "reason": nil})
			top.EmitAt(line(3), "quota_denied", tt.Object{"limit_value": "many"})
			top.Emit("call_started", tt.Object{"target_ref": fetch})["air_ref"] = tt.Object{"source_ref": tt.Object{"start_line": "4"}}
		}, `Main:unfinished(Fetch:unfinished)
			refused quota_denied Main x1 [] line 3`},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			segment, top := tt.Start("r1", main, 0)
			test.script(segment, top)
			wantOutline(t, decode(t, segment.Document()), test.want)
		})
	}
}

func TestRunRefusedBeforeItStarts(t *testing.T) {
	segment := &tt.Segment{RunID: "r1"}
	segment.Emit("admission_refused", tt.Object{"code": "ManifestInvalid", "stage": "manifest"})
	document := segment.Document()
	document["run"] = tt.Object{"run_id": "r1", "admission": "refused", "entry_ref": nil}
	run := decode(t, document)
	wantOutline(t, run, "refused ManifestInvalid  x1 [stage manifest]")
	if run.Status != trace.Refused || run.Reason != "ManifestInvalid" {
		t.Errorf("got %+v", run.Summary)
	}
}

func TestRefusalsPastTheLimitsOfTheTree(t *testing.T) {
	segment, scope := tt.Start("r1", main, 0)
	for range 150 {
		scope = scope.Call(inner, line(5)).Enter()
	}
	scope.Call(fetch, line(6)).Fail("authority", "ToolCapabilityNotGranted")
	run := decode(t, segment.End("failure", "ToolCapabilityNotGranted").Document())
	got := outline(run)
	if strings.Count(got, "Inner") != 99 || !strings.HasSuffix(got, "\nrefused ToolCapabilityNotGranted Fetch x1 [] line 6") ||
		!strings.Contains(run.Notes[0], "leaves out 52 calls") {
		t.Errorf("got %s\n%q", got, run.Notes)
	}
}

func TestRuntimeSamples(t *testing.T) {
	samples := filepath.Join(checkertest.Corpus(t), "..", "samples")
	for name, want := range map[string]string{
		"fallback/tb-v01-002-fallback.trace.json": `
			RunSourceLookup:stopped(Researcher:stopped(BuildSource:stopped(FetchPrimarySource:failure BuildFallbackSource:stopped)))
			failed ToolBindingMissing FetchPrimarySource x1 [] line 25 handled by BuildFallbackSource`,
		"refusals/agent-invocation-refused.trace.json": `RunBuild:failure(Builder:refused)
			refused UnauthorizedAgentInvocation Builder x1 [caller_not_allowed] line 2`,
		"refusals/max-tool-calls-refused.trace.json": `TwoTools:failure(First Second:refused)
			admitted First x1 []
			refused ToolCallBudgetExceeded Second x1 [max_tool_calls is 1] line 2`,
	} {
		wantOutline(t, open(t, filepath.Join(samples, name)), want)
	}
}
