// Package audit answers a reviewer's questions about a program: what each entry
// point can reach, with what authority, and where external content goes. It knows
// nothing of terminals or editors, and never calls content safe.
//
// The types in this file are the JSON of `touba-ls audit` and of the request
// `touba/audit`. Every list is sorted, and is [] when empty. The two differ only
// in a location: the command gives {path, line, column, end_line, end_column},
// and the server an LSP Location, {uri, range}. Texts are plain, and may hold a
// user's words.
package audit

import (
	"touba-ls/checker/authority"
	"touba-ls/checker/diag"
)

// Report is the audit of some programs. The server's has at most one.
type Report struct {
	Programs []*Program `json:"programs"`
	// Selected is the reference of the entry at the cursor. Only the server sets it.
	Selected string `json:"selected,omitzero"`
}

// Program is a project, or the loose files of one folder.
type Program struct {
	// Root is the project's folder, and is empty for loose files.
	Root string `json:"-"`
	// Manifest is left out if there is none.
	Manifest diag.Location `json:"manifest,omitzero"`
	// GrantsKnown is false with no manifest, and with a malformed one.
	GrantsKnown bool `json:"grants_known"`
	// Errors counts those in the sources. With any, the report may lack something.
	Errors  int      `json:"errors"`
	Entries []*Entry `json:"entries"`
	// Holders are the tools and agents, each with its needs.
	Holders []*Holder `json:"holders"`
	// Unneeded is what the manifest grants without need.
	Unneeded []Grant `json:"unneeded_grants"`
	// UnknownEffects are the network tools that have no effect contract.
	UnknownEffects []Declaration `json:"unknown_effects"`
	// UnconstrainedText is where a sensitive tool takes any text at all.
	UnconstrainedText []TextInput `json:"unconstrained_text"`
	// Allowed are the warnings that a directive silences.
	Allowed []Warning `json:"allowed"`
}

// Declaration names a part of the program.
type Declaration struct {
	// Reference is as in a manifest, such as "tool:shop.billing/Charge".
	Reference string `json:"reference"`
	Name      string `json:"name"`
	// Kind is the keyword, such as "trigger", "strategy", "agent" or "tool".
	Kind     string        `json:"kind"`
	Location diag.Location `json:"location"`
}

// Entry is a trigger, a strategy or an agent.
type Entry struct {
	Declaration
	// Event is what starts a trigger, such as "request POST".
	Event string `json:"event,omitzero"`
	// Enabled is what the manifest says of a trigger, and is left out if grants are unknown.
	Enabled *bool `json:"enabled,omitzero"`
	// Reaches holds the references of the tools and agents that it can set going.
	Reaches []string `json:"reaches"`
	// Needs sums up theirs: one is refused if any of them is refused it.
	Needs  []Need  `json:"needs"`
	Limits []Limit `json:"limits"`
	// Nodes and Edges are the boundary map. A node may have no edge.
	Nodes []*Node `json:"nodes"`
	Edges []Edge  `json:"edges"`
	// Warnings are those about external content, whether or not they lie on an edge.
	Warnings []Warning `json:"warnings"`
}

// Holder is a tool or an agent: what a manifest grants to.
type Holder struct {
	Declaration
	// Unbound is set on a tool for which the manifest names no handler.
	Unbound bool   `json:"unbound"`
	Needs   []Need `json:"needs"`
}

// Status says what the manifest does about a need.
type Status string

// The statuses.
const (
	Granted Status = "granted"
	Refused Status = "refused"
	Unknown Status = "unknown"
)

// Need is a capability, a secret or a memory access that the source asks for.
type Need struct {
	authority.Right
	Status Status `json:"status"`
}

// Grant is a right that a manifest gives to the tool or the agent with the reference To.
type Grant struct {
	To string `json:"to"`
	authority.Right
}

// Limit is a run limit, or a limit of a trigger.
type Limit struct {
	Name  string `json:"name"`
	Value int64  `json:"value"`
	// SetBy is the name of a module, or "manifest".
	SetBy string `json:"set_by"`
}

// Role is a part that a node plays.
type Role string

// The roles, in the order in which a node lists them.
const (
	Sensitive Role = "sensitive"
	Model     Role = "model"
	Boundary  Role = "boundary"
	Source    Role = "source"
	Approval  Role = "approval"
)

// Node is a source, a boundary, a model, a sensitive tool or an approval.
type Node struct {
	// ID is a declaration's reference; for an approval, followed by "#" and its number there.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Roles has at least one item. A tool that starts a process, say, is both sensitive and a source.
	Roles []Role `json:"roles"`
	// Detail says the roles in words, such as "source: network".
	Detail   string        `json:"detail"`
	Location diag.Location `json:"location"`
}

// Edge is external content going from one node to the next, never an approval.
// There is one for each place and input, so two nodes may have several.
type Edge struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Location is the call, or an agent's `uses` line.
	Location diag.Location `json:"location"`
	// Approved is set if a person has seen the content by then. Approval is then
	// the ID of the node where, and a drawing leads the edge through it.
	Approved bool   `json:"approved"`
	Approval string `json:"approval,omitzero"`
	// Input is the parameter of To that takes the content. It is left out if Chosen is set.
	Input string `json:"input,omitzero"`
	// Instruction is set if To takes the content as an instruction type.
	Instruction bool `json:"instruction"`
	// Chosen is set if an agent decides on the call.
	Chosen   bool      `json:"chosen"`
	Warnings []Warning `json:"warnings"`
}

// Warning is a diagnostic in brief.
type Warning struct {
	Code    diag.Code `json:"code"`
	Message string    `json:"message"`
	// In is the reference of the declaration, or of the module, that holds it.
	In       string        `json:"in"`
	Location diag.Location `json:"location"`
	// Reason is that of the directive that allows it.
	Reason string `json:"reason,omitzero"`
}

// TextInput is a parameter of a tool, or a field below one, such as "mail.body".
type TextInput struct {
	Tool     string        `json:"tool"`
	Input    string        `json:"input"`
	Location diag.Location `json:"location"`
}
