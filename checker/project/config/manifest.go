package config

import (
	"strconv"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
)

// Manifest is the authority that a host gives to a program. Its maps are keyed
// by reference, and RunLimits by the name of the limit.
type Manifest struct {
	Bindings          map[string]*Binding
	AgentSecretScopes map[string][]string
	RunLimits         map[string]int64
	Triggers          map[string]Trigger
}

// Trigger is what a manifest says of a trigger.
type Trigger struct{ Enabled bool }

// Binding is what one tool runs, and what it is granted.
type Binding struct {
	// Location is the binding's key.
	Location diag.Location
	// HasHandler means a handler of the kind `process`.
	HasHandler  bool
	HandlerArgs []string
	// HandlerDir is as written: relative to the folder of the file.
	HandlerDir      string
	Grants, Secrets []string
	Memories        []MemoryAccess
	// EffectKnown is false until somebody has reviewed the tool's effect.
	ExternalWrite, EffectKnown bool
}

// MemoryAccess lets a tool read or write one memory.
type MemoryAccess struct{ Ref, Access string }

// ReadManifest reads a manifest. Its problem is a warning, as the compiler reads none.
func ReadManifest(file *source.File) (*Manifest, *diag.Diagnostic) {
	r, root := open(file, diag.Warning, diag.ManifestReadFailed, diag.ManifestFieldUnknown)
	r.under(diag.ManifestVersionInvalid).oneOf(root, "manifest_version", "touba-manifest-v1")
	r.closed(root, "manifest_version", "bindings", "triggers", "agent_secret_scopes", "run_limits")
	manifest := &Manifest{
		Bindings:          r.under(diag.ManifestBindingsInvalid).bindings(root),
		AgentSecretScopes: map[string][]string{},
		RunLimits:         r.runLimits(root.get("run_limits")),
		Triggers:          r.under(diag.ManifestTriggerInvalid).triggers(root.get("triggers")),
	}
	for _, scope := range r.each(root.get("agent_secret_scopes"), object, array) {
		manifest.AgentSecretScopes[scope.key] = r.handles(scope)
	}
	return manifest, r.problem()
}

// ReadFragment returns the bindings of a binding fragment. Its problem is a warning.
func ReadFragment(file *source.File) (map[string]*Binding, *diag.Diagnostic) {
	r, root := open(file, diag.Warning, diag.BindingFragmentReadFailed, diag.BindingFragmentSchemaMismatch)
	r = r.under(diag.BindingFragmentSchemaMismatch)
	r.oneOf(root, "fragment_schema_version", "touba-binding-fragment-v1")
	bindings := r.bindings(root)
	return bindings, r.problem()
}

// ReadRunPlan returns the path of the manifest that a run uses, relative to the
// plan, or "". A plan is generated, so its faults are not the author's.
func ReadRunPlan(file *source.File) (manifest string) {
	root, _ := parse(file.Text)
	return root.get("manifest").string()
}

func (r reader) bindings(root *node) map[string]*Binding {
	bindings := map[string]*Binding{}
	for _, entry := range r.each(r.required(root, "bindings", object), object, object) {
		bindings[entry.key] = r.binding(entry)
	}
	return bindings
}

func (r reader) binding(n *node) *Binding {
	r.closed(n, "handler", "configuration", "grants", "secrets", "memories", "effect_contract", "timeout_ms",
		"max_payload_bytes", "payload_constraints", "sandbox", "approval_policy")
	r.closed(n.get("sandbox"), "required", "profile", "code_paths", "read_paths", "write_paths", "local_sockets")
	r.closed(n.get("payload_constraints"), "input", "output")
	r.as(n.get("timeout_ms"), number)
	r.as(n.get("max_payload_bytes"), number)
	handler := r.closed(n.get("handler"), "kind", "command", "args", "cwd")
	binding := &Binding{
		Location:    diag.Location{Anchor: r.file, Span: n.keySpan},
		HasHandler:  handler.get("kind").string() == "process",
		HandlerArgs: r.strings(handler.get("args")),
		HandlerDir:  r.as(handler.get("cwd"), text).string(),
		Grants:      r.strings(n.get("grants")),
		Secrets:     r.handles(n.get("secrets")),
	}
	for _, memory := range r.each(n.get("memories"), array, object) {
		r.closed(memory, "ref", "access")
		r.oneOf(memory, "access", "read", "write")
		binding.Memories = append(binding.Memories,
			MemoryAccess{r.required(memory, "ref", text).string(), memory.get("access").string()})
	}
	binding.ExternalWrite, binding.EffectKnown = effect(r.closed(n.get("effect_contract"), "kind", "retry_mode", "compensation"))
	return binding
}

func effect(contract *node) (externalWrite, known bool) {
	kind := contract.get("kind").string()
	return kind == "external_write", kind == "external_write" || kind == "none"
}

// handles leaves out whatever is not a handle: it may be the secret itself, and
// reports print these lists.
func (r reader) handles(n *node) []string {
	const upper = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	var handles []string
	for _, item := range r.each(n, array, text) {
		if startsWithAny(item.value, upper) && madeOf(item.value, upper+digits+"_") {
			handles = append(handles, item.value)
		} else {
			r.want(item, `a handle such as "PAY_TOKEN", never the value of a secret`)
		}
	}
	return handles
}

func (r reader) runLimits(n *node) map[string]int64 {
	limits := map[string]int64{}
	n = r.closed(n, "max_run_ms", "max_steps", "max_tool_calls", "max_agent_invocations", "max_provider_calls")
	for _, limit := range n.children() {
		if value, err := strconv.ParseInt(limit.value, 10, 64); limit.is(number) && err == nil && value >= 0 {
			limits[limit.key] = value
		} else if !limit.is(null) {
			r.want(limit, "a whole number, not below zero")
		}
	}
	return limits
}

func (r reader) triggers(n *node) map[string]Trigger {
	triggers := map[string]Trigger{}
	for _, entry := range r.each(n, object, object) {
		r.closed(entry, "enabled", "source", "limits", "payload")
		triggers[entry.key] = Trigger{Enabled: r.as(entry.get("enabled"), boolean).isTrue()}
	}
	return triggers
}
